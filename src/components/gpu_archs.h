#pragma once

#include <string>
#include <vector>

#include "model/build.h"
#include "model/gpu_code.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

// The releases of CUDA that know an architecture such as "90a", from NVIDIA's release notes; no bound for one that is
// newer than those. Where there is an nvcc to ask, it is the judge.
Range toolkits_for_arch(const std::string& name);

// `known_archs` are those that the toolkit's nvcc lists; without any, the release notes decide.
bool compiles_for_gpu(const Version& toolkit, const Strings& known_archs, int capability);
// Whether the GPU is older than all that it compiles for, so that not even its PTX will do.
bool has_dropped_gpu(const Version& toolkit, const Strings& known_archs, int capability);

// What a compiler makes of a list of architectures, whose PTX has this version.
GpuContainer images_of_archs(const std::vector<GpuArch>& archs, const Version& isa);

}  // namespace csc
