// The architectures to put in place of those that the compiler or CMake refuses.

#include <optional>
#include <string>
#include <vector>

#include "diagnose/gpu/rules.h"
#include "model/build.h"
#include "model/change.h"
#include "model/facts/gpu.h"
#include "model/kernel_flags.h"
#include "model/request.h"
#include "model/setting.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

// What serves the same GPUs, if anything does.
std::optional<GpuArch> stand_in_for(const KernelFacts& facts, GpuArch arch) {
  if (!has(facts.unknown_archs, arch.name)) return arch;
  if (facts.known_archs.empty()) return std::nullopt;
  const std::string number = std::to_string(arch_number(arch.name));
  if (const std::string other = renamed_arch(facts, arch.name); !other.empty()) {
    arch.name = other;
  } else if (has(facts.known_archs, number) && number != arch.name) {
    arch.name = number;  // only its suffix is unknown
  } else if (arch_number(arch.name) > arch_number(facts.known_archs.back())) {
    // PTX for the newest that it knows also runs on later GPUs.
    arch = {facts.known_archs.back(), true, true, arch.origin};
  } else {
    return std::nullopt;
  }
  return arch;
}

std::vector<GpuArch> stand_ins_for(const KernelFacts& facts, const std::vector<GpuArch>& archs) {
  std::vector<GpuArch> result;
  for (const GpuArch& arch : archs) {
    const std::optional<GpuArch> other = stand_in_for(facts, arch);
    if (other && (arch.real || arch.ptx)) add_arch(result, *other);
  }
  return result;
}

// For a build that would be left with none.
std::vector<GpuArch> oldest_known(const KernelFacts& facts) {
  if (facts.known_archs.empty()) return {};
  return {{facts.known_archs.front()}};
}

std::vector<GpuArch> workable_list(const KernelFacts& facts, const KernelBuild& kernels) {
  std::vector<GpuArch> archs = stand_ins_for(facts, kernels.archs);
  // In CMake a word such as "all" must stand alone.
  if (any(archs, [](const GpuArch& arch) { return arch_number(arch.name) != 0; }))
    remove_where(archs, [](const GpuArch& arch) { return arch_number(arch.name) == 0; });
  if (archs.empty()) return oldest_known(facts);
  if (archs[0].name == "native" && facts.lacks_gpu) return {{"all-major"}};
  if (arch_number(archs[0].name) == 0) return {{archs[0].name}};
  // Who writes 8.6 or sm_86 in CMake's list means 86.
  if (!kernels.cmake_archs.empty() && !contains(kernels.cmake_archs.path, "-real")) {
    for (GpuArch& arch : archs) arch.ptx = true;
  }
  return archs;
}

// In the style of the flag that they replace, and without the brackets that a shell would want quoted.
Strings flags_in_place_of(const KernelFacts& facts, const RejectedArch& rejected, const std::vector<GpuArch>& archs) {
  const std::string& old = rejected.origin.flag;
  if (!facts.clang.empty()) return arch_flags(archs, true);
  if (contains(old, "lto_") && contains_any(rejected.line, {"-rdc=true", "(-dc)"})) {
    Strings words = split(old, " ");
    words.emplace_back("-rdc=true");
    return words;
  }
  Strings flags;
  const bool is_one_arch = archs.size() == 1 && starts_with_any(old, {"-arch", "--gpu-architecture"});
  for (const GpuArch& arch : archs) {
    if (arch_number(arch.name) == 0) {
      flags.push_back("-arch=" + arch.name);
    } else if (is_one_arch) {
      flags.push_back((arch.real ? "-arch=sm_" : "-arch=compute_") + arch.name);
    } else {
      const std::string option = "-gencode=arch=compute_" + arch.name + ",code=";
      if (arch.real) flags.push_back(option + "sm_" + arch.name);
      if (arch.ptx) flags.push_back(option + "compute_" + arch.name);
    }
  }
  return flags;
}

}  // namespace

// From CUDA 13.0, sm_101 is called sm_110.
std::string renamed_arch(const KernelFacts& facts, const std::string& name) {
  const int number = arch_number(name);
  if (number != 101 && number != 110) return "";
  const std::string other = number == 101 ? "110" : "101";
  return has(facts.known_archs, other) ? other + name.substr(other.size()) : "";
}

Change workable_archs(const KernelFacts& facts, const Request& request) {
  const KernelBuild& kernels = request.build.kernels;
  Change change;
  bool has_any_left = !facts.archs.empty() || any(facts.rejected, [&](const RejectedArch& rejected) {
    return !stand_ins_for(facts, rejected.archs).empty();
  });
  if (!kernels.archs.empty()) {
    const std::string list = archs_text(workable_list(facts, kernels));
    if (list.empty()) return {};
    if (list != archs_text(kernels.archs) || !is_cmake_arch_list(kernels.cmake_archs.path))
      change.push_back({Edit::Kind::kArchs, {list}, kernels.archs[0].origin.setting, archs_text(kernels.archs)});
    has_any_left = true;
  }
  for (const RejectedArch& rejected : facts.rejected) {
    if (!rejected.origin.is_flag()) continue;
    std::vector<GpuArch> archs = stand_ins_for(facts, rejected.archs);
    if (!has_any_left) archs = oldest_known(facts);
    if (!can_replace(facts, rejected.origin) || (!has_any_left && archs.empty())) return {};
    has_any_left = true;
    add_once(change, replace_kernel_flag(rejected.origin, flags_in_place_of(facts, rejected, archs)));
  }
  return change;
}

}  // namespace csc
