#include "gather/sources/budget.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "gather/probes/runner.h"
#include "model/facts/step.h"
#include "model/request.h"
#include "platform/process_pool.h"

namespace csc {

size_t run_within_budget(Runner& runner, std::vector<StepResult>& steps, const Policy& policy, size_t at_least) {
  constexpr int64_t kMillisecondsPerSecond = 1000;
  constexpr size_t kWaitingPerProcessor = 8;  // enough to keep the others busy while one file takes long
  const int64_t budget = policy.budget_seconds.value_or(0) * kMillisecondsPerSecond;
  std::vector<int64_t> busy_until(processor_count());
  // Those that start at once can have longer than the whole budget, and still end before a late one would.
  for (size_t i = 0; i < std::min(steps.size(), busy_until.size()); ++i)
    steps[i].step.command.least_seconds = policy.budget_seconds.value_or(0) / 3 * 4;
  int64_t spent = 0;
  size_t started = 0;
  for (size_t i = 0; i < steps.size(); ++i) {
    int64_t& start_time = *std::min_element(busy_until.begin(), busy_until.end());
    // The next is likely to take as long as those before it, but one slow file must not keep all others out.
    const int64_t expected = i == 0 ? 0 : std::min(spent / static_cast<int64_t>(i), budget / 4);
    if (policy.budget_seconds && i >= at_least && start_time + expected >= budget) {
      runner.abandon_started();
      return i;
    }
    for (; started < std::min(steps.size(), i + kWaitingPerProcessor * busy_until.size()); ++started)
      runner.start({&steps[started]}, Runner::Start::kNow);
    runner.finish({&steps[i]});
    start_time += steps[i].outcome.milliseconds;
    spent += steps[i].outcome.milliseconds;
  }
  return steps.size();
}

int seconds_for_one_file(const Policy& policy) {
  constexpr int kLeast = 25;
  constexpr int kWithoutBudget = 3600;
  if (!policy.budget_seconds) return kWithoutBudget;
  return std::max(kLeast, *policy.budget_seconds / 6 * 5);
}

}  // namespace csc
