#pragma once

// A linker takes a member of an archive only if something needs it. Where a link failed for a function that only such a
// member calls, more of the link's objects are compiled to see whether it is taken.

#include "gather/builds/surveyed_build.h"
#include "model/facts/whole_build.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/progress.h"

namespace csc {

// Marks those uses as certain. It adds at most half of the budget, and what that does not settle stays in doubt.
void settle_archive_members(const System& system, const SurveyedBuild& build, const Policy& policy,
                            const Progress& progress, LinkFacts& links);

}  // namespace csc
