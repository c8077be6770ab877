#include "model/report.h"

#include <cstddef>
#include <string>

#include "model/finding.h"
#include "util/lists.h"

namespace csc {

size_t Report::count(Severity severity) const {
  return count_where(findings, [&](const Finding& finding) { return finding.severity == severity; });
}

Verdict Report::verdict() const {
  if (count(Severity::kError) != 0) return Verdict::kError;
  if (count(Severity::kWarning) != 0) return Verdict::kWarning;
  return Verdict::kOk;
}

std::string row_kind_name(RowKind kind) {
  switch (kind) {
    case RowKind::kDriver:
      return "driver";
    case RowKind::kSources:
      return "sources";
    case RowKind::kProject:
      return "project";
    case RowKind::kFile:
      return "file";
    case RowKind::kDirectory:
      return "folder";  // as schema 1 spells it
    case RowKind::kPackage:
      return "package";
    case RowKind::kGpu:
      return "gpu";
    case RowKind::kLog:
      return "log";
    case RowKind::kComponent:
      break;
  }
  return "component";
}

std::string command_name(ReportKind kind) {
  if (kind == ReportKind::kLoad) return "load";
  if (kind == ReportKind::kExplain) return "explain";
  return "check";
}

std::string verdict_name(Verdict verdict) {
  if (verdict == Verdict::kError) return "error";
  if (verdict == Verdict::kWarning) return "warning";
  return "ok";
}

std::string status_name(Status status) {
  switch (status) {
    case Status::kPass:
      return "pass";
    case Status::kFail:
      return "fail";
    case Status::kUnknown:
      return "unknown";
    case Status::kSkipped:
      break;
  }
  return "skipped";
}

}  // namespace csc
