#pragma once

// `--format markdown`, for a bug report or the summary of a CI job.

#include <string>

#include "model/answer.h"
#include "model/report.h"

namespace csc {

std::string report_markdown(const Report& report);

std::string answer_markdown(const Answer& answer);

}  // namespace csc
