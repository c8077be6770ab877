#pragma once

// Runs a whole build's link lines. The project's objects are replaced by one that refers to the stack's functions which
// the compiled ones were seen to need, and each of its shared libraries by a stand-in that is linked in the same way.

#include <string>

#include "gather/builds/surveyed_build.h"
#include "model/build_graph.h"
#include "model/facts/whole_build.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/progress.h"
#include "util/text.h"

namespace csc {

// One result for each distinct line. Throws UserError.
LinkFacts link_lines(const System& system, const SurveyedBuild& build, const BuildSourceFacts& sources,
                     const Policy& policy, const Progress& progress);

// The flags of a link without those that are about this one binary, or that would write a file of the build's.
Strings reusable_link_flags(const Link& link);
// Takes the file off a link line, with the option that passes it on.
Strings without_library(const Strings& flags, const std::string& path);

}  // namespace csc
