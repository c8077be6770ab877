#include "builds/tensorflow/variables.h"

#include <string>
#include <utility>

#include "builds/tensorflow/bazelrc.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

RepositoryVariables::RepositoryVariables(System system, const BazelOptions& bazel) : system_(std::move(system)) {
  for (const char* start : {"--action_env=", "--repo_env="}) {
    for (const Flag& option : bazel.options) {
      if (!starts_with(option.text, start)) continue;
      const std::string assignment = after(option.text, "=");
      const std::string name = before(assignment, "=");
      if (name.empty()) {
        configured_[after(assignment, "=")] = {};  // "=NAME" unsets it
      } else if (name == assignment) {
        configured_.erase(name);  // without a value it takes the environment's
      } else {
        const Setting setting = Setting::variable(name).in_file(option.setting.file, option.setting.line);
        configured_[name] = {after(assignment, "="), Origin::named_in(setting)};
      }
    }
  }
}

Place RepositoryVariables::first_of(const Strings& names) const {
  for (const std::string& name : names) {
    const auto configured = configured_.find(name);
    const Place place = configured != configured_.end() ? configured->second : from_environment(name);
    if (!trim(place.path).empty()) return {trim(place.path), place.origin};
  }
  return {};
}

Place RepositoryVariables::from_environment(const std::string& name) const {
  return {system_.variable(name), Origin::named_in(Setting::variable(name))};
}

}  // namespace csc
