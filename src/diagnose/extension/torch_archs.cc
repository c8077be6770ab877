// torch makes nvcc's architectures of TORCH_CUDA_ARCH_LIST or, without it, of this machine's GPUs.

#include <algorithm>
#include <string>
#include <vector>

#include "diagnose/extension/rules.h"
#include "diagnose/stack/advice.h"
#include "model/build.h"
#include "model/change.h"
#include "model/code.h"
#include "model/facts/destination.h"
#include "model/facts/extension.h"
#include "model/facts/gpu.h"
#include "model/finding.h"
#include "model/kernel_flags.h"
#include "model/remedy.h"
#include "model/request.h"
#include "model/setting.h"
#include "model/torch.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

Change set_torch_archs(const std::vector<GpuArch>& archs) { return {{Edit::Kind::kArchs, {archs_text(archs)}}}; }

// An nvcc of another major will be replaced, so it has no say.
bool can_build_for(const ExtensionFacts& facts, const TorchPackage& torch, const std::string& name) {
  if (!has(torch.rules.archs, torch_arch_name(name))) return false;
  if (facts.nvcc.version.at(0) != torch.cuda.at(0)) return arch_number(name) <= newest_torch_arch(torch.cuda);
  return has(facts.nvcc.known_archs, std::to_string(arch_number(name)));
}

// Those of the common GPUs, with PTX for later ones.
std::vector<GpuArch> common_torch_archs(const ExtensionFacts& facts, const TorchPackage& torch) {
  std::vector<GpuArch> archs;
  for (const char* name : {"75", "80", "86", "90", "100", "120"}) {
    if (can_build_for(facts, torch, name)) archs.push_back({name, true, false});
  }
  if (!archs.empty()) archs.back().ptx = true;
  return archs;
}

Strings refused_arch_entries(const ExtensionFacts& facts, const TorchRules& rules) {
  Strings refused;
  if (facts.arch_source != ArchSource::kList || rules.archs.empty()) return refused;
  for (const std::string& entry : torch_arch_entries(rules, facts.arch_list.path)) {
    if (!takes_arch_entry(rules, entry)) add_once(refused, entry);
  }
  return refused;
}

// Nothing for a word that is no architecture in any spelling.
std::vector<GpuArch> numbered_archs(const std::string& word, const Origin& origin) {
  try {
    std::vector<GpuArch> archs = parse_archs(replace_all(word, "+ptx", "+PTX"), origin);
    remove_where(archs, [](const GpuArch& arch) { return arch_number(arch.name) == 0; });
    for (GpuArch& arch : archs) arch = {arch.name, true, contains(upper(word), "+PTX") || !arch.real, origin};
    return archs;
  } catch (const UserError&) {
    return {};
  }
}

// The GPUs that the list seems to mean, as far as this torch can serve them.
std::vector<GpuArch> intended_archs(const ExtensionFacts& facts, const TorchPackage& torch) {
  std::string text = facts.arch_list.path;
  for (const auto& [name, archs] : torch.rules.arch_names)
    text = replace_all(replace_all(text, name, archs), lower(name), archs);
  std::vector<GpuArch> common = common_torch_archs(facts, torch);
  std::vector<GpuArch> archs;
  for (const std::string& word : split(text, ";, \t\r\n\"'")) {
    const std::vector<GpuArch> meant = numbered_archs(word, {});
    // Such a word, like "all" or the name of later GPUs, may mean any of them.
    if (meant.empty()) {
      for (const GpuArch& arch : common) add_arch(archs, arch);
    }
    for (const GpuArch& arch : meant) {
      const std::string number = std::to_string(arch_number(arch.name));
      if (can_build_for(facts, torch, arch.name)) {
        add_arch(archs, arch);
      } else if (can_build_for(facts, torch, number)) {
        add_arch(archs, {number, true, arch.ptx});  // only its suffix is unknown
      } else if (!common.empty() && arch_number(arch.name) > arch_number(common.back().name)) {
        add_arch(archs, common.back());  // whose PTX runs on later GPUs
      }
    }
  }
  if (archs.empty()) return common;
  sort_by(archs, [](const GpuArch& arch) { return arch_number(arch.name); });
  return archs;
}

Finding list_that_torch_refuses(const ExtensionFacts& facts, const TorchPackage& torch, const Strings& refused) {
  Strings quoted;
  for (const std::string& entry : refused)
    quoted.push_back(entry.empty() ? "an empty entry" : "'" + shortened(entry) + "'");
  Finding finding = torch_error(Code::kGpuArchUnsupported,
                                torch.title() + " refuses " + brief_list(quoted) + " in the list of GPU architectures");
  finding.evidence = {{"requested", "'" + shortened(facts.arch_list.path) + "'", facts.arch_list.origin.text()},
                      {"it knows", join(torch.rules.archs, " "), torch.rules.file},
                      {"rule", "one semicolon or space between entries, as in 8.0;8.6+PTX, or a name such as Ampere"}};
  propose(finding, set_torch_archs(intended_archs(facts, torch)));
  return finding;
}

Finding no_archs_for_torch(const ExtensionFacts& facts, const TorchPackage& torch) {
  Finding finding = torch_error(Code::kGpuArchUnsupported,
                                "torch has no GPU architecture to build for, because this machine has no usable GPU");
  const std::string state = facts.arch_list.empty() ? " is not set" : " is " + facts.arch_list.path;
  finding.evidence = {{"requested", kTorchArchList + state},
                      {"effect", "the build stops with 'IndexError: list index out of range'", torch.rules.file}};
  propose(finding, set_torch_archs(common_torch_archs(facts, torch)));
  finding.fixes.push_back(other_way("if setup.py gives nvcc its own -gencode or -arch, name those in --cudaflags"));
  return finding;
}

}  // namespace

std::vector<GpuArch> extension_archs(const ExtensionFacts& facts, const Request& request) {
  const TorchPackage& torch = request.torch->package;
  std::vector<GpuArch> archs;
  if (!refused_arch_entries(facts, torch.rules).empty()) return archs;
  if (facts.arch_source == ArchSource::kList) {
    for (const std::string& entry : torch_arch_entries(torch.rules, facts.arch_list.path)) {
      for (const GpuArch& arch : numbered_archs(entry, facts.arch_list.origin)) add_arch(archs, arch);
    }
    return archs;
  }
  const Origin origin = Origin::by_search(Setting::fixed("this machine's GPUs"));
  for (const Gpu& gpu : facts.gpus)
    add_arch(archs, {std::to_string(std::min(gpu.capability, newest_torch_arch(torch.cuda))), true, false, origin});
  sort_by(archs, [](const GpuArch& arch) { return arch_number(arch.name); });
  if (!archs.empty()) archs.back().ptx = true;
  return archs;
}

Findings judge_torch_archs(const ExtensionFacts& facts, const Request& request) {
  const TorchPackage& torch = request.torch->package;
  if (torch.rules.archs.empty()) return {};
  if (facts.arch_source == ArchSource::kGpus && facts.gpus.empty()) return {no_archs_for_torch(facts, torch)};
  const Strings refused = refused_arch_entries(facts, torch.rules);
  if (refused.empty()) return {};
  return {list_that_torch_refuses(facts, torch, refused)};
}

}  // namespace csc
