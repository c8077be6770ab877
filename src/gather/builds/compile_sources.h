#pragma once

// Compiles some of a whole build's files with their own commands.

#include <vector>

#include "gather/builds/surveyed_build.h"
#include "model/component.h"
#include "model/facts/whole_build.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/progress.h"
#include "util/text.h"

namespace csc {

// What the checks before this one have shown.
struct SourcePlan {
  // Their headers or their compiler are broken, which would fail every file that uses them.
  std::vector<const Component*> broken;
  Strings first_files;  // that failed before a fix, and must be seen to pass with it
};

// Throws UserError.
BuildSourceFacts compile_sources(const System& system, const SurveyedBuild& build, const SourcePlan& plan,
                                 const Policy& policy, const Progress& progress);

}  // namespace csc
