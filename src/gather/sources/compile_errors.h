#pragma once

// Reads a compiler's errors in the project's code, and says which component each is about.

#include <cstddef>
#include <string>

#include "gather/sources/source_index.h"
#include "model/facts/sources.h"
#include "platform/system.h"

namespace csc {

// Fills in the errors of a file whose step has run, and the headers that they are about. `dir` is where a build's own
// command ran, and is empty for one of ours. `search` is the command's number in the index.
void read_compile_errors(const System& system, const SourceIndex& index, size_t search, const std::string& dir,
                         CompiledFile& file);

}  // namespace csc
