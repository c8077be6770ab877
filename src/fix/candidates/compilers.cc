#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <vector>

#include "components/gpu_archs.h"
#include "components/other_packages.h"
#include "components/registry.h"
#include "diagnose/gpu/rules.h"
#include "fix/candidates/propose.h"
#include "gather/installations/survey.h"
#include "gather/toolchain/toolchain.h"
#include "model/build.h"
#include "model/change.h"
#include "model/code.h"
#include "model/command.h"
#include "model/facts/gpu.h"
#include "model/facts/installed_copy.h"
#include "model/facts/plan.h"
#include "model/finding.h"
#include "model/kernel_flags.h"
#include "model/remedy.h"
#include "model/request.h"
#include "model/setting.h"
#include "platform/process_pool.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// Many architectures give many bounds, of which two at most matter.
Range tightest_bounds(const Range& range) {
  Range tightest;
  for (const Bound& bound : range) {
    Bound* same = first(tightest, [&](const Bound& other) { return other.relation == bound.relation; });
    if (same == nullptr || !is_one_of(bound.relation, {"<", ">="})) {
      tightest.push_back(bound);
    } else if ((bound.version.parts < same->version.parts) == (bound.relation == "<")) {
      *same = bound;
    }
  }
  return tightest;
}

// What another toolkit must be to cure the finding.
Range toolkit_range(const Finding& finding, const KernelFacts& facts, const Request& request) {
  Range range = request.requirement(nvcc_component())->range;
  if (finding.code == Code::kMixedReleases) range.push_back({"==", facts.header_version});
  if (finding.code == Code::kHostCompilerUnsupported) range.push_back({">", facts.version});
  for (const std::string& name : facts.unknown_archs) append(range, toolkits_for_arch(name));
  return tightest_bounds(range);
}

void propose_hosts(const System& system, const KernelFacts& facts, Remedies& remedies) {
  const int limit = host_limit(facts);
  for (const std::string& host : allowed_hosts(system, facts, limit))
    remedies.changes.push_back({use_host(facts, host)});
  if (limit != 0 && !facts.host_is_clang)
    remedies.wanted = {{&gxx_package(), {{"==", {{limit}}}}, {}, facts.host.path}};
}

void propose_toolkits(const System& system, const KernelFacts& facts, const Request& request, const Range& range,
                      Remedies& remedies) {
  const std::vector<Installation> installations = known_installations(system, request, bare_toolchain());
  for (const InstalledCopy& copy : survey(system, nvcc_component(), installations, bare_toolchain())) {
    if (!system.same_file(copy.library, facts.compiler.path) && satisfies(copy.version, range).value_or(false))
      remedies.changes.push_back({{Edit::Kind::kCudaCompiler, {copy.library}}});
  }
}

// A misspelled flag, a list that CMake refuses and an architecture's old name call for no other toolkit.
bool may_need_other_toolkit(const Finding& finding, const KernelFacts& facts, const Request& request) {
  // Copies of single headers do not say which toolkit they are from.
  if (finding.code == Code::kMixedReleases) return compare(facts.version, facts.header_version) != 0;
  if (finding.code != Code::kGpuArchUnsupported) return finding.code != Code::kProbeFailed;
  return finding.grounds.attempt == Attempt::kWithAllArchs &&
         is_cmake_arch_list(request.build.kernels.cmake_archs.path) &&
         any(facts.unknown_archs, [&](const std::string& name) { return renamed_arch(facts, name).empty(); });
}

}  // namespace

Strings allowed_hosts(const System& system, const KernelFacts& facts, int limit) {
  std::string name = ends_with(before(base_name(facts.host.path), "-"), "gcc") ? "gcc" : "g++";
  if (facts.host_is_clang) name = "clang++";
  Strings programs;
  for (const std::string& dir : split(system.variable("PATH") + ":/usr/bin", ":")) {
    for (const std::string& file : system.list_dir(dir, name)) {
      const std::string path = system.find_program(path_join(dir, file));
      const bool is_compiler = file == name || leading_version(after(file, name + "-")).known();
      if (is_compiler && !path.empty() && !system.same_file(path, facts.host.path) &&
          !system.has_same_file(programs, path))
        programs.push_back(path);
    }
  }
  std::vector<Command> queries;
  for (const std::string& program : programs) queries.push_back({{program, "-dumpversion"}, {}});
  const std::vector<Outcome> answers = run_commands(system, queries, 20);
  const auto major_of = [&](size_t index) { return leading_version(answers[index].output).at(0); };
  std::vector<size_t> allowed;
  for (size_t i = 0; i < programs.size(); ++i) {
    if (major_of(i) != 0 && (limit == 0 || major_of(i) <= limit)) allowed.push_back(i);
  }
  sort_descending_by(allowed, major_of);
  Strings newest_first;
  for (const size_t index : allowed) newest_first.push_back(programs[index]);
  return newest_first;
}

void propose_for_kernels(const System& system, const KernelFacts& facts, const Request& request, Findings& findings) {
  for (Finding& finding : findings) {
    if (finding.severity == Severity::kNote) continue;
    if (facts.clang.empty() && may_need_other_toolkit(finding, facts, request)) {
      const Range range = toolkit_range(finding, facts, request);
      finding.remedies.wanted = {{&nvcc_component().package, {}, range, facts.compiler.path}};
      if (finding.code == Code::kHostCompilerUnsupported) propose_hosts(system, facts, finding.remedies);
      if (request.build_system.can_switch_nvcc_alone) propose_toolkits(system, facts, request, range, finding.remedies);
    }
    if (finding.code != Code::kGpuArchUnsupported) continue;
    // This comes last, since a toolkit that knows all the architectures takes none of them away.
    // But it must get a trial, however many toolkits there are.
    const Change change = workable_archs(facts, request);
    std::vector<Change>& changes = finding.remedies.changes;
    auto place = std::min<std::ptrdiff_t>(std::max(request.policy.trials - 1, 1), changes.end() - changes.begin());
    // In a whole build, another toolkit changes every library too, so it is the larger step.
    if (request.build.whole_command || request.build_system.arguments_for) place = 0;
    if (!change.empty()) changes.insert(changes.begin() + place, change);
  }
}

}  // namespace csc
