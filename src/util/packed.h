#pragma once

// A list of byte strings as one: each is "LENGTH:BYTES".

#include <optional>
#include <string>
#include <string_view>

#include "util/text.h"

namespace csc {

std::string pack(const Strings& items);
// Nothing for bytes that were damaged or truncated, even between two items.
std::optional<Strings> unpack(std::string_view bytes);

}  // namespace csc
