#include "platform/process_pool.h"

#include <sched.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "model/command.h"
#include "platform/system.h"
#include "util/error.h"

namespace csc {
namespace {

constexpr std::array<int, 3> kStopSignals = {SIGINT, SIGTERM, SIGHUP};
volatile std::sig_atomic_t caught_signal = 0;

// Ctrl-C does not reach our children, so while there are any, in whichever pool, we must outlive it to end them.
void count_children(int change) {
  static int children = 0;
  static std::array<void (*)(int), kStopSignals.size()> previous{};
  const bool had_children = children != 0;
  children += change;
  if (had_children == (children != 0)) return;
  for (size_t i = 0; i < kStopSignals.size(); ++i) {
    if (!had_children) previous[i] = std::signal(kStopSignals[i], [](int number) { caught_signal = number; });
    // A signal that we were started to ignore, as by nohup, stays ignored.
    if (had_children || previous[i] == SIG_IGN) std::signal(kStopSignals[i], previous[i]);
  }
  // If our parent left SIGCHLD ignored, the kernel would discard the children's exit statuses.
  std::signal(SIGCHLD, SIG_DFL);
}

}  // namespace

size_t processor_count() {
  cpu_set_t set;
  return sched_getaffinity(0, sizeof set, &set) == 0 ? static_cast<size_t>(CPU_COUNT(&set)) : 1;
}

ProcessPool::ProcessPool(System system, int seconds_each)
    : system_(std::move(system)), seconds_each_(seconds_each), width_(processor_count()) {}

size_t ProcessPool::add(const Command& command, bool in_spare_time) {
  tasks_.emplace(next_ticket_, Task{command, in_spare_time});
  start_what_fits();
  return next_ticket_++;
}

void ProcessPool::start_what_fits() {
  size_t spare = 0;
  for (const auto& [ticket, task] : tasks_) {
    if (task.child && task.in_spare_time) ++spare;
  }
  for (const bool in_spare_time : {false, true}) {
    for (auto& [ticket, task] : tasks_) {
      const bool fits = running_ < width_ && (!in_spare_time || spare + 1 < width_);
      if (!fits || task.in_spare_time != in_spare_time || task.child || task.outcome) continue;
      count_children(1);
      ++running_;
      if (in_spare_time) ++spare;
      task.child = system_.start(task.command, std::max(seconds_each_, task.command.least_seconds));
    }
  }
}

void ProcessPool::wait_for_news() const {
  std::vector<pollfd> descriptors;
  int milliseconds = 100;
  for (const auto& [ticket, task] : tasks_) {
    const size_t earlier = descriptors.size();
    if (task.child) task.child->watch(descriptors);
    // A child that has closed its output is about to exit, and no descriptor will tell us when.
    if (task.child && descriptors.size() == earlier) milliseconds = 1;
  }
  poll(descriptors.data(), descriptors.size(), milliseconds);
}

Outcome ProcessPool::wait(size_t ticket) {
  Task& awaited = tasks_.at(ticket);
  awaited.in_spare_time = false;
  while (!awaited.outcome && caught_signal == 0) {
    start_what_fits();
    wait_for_news();
    for (auto& [other, task] : tasks_) {
      if (task.child) task.outcome = task.child->collect();
      if (task.outcome) release(task);
    }
  }
  if (caught_signal != 0 || !awaited.outcome) {
    end_all();
    throw Interrupted(caught_signal);
  }
  Outcome outcome = std::move(*awaited.outcome);
  tasks_.erase(ticket);
  start_what_fits();
  return outcome;
}

void ProcessPool::cancel(size_t ticket) {
  release(tasks_.at(ticket));
  tasks_.erase(ticket);
}

void ProcessPool::release(Task& task) {
  if (!task.child) return;
  task.child.reset();
  --running_;
  count_children(-1);
}

void ProcessPool::end_all() {
  for (auto& [ticket, task] : tasks_) release(task);
}

std::vector<Outcome> run_commands(const System& system, const std::vector<Command>& commands, int seconds_each) {
  ProcessPool pool(system, seconds_each);
  std::vector<size_t> tickets;
  for (const Command& command : commands) tickets.push_back(pool.add(command));
  std::vector<Outcome> outcomes;
  for (const size_t ticket : tickets) outcomes.push_back(pool.wait(ticket));
  return outcomes;
}

}  // namespace csc
