#pragma once

// A kernel that fails may use what only newer GPUs have. The messages for that are countless, so the compiler is asked.

#include <set>
#include <string>

#include "gather/builds/real_commands.h"
#include "gather/probes/runner.h"
#include "model/build_graph.h"
#include "model/facts/sources.h"
#include "model/facts/whole_build.h"

namespace csc {

class NewerArchTrial {
 public:
  NewerArchTrial(const BuildGraph& graph, RealCommands& commands, Runner& runner)
      : graph_(graph), commands_(commands), runner_(runner) {}

  // Returns whether the file's errors are put down to its architecture, and then accounts for the file in `facts`.
  bool explains(const Compilation& compilation, GpuCodeChoice choice, const CompiledFile& file,
                BuildSourceFacts& facts);

 private:
  const BuildGraph& graph_;
  RealCommands& commands_;
  Runner& runner_;
  int milliseconds_ = 0;
  std::set<std::string> too_old_;  // architectures of the default build
};

}  // namespace csc
