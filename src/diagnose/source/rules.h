#pragma once

// The rules about the project's own code.

#include <vector>

#include "model/facts/sources.h"
#include "model/facts/stack.h"
#include "model/finding.h"
#include "model/request.h"

namespace csc {

// `stack` is null if the code uses no component.
Findings diagnose_sources(const SourceFacts& sources, const Facts* stack, const Request& request);

void find_missing_calls(const SourceFacts& sources, const Facts& stack, Findings& findings);
void find_stale_headers(const SourceFacts& sources, const Facts& stack, Findings& findings);
void find_syntax_errors(const SourceFacts& sources, Findings& findings);
// Those of the files' errors that are about a component, whichever commands compiled them.
void find_compile_errors(const std::vector<CompiledFile>& files, Findings& findings);

}  // namespace csc
