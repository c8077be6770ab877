// A file has no code for the GPU, or only PTX.

#include "model/gpu_code.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "components/drivers.h"
#include "components/gpu_archs.h"
#include "components/gpus.h"
#include "components/python/package.h"
#include "components/python/registry.h"
#include "diagnose/destination/rules.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/destination.h"
#include "model/finding.h"
#include "model/load_result.h"
#include "model/remedy.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// One of the user's files, or all the files of an extension or of one of NVIDIA's libraries, which share its kernels.
struct CodeGroup {
  std::string title;
  const CodeFile* largest = nullptr;
  GpuCode code = {};
};

std::vector<CodeGroup> groups_of(const DestinationFacts& facts) {
  std::vector<CodeGroup> groups;
  for (const CodeFile& file : facts.files) {
    const bool is_runnable =
        !file.code.names(GpuImage::Kind::kMachineCode).empty() || !file.code.names(GpuImage::Kind::kPtx).empty();
    if (!is_runnable || !file.code.unreadable.empty() || (file.component != nullptr && file.component->hides_gpu_code))
      continue;
    CodeGroup* group = first(groups, [&](const CodeGroup& known) {
      return (file.component != nullptr || facts.chooses_among_files) && known.largest->component == file.component;
    });
    if (group == nullptr)
      group = &groups.emplace_back(
          CodeGroup{file.component == nullptr ? base_name(file.path) : file.component->title, &file});
    if (file.code.count() > group->largest->code.count()) group->largest = &file;
    for (const auto& [container, number] : file.code.containers) group->code.containers[container] += number;
    append(group->code.left_from_linking, file.code.left_from_linking);
  }
  // The user's own come first, and among them the one with the most kernels.
  sort_descending_by(groups, [](const CodeGroup& group) {
    return std::pair(group.largest->component == nullptr, group.code.count());
  });
  return groups;
}

Evidence what_it_holds(const GpuCode& code) {
  const Strings machine_code = code.names(GpuImage::Kind::kMachineCode);
  const Strings ptx = code.names(GpuImage::Kind::kPtx);
  std::string text = machine_code.empty() ? "no machine code" : join(machine_code, " ");
  text += ptx.empty() ? ", and no PTX" : ", and PTX " + code.newest_isa().text() + " for " + join(ptx, " ");
  return {"it holds", text};
}

class GpuJudge {
 public:
  GpuJudge(const DestinationFacts& facts, const Gpu& gpu)
      : facts_(facts),
        gpu_(gpu),
        isa_(highest_isa_of_driver(facts.destination.driver)),
        number_(std::to_string(gpu.capability)) {}

  [[nodiscard]] Findings judge() const {
    Findings findings;
    const std::vector<CodeGroup> groups = groups_of(facts_);
    for (const CodeGroup& group : groups) {
      std::optional<Finding> finding = judge_group(group, &group == groups.data());
      if (!finding) continue;
      const Severity worst = worst_for(group, &group == groups.data());
      if (worst == Severity::kNote && finding->severity == Severity::kNote) continue;
      finding->severity = std::max(finding->severity, worst);
      // Those that follow mostly have the first one's cause, which is the toolkit.
      Finding* earlier = first(findings, [&](const Finding& known) {
        return known.severity <= finding->severity && (group.largest->component != nullptr || !facts_.package.empty());
      });
      if (earlier == nullptr) {
        findings.push_back(*finding);
      } else if (earlier->code == finding->code && earlier->severity == finding->severity) {
        earlier->evidence.push_back({"likewise", group.largest->path});
      }
    }
    return findings;
  }

 private:
  // A package has files for single GPUs beside its main one, and a framework links add-ons that it uses only on some.
  [[nodiscard]] Severity worst_for(const CodeGroup& group, bool is_first) const {
    const CodeFile& file = *group.largest;
    if (facts_.is_dependency || (file.component == nullptr && !facts_.package.empty() && !is_first))
      return Severity::kNote;
    const bool is_extra = file.component != nullptr && (file.component->is_addon || file.component->only_on_request);
    if (!file.is_called || (is_extra && !facts_.package.empty())) return Severity::kNote;
    return file.need == Need::kRequired && !is_tegra(gpu_.capability) ? Severity::kError : Severity::kWarning;
  }

