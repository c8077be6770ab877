#pragma once

#include <string>

#include "platform/system.h"
#include "util/text.h"

namespace csc {

// The words with each relative path in them as seen from here, for a command that runs in `dir`.
Strings anchor_paths(const System& system, Strings words, const std::string& dir);

}  // namespace csc
