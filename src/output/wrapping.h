#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace csc {

// The line, broken at spaces so that it fits `width` columns, with a line feed at its end. What follows a break is
// indented by `indent`, and nothing before that column is a place to break. A path or a `quotation` is never broken,
// and with a width of 0 nothing is.
std::string wrapped(std::string_view line, size_t indent, size_t width);

// How many columns the text takes, without its colours.
size_t columns_of(std::string_view text);

// The spaces from the end of `text` to the column after one of this width.
std::string padding(std::string_view text, size_t width);

}  // namespace csc
