#include <map>
#include <string>
#include <utility>
#include <vector>

#include "components/drivers.h"
#include "components/gpu_archs.h"
#include "diagnose/gpu/rules.h"
#include "model/build.h"
#include "model/change.h"
#include "model/code.h"
#include "model/facts/destination.h"
#include "model/facts/gpu.h"
#include "model/finding.h"
#include "model/gpu_code.h"
#include "model/kernel_flags.h"
#include "model/load_result.h"
#include "model/remedy.h"
#include "model/request.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/shell.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// cuInit's answers.
constexpr int kKernelModuleMismatch = 803;
constexpr int kNoForwardCompatibility = 804;

Finding driver_finding(const DriverFacts& facts, Code code, Severity severity, const std::string& summary) {
  return {code, severity, {}, summary, {{"driver", facts.path, found_by_name(facts.found_by)}}};
}

Finding old_driver(const DriverFacts& facts, const Version& toolkit) {
  // Without a GPU, the programs are for another machine.
  Finding finding = driver_finding(
      facts, Code::kDriverTooOld, facts.finds_no_gpu() ? Severity::kWarning : Severity::kError,
      "the driver supports CUDA up to " + facts.cuda.text() + ", but the toolkit is CUDA " + toolkit.text());
  finding.evidence.push_back({"rule", "programs of this toolkit need " + lowest_driver(toolkit)});
  finding.fixes = {
      other_way("install " + lowest_driver(toolkit) + (facts.is_in_wsl ? " in Windows, and none inside WSL" : "")),
      other_way("use a toolkit of CUDA " + facts.cuda.text() + " or older"),
      "if the programs are for another machine, allow driver-too-old"};
  if (!facts.compat_driver.empty()) {
    finding.fixes.insert(
        finding.fixes.begin(),
        "on a data-centre GPU, put " + shell_quote(dir_name(facts.compat_driver)) + " first on LD_LIBRARY_PATH");
    finding.remedies.changes = {{put_first_on("LD_LIBRARY_PATH", {dir_name(facts.compat_driver)})}};
  }
  return finding;
}

Finding refusing_driver(const DriverFacts& facts) {
  // After an update of the system, 804 comes from the ordinary library too, until the new kernel module is loaded.
  const bool forward = facts.status == kNoForwardCompatibility && facts.is_forward_compatible;
  Finding finding = driver_finding(facts, Code::kDriverTooOld, Severity::kError,
                                   "the libcuda.so.1 that would load does not fit the kernel's driver");
  if (forward) finding.summary = "this GPU does not support the forward-compatible driver that would load";
  finding.evidence.push_back({"proof", "cuInit returns " + std::to_string(facts.status)});
  if (facts.is_forward_compatible) {
    finding.fixes = {"take " + shell_quote(dir_name(facts.path)) +
                     " off the loader's path, and update the driver if it is then too old"};
  } else {
    finding.fixes = {"reboot if the driver was just updated, or else install it again"};
  }
  return finding;
}

Finding driver_not_working(const DriverFacts& facts) {
  const std::map<int, std::pair<const char*, const char*>> usual = {
      {3, {"a kernel module that is not loaded", "see `dmesg` and `nvidia-smi`, and reboot"}},
      {101, {"a wrong list in CUDA_VISIBLE_DEVICES", "correct or unset that variable"}},
      {304, {"a container or a sandbox that denies access to /dev/nvidia*", "start the container with its GPUs"}},
      {802,
       {"an NVSwitch system whose fabric manager does not run",
        "systemctl start nvidia-fabricmanager, in the driver's very release"}},
      {999,
       {"the module nvidia_uvm, which is missing or stuck, as after a suspend",
        "modprobe -r nvidia_uvm; modprobe nvidia_uvm, as root"}}};
  Finding finding =
      driver_finding(facts, Code::kDriverNotWorking, Severity::kWarning,
                     "there is a driver, but it does not start: cuInit returns " + std::to_string(facts.status));
  const auto known = usual.find(facts.status);
  if (known != usual.end()) finding.evidence.push_back({"usual cause", known->second.first});
  finding.fixes = {other_way(known == usual.end() ? "see `nvidia-smi` and `dmesg`" : known->second.second)};
  return finding;
}

Finding dropped_gpu(const DriverFacts& facts, const Version& toolkit, const Gpu& gpu) {
  const std::string number = std::to_string(gpu.capability);
  Finding finding =
      driver_finding(facts, Code::kGpuArchUnsupported, Severity::kWarning,
                     "CUDA " + toolkit.text() + " has no code for this machine's GPU any more, which is " + number);
  finding.evidence.push_back({"GPU", gpu.name, "architecture " + number});
  finding.fixes = {other_way("for this GPU, use CUDA " + range_text(toolkits_for_arch(number)))};
  return finding;
}

