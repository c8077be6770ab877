#pragma once

#include <string>

#include "util/version.h"

namespace csc {

// The releases of CUDA that know an architecture such as "90a", from NVIDIA's release notes; no bound for one that is
// newer than those. Where there is an nvcc to ask, it is the judge.
Range toolkits_for_arch(const std::string& name);

}  // namespace csc
