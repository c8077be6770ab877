#pragma once

// In a pattern, {q} captures a quoted text or else a word, {w} a word, and {r} the rest of the line. A * skips up to
// the character that follows it. White space is ignored in the pattern and in the text, so that a message may be
// wrapped anywhere. A pattern must start with eight plain bytes, by which the reader finds it.

#include <optional>
#include <string_view>

#include "util/text.h"

namespace csc {

// A quick test of the pattern's plain start alone, for a text whose quotation marks may be of any kind.
bool may_match_pattern(std::string_view pattern, std::string_view text);

// The captures of a match at the start of the text; nothing if there is none.
std::optional<Strings> match_pattern(std::string_view pattern, std::string_view text);

}  // namespace csc
