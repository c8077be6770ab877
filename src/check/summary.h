#pragma once

#include "probe/facts.h"
#include "report/report.h"

namespace csc {

// The report on these facts, with the findings as they were diagnosed and their replay scripts saved.
Report summarize(const Facts& facts, const Findings& findings);

}  // namespace csc
