#pragma once

// A directory in which CMake gave up. It has no commands, but its cache and its logs show what had been chosen.

#include <string>

#include "builds/cmake/cache.h"
#include "builds/job.h"
#include "model/request.h"
#include "platform/system.h"

namespace csc {

constexpr const char* kConfigureRow = "the configure";

Job job_of_failed_configure(const System& system, const CMakeCache& cache, const std::string& dir, const Request& base);

}  // namespace csc
