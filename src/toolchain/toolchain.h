#pragma once

// What the build's compiler and linker say about themselves, under the build's flags.

#include "elf/elf_file.h"
#include "request/request.h"
#include "support/process.h"

namespace csc {

enum class StringAbi { kUnknown, kOld, kNew, kLibcxx };

struct Toolchain {
  std::string description;  // "GCC 12.2.0"
  std::string machine;
  std::string sysroot;
  bool glibc = false;
  bool native = false;  // its programs run here
  bool links_statically = false;
  int standard = 0;  // 3, 11, 14, ...
  StringAbi abi = StringAbi::kUnknown;
  Macros macros;
  std::vector<Place> include_dirs;  // in search order
  std::vector<Place> library_dirs;
  std::string fingerprint;  // changes when any of the above or one of the tools does
};

// Throws UserError for a compiler that is missing or broken.
Toolchain query_toolchain(const Request& request);

// For a search of this machine that no compiler has a say in.
Toolchain bare_toolchain();

// The std::string that a library was compiled with, as far as its symbols show.
StringAbi string_abi_of(const ElfSymbols& symbols);
// "old", "cxx11", "libc++" or "".
std::string string_abi_name(StringAbi abi);

// "GCC 12.2.0", from the macros that a compiler defines.
std::string compiler_description(const Macros& macros);

enum class Language { kC, kCxx };

// The compiler with the build's compile flags, in a setting where its messages can be parsed.
Command compiler_command(const Request& request, Language language);
// The language that the build itself is written in.
Language build_language(const Request& request);

// The line of a tool's output that best explains its failure, or how it ended.
std::string failure_line(const Outcome& outcome);

}  // namespace csc
