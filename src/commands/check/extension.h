#pragma once

#include "model/report.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/progress.h"

namespace csc {

// Checks a request that has a `torch`: what torch itself demands, then the build that it makes, and last its headers.
// Throws UserError.
Report check_extension(const System& system, const Request& request, const Progress& progress);

}  // namespace csc
