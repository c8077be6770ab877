#include <string>
#include <vector>

#include "components/other_packages.h"
#include "diagnose/causes/causes.h"
#include "diagnose/system_versions.h"
#include "model/code.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

std::string old_library_headline(const OldSystemLibrary& library) {
  const std::string& needed = library.needed_version;
  if (library.defined_versions) {
    const std::string start = library.name + " is too old: " + needed + " is needed, and it has ";
    const std::string newest = newest_version_like(needed, *library.defined_versions);
    if (newest.empty()) return start + "none of that kind";
    return start + "only up to " + newest;
  }
  // Without the file, the next best thing to say is which release to look for.
  const std::string& file = library.path.empty() ? library.name : library.path;
  const std::string releases = releases_with_version(needed, "that");
  if (releases.empty()) return file + " is too old: " + needed + " is needed";
  return file + " is too old: " + needed + " needs " + releases;
}

std::string advise_newer_runtime(const OldSystemLibrary& library) {
  if (library.is_compilers_own) {
    return "build with a newer GCC, or put the directory of a newer " + library.name +
           " on the link path and the RPATH";
  }
  if (library.path.empty()) return "update " + library.name;
  return "update the " + library.name + " in " + dir_name(library.path);
}

}  // namespace

Finding old_system_library(const OldSystemLibrary& library) {
  Finding finding = error_finding(Code::kSystemLibraryTooOld, old_library_headline(library));
  // glibc comes with the system, and cannot be updated by itself.
  const bool is_glibc = runtime_with_version(library.needed_version) == SystemRuntime::kGlibc;
  if (!is_glibc) finding.fixes.emplace_back(advise_newer_runtime(library));
  if (!library.user.empty()) {
    finding.fixes.push_back(other_way("use a build of " + library.user + " for this " + library.name));
  } else if (is_glibc) {
    finding.fixes.emplace_back("build against the " + library.name + " that the program will load");
  }
  if (is_glibc) {
    finding.fixes.emplace_back("run it on a system, or in a container, with glibc " +
                               after(library.needed_version, "_") + " or later");
  }
  return finding;
}

std::string releases_with_version(const std::string& version, const std::string& library) {
  const Version release = first_release_with(version);
  if (!release.known()) return "";
  if (runtime_with_version(version) == SystemRuntime::kGlibc) return "glibc " + release.text() + " or later";
  return library + " of GCC " + release.text() + " or later";
}

std::vector<Wanted> wanted_for_version(const std::string& version, const std::string& old) {
  const Version gcc = first_release_with(version);
  if (runtime_with_version(version) != SystemRuntime::kLibstdcxx || !gcc.known()) return {};
  Wanted wanted{&libstdcxx_package(), {{">=", gcc}}};
  wanted.near = old;
  return {wanted};
}

}  // namespace csc
