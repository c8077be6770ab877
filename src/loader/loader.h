#pragma once

// Predicts which files the glibc loader would map, without running anything.
//
// The loader works breadth first. A name that some loaded object answers to, by the name that it was asked for or by
// its SONAME, is never searched again, whoever needs it. Otherwise it tries, in order:
//   1. the RPATH of the object that needs it and of each ancestor, unless that object has a RUNPATH;
//   2. LD_LIBRARY_PATH;
//   3. that object's own RUNPATH;
//   4. ld.so.cache, then the system's folders.
// A file for another processor is skipped; one that is not ELF ends the search. Subfolders for processor features
// (glibc-hwcaps) and $PLATFORM are not modelled, so where it can, `check` confirms a miss by running its probe.

#include <functional>

#include "elf/elf_file.h"
#include "loader/ld_cache.h"

namespace csc {

struct LoaderSetup {
  std::string machine;
  std::string sysroot;
  Strings library_path;
  Strings preloads;
  LdCache cache;
  Strings build_dirs = {};  // not the loader's: the linker's folders, tried ahead of the cache
};

// This machine's loader under today's environment or, with a sysroot, that system's under none.
LoaderSetup loader_setup(const std::string& machine, const std::string& sysroot);

struct LateNeed {
  std::string name;
  bool optional = false;
};

struct LoadedObject {
  std::string name;      // as it was asked for
  std::string path;      // empty if it was not found
  std::string found_by;  // "RPATH", "LD_LIBRARY_PATH", "RUNPATH", "ld.so.cache", ...
  std::string damage;    // why the file at `path` cannot be loaded
  size_t parent = 0;     // who needed it first
  bool late = false;     // it comes through dlopen, directly or not
  bool optional = false;
  ElfInfo elf;
};

struct MissingVersion {
  size_t user = 0;
  size_t provider = 0;
  std::string version;
};

struct LoadResult {
  std::vector<LoadedObject> objects;  // in load order; the first is the program
  std::vector<MissingVersion> missing_versions;

  // The object that was asked for by this name or has this SONAME, or null.
  [[nodiscard]] const LoadedObject* find(const std::string& name) const;
};

// What a loaded library will open by itself.
using LateNeeds = std::function<std::vector<LateNeed>(const LoadedObject&)>;

LoadResult predict_load(const std::string& program, const ElfInfo& elf, const LoaderSetup& setup,
                        const LateNeeds& late_needs = {});

// Debian's name for a processor's folders, such as "x86_64-linux-gnu".
std::string multiarch_name(const std::string& machine);
// Where the loader looks last.
Strings system_library_dirs(const std::string& machine, const std::string& sysroot);

}  // namespace csc
