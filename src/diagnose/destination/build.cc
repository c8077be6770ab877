// A build's kernels, before they exist: the architectures that it asks for say what the files will hold.

#include "model/build.h"

#include <optional>
#include <string>
#include <vector>

#include "components/drivers.h"
#include "components/gpu_archs.h"
#include "components/gpus.h"
#include "diagnose/destination/rules.h"
#include "model/change.h"
#include "model/code.h"
#include "model/facts/destination.h"
#include "model/facts/gpu.h"
#include "model/finding.h"
#include "model/gpu_code.h"
#include "model/kernel_flags.h"
#include "model/remedy.h"
#include "model/request.h"
#include "model/setting.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// `archs` are those that the build names; without any, or with a word such as "all", the compiler chooses.
std::optional<Finding> judge_build_for(const Gpu& gpu, const Version& toolkit, const std::vector<GpuArch>& archs,
                                       const Strings& known_archs, const Request& request) {
  const std::string number = std::to_string(gpu.capability);
  const Version driver = request.destination.driver;
  Finding finding{Code::kGpuArchUnsupported, Severity::kError, {gpu_row_name(gpu)}, ""};
  const Advice other_toolkit = other_way("use CUDA " + range_text(toolkits_for_arch(number)));
  if (has_dropped_gpu(toolkit, known_archs, gpu.capability)) {
    finding.summary = "CUDA " + toolkit.text() + " has no code for " + gpu_title(gpu) + " any more";
    finding.fixes = {other_toolkit};
    return finding;
  }
  if (archs.empty() || any(archs, [](const GpuArch& arch) { return arch_number(arch.name) == 0; })) return std::nullopt;

  const Version isa = isa_of_toolkit(toolkit);
  const Service service = service_of(images_of_archs(archs, isa), gpu.capability, highest_isa_of_driver(driver));
  if (service == Service::kMachineCode) return std::nullopt;
  const Setting& list = archs[0].origin.setting;
  finding.evidence = {{"requested", archs_text(archs), list.text()}};
  if (service == Service::kPtx) {
    finding.severity = Severity::kNote;
    finding.summary = gpu_title(gpu) + " will get only PTX, which the driver compiles at its first use";
    return finding;
  }
  finding.summary = "none of the requested architectures runs on " + gpu_title(gpu);
  if (is_tegra(gpu.capability)) finding.severity = Severity::kWarning;
  if (service == Service::kPtxTooNew) {
    finding.code = Code::kDriverTooOld;
    finding.summary = concat({gpu_title(gpu), " would get only PTX ", isa.text(), ", which driver ",
                              driver.first(1).text(), " cannot compile"});
    finding.fixes = {other_way("install driver " + std::to_string(first_branch_for_isa(isa)) + " or later")};
  }
  if (!compiles_for_gpu(toolkit, known_archs, gpu.capability)) {
    finding.fixes.push_back(other_toolkit);
    return finding;
  }
  prepend(finding.fixes, {"add " + number + " to " + list.text()});
  if (std::vector<GpuArch> more = request.build.kernels.archs; !more.empty()) {
    more.push_back({number, true, false});
    finding.remedies.changes = {
        {{Edit::Kind::kArchs, {archs_text(more)}, list, archs_text(request.build.kernels.archs)}}};
  }
  return finding;
}

}  // namespace

Findings diagnose_build_for_destination(const Version& toolkit, const Request& request, const KernelFacts* kernels) {
  const std::vector<GpuArch>& archs = kernels == nullptr ? request.build.kernels.archs : kernels->archs;
  const Strings known_archs = kernels == nullptr ? Strings{} : kernels->known_archs;
  Findings findings;
  for (const Gpu& gpu : request.destination.gpus) {
    if (const std::optional<Finding> finding = judge_build_for(gpu, toolkit, archs, known_archs, request))
      findings.push_back(*finding);
  }
  return findings;
}

}  // namespace csc
