#pragma once

// The commands of a Ninja file, as CMake, Meson and others write it. Ninja itself is not run, since it would update its
// logs and might configure again.

#include <string>

#include "builds/commands/graph_builder.h"
#include "model/build_graph.h"
#include "platform/system.h"

namespace csc {

// `name` is relative to `dir`. Throws UserError.
void read_ninja_file(const System& system, const std::string& dir, const std::string& name, GraphBuilder& builder);

// All of build.ninja in that directory, for a build of which nothing more is known. Throws UserError.
BuildGraph read_ninja_build(const System& system, const std::string& dir);

}  // namespace csc
