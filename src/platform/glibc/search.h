#pragma once

// Where the glibc loader looks for a name that no loaded object answers to:
//   1. the RPATH of the object that needs it, of each ancestor up to one that came by dlopen, and of the program,
//      unless the object that needs it has a RUNPATH;
//   2. LD_LIBRARY_PATH;
//   3. that object's own RUNPATH;
//   4. ld.so.cache, then the system's directories, unless the object has NODEFLIB.
// In each directory, the subdirectories for this CPU come first. A file for another architecture, a dangling symlink
// and a file that may not be read are passed over; a symlink loop ends that list of directories; any other file ends
// the search, whether it can be loaded or not.

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "model/load_result.h"
#include "platform/glibc/interpreter.h"
#include "platform/glibc/library_files.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

struct LoaderSetup {
  System system;
  std::string machine;
  Strings library_path = {};
  Strings preloads = {};
  Strings loaded_first = {};  // like preloads, but they must load, and their paths are taken as they stand
  Strings build_dirs = {};    // not the loader's: the linker's directories, tried ahead of the cache
  bool binds_symbols = true;
  std::shared_ptr<LibraryFiles> files = std::make_shared<LibraryFiles>(system);
};

// With today's LD_LIBRARY_PATH and LD_PRELOAD, whose absolute paths are taken inside the sysroot.
LoaderSetup loader_setup(const System& system, const std::string& machine);

struct SearchOutcome {
  std::vector<SearchStep> steps;  // up to the one that found it
  std::string path;
  LibraryFile* file = nullptr;
};

class LibrarySearch {
 public:
  LibrarySearch(const LoaderSetup& setup, const Interpreter& interpreter, const LoadResult& loads)
      : setup_(setup), interpreter_(interpreter), loads_(loads) {}

  // `user` is the index of the object that needs a library.
  [[nodiscard]] std::vector<SearchStep> steps(size_t user) const;
  [[nodiscard]] SearchOutcome find(const std::string& name, size_t user) const;
  // A path that is taken as it stands: the user's, or one that we built.
  [[nodiscard]] SearchOutcome take(const std::string& path, FoundBy rule) const;

 private:
  // Replaces $ORIGIN, $LIB and $PLATFORM, and puts the sysroot in front of an absolute path.
  [[nodiscard]] std::string expand(const std::string& text, size_t owner) const;
  [[nodiscard]] Strings candidates(const std::string& name, const SearchStep& step, size_t user) const;
  // Returns whether the file ends the search. If not, the last step says why.
  bool try_file(const std::string& path, SearchOutcome& outcome) const;

  const LoaderSetup& setup_;
  const Interpreter& interpreter_;
  const LoadResult& loads_;
};

}  // namespace csc
