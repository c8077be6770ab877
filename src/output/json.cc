#include "output/json.h"

#include <cstddef>
#include <nlohmann/json.hpp>
#include <string>

#include "model/answer.h"
#include "model/code.h"
#include "model/finding.h"
#include "model/load_result.h"
#include "model/remedy.h"
#include "model/report.h"
#include "model/string_abi.h"
#include "util/text.h"

namespace csc {
namespace {

using Json = nlohmann::ordered_json;

std::string need_name(Need need) {
  if (need == Need::kRequired) return "required";
  if (need == Need::kExpected) return "expected";
  return "optional";
}

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json component_json(const ComponentReport& row) {
  return {{"name", row.name},
          {"kind", row_kind_name(row.kind)},
          {"status", status_name(row.status)},
          {"reason", or_null(row.reason)},
          {"version", or_null(row.version.text())},
          {"header", or_null(row.header.path)},
          {"header_version", or_null(row.header_version.text())},
          {"header_origin", or_null(row.header.origin.text())},
          {"library", or_null(row.library.path)},
          {"library_version", or_null(row.library_version.text())},
          {"library_origin", or_null(row.library.origin_text())},
          {"built_for_cuda", or_null(row.built_for_cuda.text())},
          {"built_for_cudnn", or_null(row.built_for_cudnn.text())},
          {"string_abi", or_null(string_abi_name(row.string_abi))},
          {"protoc", or_null(row.protoc.path)},
          {"protoc_version", or_null(row.protoc_version.text())},
          {"plugin", or_null(row.plugin.path)}};
}

// Schema 1 has words of its own for two of these values, and `diff` compares them with those of stored reports.
Json found_by_json(FoundBy rule) {
  if (rule == FoundBy::kBuildDirs) return "the build's folders";
  if (rule == FoundBy::kSystemDirs) return "the system's folders";
  return or_null(found_by_name(rule));
}

Json library_json(const LibraryReport& library) {
  Json searched = Json::array();
  for (const Evidence& place : library.searched) {
    searched.push_back({{"place", place.text}, {"origin", or_null(place.origin)}});
  }
  return {{"name", library.name},
          {"path", or_null(library.path)},
          {"version", or_null(library.version.text())},
          {"needed_by", library.needed_by},
          {"found_by", found_by_json(library.found_by)},
          {"dlopen", library.dlopen},
          {"need", need_name(library.need)},
          {"searched", searched}};
}

Json branch_or_null(int branch) { return branch == 0 ? Json() : Json(std::to_string(branch)); }

Json gpu_code_json(const GpuCodeReport& file) {
  return {{"path", file.path},
          {"machine_code", file.machine_code},
          {"ptx", file.ptx},
          {"lto", file.link_time_ir},
          {"ptx_version", or_null(file.isa.text())},
          {"static_runtime", or_null(file.static_runtime.text())},
          {"least_driver", branch_or_null(file.least_driver)},
          {"least_driver_for_ptx", branch_or_null(file.least_driver_for_ptx)},
          {"unreadable", or_null(file.unreadable)}};
}

Json finding_json(const Finding& finding) {
  Json evidence = Json::array();
  for (const Evidence& row : finding.evidence) {
    evidence.push_back({{"label", row.label}, {"text", row.text}, {"origin", or_null(row.origin)}});
  }
  Json fixes = Json::array();
  for (const TriedFix& fix : finding.remedies.tried) {
    Json env = Json::object();
    for (const auto& [name, value] : fix.env) env[name] = or_null(value);
    fixes.push_back(
        {{"summary", fix.summary}, {"verified", true}, {"env", env}, {"paste", fix.paste}, {"args", fix.args}});
  }
  for (const Advice& fix : finding.fixes) {
    fixes.push_back({{"summary", fix.text},
                     {"verified", false},
                     {"env", Json::object()},
                     {"paste", Json::array()},
                     {"args", Json::array()}});
  }
  Json first_component;
  if (!finding.components.empty()) first_component = finding.components[0];
  return {{"code", code_name(finding.code)},
          {"severity", severity_name(finding.severity)},
          {"component", first_component},
          {"components", finding.components},
          {"summary", finding.summary},
          {"evidence", evidence},
          {"fixes", fixes},
          {"replay", or_null(finding.replay)}};
}

// Paths and tools' messages need not be UTF-8.
std::string dumped(const Json& json) { return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n"; }

}  // namespace

std::string report_json(const Report& report) {
  Json json = {{"schema_version", kSchemaVersion},     {"command", command_name(report.kind)},
               {"engine_version", CSC_VERSION},        {"verdict", verdict_name(report.verdict())},
               {"compiler", or_null(report.compiler)}, {"machine", report.machine},
               {"added_flags", report.added_flags},    {"components", Json::array()},
               {"libraries", Json::array()},           {"findings", Json::array()}};
  for (const ComponentReport& row : report.components) json["components"].push_back(component_json(row));
  for (const LibraryReport& library : report.libraries) json["libraries"].push_back(library_json(library));
  for (const Finding& finding : report.findings) json["findings"].push_back(finding_json(finding));
  json["calls"] = Json::array();
  for (const CallReport& call : report.calls) {
    json["calls"].push_back(
        {{"name", call.name}, {"component", call.component}, {"file", call.file}, {"line", call.line}});
  }
  json["gpu_code"] = Json::array();
  for (const GpuCodeReport& file : report.gpu_code) json["gpu_code"].push_back(gpu_code_json(file));
  json["least_driver"] = branch_or_null(report.least_driver);
  json["build"] = report.build;
  json["variables"] = report.variables;
  return dumped(json);
}

std::string answer_json(const Answer& answer) {
  Json rows = Json::array();
  for (const Strings& row : answer.rows) {
    Json& object = rows.emplace_back(Json::object());
    for (size_t i = 0; i < row.size(); ++i) object[answer.columns[i]] = or_null(row[i]);
  }
  return dumped({{"schema_version", kSchemaVersion},
                 {"command", answer.command},
                 {"engine_version", CSC_VERSION},
                 {"summary", or_null(answer.title.empty() ? answer.closing : answer.title)},
                 {answer.list_name, rows}});
}

}  // namespace csc
