#pragma once

// The flags that give a program its RPATH or RUNPATH.

#include <vector>

#include "model/change.h"
#include "model/setting.h"
#include "util/text.h"

namespace csc {

// Passes words on to the linker: as one -Wl, unless that would split one of them at a comma.
Strings linker_flags(const Strings& words);

// Each directory that the flags put on the RPATH, in order, with the flag that holds it.
std::vector<Place> run_path_in(const Flags& flags);

// Takes one of those out, and keeps whatever else its flag says. Nothing if edits of single flags cannot do that.
Change drop_from_run_path(const Place& entry);

}  // namespace csc
