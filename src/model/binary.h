#pragma once

// What we read from ELF files and archives of them.

#include <cstdint>
#include <string>
#include <vector>

#include "util/text.h"
#include "util/version.h"

namespace csc {

struct VersionNeed {
  std::string library;
  std::string version;
};

// What a file asks of the loader, beyond its libraries.
struct LoaderDemands {
  bool executable_stack = false;
  bool no_dlopen = false;
  bool other_os = false;
  bool unannounced_relr = false;  // it has packed relocations, and not the symbol version that tells of them
  uint32_t isa_levels = 0;        // a bit for each level of x86-64, from the baseline
  uint64_t static_tls = 0;        // bytes
};

// What the linker and the loader look at. Of a file of another class or byte order, only `machine` is known.
struct ElfInfo {
  std::string machine;  // "x86-64", "aarch64", ...
  bool is_archive = false;
  bool is_loadable = false;  // an executable or a shared object
  bool is_dynamic = false;
  bool is_program = false;  // an executable, which the loader refuses as a library
  LoaderDemands demands;
  std::string interpreter;
  std::string soname;
  Strings needed;
  Strings rpath;  // an empty entry is the working directory
  Strings runpath;
  bool has_runpath = false;
  bool no_default_dirs = false;
  Strings defined_versions;
  std::vector<VersionNeed> needed_versions;  // without the weak ones
};

struct ElfSymbols {
  Strings defined;    // sorted
  Strings undefined;  // sorted, without the weak ones

  [[nodiscard]] bool defines(const std::string& name) const;
};

struct Import {
  std::string name;
  std::string version = {};
  std::string library = {};  // the one that the linker found the version in
  bool exact = false;        // a definition without a version will not do
  bool lazy = false;         // it is looked up only when it is first called
  bool copied = false;       // the program holds a copy, which must come from another file
};

struct CudaBuild {
  Version cuda;       // unknown if the binary does not say
  std::string file;   // the file that says it
  std::string proof;  // what it says
  Strings needs;      // the libraries of that CUDA which it cannot do without
};

}  // namespace csc
