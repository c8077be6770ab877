#pragma once

// Undoes what terminals, CI systems and web pages do to a tool's output.

#include <string>
#include <string_view>

namespace csc {

// In the text that is matched, a line break that the terminal made in the middle of a line.
constexpr char kWrap = '\x01';

// White space, control characters and kWrap.
constexpr bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }

// Takes off colour codes, timestamps and the prefixes of Docker and CI. The result is a part of `line` or, if that had
// to be rewritten, of `storage`.
std::string_view clean_line(std::string_view line, std::string& storage);

// Whether the text after a line is a message of its own, even if the line is as wide as the terminal.
bool are_separate_lines(std::string_view line, std::string_view next);

// Makes every kind of quotation mark a plain one.
std::string plain_quotes(std::string_view text);

}  // namespace csc
