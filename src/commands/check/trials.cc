#include "commands/check/trials.h"

#include <string>

#include "builds/job.h"
#include "builds/shell/pasting.h"
#include "commands/check/check.h"
#include "commands/check/unasked.h"
#include "components/registry.h"
#include "fix/fix.h"
#include "fix/wording.h"
#include "model/change.h"
#include "model/finding.h"
#include "model/report.h"
#include "model/request.h"
#include "platform/scratch.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/progress.h"
#include "util/text.h"

namespace csc {
namespace {

Request request_with_fix(const TrialRun& run, const Request& before) {
  Request request = before;
  apply_change(with_settings(run.change, before), request);
  if (request.build_system.has_only_its_flags) read_pasted_flags(run.system, run.pasted.env, before, request);
  return request;
}

// The build tool gets the fix as it is printed, and what it then would run is checked.
Report check_with_fix(const Job& job, const Report& before, const TrialRun& run, const Progress& progress) {
  const TemporaryDir scratch(run.system);
  progress(run.pasted.summary);
  Job fixed = job.with_fix(run.system, run.pasted, scratch.path());
  fixed.base.policy.is_trial = true;
  for (Request& request : fixed.builds) request.policy.is_trial = true;
  for (const Finding& finding : before.findings) append(fixed.failed_files, finding.grounds.files);
  return run_check(run.system, fixed, progress).report;
}

}  // namespace

Report check_and_fix(const System& system, const Job& job, const Progress& progress) {
  CheckResult result = run_check(system, job, progress);
  Report& report = result.report;

  // In a project with several sets of flags, a fix changes only those of the targets at fault.
  Strings targets;
  for (const Finding& finding : report.findings) {
    if (finding.severity != Severity::kNote) append(targets, finding.targets);
  }
  const auto is_concerned = [&](const Request& request) {
    return request.build.targets.empty() ||
           any(request.build.targets, [&](const std::string& name) { return has(targets, name); });
  };
  const Request* concerned = first(job.builds, is_concerned);
  Request worded = concerned == nullptr ? job.base : *concerned;
  add_all_once(worded.build.targets, targets);
  const Request* with_kernels = first(job.builds, [&](const Request& request) {
    return is_concerned(request) && request.requirement(nvcc_component()) != nullptr;
  });
  if (with_kernels != nullptr) worded.build.kernels = with_kernels->build.kernels;

  try_fixes(system, report, worded, [&](const TrialRun& run) {
    const auto show = [&](const std::string& activity) { progress("trying a fix: " + activity); };
    if (job.with_fix) return check_with_fix(job, report, run, show);
    Job changed = job;
    for (Request& request : changed.builds) {
      if (is_concerned(request)) request = request_with_fix(run, request);
      request.policy.is_trial = true;
      if (!run.locates_only) continue;
      request.policy.locate_only = true;
      request.sources = {};
    }
    changed.base.policy.is_trial = true;
    return run_check(run.system, changed, show).report;
  });
  add_unasked(report, result.unasked);
  return report;
}

}  // namespace csc
