#pragma once

// Splits C, C++ and CUDA text into tokens, without comments. Any bytes will do: it never fails.

#include <cstddef>
#include <string_view>

namespace csc {

struct Token {
  std::string_view text;  // empty at the end
  int line = 0;
  bool starts_line = false;
  bool is_word = false;
};

// As macros are, by custom.
inline bool is_in_capitals(std::string_view word) {
  return word.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
}

class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  Token next();

  // The rest of the line as it stands, without taking it.
  [[nodiscard]] std::string_view rest_of_line() const { return text_.substr(at_, text_.find('\n', at_) - at_); }

  // Makes the next line this one, as a line marker does.
  void renumber(int next_line) { line_ = next_line - 1; }

 private:
  [[nodiscard]] char peek(size_t ahead) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  bool skip_splice();
  void skip_space();
  void skip_past(std::string_view end);
  void skip_literal(char quote);

  std::string_view text_;
  size_t at_ = 0;
  int line_ = 1;
  bool fresh_line_ = true;
};

}  // namespace csc
