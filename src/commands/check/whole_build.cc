#include "commands/check/whole_build.h"

#include <cstddef>
#include <string>
#include <vector>

#include "builds/job.h"
#include "components/registry.h"
#include "diagnose/build/rules.h"
#include "diagnose/stack/diagnose.h"
#include "fix/candidates/propose.h"
#include "fix/wording.h"
#include "gather/builds/archive_members.h"
#include "gather/builds/compile_sources.h"
#include "gather/builds/device_links.h"
#include "gather/builds/link_lines.h"
#include "model/build_graph.h"
#include "model/change.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/sources.h"
#include "model/facts/whole_build.h"
#include "model/finding.h"
#include "model/report.h"
#include "model/request.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/progress.h"
#include "util/text.h"

namespace csc {
namespace {

// After these, no file that includes the component's headers could compile.
bool breaks_headers(const Finding& finding, const Component& component) {
  if (finding.severity != Severity::kError) return false;
  if (component.is_cuda_compiler())
    return finding.code != Code::kGpuArchUnsupported && finding.code != Code::kVersionOutOfRange;
  return has(std::vector{Code::kComponentNotFound, Code::kProtocMismatch, Code::kCxxStandardTooOld, Code::kProbeFailed,
                         Code::kBuildFlagMissing},
             finding.code);
}

SourcePlan plan_for_sources(const Job& job, const Findings& so_far) {
  SourcePlan plan{{}, job.failed_files};
  for (const Finding& finding : so_far) {
    for (const std::string& name : finding.components) {
      const Component* component = find_component(name);
      if (component != nullptr && breaks_headers(finding, *component)) add_once(plan.broken, component);
    }
  }
  return plan;
}

ComponentReport sources_row(const BuildSourceFacts& facts, const Findings& findings) {
  ComponentReport row;
  row.name = kSourcesRow;
  row.kind = RowKind::kSources;
  if (facts.using_stack == 0) {
    row.reason = "none includes a component";
    return row;
  }
  Strings gaps;
  if (facts.over_budget != 0) gaps.push_back(std::to_string(facts.over_budget) + " more would take a larger --budget");
  if (facts.behind_a_fault != 0)
    gaps.push_back(std::to_string(facts.behind_a_fault) + " not compiled, as the stack is broken");
  if (facts.awaiting_headers != 0)
    gaps.push_back(concat({std::to_string(facts.awaiting_headers), " not checked, as the build has yet to make ",
                           brief_list(facts.awaited_headers)}));
  const bool has_failure =
      !facts.too_old_archs.empty() || any(facts.compiled, [](const CompiledFile& file) { return file.step.failed(); });
  row.status = gaps.empty() && !has_failure ? Status::kPass : Status::kUnknown;
  if (is_blamed(findings, row.name)) row.status = Status::kFail;
  prepend(gaps, {concat({std::to_string(facts.compiled.size() + facts.too_old_archs.size()), " compiled, of ",
                         counted(facts.using_stack, "file"), " with the stack's headers"})});
  row.reason = join(gaps, "; ");
  return row;
}

ComponentReport links_row(const LinkFacts& facts, const Findings& findings) {
  ComponentReport row;
  row.name = kLinksRow;
  row.kind = RowKind::kSources;
  if (facts.lines.empty()) {
    row.reason = "the build shows no link";
    return row;
  }
  const size_t passed =
      count_where(facts.lines,
                  [](const LinkedLine& line) { return line.step.passed() && line.undefined_by_order.empty(); }) +
      count_where(facts.device_lines, [](const DeviceLinkedLine& line) { return line.step.passed(); });
  const size_t total = facts.lines.size() + facts.device_lines.size();
  row.reason = concat(
      {std::to_string(passed), " of ", counted(total, "distinct line"), " linked; the project's own code is left out"});
  if (!facts.pending.empty()) {
    Strings names;
    for (const std::string& path : facts.pending) add_once(names, base_name(path));
    row.reason += "; left out, as the build has yet to make " + it_or_them(names) + ": " + brief_list(names);
  }
  row.status = passed == total && facts.pending.empty() ? Status::kPass : Status::kUnknown;
  if (is_blamed(findings, row.name)) row.status = Status::kFail;
  return row;
}

}  // namespace

void propose_one_compiler(const System& system, const Job& job, Findings& findings) {
  const Link* link = first(job.whole->graph.links, [](const Link& candidate) {
    return is_cxx_compiler(candidate.linker) && candidate.kind == Link::Kind::kProgram;
  });
  const Request* kernels =
      first(job.builds, [](const Request& request) { return request.requirement(nvcc_component()) != nullptr; });
  if (link == nullptr || kernels == nullptr) return;
  const Place& named = kernels->build.kernels.host;
  const std::string host = system.find_program(named.empty() ? "gcc" : named.path);
  const std::string linker = system.find_program(link->linker);
  if (host.empty() || dir_name(system.real_path(host)) == dir_name(system.real_path(linker))) return;
  for (Finding& finding : findings) {
    if (finding.code != Code::kSystemLibraryTooOld && !finding.grounds.may_mix_compilers) continue;
    finding.evidence.push_back({"compilers", concat({linker, " links, but nvcc's host compiler is ", host})});
    prepend(finding.remedies.changes, {{{Edit::Kind::kHostCompiler, {linker}}}});
    prepend(finding.fixes, {"make " + linker + " nvcc's host compiler too"});
  }
}

Report check_own_commands(const System& system, const Job& job, const Findings& so_far, const Progress& progress) {
  const Policy& policy = job.base.policy;
  Report report;
  const BuildSourceFacts sources = compile_sources(system, *job.whole, plan_for_sources(job, so_far), policy, progress);
  report.findings = diagnose_build_sources(sources);
  propose_for_sources(system, job.base, report.findings);
  LinkFacts links = link_lines(system, *job.whole, sources, policy, progress);
  settle_archive_members(system, *job.whole, policy, progress, links);
  links.device_lines = link_device_code(system, job.whole->graph, policy, progress);
  append(report.findings, diagnose_links(links, so_far));
  for (Finding& finding : report.findings) {
    Request request = job.base;
    request.build.whole_command = true;
    request.build.targets = finding.targets;
    Findings one = {finding};
    word_advice(one, request);
    finding = one[0];
  }
  report.components = {sources_row(sources, report.findings), links_row(links, report.findings)};
  return report;
}

}  // namespace csc
