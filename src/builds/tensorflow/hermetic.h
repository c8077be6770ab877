#pragma once

// From 2.18, TensorFlow's build downloads the releases that HERMETIC_*_VERSION name, except for a component whose
// LOCAL_*_PATH is set. What is yet to be downloaded cannot be probed, so it is judged by what NVIDIA has published.

#include <vector>

#include "builds/job.h"
#include "builds/tensorflow/variables.h"
#include "model/build.h"
#include "platform/system.h"

namespace csc {

// Adds a line for each component that Bazel downloads, and the findings about those and about the layout of the others.
void judge_hermetic_settings(const System& system, const RepositoryVariables& variables,
                             const std::vector<GpuArch>& archs, Job& job);

}  // namespace csc
