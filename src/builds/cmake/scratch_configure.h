#pragma once

// Does in a scratch directory what `cmake DIR ARGS` would do in the user's, to try a fix or to see its errors.

#include <string>

#include "builds/cmake/cache.h"
#include "model/command.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

// The copy starts from the user's cache, and from what CMake knows of its compilers.
Outcome configure_in_scratch(const System& system, const CMakeCache& cache, const Strings& args,
                             const std::string& scratch, int seconds);

}  // namespace csc
