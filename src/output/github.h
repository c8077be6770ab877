#pragma once

// `--format github`: each finding as an annotation of GitHub Actions, and the rest as text for the job's log.

#include <string>

#include "model/answer.h"
#include "model/report.h"

namespace csc {

std::string report_github(const Report& report);

std::string answer_github(const Answer& answer);

}  // namespace csc
