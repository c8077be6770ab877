#include "builds/make/makefile.h"

#include <memory>
#include <string>

#include "builds/commands/whole_build.h"
#include "builds/job.h"
#include "builds/make/dry_run.h"
#include "builds/make/variables.h"
#include "builds/project.h"
#include "builds/spelling.h"
#include "model/build_graph.h"
#include "model/build_system.h"
#include "model/change.h"
#include "model/code.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "model/report.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

// A dry run only prints such a call, and the same call by us would lack the variables that the makefile exports.
std::string unfollowed_calls(const BuildGraph& graph) {
  if (graph.make_calls == 0) return "";
  return counted(graph.make_calls, "call") +
         " of make not followed; write $(MAKE) there, or give each directory to --make";
}

Job read_makefile(const System& system, const ProjectRequest& asked, const Request& base) {
  if (const std::string why = system.why_unusable_dir(asked.dir); !why.empty())
    throw UserError("--make expects the directory of a Makefile, but '" + asked.dir + "' " + why);
  const auto plan =
      std::make_shared<const MakePlan>(plan_of_make(system, asked.dir, asked.arguments, base.policy.probe_seconds));
  const std::string unfollowed = unfollowed_calls(plan->graph);
  if (plan->graph.compilations.empty())
    throw UserError("`make -n` in '" + asked.dir + "' shows no command of a C, C++ or CUDA compiler; " +
                    (unfollowed.empty() ? "after --, name the goal that you build" : unfollowed));

  Strings make = {"make"};
  if (asked.dir != ".") append(make, {"-C", asked.dir});
  append(make, asked.arguments);
  BuildSystem build_system = other_commands_build();
  build_system.can_switch_nvcc_alone = true;
  build_system.toolkit_variable = "CUDA_HOME";
  build_system.arguments_for = [system, plan, make](const Change& change) {
    return make_arguments(system, *plan, make, change);
  };
  const auto setting_of = [plan](const std::string& word) { return plan->setting_of(word); };

  Job job = job_of_build(system, {plan->graph, build_system, setting_of}, asked, base);
  job.findings = doubts_about_plan(*plan);
  if (!unfollowed.empty()) job.rows.push_back(project_row("the makefile", Status::kUnknown, unfollowed));
  job.with_fix = [asked, base](const System& changed, const TriedFix& fix, const std::string& /*scratch*/) {
    ProjectRequest fixed = asked;
    append(fixed.arguments, fix.args);
    return read_makefile(changed, fixed, base);
  };
  return job;
}

}  // namespace

Findings doubts_about_plan(const MakePlan& plan) {
  if (plan.complaint.empty()) return {};
  Finding finding{
      Code::kProbeFailed, Severity::kWarning, {}, "`make -n` failed, so some of the build's commands were not checked"};
  finding.evidence = {{"proof", shortened(plan.complaint)}};
  finding.fixes = {
      "see whether the real make can make that, as it can where an earlier command leaves the file behind"};
  return {finding};
}

BuildReader make_reader() {
  BuildReader reader{"make", read_makefile};
  reader.takes_arguments = reader.has_targets = true;
  return reader;
}

}  // namespace csc
