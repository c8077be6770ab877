#pragma once

// The commands that CMake's generator for Makefiles wrote. make is not run, since it would scan for dependencies.

#include <string>

#include "builds/commands/graph_builder.h"
#include "platform/system.h"

namespace csc {

// Throws UserError.
void read_cmake_makefiles(const System& system, const std::string& build_dir, GraphBuilder& builder);

}  // namespace csc
