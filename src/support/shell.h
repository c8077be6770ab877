#pragma once

#include "support/text.h"

namespace csc {

// Splits as a POSIX shell would, with quotes and backslashes, and expands nothing.
// An unclosed quote is a UserError that names `what`.
Strings shell_split(std::string_view text, const std::string& what);

std::string shell_quote(const std::string& word);
std::string shell_join(const Strings& words);

}  // namespace csc
