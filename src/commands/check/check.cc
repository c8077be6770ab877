#include "commands/check/check.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "builds/job.h"
#include "commands/check/merge.h"
#include "commands/check/pending_flags.h"
#include "commands/check/unasked.h"
#include "commands/check/whole_build.h"
#include "diagnose/stack/diagnose.h"
#include "model/build.h"
#include "model/facts/gpu.h"
#include "model/finding.h"
#include "model/machine.h"
#include "model/report.h"
#include "model/request.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/progress.h"
#include "util/text.h"

namespace csc {
namespace {

// Build types that differ only in optimisation and debug information share one check.
std::vector<Configuration> distinct_configurations(const Request& request) {
  const auto essence = [](const Configuration& configuration) {
    Strings flags;
    for (const Flag& flag : configuration.cxxflags) {
      if (!starts_with_any(flag.text, {"-O", "-g"})) flags.push_back(flag.text);
    }
    return flags;
  };
  std::vector<Configuration> distinct;
  for (const Configuration& configuration : request.build.configurations) {
    Configuration* same =
        first(distinct, [&](const Configuration& other) { return essence(other) == essence(configuration); });
    if (same == nullptr) {
      distinct.push_back(configuration);
    } else {
      same->name += ", " + configuration.name;
    }
  }
  if (distinct.empty()) distinct.emplace_back();
  return distinct;
}

// Nobody has said yet which build type will be built, so if one passes, a failure in the others only warns.
Report check_configurations(const System& system, const Request& request, const Progress& progress) {
  const std::vector<Configuration> configurations = distinct_configurations(request);
  std::vector<Report> reports;
  for (const Configuration& configuration : configurations) {
    Request configured = request;
    append(configured.build.cxxflags, configuration.cxxflags);
    reports.push_back(check_without_pending_flags(system, configured, progress));
  }
  Report best = *std::min_element(reports.begin(), reports.end(), [](const Report& a, const Report& b) {
    return a.count(Severity::kError) < b.count(Severity::kError);
  });
  for (size_t i = 0; i < reports.size(); ++i) {
    for (Finding finding : reports[i].findings) {
      const bool is_known = any(best.findings, [&](const Finding& known) {
        return known.code == finding.code && known.components == finding.components;
      });
      if (is_known) continue;
      finding.severity = std::max(finding.severity, Severity::kWarning);
      finding.summary = "in " + configurations[i].name + ": " + finding.summary;
      best.findings.push_back(finding);
    }
  }
  return best;
}

// What the sources turned out to need is required too. The driver is required with any of NVIDIA's components.
bool is_required(const Request& request, const std::string& name) {
  const auto is_about_it = [&](const Requirement& requirement) {
    return requirement.component->name == name || (name == kDriverRow && requirement.component->nvidia);
  };
  if (!any(request.requirements, is_about_it)) return true;
  return any(request.requirements,
             [&](const Requirement& requirement) { return is_about_it(requirement) && !requirement.optional; });
}

void apply_policy(const Request& request, Report& report) {
  apply_allowances(report.findings, request);
  for (ComponentReport& row : report.components) {
    if (is_blamed(report.findings, row.name)) {
      row.status = Status::kFail;
    } else if (row.status == Status::kFail) {
      row.status = Status::kUnknown;
      row.reason = "its fault is allowed";
    }
    row.optional = !is_required(request, row.name);
  }
  for (Finding& finding : report.findings) {
    const bool hits_required =
        any(finding.components, [&](const std::string& name) { return is_required(request, name); });
    if (request.policy.warn_only || !hits_required) finding.severity = std::max(finding.severity, Severity::kWarning);
  }
}

// A project's own line fails with any part of it.
void judge_project_rows(Report& report) {
  if (!any(report.components, [](const ComponentReport& row) { return row.status == Status::kFail; })) return;
  for (ComponentReport& row : report.components) {
    if (row.kind == RowKind::kProject && row.status == Status::kPass) row.status = Status::kFail;
  }
}

// One target whose flags we cannot use must not keep the others from being checked.
Report check_target(const System& system, const Request& request, const Progress& progress) {
  Report report;
  try {
    report = check_configurations(system, request, progress);
  } catch (const UserError& error) {
    if (request.build.targets.empty()) throw;
    report.components = {project_row(brief_list(request.build.targets), Status::kUnknown, error.what())};
  }
  apply_policy(request, report);
  if (request.build.is_default) return report;
  for (Finding& finding : report.findings) spare_excluded_target(finding);
  remove_where(report.components, [](const ComponentReport& row) { return row.status == Status::kFail; });
  return report;
}

void add_own_commands(const System& system, const Job& job, Report& report, const Progress& progress) {
  // A trial that has failed already need not go on.
  if (!job.whole || job.base.policy.locate_only || (job.base.policy.is_trial && report.count(Severity::kError) != 0))
    return;
  Report part = check_own_commands(system, job, report.findings, progress);
  apply_policy(job.base, part);
  for (ComponentReport& row : report.components) {
    if (is_blamed(part.findings, row.name)) row.status = Status::kFail;
  }
  append(report.components, part.components);
  append(report.findings, part.findings);
  propose_one_compiler(system, job, report.findings);
}

void account_for_known_failure(const Job& job, Report& report) {
  const bool has_cause = any(report.findings, [](const Finding& finding) {
    return finding.severity == Severity::kError || finding.was_error;
  });
  if (job.known_failure.empty() || has_cause) return;
  Report part;
  if (job.repeat_failure && job.base.policy.trials > 0) part.findings = job.repeat_failure();
  if (part.findings.empty()) part.findings = job.last_resorts;
  if (part.findings.empty()) throw UserError(job.known_failure);
  apply_policy(job.base, part);
  append(report.findings, part.findings);
}

}  // namespace

CheckResult run_check(const System& system, const Job& job, const Progress& progress) {
  CheckResult result;
  Report& report = result.report;
  report.machine = host_machine();
  report.components = job.rows;
  report.findings = job.findings;
  apply_policy(job.base, report);
  for (const Request& request : job.builds) {
    const Report part = check_target(system, request, progress);
    merge_report(report, part, request.build.targets);
    merge_report(result.unasked, check_unasked(system, request, part.unasked, progress), request.build.targets);
  }
  add_own_commands(system, job, report, progress);
  account_for_known_failure(job, report);
  name_targets(report.findings);
  judge_project_rows(report);
  sort_by_severity(report.findings);
  return result;
}

}  // namespace csc
