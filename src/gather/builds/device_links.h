#pragma once

// Runs a whole build's device links (nvcc -dlink) that take an installed static library, whose GPU code nvlink must
// read.

#include <vector>

#include "model/build_graph.h"
#include "model/facts/whole_build.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/progress.h"

namespace csc {

// One result for each distinct command, which runs without the project's own code. Throws UserError.
std::vector<DeviceLinkedLine> link_device_code(const System& system, const BuildGraph& graph, const Policy& policy,
                                               const Progress& progress);

}  // namespace csc
