#pragma once

// What stands under a finding's headline, in every format for people.

#include <string>
#include <vector>

#include "model/finding.h"
#include "util/text.h"

namespace csc {

struct FindingRow {
  std::string label;
  std::string text;
  std::string origin = {};
  Strings paste = {};
  bool has_command = false;  // in its text, which must then stay on one line
};

// The evidence, the fixes that were tried, the other advice, and how to repeat the probe.
std::vector<FindingRow> finding_rows(const Finding& finding);

}  // namespace csc
