#pragma once

#include <vector>

#include "components/python/environment.h"
#include "components/python/package.h"
#include "gather/processes/launch.h"

namespace csc {

// The interpreter's process after these imports. The environment must outlive it.
Startup start_and_import(const PythonEnvironment& python, const Startup& interpreter,
                         const std::vector<ImportSteps>& imports);

}  // namespace csc
