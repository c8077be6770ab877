#pragma once

// What a build's own link line means for its probes.

#include <vector>

#include "model/request.h"
#include "model/setting.h"
#include "platform/system.h"

namespace csc {

// Takes each -l that the linker would not find, and that is no component's, off the link line. Returns those.
std::vector<Place> take_absent_libraries(const System& system, Request& request);

// Requires each component that the link line names.
void require_linked(Request& request);

}  // namespace csc
