#pragma once

// What a well-known project needs, as data. docs/source-builds.md has the format.

#include <optional>
#include <string>
#include <vector>

#include "model/report.h"
#include "model/request.h"
#include "platform/system.h"

namespace csc {

struct Profile {
  std::string name;  // or the file's path
  std::string text;
  std::optional<ComponentReport> caveat = {};  // a line for the report about what it cannot say
};

// A built-in one by its name, else the file at that path. Throws UserError.
Profile find_profile(const System& system, const std::string& name);

// Where the build's flags are all known, it only tightens what the build uses. Throws UserError.
void apply_profile(const Profile& profile, Request& request, bool only_tightens = false);

// Those of one project are in the order of their releases.
const std::vector<Profile>& built_in_profiles();

// For a name such as tensorflow-2.99, which is past the built-in ones: the libraries, without their tested releases.
std::optional<Profile> profile_of_newer_release(const std::string& name);

}  // namespace csc
