#include <string>

#include "diagnose/causes/causes.h"
#include "model/code.h"
#include "model/finding.h"
#include "model/remedy.h"

namespace csc {

Finding impostor_library(const Impostor& impostor) {
  const bool was_read = !impostor.real_soname.empty();
  std::string headline = impostor.path + " is not really " + impostor.name;
  if (was_read) headline = impostor.name + " is really " + impostor.real_soname;

  Finding finding = error_finding(Code::kSonameMismatch, headline);
  finding.fixes = {"remove " + impostor.path + ", and install the real " + impostor.name};
  if (was_read && !impostor.user.empty()) {
    finding.fixes.push_back(other_way("use a build of " + impostor.user + " for " + impostor.real_soname));
  }
  return finding;
}

}  // namespace csc
