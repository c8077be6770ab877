#pragma once

// The GPU code in a file, and which GPUs can run it.

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "util/text.h"
#include "util/version.h"

namespace csc {

// One translation of some kernels.
struct GpuImage {
  enum class Kind { kMachineCode, kPtx, kLinkTimeIr };
  Kind kind = Kind::kMachineCode;
  int arch = 0;      // 86
  char suffix = 0;   // 'a' for that GPU alone, 'f' for its family
  Version isa = {};  // of PTX

  // "sm_90a", "compute_80" or "lto_80".
  [[nodiscard]] std::string name() const;
  // Whether the driver would take it for a GPU of this capability, given that it knows the PTX's version.
  [[nodiscard]] bool serves(int capability) const;
  bool operator<(const GpuImage& other) const;
};

// The translations of one source file's kernels, of which the driver picks one.
using GpuContainer = std::vector<GpuImage>;

struct GpuCode {
  std::map<GpuContainer, size_t> containers;  // how many there are of each kind, without those that have no kernel
  GpuContainer left_from_linking;  // what -rdc leaves in a linked file; whether the driver would use it is not known
  bool has_zstd = false;
  Version static_runtime;  // the major of the CUDA runtime that is linked into it
  std::string unreadable;  // why the rest is incomplete

  [[nodiscard]] size_t count() const;
  // Each once, the oldest first.
  [[nodiscard]] Strings names(GpuImage::Kind kind) const;
  // The newest version among its PTX.
  [[nodiscard]] Version newest_isa() const;
};

// How a GPU fares with some code, from the best to the worst.
enum class Service { kMachineCode, kPtx, kPtxTooNew, kNone };

// `highest_isa` is the driver's, or unknown.
Service service_of(const GpuContainer& container, int capability, const Version& highest_isa);

// Jetson's and DRIVE's, which run only the machine code of their own architecture.
bool is_tegra(int capability);
// "8.6" for 86.
std::string capability_text(int capability);

}  // namespace csc
