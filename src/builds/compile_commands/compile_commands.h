#pragma once

// Any build that can write compile_commands.json. It tells no links, and none of the build's other steps.

#include "builds/project.h"

namespace csc {

// --build-dir for the whole command: it reads such a file too.
BuildReader any_build_dir_reader();

}  // namespace csc
