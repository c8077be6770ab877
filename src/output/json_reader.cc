#include "output/json_reader.h"

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "output/json.h"
#include "platform/input_stream.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/text.h"

namespace csc {
namespace {

using SavedJson = nlohmann::ordered_json;

Variables plain_fields(const SavedJson& object) {
  Variables fields;
  for (const auto& [name, value] : object.items()) {
    // A single value iterates as a list of itself, and null as an empty one.
    Strings items;
    for (const SavedJson& item : value) {
      if (item.is_primitive()) items.push_back(item.is_string() ? item.get<std::string>() : item.dump());
    }
    fields[name] = join(items, "\n");
  }
  return fields;
}

SavedJson parsed_report(const System& system, const std::string& path) {
  constexpr uint64_t kLargestReport = uint64_t{64} << 20U;
  constexpr int kDeepestNesting = 32;
  const auto text = read_input(system, path, "the report", kLargestReport);
  if (!text) throw UserError("cannot read the report '" + path + "'");
  if (trim(*text).empty()) throw UserError(path + " is empty");
  try {
    const auto limit_depth = [&](int depth, SavedJson::parse_event_t, SavedJson&) {
      if (depth > kDeepestNesting) {
        throw UserError(path + " is not a report of cuda-stack-check: it is nested too deeply");
      }
      return true;
    };
    return SavedJson::parse(*text, limit_depth, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const SavedJson::exception& error) {
    if (contains_any(error.what(), {"unexpected end of input", "missing closing quote"})) {
      throw UserError(path + " is truncated");
    }
    throw UserError(path + " is not JSON; save a report with --format json");
  }
}

UserError foreign_report(const std::string& path, const std::string& why) {
  return UserError{path + " is not a report of cuda-stack-check's check or load: " + why};
}

std::vector<Variables> saved_list(const SavedJson& json, const std::string& name, const std::string& path) {
  if (!json.contains(name) || !json[name].is_array()) throw foreign_report(path, "it has no list of " + name);
  std::vector<Variables> list;
  for (const SavedJson& item : json[name]) {
    if (!item.is_object()) throw foreign_report(path, "its " + name + " are not objects");
    list.push_back(plain_fields(item));
  }
  return list;
}

}  // namespace

SavedReport read_saved_report(const System& system, const std::string& path) {
  const SavedJson json = parsed_report(system, path);
  if (!json.is_object() || !json.contains("schema_version") || !json["schema_version"].is_number_integer()) {
    throw foreign_report(path, "it has no schema_version");
  }
  if (json["schema_version"] > kSchemaVersion) {
    throw UserError(path + " has the newer schema " + json["schema_version"].dump() +
                    ", and this release reads up to " + std::to_string(kSchemaVersion) + "; update cuda-stack-check");
  }
  SavedReport report;
  report.fields = plain_fields(json);
  for (const auto& [name, value] : plain_fields(json.value("build", SavedJson::object()))) report.fields[name] = value;
  report.variables = plain_fields(json.value("variables", SavedJson::object()));
  report.components = saved_list(json, "components", path);
  report.libraries = saved_list(json, "libraries", path);
  report.findings = saved_list(json, "findings", path);
  return report;
}

}  // namespace csc
