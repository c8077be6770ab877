#pragma once

#include <optional>
#include <string>
#include <vector>

#include "components/python/environment.h"
#include "gather/processes/launch.h"
#include "platform/glibc/search.h"
#include "util/text.h"

namespace csc {

// One launch for each package of the environment that uses the stack, each in a process of its own that `interpreter`
// starts. The environment must outlive them.
std::vector<Launch> python_targets(const PythonEnvironment& python, const Startup& interpreter,
                                   const LoaderSetup& setup);
// For one file that links a framework, such as torch; else nothing.
std::optional<Launch> python_file_target(const PythonEnvironment& python, const Startup& interpreter,
                                         const LoaderSetup& setup, const std::string& path);

// The directories of the environment that hold NVIDIA's libraries.
Strings python_library_dirs(const PythonEnvironment& python);

}  // namespace csc
