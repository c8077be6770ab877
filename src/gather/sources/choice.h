#pragma once

// Chooses the few files that have to be compiled, best first, so that the verdict does not depend on how many of them
// fit into the time.

#include <cstddef>
#include <vector>

#include "gather/sources/source_index.h"

namespace csc {

struct Candidate {
  const SourceUse* use = nullptr;
  bool is_kernel = false;
  size_t stack = 0;        // files with one number are compiled against the same headers, in the same way
  size_t link = 0;         // likewise for the link line that they end up on
  bool is_default = true;  // the others are compiled only for their suspects
};

// Files for each suspect, then for each other name of the stack, then for each function on each link line.
std::vector<size_t> choose_sources(const SourceIndex& index, const std::vector<Candidate>& candidates);

}  // namespace csc
