#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "model/command.h"
#include "platform/backend.h"
#include "platform/system.h"

namespace csc {

// Runs commands side by side, one for each processor, never through a shell. They go on while the caller does other
// work, and those that are left when the pool goes are ended.
class ProcessPool {
 public:
  ProcessPool(System system, int seconds_each);
  ProcessPool(const ProcessPool&) = delete;
  ProcessPool& operator=(const ProcessPool&) = delete;
  ~ProcessPool() { end_all(); }

  // Returns a ticket. Commands `in_spare_time` leave one processor to the others, until they are waited for.
  size_t add(const Command& command, bool in_spare_time = false);
  // Once for each ticket. Throws Interrupted on Ctrl-C.
  Outcome wait(size_t ticket);
  // In place of that: ends the command, or keeps it from starting.
  void cancel(size_t ticket);

 private:
  struct Task {
    Command command;
    bool in_spare_time = false;
    std::unique_ptr<Process> child = {};
    std::optional<Outcome> outcome = {};
  };

  void start_what_fits();
  void wait_for_news() const;
  void release(Task& task);
  void end_all();

  System system_;
  int seconds_each_;
  size_t width_;
  size_t running_ = 0;
  size_t next_ticket_ = 0;
  std::map<size_t, Task> tasks_;
};

// How many commands a pool runs at once.
size_t processor_count();

// Runs the commands in a ProcessPool, and waits for them all. Throws Interrupted on Ctrl-C.
std::vector<Outcome> run_commands(const System& system, const std::vector<Command>& commands, int seconds_each);

}  // namespace csc