  [[nodiscard]] std::optional<Finding> judge_group(const CodeGroup& group, bool is_first) const {
    std::map<Service, size_t> services;
    for (const auto& [container, number] : group.code.containers)
      services[service_of(container, gpu_.capability, isa_)] += number;
    const bool speaks_for_package = !facts_.package.empty() && is_first && group.largest->component == nullptr;
    const std::string subject = speaks_for_package ? facts_.subject : group.title;
    Finding finding{
        Code::kGpuArchUnsupported, Severity::kNote, {}, "", {{"file", group.largest->path}, what_it_holds(group.code)}};
    finding.grounds.cause = group.largest->path + " on " + number_;
    if (group.largest->component != nullptr) finding.components = {group.largest->component->name};

    const Service best = services.begin()->first;
    const size_t unserved = services[Service::kNone] + services[Service::kPtxTooNew];
    if (best == Service::kNone) {
      write_no_code(subject, group, finding);
    } else if (best == Service::kPtxTooNew) {
      write_ptx_too_new(subject, group, finding);
    } else if (best == Service::kPtx) {
      finding.summary =
          subject + " has only PTX for " + gpu_title(gpu_) + ", which the driver compiles at its first use";
      if (!isa_.known()) finding.evidence.push_back({"that takes", driver_for_ptx(group)});
    } else if (unserved != 0 && group.largest->component == nullptr && facts_.package.empty()) {
      finding.summary = concat({std::to_string(unserved), " of the ", std::to_string(group.code.count()),
                                " sets of kernels in ", subject, " will not run on ", gpu_title(gpu_)});
    } else {
      return std::nullopt;
    }
    return finding;
  }

  // For the oldest PTX that serves the GPU.
  [[nodiscard]] std::string driver_for_ptx(const CodeGroup& group) const {
    Version oldest = group.code.newest_isa();
    for (const auto& [container, number] : group.code.containers) {
      for (const GpuImage& image : container) {
        if (image.isa.known() && image.serves(gpu_.capability)) oldest.parts = std::min(oldest.parts, image.isa.parts);
      }
    }
    const int branch = first_branch_for_isa(oldest);
    return branch == 0 ? "a driver for PTX " + oldest.text() : "driver " + std::to_string(branch) + " or later";
  }

  [[nodiscard]] Advice other_build(const CodeGroup& group) const {
    const Range toolkits = toolkits_for_arch(number_);
    const std::string cuda = toolkits.empty() ? "the newest CUDA" : "CUDA " + range_text(toolkits);
    if (group.largest->component != nullptr)
      return other_way("use a release of " + group.title + " that supports it, for " + cuda);
    if (facts_.package.empty())
      return other_way(
          concat({"build it with -gencode arch=compute_", number_, ",code=sm_", number_, ", which needs ", cuda}));
    std::string text =
        concat({"install a build of ", facts_.package, " that has sm_", number_, ", which means one for ", cuda});
    const PythonPackage* package = find_python_package(facts_.package);
    if (package != nullptr && !package->wheel_index.empty()) text += "; see " + package->wheel_index;
    return other_way(text);
  }

  void write_no_code(const std::string& subject, const CodeGroup& group, Finding& finding) const {
    finding.summary = subject + " has no code that runs on " + gpu_title(gpu_);
    if (service_of(group.code.left_from_linking, gpu_.capability, {}) != Service::kNone) {
      finding.summary = "we cannot tell whether " + subject + " runs on " + gpu_title(gpu_);
      finding.evidence.push_back(
          {"doubt", "only what -rdc left behind has code for it, and the driver may not use that"});
      return;
    }
    finding.severity = Severity::kError;
    finding.evidence.push_back({"effect", "no kernel image is available for execution on the device"});
    finding.fixes = {other_build(group)};
  }

  void write_ptx_too_new(const std::string& subject, const CodeGroup& group, Finding& finding) const {
    finding.code = Code::kDriverTooOld;
    finding.severity = Severity::kError;
    finding.summary = concat({subject, " has only PTX for ", gpu_title(gpu_), ", and driver ",
                              facts_.destination.driver.first(1).text(), " compiles PTX only up to ", isa_.text()});
    finding.evidence.push_back({"effect", "the provided PTX was compiled with an unsupported toolchain"});
    finding.fixes = {other_way("install " + driver_for_ptx(group)), other_build(group)};
  }

  const DestinationFacts& facts_;
  const Gpu& gpu_;
  Version isa_;
  std::string number_;
};

}  // namespace

Findings judge_gpu_code(const DestinationFacts& facts, const Gpu& gpu) { return GpuJudge(facts, gpu).judge(); }

}  // namespace csc
