// The driver is too old for the runtime or for the GPU. The runtime refuses a driver of an older major before it looks
// for a GPU.

#include <string>
#include <vector>

#include "components/drivers.h"
#include "components/gpu_archs.h"
#include "components/gpus.h"
#include "components/python/package.h"
#include "components/python/registry.h"
#include "diagnose/destination/rules.h"
#include "model/code.h"
#include "model/facts/destination.h"
#include "model/facts/gpu.h"
#include "model/finding.h"
#include "model/gpu_code.h"
#include "model/remedy.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/shell.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

Finding driver_too_old(const Destination& destination, const std::string& summary) {
  return {Code::kDriverTooOld, Severity::kError, {kDriverRow}, summary, {driver_evidence(destination)}};
}

Finding too_old_for_runtime(const DestinationFacts& facts, const Version& supported) {
  const Destination& destination = facts.destination;
  Finding finding = driver_too_old(
      destination, concat({facts.subject, " needs a driver for CUDA ", least_cuda_for(facts.runtime).text(),
                           ", but driver ", destination.driver.first(1).text(), " supports up to ", supported.text()}));
  finding.grounds.cause = "the runtime " + facts.runtime.text();
  if (!facts.runtime_file.empty()) finding.evidence.push_back({"CUDA " + facts.runtime.text(), facts.runtime_file});
  finding.evidence.push_back({"effect", "CUDA driver version is insufficient for CUDA runtime version"});
  finding.fixes = {other_way("install " + lowest_driver(facts.runtime))};
  const std::string older = "CUDA " + least_cuda_for(supported).text();
  const PythonPackage* package = find_python_package(facts.package);
  if (package != nullptr && !package->wheel_index.empty()) {
    finding.fixes.push_back(
        other_way(concat({"install ", a_or_an(facts.package), " for ", older, " from ", package->wheel_index})));
  } else {
    finding.fixes.push_back(other_way("use a build for " + older));
  }
  if (destination.library.compatible_branches.empty())
    finding.fixes.push_back(other_way("on a data-centre GPU, install NVIDIA's cuda-compat package for CUDA " +
                                      facts.runtime.first(1).text()));
  return finding;
}

Finding incompatible_package(const Destination& destination) {
  Strings branches;
  for (const int branch : destination.library.compatible_branches) branches.push_back(std::to_string(branch));
  Finding finding = driver_too_old(
      destination, "the forward-compatibility package that would load does not work with the kernel's driver " +
                       destination.kernel_driver.first(1).text());
  finding.evidence.push_back({"works with", in_words(branches)});
  finding.fixes = {"take " + shell_quote(dir_name(destination.library.path)) + " off the loader's path"};
  return finding;
}

Version first_cuda_for_gpu(const Gpu& gpu) {
  const Range releases = toolkits_for_arch(std::to_string(gpu.capability));
  const Bound* least = first(releases, [](const Bound& bound) { return bound.relation == ">="; });
  return least == nullptr || is_tegra(gpu.capability) ? Version{} : least->version;
}

}  // namespace

Evidence driver_evidence(const Destination& destination) {
  std::string text = "release " + destination.driver.first(1).text();
  if (!destination.library.compatible_branches.empty())
    text += " of a forward-compatibility package, for data-centre GPUs";
  return {"driver", text, destination.library.path};
}

Findings judge_driver_release(const DestinationFacts& facts) {
  const Destination& destination = facts.destination;
  const std::vector<int>& branches = destination.library.compatible_branches;
  const int kernels = destination.kernel_driver.at(0);
  if (!branches.empty() && kernels != 0 && kernels != destination.driver.at(0) && !has(branches, kernels))
    return {incompatible_package(destination)};
  const Version supported = cuda_of_driver(destination.driver);
  if (!supported.known() || is_driver_newer_than_known(destination.driver)) return {};

  Findings findings;
  if (compare(supported, least_cuda_for(facts.runtime)) < 0) findings.push_back(too_old_for_runtime(facts, supported));
  for (const Gpu& gpu : destination.gpus) {
    const Version needed = first_cuda_for_gpu(gpu);
    if (!destination.is_named || compare(supported, needed) >= 0) continue;
    findings.push_back(driver_too_old(
        destination, "driver " + destination.driver.first(1).text() + " does not know " + gpu_title(gpu)));
    findings.back().fixes = {
        other_way("install driver " + std::to_string(first_branch_for_cuda(needed)) + " or later")};
    findings.back().components.push_back(gpu_row_name(gpu));
    findings.back().grounds.is_machine_wide = true;
  }
  const CodeFile* packed =
      first(facts.files, [](const CodeFile& file) { return file.code.has_zstd && file.component == nullptr; });
  if (findings.empty() && packed != nullptr && compare(supported, {{12, 4}}) < 0) {
    Finding& finding = findings.emplace_back(driver_too_old(
        destination,
        base_name(packed->path) + " has kernels that are compressed with zstd, which drivers read from 550"));
    finding.severity = Severity::kWarning;
    finding.fixes = {other_way("install driver 550 or later"), other_way("build it without nvcc's --compress-mode")};
  }
  return findings;
}

}  // namespace csc
