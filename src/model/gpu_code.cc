#include "model/gpu_code.h"

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

std::string GpuImage::name() const {
  std::string text = "sm_";
  if (kind == Kind::kPtx) text = "compute_";
  if (kind == Kind::kLinkTimeIr) text = "lto_";
  text += std::to_string(arch);
  if (suffix != 0) text += suffix;
  return text;
}

bool GpuImage::serves(int capability) const {
  if (kind == Kind::kLinkTimeIr || arch > capability) return false;
  if (arch == capability) return true;
  if (suffix == 'a' || (kind == Kind::kMachineCode && is_tegra(capability))) return false;
  return arch / 10 == capability / 10 || (kind == Kind::kPtx && suffix != 'f');
}

bool GpuImage::operator<(const GpuImage& other) const {
  return std::tie(kind, arch, suffix, isa.parts) < std::tie(other.kind, other.arch, other.suffix, other.isa.parts);
}

size_t GpuCode::count() const {
  size_t sum = 0;
  for (const auto& [container, number] : containers) sum += number;
  return sum;
}

Strings GpuCode::names(GpuImage::Kind kind) const {
  std::set<GpuImage> images;
  for (const auto& [container, number] : containers) images.insert(container.begin(), container.end());
  Strings all;
  for (const GpuImage& image : images) {
    if (image.kind == kind) add_once(all, image.name());
  }
  return all;
}

Version GpuCode::newest_isa() const {
  Version newest;
  for (const auto& [container, number] : containers) {
    for (const GpuImage& image : container) newest.parts = std::max(newest.parts, image.isa.parts);
  }
  return newest;
}

Service service_of(const GpuContainer& container, int capability, const Version& highest_isa) {
  Service best = Service::kNone;
  for (const GpuImage& image : container) {
    if (!image.serves(capability)) continue;
    if (image.kind == GpuImage::Kind::kMachineCode) return Service::kMachineCode;
    best = std::min(best, compare(image.isa, highest_isa) > 0 ? Service::kPtxTooNew : Service::kPtx);
  }
  return best;
}

bool is_tegra(int capability) { return has(std::vector{32, 53, 62, 72, 87, 101, 110}, capability); }

std::string capability_text(int capability) {
  return std::to_string(capability / 10) + "." + std::to_string(capability % 10);
}

}  // namespace csc
