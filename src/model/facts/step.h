#pragma once

#include <map>
#include <string>

#include "model/command.h"
#include "util/text.h"

namespace csc {

// One command of a probe. Its files live in the runner's work directory.
struct Step {
  std::string activity;  // "compiling the cublas probe"
  Command command;
  std::map<std::string, std::string> sources = {};  // files to write first, by name
  Strings inputs = {};                              // what earlier steps made
  Strings products = {};
  std::string expected_failure = {};  // for a question that a tool answers by failing: what its output then contains
  bool keeps_failure = false;         // the cache may hold a failure of it too
};

struct StepResult {
  Step step;
  Outcome outcome = {};
  bool attempted = false;

  [[nodiscard]] bool passed() const { return attempted && outcome.ok(); }
  [[nodiscard]] bool failed() const { return attempted && !outcome.ok(); }
};

}  // namespace csc
