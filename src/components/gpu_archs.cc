#include "components/gpu_archs.h"

#include <initializer_list>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "model/build.h"
#include "model/gpu_code.h"
#include "model/kernel_flags.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

Range toolkits_for_arch(const std::string& name) {
  const int number = arch_number(name);
  const std::initializer_list<std::pair<int, const char*>> known = {
      {20, "<9"},          {30, "<11"},     {35, "<12"},    {50, "<13"},     {70, ">=9,<13"}, {75, ">=10"},
      {80, ">=11"},        {86, ">=11.1"},  {87, ">=11.4"}, {88, ">=13"},    {89, ">=11.8"},  {100, ">=12.8"},
      {101, ">=12.8,<13"}, {103, ">=12.9"}, {110, ">=13"},  {120, ">=12.8"}, {121, ">=12.9"}};
  const char* range = nullptr;
  for (const auto& [from, releases] : known) {
    if (from <= number) range = releases;
  }
  if (range == nullptr || number > std::prev(known.end())->first) return {};
  Range releases = parse_range(range);
  if (ends_with(name, "a")) append(releases, parse_range(">=12"));
  if (ends_with(name, "f")) append(releases, parse_range(">=12.9"));
  return releases;
}

bool compiles_for_gpu(const Version& toolkit, const Strings& known_archs, int capability) {
  const std::string name = std::to_string(capability);
  if (!known_archs.empty()) return has(known_archs, name);
  return satisfies(toolkit, toolkits_for_arch(name)).value_or(true);
}

bool has_dropped_gpu(const Version& toolkit, const Strings& known_archs, int capability) {
  if (!known_archs.empty())
    return every(known_archs, [&](const std::string& name) { return arch_number(name) > capability; });
  // NVIDIA only renamed this one.
  if (capability == 101) return false;
  return any(toolkits_for_arch(std::to_string(capability)),
             [&](const Bound& bound) { return bound.relation == "<" && !satisfies(toolkit, {bound}).value_or(true); });
}

GpuContainer images_of_archs(const std::vector<GpuArch>& archs, const Version& isa) {
  GpuContainer images;
  for (const GpuArch& arch : archs) {
    const char suffix = ends_with(arch.name, "a") || ends_with(arch.name, "f") ? arch.name.back() : '\0';
    if (arch.real) images.push_back({GpuImage::Kind::kMachineCode, arch_number(arch.name), suffix});
    if (arch.ptx) images.push_back({GpuImage::Kind::kPtx, arch_number(arch.name), suffix, isa});
  }
  return images;
}

}  // namespace csc
