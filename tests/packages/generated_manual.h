#pragma once

// The man page, the reference of the options and the shells' completions, as src/cli/public_options.cc has them.
// They are kept in the repository, because a cross build could not run a program that writes them.

#include <vector>

#include "components/generated_lists.h"

namespace csc {

std::vector<GeneratedList> generated_manual();

}  // namespace csc
