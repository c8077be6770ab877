#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gather/probes/cache.h"
#include "model/facts/step.h"
#include "platform/process_pool.h"
#include "platform/scratch.h"
#include "platform/system.h"
#include "util/paths.h"
#include "util/progress.h"

namespace csc {

enum class Caching { kOn, kOff };

// Runs steps in a private work directory, or takes their results from the cache.
class Runner {
 public:
  Runner(const System& system, Caching caching, int seconds_each, Progress progress);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  [[nodiscard]] const std::string& work_dir() const { return work_.path(); }
  [[nodiscard]] std::string path(const std::string& name) const { return path_join(work_.path(), name); }

  // Runs the steps side by side and fills in their outcomes. Throws UserError if the machine is what stopped a tool.
  void run(const std::vector<StepResult*>& steps);

  // The two halves of that, so that other work can be done in between.
  enum class Start {
    kNow,
    kInSpareTime,  // as in ProcessPool
  };
  void start(const std::vector<StepResult*>& steps, Start how);
  void finish(const std::vector<StepResult*>& steps);
  // Ends the steps that were started and not finished, so that later ones do not wait for them.
  void abandon_started();

 private:
  struct Started {
    size_t ticket = 0;
    std::string key;
  };

  TemporaryDir work_;
  std::optional<StepCache> cache_;
  ProcessPool pool_;
  Progress progress_;
  std::map<const StepResult*, Started> running_;
};

}  // namespace csc
