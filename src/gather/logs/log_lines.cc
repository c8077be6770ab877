#include "gather/logs/log_lines.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "util/text.h"

namespace csc {
namespace {

constexpr char kEscape = '\033';

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// 2024-05-01T10:00:00.123Z, 10:00:00, 12.34 and the like.
bool is_time(std::string_view word) {
  for (const char c : word) {
    if ((c < '+' || c > ':') && c != 'T' && c != 'Z' && c != 's') return false;  // + , - . / and the digits
  }
  return word.size() >= 3 && is_digit(word[0]);
}

// The length of one timestamp, step number or quotation mark of the kind that is put before every line; or 0.
size_t prefix_length(std::string_view line) {
  constexpr size_t kLongestBracket = 48;
  const size_t space = line.find(' ');
  if (space == std::string_view::npos) return 0;
  if (line[0] == '[') {
    const size_t end = line.substr(0, kLongestBracket).find(']');
    if (end == std::string_view::npos || starts_with(line, "[libprotobuf")) return 0;
    return end + 1;
  }
  const std::string_view word = line.substr(0, space);
  const bool is_docker_step = word.size() > 1 && word[0] == '#' && is_digit(word[1]);
  const bool is_margin = word == ">" || word == "|" || word == "=>" || word == "#";
  const bool is_gitlab_stream = word == "00O" || word == "01O" || word == "01E";
  if (is_docker_step || is_margin || is_gitlab_stream || is_time(word)) return space + 1;
  // docker compose: "web-1  | ".
  const size_t bar = line.find_first_not_of(' ', space);
  if (space > 0 && bar != std::string_view::npos && line[bar] == '|') return bar + 1;
  return 0;
}

// The length of the escape sequence that starts the text. It may exceed a text that is truncated.
size_t escape_length(std::string_view text) {
  size_t end = 2;
  if (text.size() < end) return end;
  switch (text[1]) {
    case '[':  // a colour or a move of the cursor, which ends with a letter
      while (end < text.size() && text[end] < '@') ++end;
      return end + 1;
    case ']':  // a link or a window's title, which ends with a bell or before the next sequence
      while (end < text.size() && text[end] != '\a' && text[end] != kEscape) ++end;
      if (end < text.size() && text[end] == '\a') ++end;
      return end;
    case '(':  // a character set
      return end + 1;
    default:
      return end;
  }
}

std::string_view without_escapes(std::string_view line, std::string& storage) {
  storage.clear();
  for (size_t at = line.find(kEscape); at != std::string_view::npos; at = line.find(kEscape)) {
    storage.append(line.substr(0, at));
    line.remove_prefix(std::min(line.size(), at + escape_length(line.substr(at))));
  }
  return storage.append(line);
}

bool may_start_quote(char c) {
  return static_cast<unsigned char>(c) >= 0x80 || c == '\\' || c == '&' || c == '`' || c == '"';
}

// The length of the quotation mark that starts the text, or 0.
size_t quote_length(std::string_view text) {
  // UTF-8, UTF-8 that was read as Windows-1252 and saved again, and as Python and HTML escape it.
  static constexpr std::string_view kQuotes[] = {"\xE2\x80\x98",
                                                 "\xE2\x80\x99",
                                                 "\xE2\x80\x9C",
                                                 "\xE2\x80\x9D",
                                                 "\xC2\xAB",
                                                 "\xC2\xBB",
                                                 "\xC2\xB4",
                                                 "\xEF\xBF\xBD",
                                                 "\xC3\xA2\xE2\x82\xAC\xCB\x9C",
                                                 "\xC3\xA2\xE2\x82\xAC\xE2\x84\xA2",
                                                 "\\xe2\\x80\\x98",
                                                 "\\xe2\\x80\\x99",
                                                 "&#39;",
                                                 "&quot;",
                                                 "\\'",
                                                 "\\\"",
                                                 "`",
                                                 "\""};
  for (const std::string_view quote : kQuotes) {
    if (text[0] == quote[0] && starts_with(text, quote)) return quote.size();
  }
  return 0;
}

}  // namespace

std::string_view clean_line(std::string_view line, std::string& storage) {
  constexpr int kMostPrefixes = 5;
  if (line.find(kEscape) != std::string_view::npos) line = without_escapes(line, storage);
  // A web page gives its spaces as no-break ones.
  if (line.find('\xC2') != std::string_view::npos) {
    storage = replace_all(line, "\xC2\xA0", " ");
    line = storage;
  }
  for (int count = 0; count < kMostPrefixes; ++count) {
    if (count > 0 && starts_with(line, " ")) line.remove_prefix(1);
    const size_t length = prefix_length(line);
    if (length == 0) break;
    line.remove_prefix(length);
  }
  return line;
}

bool are_separate_lines(std::string_view line, std::string_view next) {
  constexpr size_t kCompared = 6;
  if (line.substr(0, kCompared) == next.substr(0, kCompared)) return true;
  for (const std::string_view ending : {"or directory", "not found", "exit status", "in this scope", "(ADVANCED)"}) {
    if (ends_with(line, ending)) return true;
  }
  return starts_with_any(next, {"collect2: ", "make: ", "make[", "gmake", "ninja: ", "nvcc ", "clang: ", "/usr/bin/ld",
                                "compilation terminated", "Traceback ", "CMake Error", "-- ", "FAILED: ", "ERROR: "});
}

std::string plain_quotes(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    size_t plain = 0;
    while (plain < text.size() && !may_start_quote(text[plain])) ++plain;
    result.append(text.substr(0, plain));
    text.remove_prefix(plain);
    if (text.empty()) break;

    size_t length = quote_length(text);
    // Windows-1252 has them as single bytes, which in UTF-8 can only continue a character.
    const auto byte = static_cast<unsigned char>(text[0]);
    const bool is_alone = result.empty() || static_cast<unsigned char>(result.back()) < 0x80;
    if (is_alone && byte >= 0x91 && byte <= 0x94) length = 1;
    result += length == 0 ? text[0] : '\'';
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return result;
}

}  // namespace csc
