#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "gather/logs/signs.h"
#include "model/facts/log.h"
#include "util/text.h"

namespace csc {

// A message that fits a sign.
struct Clue {
  Sign sign;
  Strings words;  // the word before the message, then the captures
  LogLine line;

  [[nodiscard]] bool is(ClueKind kind) const { return sign.kind == kind; }
  [[nodiscard]] const std::string& subject() const {
    if (!sign.subject.empty()) return sign.subject;
    return words.size() > 1 ? words[1] : words[0];
  }
};

struct LogClues {
  std::vector<Clue> clues;  // each once
  size_t lines = 0;
};

LogClues read_log_text(std::string_view text, const std::vector<Sign>& signs);
// Reads a file, or standard input for "-". Throws UserError.
LogClues read_log_file(const std::string& path, const std::vector<Sign>& signs);

}  // namespace csc
