#pragma once

// A program to run, and what came of it.

#include <string>

#include "util/text.h"

namespace csc {

struct Command {
  Strings argv;
  Variables env = {};            // set on top of the system's
  std::string output_file = {};  // where standard output goes, if it may be too much to hold
  bool wants_footprint = false;
  int least_seconds = 0;  // that it may take, where the limit of its pool is lower
};

struct Outcome {
  enum class End { kExited, kSignalled, kTimedOut, kNotStarted };
  End end = End::kNotStarted;
  int number = 0;      // the exit status, the signal, the time limit or the errno
  std::string output;  // standard output and error, the first 4 MiB of each
  std::string footprint =
      {};  // the files that it had to do with, packed; empty if they were not wanted or are not known

  int milliseconds = 0;  // that it ran

  [[nodiscard]] bool ok() const { return end == End::kExited && number == 0; }
  // "exited with status 1", "was killed by signal 11 (Segmentation fault)", ...
  [[nodiscard]] std::string how_it_ended() const;
};

// The line of a tool's output that best explains its failure, or "".
std::string complaint_in(const Outcome& outcome);
// That line or, without one, how the tool ended.
std::string failure_line(const Outcome& outcome);

}  // namespace csc
