#pragma once

// What a process would hold, and what it would lack.

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "model/binary.h"
#include "util/text.h"

namespace csc {

// How much depends on a library.
enum class Need {
  kRequired,
  kExpected,  // common features need it, but we cannot tell that this process uses them
  kOptional,
};

// Why the loader looks in a place, or how a file came without a search.
enum class FoundBy {
  kNothing,
  kRpath,
  kLibraryPath,  // LD_LIBRARY_PATH
  kRunpath,
  kBuildDirs,  // not the loader's: the linker's directories
  kCache,
  kSystemDirs,
  kPreloadVariable,  // LD_PRELOAD
  kPreloadFile,      // /etc/ld.so.preload
  kInterpreter,      // the program names it as its loader
  kOwnPath,          // it was asked for by its path
};
std::string found_by_name(FoundBy rule);
// The environment variable behind a rule, or "".
std::string variable_behind(FoundBy rule);

// Why the loader passes over a file that has the right name.
enum class Obstacle { kNone, kSymlinkLoop, kDanglingSymlink, kUnreadable, kGone, kOtherMachine };

// Why it will not take a sound file.
enum class Refusal { kNone, kExecutableStack, kNoDlopen, kStaticTls, kOtherOs, kIsaLevel, kUnannouncedRelr };

// One place where the loader looks.
struct SearchStep {
  std::string dir;  // empty for ld.so.cache
  FoundBy rule = FoundBy::kNothing;
  size_t owner = 0;         // whose RPATH or RUNPATH
  std::string entry = {};   // `dir` as it stands in that list or variable
  std::string passed = {};  // a file of the right name that the loader passed over
  Obstacle obstacle = Obstacle::kNone;
  std::string machine = {};  // that file's, if it is the obstacle

  // "a dangling symlink", "for aarch64".
  [[nodiscard]] std::string obstacle_text() const;
};

struct LoadedObject {
  std::string name;      // as it was asked for
  std::string path;      // empty if it was not found
  std::string file;      // what to open: in a sysroot, `path` with its symlinks resolved there
  std::string identity;  // of that file, as in FileStatus
  FoundBy found_by = FoundBy::kNothing;
  size_t owner = 0;    // as in SearchStep
  std::string entry;   // likewise
  std::string damage;  // why the file at `path` cannot be loaded
  std::shared_ptr<const ElfInfo> elf = std::make_shared<ElfInfo>();

  size_t parent = 0;    // who needed it first
  bool opened = false;  // the parent opens it with dlopen
  bool late = false;    // a library opens it, or what needs it, on first use
  // A refused file counts as mapped, so that its other faults are found too.
  Refusal refusal = Refusal::kNone;
  Need need = Need::kRequired;
  Strings aliases;                   // other names that led to the same file
  std::vector<size_t> dependencies;  // one for each of elf->needed
  size_t scope = 0;                  // where its symbols are looked up, as an index of LoadResult::scopes
  std::vector<SearchStep> searched;  // only if it was not found

  [[nodiscard]] bool is_mapped() const { return !path.empty() && damage.empty(); }
};

// One call of dlopen(RTLD_NOW).
struct Opening {
  std::string name;  // a path is taken as it stands, without the sysroot
  Need if_absent = Need::kRequired;
  Need if_broken = Need::kRequired;
  Strings tried = {};  // if not empty, what the caller tries in turn until one loads; `name` is for the report
  bool global = false;
};

struct MissingVersion {
  size_t user = 0;
  size_t provider = 0;
  std::string version;
};

struct MissingSymbol {
  size_t user = 0;
  Import symbol;
};

// Unlike the real loader, the prediction goes on after a failure, so it holds every fault.
struct LoadResult {
  std::vector<LoadedObject> objects;        // in load order; the first is the program
  std::vector<std::vector<size_t>> scopes;  // one for the program's start, and one for each dlopen
  std::vector<MissingVersion> missing_versions;
  std::vector<MissingSymbol> missing_symbols;

  // The object that was asked for by this name or has this SONAME, or null. One that was found comes first.
  [[nodiscard]] const LoadedObject* find(const std::string& name) const;
  [[nodiscard]] size_t index_of(const LoadedObject& object) const {
    return static_cast<size_t>(&object - objects.data());
  }
  // A rule as users should read it: "RUNPATH of libcublas.so.12", "LD_LIBRARY_PATH"; "" where there was no search.
  [[nodiscard]] std::string rule_text(FoundBy rule, size_t owner) const;
  // The objects that name this one among their needs.
  [[nodiscard]] std::vector<size_t> users_of(size_t index) const;
};

}  // namespace csc
