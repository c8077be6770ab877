#pragma once

// Which CUDA and cuDNN the files of a process were built for.

#include <cstddef>
#include <string>

#include "model/facts/process.h"
#include "util/version.h"

namespace csc {

// The CUDA that an object's own needs show, such as 12 or 10.1.
Version cuda_needed_by(const ProcessFacts& facts, size_t index);
// The first CUDA that the process's own files show, else that of NVIDIA's libraries in it.
Version cuda_of_process(const ProcessFacts& facts);
// That of the object, else that of the process.
Version cuda_for(const ProcessFacts& facts, size_t index);
// Whether the library comes with the driver, and there is none, so that its absence is no fault.
bool is_excused_driver_part(const ProcessFacts& facts, const std::string& name);

// The major of the cuDNN that it asks for.
Version cudnn_of_process(const ProcessFacts& facts);

}  // namespace csc
