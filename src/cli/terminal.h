#pragma once

// What the commands write to standard output and standard error.

#include <ctime>
#include <string>

#include "cli/engine.h"
#include "cli/invocation.h"
#include "model/answer.h"
#include "model/report.h"
#include "platform/system.h"

namespace csc {

// Throws UserError if standard output does not take it.
void print(const std::string& text);

// Prints the report, or writes it where CMake or Bazel will read it. Returns the exit status that it calls for.
ExitStatus deliver_report(const System& system, const Invocation& invocation, Report report);
void deliver_answer(const System& system, const Invocation& invocation, const Answer& answer);

// Says what is running: on a terminal in one line that is gone afterwards, and in a log every few seconds.
class ProgressLine {
 public:
  ProgressLine(const System& system, bool in_logs);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { show(""); }

  void show(const std::string& text);

 private:
  bool on_terminal_;
  bool in_logs_;
  std::time_t shown_ = std::time(nullptr);
};

}  // namespace csc
