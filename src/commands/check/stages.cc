#include "commands/check/stages.h"

#include <memory>
#include <string>
#include <vector>

#include "commands/check/destination.h"
#include "commands/check/extension.h"
#include "commands/check/summary.h"
#include "commands/check/unasked.h"
#include "components/registry.h"
#include "components/requirements.h"
#include "diagnose/gpu/rules.h"
#include "diagnose/source/rules.h"
#include "diagnose/stack/diagnose.h"
#include "fix/candidates/propose.h"
#include "fix/wording.h"
#include "gather/probes/gpu.h"
#include "gather/probes/stack.h"
#include "gather/sources/scan.h"
#include "model/command.h"
#include "model/component.h"
#include "model/facts/gpu.h"
#include "model/facts/sources.h"
#include "model/facts/stack.h"
#include "model/facts/step.h"
#include "model/facts/toolchain.h"
#include "model/finding.h"
#include "model/flags.h"
#include "model/machine.h"
#include "model/report.h"
#include "model/request.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/progress.h"
#include "util/text.h"

namespace csc {
namespace {

// Flags that a C++ library may silently require, because it was built with them.
Strings flags_to_try(const Facts& facts, const ComponentFacts& probed) {
  Strings flags;
  if (!probed.component().cxx || !probed.failed() || probed.header_query.failed()) return flags;
  if (!probed.compile_failed()) {
    const bool has_ndebug = facts.toolchain.macros.count("NDEBUG") != 0;
    flags.emplace_back(has_ndebug ? "-UNDEBUG" : "-DNDEBUG");
  }
  for (const int standard : {17, 20}) {
    if (standard > facts.toolchain.standard) flags.push_back("-std=gnu++" + std::to_string(standard));
  }
  return flags;
}

// Probes a component that failed for no visible reason again, with one flag changed each time.
void try_flags(const System& system, Facts& facts, ComponentFacts& probed, const Progress& progress) {
  for (const std::string& flag : flags_to_try(facts, probed)) {
    Request changed = facts.request;
    changed.requirements = {*probed.requirement};
    changed.build.cxxflags.push_back({flag, Setting::fixed("a trial")});
    try {
      if (gather_facts(system, changed, progress).find(probed.name())->failed()) continue;
    } catch (const UserError&) {
      continue;  // the compiler does not know that standard
    }
    probed.cured_by = flag;
    return;
  }
}

bool lacks_a_cause(const Findings& findings, const std::string& name) {
  return any(findings, [&](const Finding& finding) {
    return finding.grounds.last_resort && finding.severity == Severity::kError && has(finding.components, name);
  });
}

Findings diagnose_stack(const System& system, Facts& facts, const Progress& progress) {
  if (facts.request.policy.locate_only) return {};
  const Findings at_first = diagnose(facts);
  for (ComponentFacts& probed : facts.components) {
    if (lacks_a_cause(at_first, probed.name())) try_flags(system, facts, probed, progress);
  }
  Findings findings = diagnose(facts);
  const bool has_error = any(findings, [](const Finding& finding) { return finding.severity == Severity::kError; });
  const StepResult& control = facts.control_compile.failed() ? facts.control_compile : facts.control_link;
  if (!has_error && proves_a_fault(control)) {
    const std::string what = facts.control_compile.failed() ? "compile" : "link";
    throw UnusableFlags("the compiler '" + join(facts.request.build.compiler, " ") + "' cannot " + what +
                            " an empty program with the build's flags: " +
                            demangle_all(replace_all(failure_line(control.outcome), facts.work_dir + "/", "")),
                        control.outcome.output);
  }
  return findings;
}

// Where nothing else says which CUDA the build uses, it is that of its nvcc.
void prefer_compilers_toolkit(const System& system, Request& request) {
  const Requirement* nvcc = request.requirement(nvcc_component());
  if (nvcc == nullptr || nvcc->only_if_installed) return;
  const Place compiler = named_cuda_compiler(system, request);
  if (base_name(compiler.path) != kNvccProgram || request.search.only_prefixes) return;
  Hints& cuda = request.search.hints[cuda_component().name];
  const Place toolkit{dir_name(dir_name(system.real_path(compiler.path))),
                      Origin::by_search(Setting::fixed("the toolkit of " + compiler.path))};
  if (cuda.root.empty()) cuda.beside = toolkit;
}

void add_driver(const System& system, Report& report, const Request& request, const Strings& compiler,
                const KernelFacts* kernels, const Progress& progress) {
  const ComponentReport* toolkit = first(report.components, [](const ComponentReport& row) {
    const Component* component = find_component(row.name);
    return component != nullptr && (component->is_cuda_runtime() || component->is_cuda_compiler()) &&
           row.version.known();
  });
  // This machine's driver says nothing about the machine that a cross build is for.
  const bool runs_here = report.machine == host_machine() && request.build.sysroot.empty();
  if (toolkit == nullptr || request.policy.locate_only) return;
  if (request.destination.is_named)
    return add_destination_report(system, report, ComponentReport(*toolkit), request, kernels);
  if (!runs_here) return;
  const DriverFacts driver = ask_driver(system, compiler, toolkit->header.path, request.policy.probe_seconds, progress);
  add_driver_report(report, driver, diagnose_driver(driver, toolkit->version, request, kernels));
}

bool requires_a_library(const Request& request) {
  return any(request.requirements,
             [](const Requirement& requirement) { return !requirement.component->is_cuda_compiler(); });
}

bool has_broken_headers(const Facts& stack) {
  return any(stack.components, [](const ComponentFacts& probed) {
    return probed.compile_failed() || probed.protoc.rejected_compile.failed();
  });
}

// The header of the CUDA runtime that was checked, if one was.
Place checked_cuda_header(const Facts* stack) {
  const ComponentFacts* cuda = stack == nullptr ? nullptr : stack->cuda();
  if (cuda == nullptr || !cuda->skipped.empty()) return {};
  return cuda->header;
}

std::vector<const Component*> unasked_components(const Request& request, const SourceScan* scan) {
  std::vector<const Component*> components;
  for (const Component& component : catalog()) {
    if (!is_unasked(request, component)) continue;
    if (request.policy.takes_all_installed || has(request.build.also_uses, component.name) ||
        (scan != nullptr && scan->may_use(component)))
      components.push_back(&component);
  }
  return components;
}

}  // namespace

Report check_build(const System& host, Request request, const Progress& progress) {
  if (request.torch) return check_extension(host, request, progress);
  const System system = host.rooted(sysroot_of(request));
  prefer_compilers_toolkit(host, request);
  if (request.build_system.gives_nvcc_preprocessor_flags)
    append(request.build.kernels.flags, preprocessor_flags(request.build.cxxflags));
  std::unique_ptr<SourceScan> scan;
  if (!request.sources.paths.empty()) scan = std::make_unique<SourceScan>(system, request, progress);

  Report report;
  std::unique_ptr<Facts> stack;
  if (requires_a_library(request)) {
    stack = std::make_unique<Facts>(gather_facts(system, request, progress));
    report = summarize(system, *stack, diagnose_stack(system, *stack, progress));
  }

  const bool has_nvcc = request.requirement(nvcc_component()) != nullptr;
  if (scan) scan->compare_with(stack.get(), has_nvcc, !stack || !has_broken_headers(*stack));

  std::unique_ptr<KernelFacts> kernels;
  if (has_nvcc) {
    kernels = std::make_unique<KernelFacts>(probe_kernels(host, request, checked_cuda_header(stack.get()), progress));
    add_kernel_report(host, report, *kernels, request);
  }
  if (!stack || stack->toolchain.native || request.destination.is_named) {
    // Where only nvcc was checked, its host compiler is the only one known to work.
    Strings compiler = request.build.compiler;
    if (kernels && !stack) compiler = {kernels->host.path};
    add_driver(system, report, request, compiler, kernels.get(), progress);
  }

  if (scan) {
    const SourceFacts& sources = scan->finish(kernels.get());
    add_source_report(report, sources, diagnose_sources(sources, stack.get(), request), request);
  }
  if (stack) {
    propose_for_stack(system, *stack, report.findings);
    want_one_cuda(*stack, report.findings);
  }
  word_advice(report.findings, request);
  const Toolchain* toolchain = nullptr;
  if (scan) toolchain = &scan->toolchain();
  if (stack) toolchain = &stack->toolchain;
  if (toolchain != nullptr && !request.policy.is_trial) {
    report.unasked = worth_a_look(system, request, *toolchain, unasked_components(request, scan.get()));
  }
  return report;
}

}  // namespace csc
