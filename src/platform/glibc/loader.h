#pragma once

// Predicts what the glibc loader would map and bind, without running anything.
//
// The loader works breadth first. A name that some loaded object answers to, by a name that it was asked for or by its
// SONAME, is never searched again, whoever needs it; nor is a file mapped twice. search.h says where it looks
// otherwise. Once a program or a dlopen has all its libraries, each needed version must be in the library that it was
// linked from, and each symbol somewhere in the scope: the program's libraries, those opened with RTLD_GLOBAL, and the
// newcomers' own. So a library that another dlopen brought satisfies a name, but lends its symbols only to those who
// name it. refusals.h says which files it will not take.
//
// The loader stops at the first fault. We go on, so that one run shows them all, and so a library that is missing or
// damaged stays in the list of objects, unmapped. Each object also carries a Need, which it inherits from whoever needs
// it most, because a library that nobody would miss is no fault.
//
// Objects refer to each other by their index in LoadResult::objects, where 0 is the program. Indices only grow, so
// `first_new` below tells what the current start or dlopen has brought from what was there before.

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "model/binary.h"
#include "model/load_result.h"
#include "platform/glibc/interpreter.h"
#include "platform/glibc/library_files.h"
#include "platform/glibc/refusals.h"
#include "platform/glibc/search.h"
#include "util/text.h"

namespace csc {

// What the object at this index will open by itself.
using LateNeeds = std::function<std::vector<Opening>(const LoadResult&, size_t)>;

// A process under construction. A copy goes its own way, which is how to try something out.
class Loader {
 public:
  // Starts a program. The `elf` of one that is not on disk has no symbols.
  Loader(LoaderSetup setup, const std::string& program, const ElfInfo& elf);
  // Starts the least that could call dlopen: a nameless program with the C library.
  explicit Loader(const LoaderSetup& setup);

  // Returns the index of the object. After a failure it stays, so that one fault is not reported as many.
  size_t open(const Opening& opening, size_t caller);
  // Changes nothing unless the library loads, and returns whether it did.
  bool try_open(const Opening& opening, size_t caller);
  // Lets each library open what it will, those too that come in this way.
  void open_late_needs(const LateNeeds& late_needs);

  [[nodiscard]] const LoadResult& result() const { return loads_; }
  [[nodiscard]] const LibraryFile* file_of(size_t index) const { return files_[index]; }
  [[nodiscard]] const LoaderSetup& setup() const { return setup_; }
  [[nodiscard]] const Interpreter& interpreter() const { return *interpreter_; }
  [[nodiscard]] LibrarySearch search() const { return {setup_, *interpreter_, loads_}; }

 private:
  void add_program(const std::string& program, const ElfInfo& elf);
  void add_preloads(const Strings& names, FoundBy rule, std::vector<size_t>& group);
  size_t add(LoadedObject object, const SearchOutcome& outcome);
  size_t load(const LoadedObject& wanted);
  [[nodiscard]] std::string choose_name(const Opening& opening, size_t caller) const;
  size_t open_name(const std::string& name, const Opening& opening, size_t caller);
  void strengthen(size_t index, Need need);
  std::vector<size_t> load_dependencies(std::vector<size_t> group, size_t first_new);
  void link(const std::vector<size_t>& group, size_t first_new, bool now);
  void bind(size_t user, const std::vector<LibraryFile*>& scope, bool now);
  [[nodiscard]] bool failed_since(size_t first_new) const;

  LoaderSetup setup_;
  const Interpreter* interpreter_;
  Refusals refusals_;
  LoadResult loads_;
  std::vector<LibraryFile*> files_;  // one for each object; null if there is none
  std::vector<size_t> global_;       // the objects that lend their symbols to all
  bool opening_late_ = false;
};

}  // namespace csc
