#include "probe/runner.h"

#include <algorithm>
#include <ctime>

#include "support/error.h"
#include "support/lists.h"

namespace csc {

Runner::Runner(const std::string& fingerprint, int seconds_each, Progress progress)
    : cache_(work_.path(), fingerprint), seconds_each_(seconds_each), progress_(std::move(progress)) {}

Runner::~Runner() { if (has_stored_) cache_.trim(); }

void Runner::run(std::vector<StepResult*> steps) {
  append(steps, deferred_);
  deferred_.clear();
  std::vector<StepResult*> missed;
  std::vector<Command> commands;
  Strings keys;
  for (StepResult* result : steps) {
    const Step& step = result->step;
    result->attempted = true;
    const std::string key = cache_.key(step);
    if (const auto outcome = cache_.restore(key, step)) {
      result->outcome = *outcome;
      continue;
    }
    for (const auto& [name, text] : step.sources) {
      if (!write_file(path(name), text)) throw UserError("cannot write to " + work_dir() + "; is the disk full?");
    }
    missed.push_back(result);
    keys.push_back(key);
    commands.push_back(step.command);
    // What a killed compiler leaves behind then goes with our folder.
    commands.back().env["TMPDIR"] = work_dir();
  }
  if (missed.empty()) return;

  std::vector<bool> done(missed.size());
  const auto show_progress = [&] {
    const auto waiting = static_cast<size_t>(std::find(done.begin(), done.end(), false) - done.begin());
    if (progress_ && waiting < missed.size()) progress_(missed[waiting]->step.activity);
  };
  show_progress();
  const int64_t started = std::time(nullptr);
  const std::vector<Outcome> outcomes = run_commands(commands, seconds_each_, [&](size_t index) {
    done[index] = true;
    show_progress();
  });
  for (size_t i = 0; i < missed.size(); ++i) {
    missed[i]->outcome = outcomes[i];
    cache_.store(keys[i], missed[i]->step, outcomes[i], started);
  }
  has_stored_ = true;
}

}  // namespace csc
