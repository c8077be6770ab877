#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/answer.h"
#include "util/text.h"

namespace csc {

// The cells as people see them, below the headings if the answer has those.
std::vector<Strings> answer_cells(const Answer& answer);

// Wrapped to `width` columns, unless that is 0.
std::string answer_text(const Answer& answer, size_t width);

}  // namespace csc
