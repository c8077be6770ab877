#pragma once

// Makes the job for a build whose own commands we have read, whichever build system wrote them.

#include <functional>
#include <string>

#include "builds/job.h"
#include "builds/project.h"
#include "model/build_graph.h"
#include "model/build_system.h"
#include "model/request.h"
#include "model/setting.h"
#include "platform/system.h"

namespace csc {

struct DescribedBuild {
  BuildGraph graph;
  BuildSystem build_system;
  // The variable that a word of a command comes from, or an empty setting. It may be null.
  std::function<Setting(const std::string& word)> setting_of;
};

// Throws UserError.
Job job_of_build(const System& system, DescribedBuild described, const ProjectRequest& asked, const Request& base);

// The part of the build that makes the target. An archive has no link line of its own, so it keeps its users'. Throws
// UserError.
BuildGraph only_target(const BuildGraph& graph, const std::string& target);

}  // namespace csc
