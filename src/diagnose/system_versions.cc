#include "diagnose/system_versions.h"

#include "support/version.h"

namespace csc {

bool is_system_version(const std::string& version) {
  return starts_with_any(version, {"GLIBCXX_", "CXXABI_", "GLIBC_", "GCC_"});
}

bool is_older_version(const std::string& a, const std::string& b) {
  // A missing GLIBCXX_ says more than the CXXABI_ that goes with it.
  if (before(a, "_") != before(b, "_")) return a < b;
  return leading_version(after(a, "_")).parts < leading_version(after(b, "_")).parts;
}

std::string too_old_summary(const std::string& name, const ElfInfo& library, const std::string& version) {
  std::string newest;
  for (const std::string& one : library.defined_versions) {
    if (before(one, "_") == before(version, "_") && (newest.empty() || is_older_version(newest, one))) newest = one;
  }
  return name + " is too old: " + version + " is needed, and it has " +
         (newest.empty() ? "none of that kind" : "only up to " + newest);
}

}  // namespace csc
