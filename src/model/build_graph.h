#pragma once

// What a build would do, by its own commands. Paths are absolute, but flags stay as the build wrote them, so they hold
// only in the command's directory.

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "model/source_kind.h"
#include "util/text.h"

namespace csc {

// All of a compile command but its source and its outputs. Most files of a target share one.
struct CompileSetup {
  std::string dir;
  std::string compiler;
  SourceKind language = SourceKind::kCxx;
  Strings flags;

  [[nodiscard]] bool has_cuda_compiler() const;
};

struct Compilation {
  size_t setup = 0;
  std::string source;
  std::string object;  // empty if the same command links it
  std::string target;
  bool is_default = true;  // the build makes it without being asked to
};

// A run of nvcc -dlink, whose object a link takes.
struct DeviceLink {
  std::string dir;
  std::string nvcc;
  Strings flags;  // without the build's own files and directories
};

struct Link {
  enum class Kind { kProgram, kShared, kArchive };

  Kind kind = Kind::kProgram;
  std::string dir;
  std::string linker;  // the compiler that drives it
  // Without the output, and without the objects and archives that the build makes. A shared library of the build's
  // stands in its place as the `output` of its link.
  Strings flags;
  Strings early_libraries;  // as it names them, before its first object
  std::string output;
  std::string target;
  bool is_default = true;
  std::vector<size_t> compilations;  // whose objects it names
  std::vector<size_t> libraries;     // the links that make the archives and shared libraries which it names
  Strings pending;                   // libraries that a step which we do not run will make; they are not in `flags`
  DeviceLink device_link;
};

// A run of protoc.
struct Generation {
  std::string dir;
  std::string program;
  Strings arguments;
  std::string target;
};

// Whether a build has steps, such as scripts, that may make files which none of its commands mentions.
enum class HiddenSteps { kNone, kOnlyOnRequest, kByDefault };

struct BuildGraph {
  std::string dir;  // where the build puts its files
  std::vector<CompileSetup> setups;
  std::vector<Compilation> compilations;
  std::vector<Link> links;
  std::vector<Generation> generations;

  std::set<std::string> mentioned;       // the base names in the build's other commands, which may make such files
  std::set<std::string> unmade_headers;  // the paths of the headers among those that do not exist yet
  HiddenSteps hidden_steps = HiddenSteps::kNone;
  bool knows_other_steps = true;  // false where we have the compile commands alone
  size_t make_calls = 0;          // whose own commands we do not see
  size_t unread_commands = 0;     // compilers whose arguments only a shell could tell

  // Whether such a step may come before a command. One that runs only on request helps no part of the default build.
  [[nodiscard]] bool has_hidden_steps_for(bool is_default) const;
  // The compilations whose code is in a program or shared library: its own, and those of its archives.
  [[nodiscard]] std::vector<size_t> code_of(const Link& link) const;
};

// Whether the compiler takes nvcc's options, and not GCC's.
bool is_nvcc(const std::string& compiler);
// Whether it takes every source for C++ and links the C++ library, as g++ does and gcc does not.
bool is_cxx_compiler(const std::string& compiler);

}  // namespace csc
