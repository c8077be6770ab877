#include <string>

#include "builds/job.h"
#include "builds/project.h"
#include "cli/engine.h"
#include "cli/invocation.h"
#include "cli/subcommands/subcommands.h"
#include "cli/terminal.h"
#include "commands/check/trials.h"
#include "components/ownership.h"
#include "components/registry.h"
#include "components/requirements.h"
#include "model/component.h"
#include "model/report.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"

namespace csc {
namespace {

void require_all_installed(Request& request) {
  request.policy.takes_all_installed = true;
  for (const Component& component : catalog()) {
    if (component.is_dependency() || component.only_on_request || (component.cxx && request.build.c_only)) continue;
    Requirement requirement = if_installed(component);
    // To name a root is to say that the component is there.
    if (!request.hints_for(component).root.empty()) requirement.only_if_installed = false;
    request.requirements.push_back(requirement);
  }
  if (!request.build_system.offers_every_library) request.requirements.push_back(if_installed(nvcc_component()));
}

void read_check_operands(Invocation& invocation) {
  Request& request = invocation.request;
  const ProjectRequest& project = invocation.project;
  const bool has_targets = project.reader != nullptr && project.reader->has_targets;
  if (!has_targets && (!project.target.empty() || !project.configuration.empty()))
    throw UserError("--target and --config belong to --build-dir and --make");
  if (project.reader == nullptr && has(invocation.given_options, "--python"))
    throw UserError("--python takes a Python environment or its interpreter");
  for (const std::string& text : invocation.operands) add_requirement(request, text, false);
  for (const std::string& symbol : invocation.symbols) {
    // A Bazel rule offers every library as optional, and cannot know whose a symbol is.
    if (request.build_system.offers_every_library) add_requirement(request, component_of_symbol(symbol).name, false);
    add_symbol(request, symbol);
  }
  if (request.requirements.empty() && project.empty()) require_all_installed(request);
  // The toolkit is what a driver must match.
  const bool uses_nvidias =
      any(request.requirements, [](const Requirement& requirement) { return requirement.component->nvidia; });
  const bool has_toolkit =
      request.requirement(cuda_component()) != nullptr || request.requirement(nvcc_component()) != nullptr;
  if (request.destination.is_named && uses_nvidias && !has_toolkit && project.empty())
    request.requirements.push_back(if_installed(cuda_component()));
}

Report check_with_progress(const System& system, const Invocation& invocation) {
  // Only a project takes long enough for a log to need signs of life.
  ProgressLine line(system, !invocation.project.empty() && invocation.format == nullptr && !invocation.quiet);
  const Job job = make_job(system, invocation.project, invocation.request);
  return check_and_fix(system, job, [&](const std::string& activity) { line.show(activity); });
}

ExitStatus run_check_command(const System& system, const Invocation& invocation) {
  return deliver_report(system, invocation, check_with_progress(system, invocation));
}

}  // namespace

Subcommand check_command() { return {"check", read_check_operands, run_check_command}; }

}  // namespace csc
