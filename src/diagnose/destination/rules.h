#pragma once

// Whether a program will run on a GPU and under a driver. An error needs certainty: that no container of a file serves
// the GPU, and not only that some do not, since healthy libraries have many that are for single architectures.

#include <string>
#include <vector>

#include "model/facts/destination.h"
#include "model/facts/gpu.h"
#include "model/finding.h"
#include "model/report.h"
#include "model/request.h"
#include "util/version.h"

namespace csc {

Findings diagnose_destination(const DestinationFacts& facts);

// For a build: its toolkit, and the architectures that it asks for. `kernels` is null if the CUDA compiler was not
// checked.
Findings diagnose_build_for_destination(const Version& toolkit, const Request& request, const KernelFacts* kernels);

// The lines of a report that say what was judged for.
std::vector<ComponentReport> destination_rows(const Destination& destination);
std::string gpu_row_name(const Gpu& gpu);

// The two halves of diagnose_destination.
Findings judge_driver_release(const DestinationFacts& facts);
Findings judge_gpu_code(const DestinationFacts& facts, const Gpu& gpu);

// "driver 535", and where we have that from.
Evidence driver_evidence(const Destination& destination);

}  // namespace csc
