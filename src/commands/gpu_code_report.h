#pragma once

#include "model/facts/destination.h"
#include "model/report.h"

namespace csc {

// Adds the files that have GPU code, each once, and raises the report's least driver to what they need.
void add_gpu_code(Report& report, const DestinationFacts& facts);

}  // namespace csc
