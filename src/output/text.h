#pragma once

// A report as text for people, whole and in the parts that other formats use.

#include <cstddef>
#include <string>

#include "model/finding.h"
#include "model/report.h"

namespace csc {

struct TextStyle {
  bool colour = false;
  bool verbose = false;
  size_t width = 0;  // in columns; 0 for no limit
};

std::string report_text(const Report& report, const TextStyle& style);

std::string components_text(const Report& report, const TextStyle& style);

// What follows the status on a row's line.
std::string row_details(const ComponentReport& row, const TextStyle& style);

// What --verbose adds below the components.
std::string details_text(const Report& report, const TextStyle& style);

std::string tree_text(const Report& report, const TextStyle& style);

std::string finding_text(const Finding& finding, const TextStyle& style);

std::string findings_text(const Report& report, const TextStyle& style);

// The last line, such as "1 error, 2 components passed", without a line feed.
std::string counts_text(const Report& report);

}  // namespace csc
