#pragma once

#include <vector>

#include "model/facts/plan.h"
#include "model/facts/toolchain.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

// Throws UserError.
Plan make_plan(const System& system, const Request& request, const Toolchain& toolchain);

// All that we add for a program that uses these parts of the plan.
Usage combined_usage(const System& system, const Plan& plan, const std::vector<const Planned*>& used);

// The RPATH that CMake would give a program that links these libraries.
Strings run_path_for(const System& system, const Strings& libraries, const Toolchain& toolchain);

}  // namespace csc
