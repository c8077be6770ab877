#include "gather/logs/patterns.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "gather/logs/log_lines.h"
#include "util/text.h"

namespace csc {
namespace {

enum class CaptureKind { kQuoted, kQuotedOrWord, kWord, kRestOfLine };

void skip_blanks(std::string_view& text) {
  while (!text.empty() && is_blank(text[0])) text.remove_prefix(1);
}

CaptureKind capture_kind(char letter, std::string_view text) {
  if (letter == 'r') return CaptureKind::kRestOfLine;
  if (starts_with(text, "'")) return CaptureKind::kQuoted;
  return letter == 'w' ? CaptureKind::kWord : CaptureKind::kQuotedOrWord;
}

bool ends_capture(CaptureKind kind, char c) {
  if (kind == CaptureKind::kRestOfLine) return false;
  if (kind == CaptureKind::kQuoted) return c == '\'';
  return is_blank(c) || c == ',' || c == '\'' || c == '}' || (kind == CaptureKind::kWord && c == ')');
}

std::string take_capture(char letter, std::string_view& text) {
  skip_blanks(text);
  const CaptureKind kind = capture_kind(letter, text);
  const bool is_quoted = kind == CaptureKind::kQuoted;
  while (is_quoted && starts_with(text, "'")) text.remove_prefix(1);
  const bool is_closed = is_quoted && contains(text, "'");

  std::string capture;
  int open_parentheses = 0;
  for (; !text.empty(); text.remove_prefix(1)) {
    const char c = text[0];
    if (c == kWrap) continue;
    if (ends_capture(kind, c)) break;
    if (c == '(') ++open_parentheses;
    if (c == ')') --open_parentheses;
    if (c != '\n') {
      capture += c;
      continue;
    }
    // Only a quotation mark, or a parameter list that is still open, shows that a text goes on in the next line.
    if (!is_closed && open_parentheses <= 0) break;
    // A line break within a plain name came from wrapping.
    if (!is_identifier(capture)) capture += ' ';
    while (text.size() > 1 && text[1] == ' ') text.remove_prefix(1);
  }

  if (!is_quoted) {
    capture.erase(capture.find_last_not_of(".:;! ") + 1);
  } else if (!text.empty()) {
    text.remove_prefix(1);
  }
  return capture;
}

bool match_from(std::string_view pattern, std::string_view text, Strings& captures) {
  constexpr size_t kLongestSkip = 300;
  for (skip_blanks(pattern); !pattern.empty(); skip_blanks(pattern)) {
    if (pattern[0] == '{') {
      captures.push_back(take_capture(pattern[1], text));
      if (captures.back().empty()) return false;
      pattern.remove_prefix(3);
      continue;
    }
    if (pattern[0] == '*') {
      const size_t count = captures.size();
      for (size_t skip = 0; skip < std::min(text.size(), kLongestSkip); ++skip) {
        if (text[skip] == pattern[1] && match_from(pattern.substr(1), text.substr(skip), captures)) return true;
        captures.resize(count);
      }
      return false;
    }
    skip_blanks(text);
    if (text.empty() || text[0] != pattern[0]) return false;
    text.remove_prefix(1);
    pattern.remove_prefix(1);
  }
  return true;
}

}  // namespace

bool may_match_pattern(std::string_view pattern, std::string_view text) {
  for (const char c : pattern) {
    if (c == '{' || c == '*' || c == '\'') break;
    if (is_blank(c)) continue;
    skip_blanks(text);
    if (text.empty() || text[0] != c) return false;
    text.remove_prefix(1);
  }
  return true;
}

std::optional<Strings> match_pattern(std::string_view pattern, std::string_view text) {
  Strings captures;
  if (!match_from(pattern, text, captures)) return std::nullopt;
  return captures;
}

}  // namespace csc
