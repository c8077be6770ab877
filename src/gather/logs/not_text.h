#pragma once

#include <string>
#include <string_view>

namespace csc {

// Throws UserError, which says what to do, if the first bytes of a log show that it is not text.
void refuse_unless_text(const std::string& path, std::string_view start);

}  // namespace csc
