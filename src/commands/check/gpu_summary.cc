#include <string>
#include <vector>

#include "commands/check/summary.h"
#include "components/registry.h"
#include "diagnose/gpu/rules.h"
#include "diagnose/stack/diagnose.h"
#include "fix/candidates/propose.h"
#include "gather/probes/replay.h"
#include "model/code.h"
#include "model/facts/destination.h"
#include "model/facts/gpu.h"
#include "model/facts/step.h"
#include "model/finding.h"
#include "model/kernel_flags.h"
#include "model/load_result.h"
#include "model/machine.h"
#include "model/report.h"
#include "model/request.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {

namespace {

// There is no CUDA compiler, and the request can do without one.
bool is_nvcc_spared(const KernelFacts& facts, const Request& request) {
  const Requirement& requirement = *request.requirement(nvcc_component());
  return facts.compiler.empty() &&
         (requirement.optional || requirement.only_if_installed || request.policy.locate_only);
}

void add_kernel_replays(const System& system, const KernelFacts& facts, Findings& findings) {
  for (Finding& finding : findings) {
    std::vector<const StepResult*> steps = {&facts.compile, &facts.link};
    if (finding.grounds.attempt == Attempt::kWithAllArchs) steps = {&facts.with_all_archs};
    // No step of ours fails over a note, or over a list that CMake refuses.
    const bool is_cmakes_verdict =
        finding.code == Code::kGpuArchUnsupported && finding.grounds.attempt == Attempt::kLast;
    if (!steps[0]->attempted || finding.severity == Severity::kNote || is_cmakes_verdict) continue;
    finding.replay = save_replay(system, nvcc_component().name, replay_script(system, steps, facts.work_dir));
  }
}

ComponentReport nvcc_row(const KernelFacts& facts, const Request& request, const Findings& findings) {
  ComponentReport row;
  row.name = nvcc_component().name;
  row.version = facts.version;
  row.header_version = facts.header_version;
  row.header = facts.header;
  if (!facts.compiler.empty()) row.library = facts.compiler;
  // Clang is its own host compiler.
  if (!facts.host_description.empty()) row.reason = (facts.clang.empty() ? "with " : "") + facts.host_description;
  if (is_nvcc_spared(facts, request)) {
    row.status = Status::kSkipped;
    row.reason = "not installed";
  } else if (is_blamed(findings, row.name)) {
    row.status = Status::kFail;
  } else if (request.build.kernels.judges_only_flags) {
    row.status = Status::kSkipped;
  } else if (facts.compile.passed() && !facts.link.failed()) {
    row.status = Status::kPass;
    if (!facts.archs.empty()) row.reason += ", for " + archs_text(facts.archs);
  } else {
    row.status = Status::kUnknown;
    row.reason = request.policy.locate_only ? "not checked, on request" : "its probe was cut off";
  }
  return row;
}

std::string what_the_driver_sees(const DriverFacts& facts) {
  if (!facts.silence.empty()) return facts.silence;
  if (facts.gpus.empty())
    return (facts.finds_no_gpu() ? "no GPU; " : "") + ("cuInit returns " + std::to_string(facts.status));
  Strings gpus;
  for (const Gpu& gpu : facts.gpus) add_once(gpus, gpu.name + " (architecture " + std::to_string(gpu.capability) + ")");
  return in_words(gpus);
}

}  // namespace

void add_kernel_report(const System& system, Report& report, const KernelFacts& facts, const Request& request) {
  Findings findings;
  if (!is_nvcc_spared(facts, request) && !request.policy.locate_only) findings = diagnose_kernels(facts, request);
  propose_for_kernels(system, facts, request, findings);
  if (!request.policy.is_trial) add_kernel_replays(system, facts, findings);

  auto position = report.components.begin();
  if (!report.components.empty() && component_named(position->name).is_cuda_runtime()) ++position;
  report.components.insert(position, nvcc_row(facts, request, findings));
  append(report.findings, findings);
  add_all_once(report.added_flags, facts.added_flags);
  if (report.compiler.empty()) report.compiler = facts.host_description;
  if (report.machine.empty()) report.machine = host_machine();
}

void add_driver_report(Report& report, const DriverFacts& facts, const Findings& findings) {
  append(report.findings, findings);
  if (facts.path.empty() || facts.stub) return;
  ComponentReport row;
  row.name = kDriverRow;
  row.kind = RowKind::kDriver;
  row.version = facts.cuda;
  row.library = {facts.path, Origin::by_search(Setting::fixed(found_by_name(facts.found_by)))};
  row.status = facts.silence.empty() && (facts.status == 0 || facts.finds_no_gpu()) ? Status::kPass : Status::kUnknown;
  if (is_blamed(findings, kDriverRow)) row.status = Status::kFail;
  row.reason = what_the_driver_sees(facts);
  report.components.push_back(row);
}

}  // namespace csc
