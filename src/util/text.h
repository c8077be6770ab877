#pragma once

#include <cstddef>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace csc {

using Strings = std::vector<std::string>;
using Variables = std::map<std::string, std::string>;

bool starts_with(std::string_view text, std::string_view prefix);
bool ends_with(std::string_view text, std::string_view suffix);
bool contains(std::string_view text, std::string_view part);
bool starts_with_any(std::string_view text, const Strings& prefixes);
bool contains_any(std::string_view text, const Strings& parts);

// For a list that is written out, which then costs no strings.
using Words = std::initializer_list<std::string_view>;
bool starts_with_any(std::string_view text, Words prefixes);
bool contains_any(std::string_view text, Words parts);
bool is_one_of(std::string_view text, Words words);
std::string concat(Words parts);
// Whether `word` occurs as a whole identifier.
bool contains_word(std::string_view text, std::string_view word);
bool is_identifier(std::string_view text);
constexpr bool is_word_char(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

std::string trim(std::string_view text);
std::string lower(std::string_view text);
std::string upper(std::string_view text);
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
// A file's bytes as text: without a byte order mark, and with each line ending in a plain line feed.
std::string to_text(std::string_view bytes);
// What follows or precedes the first `marker`. Without one, `after` is empty and `before` is the whole text.
std::string after(std::string_view text, std::string_view marker);
std::string before(std::string_view text, std::string_view marker);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// Splits at any of `separators`. `split` drops empty fields; `fields` keeps them.
Strings split(std::string_view text, std::string_view separators);
Strings fields(std::string_view text, std::string_view separators);
Strings lines(std::string_view text);
// The first line that contains one of the parts, or "".
std::string line_with(std::string_view text, Words parts);
std::string join(const Strings& parts, std::string_view separator);
// "a", "a and b", "a, b and c".
std::string in_words(const Strings& parts);
// The same, but a long list ends in "and 7 more".
std::string brief_list(Strings parts);
// "1 file", "2 files".
std::string counted(size_t count, const std::string& noun);
// The value under this name, or "".
std::string value_of(const Variables& variables, const std::string& name);

std::string it_or_them(const Strings& names);
// "a cuDNN", "an Abseil", "an NVRTC".
std::string a_or_an(const std::string& name);
// Cuts text that would fill the screen, and marks the cut.
std::string shortened(const std::string& text);

// Decimal digits and nothing else.
std::optional<int> to_number(std::string_view text);

// "; did you mean 'x'?" for the candidate that a typing slip could explain, else "".
std::string did_you_mean(std::string_view word, const Strings& candidates);

// Shows control characters as \xNN, so that foreign text cannot drive a terminal or start a line of its own.
std::string printable(std::string_view text);

// Replaces each mangled C++ name in the text with its spelling in source code.
std::string demangle_all(std::string_view text);

}  // namespace csc
