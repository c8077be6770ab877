#include "commands/check/extension.h"

#include <string>
#include <vector>

#include "builds/job.h"
#include "commands/check/stages.h"
#include "components/registry.h"
#include "diagnose/extension/rules.h"
#include "diagnose/stack/diagnose.h"
#include "fix/candidates/for_torch.h"
#include "fix/wording.h"
#include "gather/probes/extension.h"
#include "gather/probes/replay.h"
#include "model/facts/extension.h"
#include "model/facts/step.h"
#include "model/finding.h"
#include "model/machine.h"
#include "model/report.h"
#include "model/request.h"
#include "model/string_abi.h"
#include "model/torch.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/progress.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

bool stops_the_build(const Findings& findings, const Request& request) {
  return any(findings, [&](const Finding& finding) {
    return finding.severity == Severity::kError && !has(request.policy.allowed, finding.code);
  });
}

// Without these, our probes would not be compiled as torch compiles.
bool knows_torchs_rules(const TorchRules& rules) { return !rules.standard.empty() && !rules.archs.empty(); }

// Gives the findings a script that repeats the first of the steps that failed.
Findings with_replay(const System& system, const Request& request, Findings findings,
                     const std::vector<const StepResult*>& steps, const std::string& work_dir) {
  const auto* failed = first(steps, [](const StepResult* step) { return step->failed(); });
  if (failed == nullptr || request.policy.is_trial) return findings;
  for (Finding& finding : findings) {
    if (finding.severity != Severity::kNote)
      finding.replay = save_replay(system, kTorchRow, replay_script(system, {*failed}, work_dir));
  }
  return findings;
}

// The usual check of nvcc, the driver and any other component, on the build that torch makes.
Report check_as_plain_build(const System& system, const Request& request, const ExtensionFacts& facts, bool with_nvcc,
                            const Progress& progress) {
  Request plain = with_torch_flags(request);
  plain.build.kernels.archs = extension_archs(facts, request);
  if (with_nvcc && compare(facts.nvcc.version, request.torch->package.cuda.first(1)) == 0) require_torchs_cuda(plain);
  plain.torch.reset();
  if (!with_nvcc) {
    remove_where(plain.requirements,
                 [](const Requirement& requirement) { return requirement.component->is_cuda_compiler(); });
    if (plain.requirements.empty() && plain.sources.paths.empty()) return {};
  }
  Report report = check_build(system, plain, progress);
  keep_to_torchs_cuda(request, report.findings);
  return report;
}

ComponentReport unused_nvcc_row(const ExtensionFacts& facts, const Request& request, const Findings& findings) {
  ComponentReport row;
  row.name = nvcc_component().name;
  row.version = facts.nvcc.version;
  if (!facts.nvcc.compiler.empty()) row.library = facts.nvcc.compiler;
  row.status = Status::kUnknown;
  if (is_blamed(findings, row.name)) {
    row.status = Status::kFail;
  } else if (!request.torch->other_nvcc.empty()) {
    row.reason = "PYTORCH_NVCC compiles the kernels in its place, and we do not run that";
  } else {
    row.reason = "not tried, as torch stops before it";
  }
  return row;
}

// What keeps torch's line from being a pass, where no error does; else "".
std::string doubt_about_extension(const ExtensionFacts& facts, const Request& request) {
  const TorchPackage& torch = request.torch->package;
  if (!knows_torchs_rules(torch.rules)) return "we cannot read how it builds extensions in " + torch.rules.file;
  if (!facts.cxx_compile.attempted) return "its headers are compiled once the errors are fixed";
  if (facts.cxx_compile.failed() || facts.nvcc_compile.failed() || facts.link.failed()) return "its probe was cut off";
  if (!facts.nvcc_compile.attempted) return "its headers were compiled only as C++";
  if (facts.arch_source == ArchSource::kUnknown) return "the driver does not say which GPUs it would build for";
  if (torch.abi == StringAbi::kUnknown) return "we cannot read its string ABI from " + torch.core_library;
  if (facts.lacks_cuda_headers())
    return "the build works only if the extension does not include ATen/cuda/CUDAContext.h";
  return "";
}

ComponentReport torch_row(const ExtensionFacts& facts, const Request& request, const Findings& findings) {
  const TorchPackage& torch = request.torch->package;
  ComponentReport row = project_row(kTorchRow, Status::kUnknown, doubt_about_extension(facts, request));
  row.kind = RowKind::kPackage;
  row.version = torch.version;
  row.library = {torch.dir, {}};
  row.built_for_cuda = torch.cuda;
  row.string_abi = torch.abi;
  if (is_blamed(findings, row.name)) {
    row.status = Status::kFail;
    row.reason = "";
  } else if (row.reason.empty()) {
    row.status = Status::kPass;
    row.reason = "torch/extension.h compiles with " + facts.toolchain.description + " and " + facts.nvcc.title();
  }
  return row;
}

}  // namespace

Report check_extension(const System& system, const Request& request, const Progress& progress) {
  // The components that nobody asked for are checked apart, and need only torch's flags.
  if (request.requirement(nvcc_component()) == nullptr)
    return check_as_plain_build(system, request, {}, false, progress);

  ExtensionFacts facts = survey_extension(system, request, progress);
  const bool knows_rules = knows_torchs_rules(request.torch->package.rules);

  Findings findings = judge_torch_toolkit(facts, request);
  propose_toolkits_for_torch(system, facts, request, findings);
  const bool has_toolkit = !facts.nvcc.compiler.empty() && !stops_the_build(findings, request);
  if (!has_toolkit) facts.link = facts.cuda_headers = {};  // they would be about the wrong toolkit

  Findings others = judge_torch_compiler(facts, request);
  const bool tries_nvcc = has_toolkit && !stops_the_build(others, request) && request.torch->other_nvcc.empty();
  append(others, judge_torch_archs(facts, request));
  if (knows_rules) {
    append(others, judge_extension_abi(facts, request));
    append(others, with_replay(system, request, judge_extension_survey(facts, request), {&facts.headers, &facts.link},
                               facts.work_dir));
  }
  Report report = check_as_plain_build(system, request, facts, tries_nvcc, progress);

  // These take far longer than all the rest, so they wait until nothing else is wrong.
  const bool is_stopped = stops_the_build(others, request) || stops_the_build(report.findings, request);
  if (knows_rules && has_toolkit && !is_stopped && facts.headers.passed()) {
    Request with_archs = request;
    with_archs.build.kernels.archs = extension_archs(facts, request);
    compile_extension(system, with_archs, facts, progress);
    append(others, with_replay(system, request, judge_extension_compilations(facts, request),
                               {&facts.cxx_compile, &facts.nvcc_compile}, facts.compile_dir));
  }
  propose_compilers_for_torch(system, facts, request, others);
  append(findings, others);
  word_advice(findings, request);

  if (!tries_nvcc) prepend(report.components, {unused_nvcc_row(facts, request, findings)});
  prepend(report.components, {torch_row(facts, request, findings)});
  prepend(report.findings, findings);
  report.compiler = facts.toolchain.description;
  report.machine = host_machine();
  return report;
}

}  // namespace csc
