#pragma once

// CMake saves its error messages nowhere, so a configure that failed is repeated to get them. Only the whole command
// can do this, since the engine that CMake and Bazel compile has no reader of logs.

#include <string>

#include "model/finding.h"
#include "model/request.h"
#include "platform/system.h"

namespace csc {

// Configures a copy of the build directory, and returns the errors that `explain` finds in what stopped CMake.
Findings explain_configure_errors(const System& system, const std::string& dir, const Request& request);

}  // namespace csc
