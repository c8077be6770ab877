#pragma once

// A change as variables on make's command line, where they override the makefile's.

#include <optional>

#include "builds/make/dry_run.h"
#include "model/build_system.h"
#include "model/change.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

// `make` is the user's command, as words. No answer for a change that no variable can make.
std::optional<Reconfiguration> make_arguments(const System& system, const MakePlan& plan, const Strings& make,
                                              const Change& change);

}  // namespace csc
