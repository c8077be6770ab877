#pragma once

// Why the loader would not take a sound file that it has found.

#include <cstdint>

#include "model/binary.h"
#include "model/load_result.h"
#include "platform/glibc/interpreter.h"
#include "platform/system.h"

namespace csc {

// Follows one process, since what dlopen accepts depends on what has come before.
class Refusals {
 public:
  Refusals(const System& system, const Interpreter& interpreter);

  // Each file that follows comes by dlopen.
  void finish_start(const LoadResult& loads);
  // Call it once for each file that is mapped.
  Refusal judge(const LoaderDemands& demands, bool is_program);

 private:
  const Interpreter* interpreter_;
  bool has_started_ = false;
  bool allows_executable_stacks_;
  uint64_t spare_static_tls_;
};

}  // namespace csc
