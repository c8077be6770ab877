#pragma once

// Many projects read a library's version out of its header with a regular expression. That finds nothing once the
// macros have moved, as in cuDNN 8, or hold other macros' names, as in TensorRT 10.11. The configure then fails with a
// message such as "cuDNN version >3 is required".

#include <string>

#include "model/finding.h"
#include "model/request.h"
#include "platform/system.h"

namespace csc {

// For the project in `source_dir`, and the components whose header directory `request` has.
Findings find_stale_version_readers(const System& system, const std::string& source_dir, const Request& request);

}  // namespace csc
