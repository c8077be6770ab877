#pragma once

// NVIDIA's GPUs by their names.

#include <string>

#include "model/facts/destination.h"

namespace csc {

// "8.6", "sm_86" or a name such as "RTX 4090". Throws UserError.
Gpu parse_gpu(const std::string& text);
// "H100 (9.0)", or "GPU 9.0" for one without a name.
std::string gpu_title(const Gpu& gpu);

}  // namespace csc
