#pragma once

#include "model/facts/gpu.h"
#include "model/report.h"
#include "model/request.h"
#include "platform/system.h"

namespace csc {

// For --gpu and --driver: judges the toolkit on its line, the requested architectures and the libraries of the report.
void add_destination_report(const System& system, Report& report, const ComponentReport& toolkit,
                            const Request& request, const KernelFacts* kernels);

}  // namespace csc
