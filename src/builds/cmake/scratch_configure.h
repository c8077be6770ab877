#pragma once

// Does in a scratch directory what `cmake DIR ARGS` would do in the user's, to try a fix.

#include <string>

#include "builds/cmake/cache.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

// The copy starts from the user's cache, and from what CMake knows of its compilers. Throws UserError if CMake fails.
void configure_in_scratch(const System& system, const CMakeCache& cache, const Strings& args,
                          const std::string& scratch, int seconds);

}  // namespace csc
