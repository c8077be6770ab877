#pragma once

// Takes a compiler's command line apart, into the files that it reads and writes and all the rest.

#include <cstddef>
#include <string>

#include "model/source_kind.h"
#include "util/text.h"

namespace csc {

struct CompilerCall {
  // kOther makes neither an object nor a binary that can be judged.
  enum class Phase { kCompile, kDeviceLink, kLink, kOther };

  Phase phase = Phase::kLink;
  Strings sources;
  std::string output;
  SourceKind forced_language = SourceKind::kNone;  // by -x
  Strings compile_flags;
  Strings link_flags;       // with the objects and libraries, in their order
  Strings early_libraries;  // those before its first source or object
};

// `arguments` are the words after the compiler.
CompilerCall read_compiler_call(const Strings& arguments);

// Whether a program of this name is a C, C++ or CUDA compiler.
bool is_compiler_name(const std::string& program);

// Whether the word at `index` is an object or a library by its path, and not the value of an option.
bool is_link_input(const Strings& words, size_t index);

}  // namespace csc
