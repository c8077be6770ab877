#pragma once

// What a whole build's own compile and link commands showed.

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "model/facts/sources.h"
#include "model/facts/step.h"
#include "model/setting.h"
#include "util/text.h"

namespace csc {

// A kernel that does not compile for an architecture of the build's, but does for a newer one.
struct TooOldArch {
  CompiledFile file;
  std::string arch;  // empty for nvcc's default
  std::string newer_arch;
};

struct BuildSourceFacts {
  size_t using_stack = 0;  // files
  std::vector<CompiledFile> compiled;
  std::vector<TooOldArch> too_old_archs;  // their files are not among `compiled`
  std::map<size_t, Strings> needed;       // by compilation: the stack's functions that its object refers to

  // Files that were not compiled, though they would have been.
  size_t behind_a_fault = 0;
  size_t over_budget = 0;
  size_t awaiting_headers = 0;
  Strings awaited_headers;
};

struct FunctionUse {
  std::string source;
  std::string target;
  bool is_certain = false;  // the object is on the link line itself, or the linker has to take it from its archive
  size_t link = 0;          // of that target, by its number in the BuildGraph
  size_t compilation = 0;   // of that source, likewise
};

// A link line that one or more targets share.
struct LinkedLine {
  Strings targets;
  bool is_default = true;
  Flags flags;
  std::map<std::string, FunctionUse> needed;
  bool drops_unused_code = false;
  bool lacks_libraries = false;                  // which the build has yet to make
  StepResult step;                               // not attempted if a library of the project's did not link
  Strings awaited;                               // the linker did not find these, but the build may yet make them
  std::map<std::string, std::string> stub_dirs;  // for others that it did not find, a toolkit's directory with a stub
  Strings dependency_dirs;                       // of what a shared library needs and the linker did not find
  Strings undefined;
  Strings left_to_project;  // undefined too, but the project's real objects may define them

  // `step` has the project's code first. If that passes, a line with libraries before its objects is run in that order.
  Strings early_libraries;
  Strings undefined_by_order;  // of `needed`
};

// A device link that one or more targets share.
struct DeviceLinkedLine {
  Strings targets;
  bool is_default = false;
  std::string nvcc;
  StepResult step;
};

struct LinkFacts {
  std::vector<LinkedLine> lines;
  std::vector<DeviceLinkedLine> device_lines;
  Strings pending;
};

}  // namespace csc
