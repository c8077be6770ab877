#pragma once

#include <cstddef>
#include <functional>
#include <string>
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

// `read` fills a buffer and returns how much it gave, 0 at the end.
LogClues read_log(const std::function<size_t(char*, size_t)>& read, const std::vector<Sign>& signs);
// Reads a file, or standard input for "-". Throws UserError.
LogClues read_log_file(const std::string& path, const std::vector<Sign>& signs);

}  // namespace csc
