#include "fix/fix.h"

#include <optional>
#include <string>
#include <vector>

#include "fix/wording.h"
#include "model/change.h"
#include "model/code.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "model/report.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/lists.h"

namespace csc {
namespace {

// What a fix has to cure: the errors or, where there are none, the warnings that have a proposal. A front end that runs
// at every configure spends no time on the warnings that a project lives with.
Findings to_cure(const Report& report, const Request& request) {
  Findings findings = report.findings;
  const bool has_errors = any(findings, [&](const Finding& finding) {
    return finding.severity == Severity::kError ||
           (request.policy.warn_only && finding.was_error && finding.severity != Severity::kNote);
  });
  remove_where(findings, [&](const Finding& finding) {
    if (finding.severity == Severity::kNote) return true;
    if (has_errors) return finding.severity != Severity::kError && !(request.policy.warn_only && finding.was_error);
    return finding.remedies.changes.empty() || request.build_system.checks_at_every_build;
  });
  for (Finding& finding : findings)
    remove_where(finding.remedies.changes, [&](const Change& change) { return !can_be_tried(change, request); });
  return findings;
}

void put_tried_first(Finding& finding, const TriedFix& fix) {
  finding.remedies.tried = {fix};
  const Advice* other =
      first(finding.fixes, [](const Advice& advice) { return advice.kind != Advice::Kind::kSetting; });
  finding.fixes = other == nullptr ? std::vector<Advice>{} : std::vector{*other};
}

}  // namespace

void add_install_advice(const System& system, Finding& finding) {
  if (finding.severity == Severity::kNote) return;
  const std::string command = install_advice(system, finding.remedies.wanted);
  if (command.empty()) {
    const std::string reason = why_not_installable(system, finding.remedies.wanted);
    if (!reason.empty()) finding.evidence.push_back({"packages", reason});
    return;
  }
  remove_where(finding.fixes, [](const Advice& advice) { return advice.kind == Advice::Kind::kWhereToGet; });
  finding.fixes.insert(finding.code == Code::kComponentNotFound ? finding.fixes.begin() : finding.fixes.end(),
                       install_command(command));
}

void try_fixes(const System& system, Report& report, const Request& request, const Trial& trial) {
  const Findings open = to_cure(report, request);
  std::optional<TriedFix> fix;
  if (request.build_system.can_try_fixes) fix = search_for_fix(system, report, open, request, trial);
  for (Finding& finding : report.findings) {
    if (fix && has_like(open, finding)) {
      put_tried_first(finding, *fix);
    } else {
      add_install_advice(system, finding);
    }
  }
}

}  // namespace csc
