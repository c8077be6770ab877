#pragma once

// Reads what GCC, Clang, GNU ld, gold, lld and mold print.

#include <string>
#include <string_view>
#include <vector>

#include "util/text.h"

namespace csc {

// The prerequisites in a file that -MD wrote.
Strings parse_depfile(std::string_view text);

// The header that a compiler could not open, as the source spells it, or "".
std::string missing_header(const std::string& output);
// The lines of `file` that a compiler's messages point at.
std::vector<int> lines_with_errors(const std::string& output, const std::string& file);

// The files and libraries that a linker, or the compiler that drives it, says it cannot find: "-lfoo" or a path.
Strings unfound_inputs(const std::string& output);

// A library that the linker looked for because another one needs it.
struct UnfoundDependency {
  std::string name;
  std::string user;  // the path of that other library
  std::string line;  // the linker's warning
};
std::vector<UnfoundDependency> unfound_dependencies(const std::string& output);

struct UndefinedSymbol {
  std::string name;     // mangled, given --no-demangle
  std::string version;  // as in name@GLIBCXX_3.4.29
  std::string line;     // the linker's words, from the complaint on
};
std::vector<UndefinedSymbol> parse_undefined(const std::string& messages);

}  // namespace csc
