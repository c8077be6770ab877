#pragma once

// --build-dir for the whole command. The engine that CMake and Bazel compile reads neither JSON nor logs, so it has
// only `build_dir_reader`.

#include "builds/project.h"

namespace csc {

BuildReader any_build_dir_reader();

}  // namespace csc
