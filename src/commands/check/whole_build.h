#pragma once

// The stages of a whole build that follow the probes of its stack: its own sources, and its own link lines.

#include "builds/job.h"
#include "model/finding.h"
#include "model/report.h"
#include "platform/system.h"
#include "util/progress.h"

namespace csc {

// `so_far` has the findings of the probes. Throws UserError.
Report check_own_commands(const System& system, const Job& job, const Findings& so_far, const Progress& progress);

// Where nvcc's host compiler is another than the one that links, that is the likely root of a clash of system
// libraries.
void propose_one_compiler(const System& system, const Job& job, Findings& findings);

}  // namespace csc
