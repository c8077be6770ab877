#pragma once

#include <string>

#include "gather/probes/runner.h"
#include "model/facts/gpu.h"
#include "model/request.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/progress.h"
#include "util/text.h"

namespace csc {

// The CUDA compiler that the build names, or that a named root or PATH holds; else none. Throws UserError.
Place named_cuda_compiler(const System& system, const Request& request);

// Finds the CUDA compiler and has it build a kernel. `cuda_header` is that of the component cuda, if it was checked.
// Throws UserError.
KernelFacts probe_kernels(const System& system, const Request& request, const Place& cuda_header,
                          const Progress& progress);

// The first stage of that: which compiler, toolkit and host compiler the build gets, and what they say of themselves.
KernelFacts find_cuda_compiler(const System& system, const Request& request, const Place& cuda_header, Runner& runner);

// Takes the lines that -H printed out of `output`, and notes those of the toolkit's headers that came from elsewhere.
void note_headers_read(const System& system, KernelFacts& facts, std::string& output);

// Asks the driver in a child process, which `compiler` builds. Costs nothing where there is none.
DriverFacts ask_driver(const System& system, const Strings& compiler, const std::string& cuda_header, int seconds,
                       const Progress& progress);

}  // namespace csc
