#pragma once

#include "probe/cache.h"
#include "support/files.h"

namespace csc {

// Gets what is going on, for a progress line.
using Progress = std::function<void(const std::string&)>;

// Runs steps in a private work folder, or takes their results from the cache.
class Runner {
 public:
  Runner(const std::string& fingerprint, int seconds_each, Progress progress);
Runner(const Runner&) = delete;
Runner& operator=(const Runner&) = delete;
~Runner();

  [[nodiscard]] const std::string& work_dir() const { return work_.path(); }
  [[nodiscard]] std::string path(const std::string& name) const { return path_join(work_.path(), name); }

  // Runs the steps side by side and fills in their outcomes.
  void run(std::vector<StepResult*> steps);
  // Leaves the steps to the next call of run().
  void defer(const std::vector<StepResult*>& steps) { deferred_ = steps; }

 private:
  TemporaryDir work_;
  StepCache cache_;
  int seconds_each_;
  Progress progress_;
  std::vector<StepResult*> deferred_;
bool has_stored_ = false;
};

}  // namespace csc
