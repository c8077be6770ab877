#include "report/report.h"

#ifdef CSC_WITHOUT_JSON
// The engine that CMake compiles during configuration: it needs no download, and is ready seconds sooner.
#include "support/error.h"

std::string csc::report_json(const Report& /*report*/) {
  throw UserError("this engine was compiled for CMake alone; install cuda-stack-check for --format json");
}
#else
#include <nlohmann/json.hpp>

namespace csc {
namespace {

using Json = nlohmann::ordered_json;

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json component_json(const ComponentReport& one) {
  return {{"name", one.name},
          {"kind", one.kind},
          {"status", status_name(one.status)},
          {"reason", or_null(one.reason)},
          {"version", or_null(one.version.text())},
          {"header", or_null(one.header.path)},
          {"header_version", or_null(one.header_version.text())},
          {"header_origin", or_null(one.header.origin.text())},
          {"library", or_null(one.library.path)},
          {"library_version", or_null(one.library_version.text())},
          {"library_origin", or_null(one.library.origin_text())},
          {"built_for_cuda", or_null(one.built_for_cuda.text())},
          {"built_for_cudnn", or_null(one.built_for_cudnn.text())},
          {"protoc", or_null(one.protoc.path)}};
}

Json library_json(const LibraryReport& one) {
  Json searched = Json::array();
  for (const Evidence& place : one.searched)
    searched.push_back({{"place", place.text}, {"origin", or_null(place.origin)}});
  return {{"name", one.name},
          {"path", or_null(one.path)},
          {"needed_by", one.needed_by},
          {"found_by", or_null(one.found_by)},
          {"dlopen", one.dlopen},
          {"need", Strings{"required", "expected", "optional"}[static_cast<size_t>(one.need)]},
          {"searched", searched}};
}

Json finding_json(const Finding& finding) {
  Json evidence = Json::array();
  for (const Evidence& row : finding.evidence) {
    evidence.push_back({{"label", row.label}, {"text", row.text}, {"origin", or_null(row.origin)}});
  }
  Json fixes = Json::array();
  for (const std::string& fix : finding.fixes)
    fixes.push_back({{"summary", fix}, {"verified", false}, {"env", Json::object()}});
  return {{"code", finding.code},
          {"severity", severity_name(finding.severity)},
          {"component", finding.components.empty() ? Json() : Json(finding.components[0])},
          {"components", finding.components},
          {"summary", finding.summary},
          {"evidence", evidence},
          {"fixes", fixes},
          {"replay", or_null(finding.replay)}};
}

}  // namespace

std::string report_json(const Report& report) {
  Json json = {{"schema_version", 1},         {"engine_version", CSC_VERSION},
               {"verdict", report.verdict()}, {"compiler", or_null(report.compiler)},
               {"machine", report.machine},   {"added_flags", report.added_flags},
               {"components", Json::array()}, {"libraries", Json::array()},
               {"findings", Json::array()}};
  for (const ComponentReport& one : report.components) json["components"].push_back(component_json(one));
  for (const LibraryReport& one : report.libraries) json["libraries"].push_back(library_json(one));
  for (const Finding& finding : report.findings) json["findings"].push_back(finding_json(finding));
  json["calls"] = Json::array();
  for (const CallReport& call : report.calls) {
    json["calls"].push_back(
        {{"name", call.name}, {"component", call.component}, {"file", call.file}, {"line", call.line}});
  }
  // Paths and tools' messages need not be UTF-8.
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace csc
#endif
