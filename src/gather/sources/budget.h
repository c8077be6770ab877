#pragma once

// How long the project's own files may take to compile.

#include <cstddef>
#include <vector>

#include "gather/probes/runner.h"
#include "model/facts/step.h"
#include "model/request.h"

namespace csc {

// Runs the steps in their order until the budget is spent, and returns how many that were. A step from the cache costs
// what it took when it ran, so a repeat covers the same files, and is quick.
size_t run_within_budget(Runner& runner, std::vector<StepResult>& steps, const Policy& policy, size_t at_least = 0);

// The time limit of each of those steps.
int seconds_for_one_file(const Policy& policy);

}  // namespace csc
