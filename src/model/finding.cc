#include "model/finding.h"

#include <string>

#include "model/request.h"
#include "util/lists.h"

namespace csc {

std::string severity_name(Severity severity) {
  if (severity == Severity::kError) return "error";
  return severity == Severity::kWarning ? "warning" : "note";
}

void apply_allowances(Findings& findings, const Request& request) {
  for (Finding& finding : findings) {
    finding.was_error = finding.severity == Severity::kError;
    if (has(request.policy.allowed, finding.code)) finding.severity = Severity::kNote;
    if (finding.severity == Severity::kWarning && request.policy.strict) finding.severity = Severity::kError;
  }
}

void spare_excluded_target(Finding& finding) {
  if (finding.severity != Severity::kError) return;
  finding.severity = Severity::kWarning;
  finding.evidence.push_back({"severity", "a warning, as the default build does not make that"});
}

void sort_by_severity(Findings& findings) {
  sort_by(findings, [](const Finding& finding) { return finding.severity; });
}

bool is_repetition(const Finding& a, const Finding& b) { return a.code == b.code && a.summary == b.summary; }

}  // namespace csc
