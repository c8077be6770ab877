#include "gather/probes/runner.h"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gather/probes/machine_trouble.h"
#include "model/command.h"
#include "model/facts/step.h"
#include "platform/scratch.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/paths.h"
#include "util/progress.h"
#include "util/text.h"

namespace csc {
namespace {

// These differ from one command to the next, which would make each a stranger to the cache. A shell sets its own.
System without_shell_state(const System& system) {
  Variables to_unset = {{"_", ""}, {"OLDPWD", ""}, {"SHLVL", ""}};
  // CMake's first configure leaves these empty where they were not set, which means the same.
  for (const char* name : {"LANG", "LC_ALL", "LC_MESSAGES"}) {
    if (system.variable(name).empty()) to_unset[name] = "";
  }
  return system.with_variables(to_unset);
}

bool went_as_meant(const StepResult& result) {
  const std::string& expected = result.step.expected_failure;
  if (expected.empty() && !result.step.keeps_failure) return result.passed();
  return result.outcome.end == Outcome::End::kExited && contains(result.outcome.output, expected);
}

}  // namespace

Runner::Runner(const System& system, Caching caching, int seconds_each, Progress progress)
    : work_(system), pool_(without_shell_state(system), seconds_each), progress_(std::move(progress)) {
  if (caching == Caching::kOn) cache_.emplace(without_shell_state(system), work_.path());
}

Runner::~Runner() {
  if (cache_) cache_->trim();
}

void Runner::run(const std::vector<StepResult*>& steps) {
  start(steps, Start::kNow);
  finish(steps);
}

void Runner::start(const std::vector<StepResult*>& steps, Start how) {
  for (StepResult* result : steps) {
    const Step& step = result->step;
    // Also for a step that is in the cache, since a later one may read these.
    for (const auto& [name, text] : step.sources) {
      if (!write_file(path(name), text)) throw UserError(trouble_with_writing(work_dir()));
    }
    const std::string key = cache_ ? cache_->key_of(step) : "";
    const std::optional<Outcome> outcome = key.empty() ? std::nullopt : cache_->restore(key);
    result->attempted = outcome.has_value();
    if (outcome) {
      result->outcome = *outcome;
      continue;
    }
    Command command = step.command;
    command.wants_footprint = !key.empty();
    // What a killed compiler leaves behind then goes with our directory.
    command.env["TMPDIR"] = work_dir();
    running_[result] = {pool_.add(command, how == Start::kInSpareTime), key};
  }
}

void Runner::finish(const std::vector<StepResult*>& steps) {
  for (StepResult* result : steps) {
    const auto running = running_.find(result);
    if (running == running_.end()) continue;
    const Started started = running->second;
    running_.erase(running);
    if (progress_) progress_(result->step.activity);
    result->outcome = pool_.wait(started.ticket);
    result->attempted = true;
    const bool is_probe = is_under(result->step.command.argv.front(), work_dir());
    if (result->failed() && !is_probe) {
      const std::string trouble = trouble_with_tool(result->outcome, work_dir());
      if (!trouble.empty()) throw UserError(result->step.activity + " failed, because " + trouble);
    }
    if (!started.key.empty() && went_as_meant(*result)) cache_->store(started.key, result->step, result->outcome);
    result->outcome.footprint = {};
  }
}

void Runner::abandon_started() {
  for (const auto& entry : running_) pool_.cancel(entry.second.ticket);
  running_.clear();
}

}  // namespace csc
