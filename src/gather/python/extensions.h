#pragma once

// Every other package whose compiled files link a framework, such as torch, or one of NVIDIA's libraries.
//
// Which of a package's files its import loads is up to Python code that we do not run. Healthy packages hold files that
// cannot load: one for each release of torch, CUDA or FFmpeg, and plugins for libraries that few people have. So each
// file is first loaded by itself, after the framework, and one that fails counts only if the failure cannot be by
// design:
//   - files whose paths differ only in their numbers are alternatives, and never count;
//   - one that lacks the framework's symbols, a symbol version, or a library of another CUDA, or is refused, counts;
//   - one that lacks another library of the stack counts only if no file of the package loads.

#include <optional>
#include <string>
#include <vector>

#include "components/python/environment.h"
#include "gather/processes/launch.h"
#include "platform/glibc/search.h"

namespace csc {

// One launch for each such distribution. The environment must outlive them.
std::vector<Launch> extension_targets(const PythonEnvironment& python, const Startup& interpreter,
                                      const LoaderSetup& setup);

// For a file that the user has named, which then counts. Nothing unless it links a framework and is no part of it.
std::optional<Launch> extension_file_target(const PythonEnvironment& python, const Startup& interpreter,
                                            const LoaderSetup& setup, const std::string& path);

}  // namespace csc
