#pragma once

// The records that pip and conda keep of what they have installed.

#include <vector>

#include "model/facts/python.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

std::vector<Distribution> read_distributions(const System& system, const Strings& sites);

// The paths of its shared objects. Where its record lists no file of a package, as after `pip install -e`, those in the
// package's directory.
Strings shared_objects_of(const System& system, const Distribution& distribution, const Strings& sites);

}  // namespace csc
