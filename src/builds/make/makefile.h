#pragma once

// --make: any Makefile, with the user's arguments to make.

#include "builds/make/dry_run.h"
#include "model/finding.h"

namespace csc {

// A warning that make did not tell all of its commands, if so.
Findings doubts_about_plan(const MakePlan& plan);

}  // namespace csc
