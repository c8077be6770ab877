#pragma once

// A directory that Meson has set up. Its Ninja file has the commands, and its options take the fixes.

#include "builds/job.h"
#include "builds/project.h"
#include "model/request.h"
#include "platform/system.h"

namespace csc {

// Throws UserError.
Job read_meson_dir(const System& system, const ProjectRequest& asked, const Request& base);

}  // namespace csc
