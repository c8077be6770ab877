#pragma once

// Any build that can write compile_commands.json. It tells no links, and none of the build's other steps.

#include "builds/job.h"
#include "builds/project.h"
#include "model/request.h"
#include "platform/system.h"

namespace csc {

// Throws UserError.
Job read_compile_commands(const System& system, const ProjectRequest& asked, const Request& base);

}  // namespace csc
