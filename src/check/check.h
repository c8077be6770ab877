#pragma once

#include "probe/runner.h"
#include "report/report.h"

namespace csc {

// The whole of `check`: gathers the facts, diagnoses them and applies the request's policy. Throws UserError.
Report run_check(const Request& request, const Progress& progress);

}  // namespace csc
