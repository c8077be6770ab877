#include "gather/sources/budget.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "gather/probes/runner.h"
#include "model/facts/step.h"
#include "model/request.h"
#include "platform/process_pool.h"

namespace csc {

size_t run_within_budget(Runner& runner, std::vector<StepResult>& steps, const Policy& policy, size_t at_least) {
  constexpr size_t kMillisecondsPerSecond = 1000;
  const size_t width = processor_count();
  size_t spent = 0;
  size_t started = 0;
  for (size_t i = 0; i < steps.size(); ++i) {
    // The next is likely to take as long as those before it, while the other processors are busy too.
    const size_t expected = i == 0 ? 0 : spent / i * width;
    const bool is_over = policy.budget_seconds && spent + expected >= static_cast<size_t>(*policy.budget_seconds) *
                                                                          kMillisecondsPerSecond * width;
    if (is_over && i >= at_least) return i;
    // Enough wait in line to keep each processor busy while one file takes long.
    for (; started < std::min(steps.size(), i + 8 * width); ++started)
      runner.start({&steps[started]}, Runner::Start::kNow);
    runner.finish({&steps[i]});
    spent += static_cast<size_t>(steps[i].outcome.milliseconds);
  }
  return steps.size();
}

int seconds_for_one_file(const Policy& policy) {
  constexpr int kLeast = 25;
  constexpr int kWithoutBudget = 3600;
  if (!policy.budget_seconds) return kWithoutBudget;
  return std::max(kLeast, *policy.budget_seconds * 5 / 6);
}

}  // namespace csc
