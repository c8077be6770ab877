#pragma once

// Whether a build's files really include a component. Where their text leaves that to an #if, the compiler is asked.

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "gather/builds/real_commands.h"
#include "gather/builds/surveyed_build.h"
#include "gather/probes/runner.h"
#include "model/component.h"
#include "model/request.h"
#include "platform/system.h"

namespace csc {

class IncludedComponents {
 public:
  IncludedComponents(const System& system, const SurveyedBuild& build, const Policy& policy)
      : system_(system), build_(build), runner_(system, Caching::kOn, policy.probe_seconds, {}) {}

  // `compilations` are of one stack.
  bool is_in_any(const Component& component, const std::vector<size_t>& compilations);

 private:
  const std::set<const Component*>& included_by(size_t compilation);

  const System& system_;
  const SurveyedBuild& build_;
  Runner runner_;
  std::optional<RealCommands> commands_;
  std::map<size_t, std::set<const Component*>> answers_;
  std::map<std::pair<size_t, const Component*>, int> refusals_;  // by stack
};

}  // namespace csc
