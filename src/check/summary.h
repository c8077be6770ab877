#pragma once

#include "diagnose/finding.h"
#include "gpu/facts.h"
#include "probe/facts.h"
#include "report/report.h"
#include "request/request.h"
#include "scan/facts.h"

namespace csc {

// The report on these facts, with the findings as they were diagnosed and their replay scripts saved.
Report summarize(const Facts& facts, const Findings& findings);

// Each adds a line and its findings.
void add_kernel_report(Report& report, const KernelFacts& facts, const Request& request);
void add_driver_report(Report& report, const DriverFacts& facts, const Findings& findings);
void add_source_report(Report& report, const SourceFacts& facts, const Findings& findings, const Request& request);

}  // namespace csc
