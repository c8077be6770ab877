#pragma once

#include "model/facts/process.h"
#include "platform/system.h"

namespace csc {

// Finds the .proto files that two objects of the process would each register with one libprotobuf, which then aborts.
void find_doubled_protos(const System& system, ProcessFacts& facts);

}  // namespace csc
