#include "gather/python/distributions.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "model/facts/python.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

std::string normal_name(const std::string& name) { return lower(replace_all(replace_all(name, "_", "-"), ".", "-")); }

// One clause of PEP 440. To us a bound compares only as many parts as it has, so 2.5 must become 2.5.0.
Range range_of_clause(const std::string& clause) {
  const std::string relation = clause.substr(0, clause.find_first_not_of("<>=!~"));
  const std::string number = clause.substr(relation.size());
  Version version = leading_version(number);
  if (!version.known()) return {};
  if (relation == "~=") return {{">=", version}, {"==", version.first(std::max<size_t>(version.parts.size() - 1, 1))}};
  if (!ends_with(number, "*") && version.parts.size() < 3) version.parts.resize(3);
  // A release with a suffix lies between two of ours, so only the widest reading is safe.
  const bool has_suffix = number.find_first_not_of("0123456789.*") != std::string::npos;
  if (has_suffix && relation == "!=") return {};
  if (has_suffix && is_one_of(relation, {"<", ">"})) return {{relation + "=", version}};
  if (!is_one_of(relation, {"==", "!=", "<", "<=", ">", ">="})) return {};
  return {{relation, version}};
}

bool may_apply_on_linux(const std::string& marker) {
  const std::string text = lower(replace_all(replace_all(marker, " ", ""), "'", "\""));
  if (contains(text, "extra==")) return false;
  return contains(text, "linux") || !contains_any(text, {"==\"darwin", "==\"win"});
}

// Such as `torch[opt] (>=2.1,<3) ; sys_platform == "linux"`.
Pin pin_in(const std::string& requirement) {
  const std::string text = replace_all(before(requirement, ";"), " ", "");
  Pin pin{normal_name(text.substr(0, text.find_first_of("[(<>=!~@"))), "", {}};
  const size_t start = text.find_first_of("<>=!~");
  if (start == std::string::npos || contains(text, "@")) return pin;
  pin.text = before(text.substr(start), ")");
  for (const std::string& clause : split(pin.text, ",")) append(pin.range, range_of_clause(clause));
  return pin;
}

std::vector<Pin> read_pins(const System& system, const std::string& record_dir) {
  const std::string file = path_join(record_dir, ends_with(record_dir, ".egg-info") ? "PKG-INFO" : "METADATA");
  std::vector<Pin> pins;
  for (const std::string& line : lines(before(system.read_text(file).value_or(""), "\n\n"))) {
    if (starts_with(line, "Requires-Dist:") && may_apply_on_linux(after(line, ";")))
      pins.push_back(pin_in(after(line, ":")));
  }
  return pins;
}

bool is_shared_object_name(const std::string& name) {
  return ends_with(name, ".so") || leading_version(after(base_name(name), ".so.")).known();
}

void add_shared_objects_under(const System& system, const std::string& dir, Strings& paths) {
  for (const std::string& name : system.list_dir(dir)) {
    const std::string path = path_join(dir, name);
    if (is_shared_object_name(name)) {
      paths.push_back(path);
    } else if (is_identifier(name) && name != "__pycache__" && !system.is_symlink(path)) {
      add_shared_objects_under(system, path, paths);
    }
  }
}

}  // namespace

// Each has a directory such as nvidia_cudnn_cu12-9.1.0.70.dist-info.
std::vector<Distribution> read_distributions(const System& system, const Strings& sites) {
  std::vector<Distribution> all;
  for (const std::string& site : sites) {
    for (const std::string& entry : system.list_dir(site)) {
      if (!ends_with(entry, ".dist-info") && !ends_with(entry, ".egg-info")) continue;
      const std::string stem = entry.substr(0, entry.rfind('.'));
      const std::string dir = path_join(site, entry);
      Distribution distribution{normal_name(before(stem, "-")), before(after(stem, "-"), "-"), dir,
                                read_pins(system, dir)};
      distribution.is_condas = has(system.read_lines(dir + "/INSTALLER"), "conda");
      distribution.is_from_index = ends_with(entry, ".dist-info") && !system.exists(dir + "/direct_url.json");
      all.push_back(distribution);
    }
  }
  return all;
}

Strings shared_objects_of(const System& system, const Distribution& distribution, const Strings& sites) {
  const std::string record = system.read_text(distribution.record_dir + "/RECORD").value_or("");
  Strings paths;
  for (size_t at = record.find(".so"); at != std::string::npos; at = record.find(".so", record.find('\n', at))) {
    const size_t start = record.rfind('\n', at) + 1;
    const std::string name = record.substr(start, record.find(',', start) - start);
    if (is_shared_object_name(name)) paths.push_back(path_from(dir_name(distribution.record_dir), name));
  }
  if (!paths.empty() || contains(record, "/__init__.py,")) return paths;

  Strings packages = system.read_lines(distribution.record_dir + "/top_level.txt");
  if (packages.empty()) packages = {replace_all(distribution.name, "-", "_")};
  for (const std::string& package : packages) {
    const std::string* site = first(sites, [&](const std::string& dir) {
      return system.is_file(concat({dir, "/", package, "/__init__.py"}));
    });
    if (site != nullptr) add_shared_objects_under(system, path_join(*site, package), paths);
  }
  return paths;
}

}  // namespace csc
