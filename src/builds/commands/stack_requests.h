#pragma once

// The probes that a whole build needs.
//
// A library's headers are chosen by the flags of the file that includes them, and its file by the link line of the
// program that the code ends up in. So there is a request for each such pair, unless earlier ones have had each of its
// components with the same headers, libraries, standard and ABI. Each set of the CUDA compiler's flags has one too.

#include <vector>

#include "gather/builds/surveyed_build.h"
#include "model/request.h"
#include "platform/system.h"

namespace csc {

// Throws UserError.
std::vector<Request> stack_requests(const System& system, const SurveyedBuild& build, const Request& base);

}  // namespace csc
