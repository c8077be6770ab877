#pragma once

// A change as arguments to cmake, for a directory that is already configured.

#include <optional>
#include <string>

#include "builds/cmake/cache.h"
#include "model/build_system.h"
#include "model/change.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

// `dir` is the build directory as the user named it, and `archs` are those that it compiles for. No answer for a change
// that no variable can make.
std::optional<Reconfiguration> cmake_arguments(const System& system, const CMakeCache& cache, const std::string& dir,
                                               const Strings& archs, const Change& change);

}  // namespace csc
