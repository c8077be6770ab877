#include "builds/profile.h"

#include <optional>
#include <string>

#include "builds/project.h"
#include "components/ownership.h"
#include "components/requirements.h"
#include "model/component.h"
#include "model/request.h"
#include "platform/input_stream.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

struct ProfileReader {
  Request& request;
  bool only_tightens;
  std::string title;
  std::string source = {};

  [[nodiscard]] bool skips(const Component& component) const {
    return only_tightens && request.requirement(component) == nullptr;
  }
  [[nodiscard]] std::string credit() const { return source.empty() ? title : title + " (" + source + ")"; }

  void read_requirement(const std::string& keyword, const std::string& text) {
    Request alone;
    const Requirement wanted = add_requirement(alone, text, false);
    if (skips(*wanted.component)) return;
    // A tested release says nothing on whether the component is needed.
    const Requirement* known = request.requirement(*wanted.component);
    const bool was_spare = known != nullptr && known->only_if_installed;
    const bool optional = keyword == "optional" || (keyword == "tested" && known != nullptr);
    Requirement& requirement = add_requirement(request, keyword == "tested" ? wanted.component->name : text, optional);
    requirement.only_if_installed = was_spare && optional;
    if (keyword == "tested") {
      requirement.tested = wanted.range;
      requirement.tested_by = title;
      requirement.tested_source = source;
    } else if (!wanted.range.empty()) {
      requirement.required_by = credit();
    }
  }

  void read_line(const std::string& keyword, const std::string& value) {
    const Strings keywords = {"title", "source", "require", "optional", "tested", "symbol"};
    if (!has(keywords, keyword)) throw UserError("'" + shortened(keyword) + "' is none of " + in_words(keywords));
    if (value.empty()) throw UserError(keyword + " needs a value");
    if (keyword == "title") {
      title = value;
    } else if (keyword == "source") {
      source = value;
    } else if (keyword != "symbol") {
      read_requirement(keyword, value);
    } else if (!skips(component_of_symbol(value))) {
      add_symbol(request, value);
    }
  }
};

}  // namespace

Profile find_profile(const System& system, const std::string& name) {
  Strings names;
  for (const Profile& profile : built_in_profiles()) {
    // tensorflow-2.16.1 is a patch release of tensorflow-2.16.
    if (!system.is_file(name) && (lower(name) == profile.name || starts_with(lower(name), profile.name + ".")))
      return profile;
    names.push_back(profile.name);
  }
  if (const auto text = read_input(system, name, "the profile", kLargestSetting)) {
    return {name, replace_all(*text, "\xC2\xA0", " ")};
  }
  if (system.exists(name) || contains(name, "/")) throw UserError("cannot read the profile file '" + name + "'");
  if (const std::optional<Profile> newer = profile_of_newer_release(lower(name))) return *newer;
  const std::string nearest = did_you_mean(name, names);
  throw UserError("unknown profile '" + name + "'" +
                  (nearest.empty() ? "; give a file, or caffe, nvcaffe, tensorflow-X.Y or onnxruntime-X.Y" : nearest));
}

void apply_profile(const Profile& profile, Request& request, bool only_tightens) {
  ProfileReader reader{request, only_tightens || request.build.whole_command, profile.name};
  int number = 0;
  bool asks = false;
  for (const std::string& whole : fields(replace_all(profile.text, "\t", " "), "\n")) {
    const std::string line = trim(before(" " + whole, " #"));
    ++number;
    if (line.empty()) continue;
    try {
      reader.read_line(before(line, " "), trim(after(line, " ")));
    } catch (const UserError& error) {
      throw UserError(profile.name + ":" + std::to_string(number) + ": " + error.what());
    }
    asks = asks || !starts_with_any(line, {"title", "source"});
  }
  if (!asks) throw UserError("the profile " + profile.name + " requires nothing");
}

}  // namespace csc