// A machine often builds for other GPUs than its own, so this only warns.
void check_gpus(const DriverFacts& facts, const Version& toolkit, const std::vector<GpuArch>& archs,
                const Strings& known_archs, Findings& findings) {
  const bool is_compilers_choice =
      archs.empty() || any(archs, [](const GpuArch& arch) { return arch_number(arch.name) == 0; });
  std::vector<int> seen;
  for (const Gpu& gpu : facts.gpus) {
    if (has(seen, gpu.capability)) continue;
    seen.push_back(gpu.capability);
    if (has_dropped_gpu(toolkit, known_archs, gpu.capability)) {
      findings.push_back(dropped_gpu(facts, toolkit, gpu));
      continue;
    }
    const Service service = service_of(images_of_archs(archs, {}), gpu.capability, {});
    const bool gets_ptx = service == Service::kPtx;
    if (is_compilers_choice || service == Service::kMachineCode || (gets_ptx && compare(facts.cuda, toolkit) >= 0))
      continue;
    const std::string number = std::to_string(gpu.capability);
    Finding finding =
        driver_finding(facts, Code::kGpuArchUnsupported, Severity::kWarning,
                       "none of the requested architectures runs on this machine's GPU, which is " + number);
    if (gets_ptx) {
      finding.code = Code::kDriverTooOld;
      finding.summary = "this GPU would get only PTX of CUDA " + toolkit.text() + ", which a driver for " +
                        facts.cuda.text() + " cannot compile";
    }
    append(finding.evidence, {{"GPU", gpu.name, "architecture " + number},
                              {"requested", archs_text(archs), archs[0].origin.setting.text()}});
    finding.fixes = {"add " + number + " to " + archs[0].origin.setting.text()};
    if (!compiles_for_gpu(toolkit, known_archs, gpu.capability))
      finding.fixes = {other_way("use a toolkit that compiles for " + number + ", which this one does not")};
    findings.push_back(finding);
  }
}

Findings judge_driver(const DriverFacts& facts, const Version& toolkit, const std::vector<GpuArch>& archs,
                      const Strings& known_archs) {
  if (facts.path.empty() || facts.stub) {
    return {{Code::kLibraryNotFound,
             Severity::kNote,
             {},
             "no NVIDIA driver is here, which is normal without a GPU, so driver and GPU were not checked"}};
  }
  Findings findings;
  if (!facts.wsl_driver.empty() && facts.status != 0) {
    findings.push_back(driver_finding(facts, Code::kDuplicateLibrary, Severity::kWarning,
                                      "a Linux driver hides the one that Windows gives to WSL"));
    findings.back().evidence.push_back({"hidden", facts.wsl_driver});
    findings.back().fixes = {"remove the driver's packages inside WSL, or put " + dir_name(facts.wsl_driver) +
                             " first on LD_LIBRARY_PATH"};
  } else if (facts.status == kKernelModuleMismatch || facts.status == kNoForwardCompatibility) {
    findings.push_back(refusing_driver(facts));
  } else if (compare(facts.cuda, least_cuda_for(toolkit)) < 0) {
    findings.push_back(old_driver(facts, toolkit));
  } else if (facts.status != 0 && !facts.finds_no_gpu()) {
    findings.push_back(driver_not_working(facts));
  } else if (!facts.silence.empty()) {
    findings.push_back(
        driver_finding(facts, Code::kProbeFailed, Severity::kNote, "the driver was not checked: " + facts.silence));
  } else {
    check_gpus(facts, toolkit, archs, known_archs, findings);
    if (findings.empty() && compare(facts.cuda, toolkit) < 0) {
      findings.push_back(driver_finding(facts, Code::kDriverTooOld, Severity::kNote,
                                        "the driver is for CUDA " + facts.cuda.text() + "; programs of CUDA " +
                                            toolkit.text() + " run on it, but not their PTX or the newest features"));
    }
  }
  return findings;
}

}  // namespace

Findings diagnose_driver(const DriverFacts& facts, const Version& toolkit, const Request& request,
                         const KernelFacts* kernels) {
  Findings findings = kernels == nullptr ? judge_driver(facts, toolkit, request.build.kernels.archs, {})
                                         : judge_driver(facts, toolkit, kernels->archs, kernels->known_archs);
  for (Finding& finding : findings) finding.components = {kDriverRow};
  return findings;
}

}  // namespace csc
