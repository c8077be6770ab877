// The answer that the Bazel rules read with json.decode. It is written by hand, since the engine that they compile on
// the spot has no JSON library, and since a path that is not UTF-8 must arrive as it is.

#include "output/bazel.h"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "components/registry.h"
#include "model/component.h"
#include "model/facts/plan.h"
#include "model/finding.h"
#include "model/report.h"
#include "output/text.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

using Members = std::vector<std::pair<std::string, std::string>>;

std::string json_text(const std::string& text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string quoted = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < 0x20 || letter == '"' || letter == '\\') {
      quoted += {'\\', 'u', '0', '0', kHex[byte / 16], kHex[byte % 16]};
    } else {
      quoted += letter;
    }
  }
  return quoted + "\"";
}

std::string json_bool(bool value) { return value ? "true" : "false"; }

std::string json_list(Strings items) {
  for (std::string& item : items) item = json_text(item);
  return "[" + join(items, ", ") + "]";
}

std::string json_object(const Members& members) {
  Strings entries;
  for (const auto& [name, value] : members) entries.push_back(json_text(name) + ": " + value);
  return "{" + join(entries, ",\n") + "}";
}

std::string component_for_bazel(const Report& report, const ComponentReport& row) {
  const Component& component = component_named(row.name);
  const bool is_whole = !row.header.empty() && (component.header_only || !row.library.empty());
  const bool usable = row.status != Status::kFail && row.status != Status::kSkipped && is_whole;
  const Finding* fault =
      first(report.findings, [&](const Finding& finding) { return has(finding.components, row.name); });
  std::string reason = row.reason;
  if (fault != nullptr && row.status != Status::kSkipped) reason = fault->summary;
  std::string header_dir;
  if (!row.header.empty()) header_dir = include_dir_of(component, row.header.path);
  Strings own_entries = component.own_entries;
  if (own_entries.empty()) own_entries = {component.base().name};
  return json_object({{"usable", json_bool(usable)},
                      {"optional", json_bool(row.optional)},
                      {"nvidia", json_bool(component.nvidia)},
                      {"reason", json_text(reason)},
                      {"version", json_text(row.version.text())},
                      {"header", json_text(row.header.path)},
                      {"header_dir", json_text(header_dir)},
                      {"library", json_text(row.library.path)},
                      {"own_entries", json_list(own_entries)},
                      {"soname", json_text(row.soname)},
                      {"protoc", json_text(row.protoc.path)},
                      {"plugin", json_text(row.plugin.path)},
                      {"plugin_name", json_text(component.plugin ? component.plugin->program : "")},
                      {"include_dirs", json_list(row.usage.include_dirs)},
                      {"definitions", json_list(row.usage.definitions)},
                      {"libraries", json_list(row.usage.libraries)},
                      {"run_path", json_list(row.run_path)}});
}

}  // namespace

std::string report_bazel(const System& system, const Report& report) {
  Members components;
  std::string nvcc;
  for (const ComponentReport& row : report.components) {
    if (row.kind != RowKind::kComponent) continue;
    if (component_named(row.name).is_cuda_compiler()) {
      // CUDACXX may name Clang, which the crosstool cannot call as nvcc.
      if (!contains(base_name(row.library.path), "clang")) nvcc = row.library.path;
    } else {
      components.emplace_back(row.name, component_for_bazel(report, row));
    }
  }
  Strings variables = system.consulted_variables();
  add_all_once(variables, hint_variables());
  return json_object({{"verdict", json_text(verdict_name(report.verdict()))},
                      {"text", json_text(report_text(report, {}))},
                      {"components", json_object(components)},
                      {"nvcc", json_text(nvcc)},
                      {"variables", json_list(variables)},
                      {"absent", json_list(report.absent_headers)}});
}

}  // namespace csc
