// Finds known messages in a log, in one pass and constant memory.
//
// A log can have 100 MB, and a terminal may have wrapped a message anywhere, so we can neither try each pattern on each
// line nor search line by line. The cleaned lines go into one buffer instead. The search keeps the last eight bytes
// that are not white space in a word, and looks that up in a table of the patterns' first eight. Only where it hits is
// a pattern matched. A failed build repeats itself, so a text that was seen lately is not matched again, and each group
// of patterns has a limit.

#include "gather/logs/log_reader.h"

#include <algorithm>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "components/names_in_logs.h"
#include "gather/logs/log_lines.h"
#include "gather/logs/not_text.h"
#include "gather/logs/patterns.h"
#include "gather/logs/signs.h"
#include "platform/input_stream.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

constexpr size_t kChunk = size_t{1} << 20U;
constexpr size_t kWindow = 3000;          // a message is cut there
constexpr size_t kMostClues = 2000;       // of messages that start alike; then as many again that name our libraries
constexpr size_t kMostAttempts = 40000;   // likewise, to match a text that differs from all before
constexpr size_t kMostForContext = 2000;  // attempts, where the messages only give context
constexpr size_t kKeyLength = 8;
constexpr size_t kSlots = size_t{1} << 16U;

// Fibonacci hashing, to 16 bits.
[[gnu::always_inline]] inline size_t slot_of(uint64_t key) { return (key * 0x9E3779B97F4A7C15U) >> 48U; }

uint64_t key_of_pattern(const std::string& pattern) {
  uint64_t key = 0;
  for (const char c : replace_all(pattern, " ", "").substr(0, kKeyLength)) {
    key = key << 8U | static_cast<unsigned char>(c);
  }
  return key;
}

// A rough and quick test of whether a line names something of the stack.
class StackWords {
 public:
  StackWords() : words_(marks_of_known_symbols()) {
    words_.emplace_back("@GLIBC");
    for (const std::string& word : words_) first_pairs_.set(pair_at(word, 0));
  }

  [[nodiscard]] bool are_in_first_line(std::string_view text) const {
    for (size_t at = 0; at + 1 < text.size() && text[at] != '\n'; ++at) {
      if (!first_pairs_[pair_at(text, at)]) continue;
      for (const std::string& word : words_) {
        if (word[0] == text[at] && text.substr(at, word.size()) == word) return true;
      }
    }
    return false;
  }

 private:
  static size_t pair_at(std::string_view text, size_t at) {
    return size_t{static_cast<unsigned char>(text[at])} << 8U | static_cast<unsigned char>(text[at + 1]);
  }

  Strings words_;
  std::bitset<kSlots> first_pairs_;
};

struct LineLength {
  size_t shown;  // on the terminal, with any prefix
  size_t own;
};

// The width at which the lines were wrapped, if they were. Then none is longer, and the width is a usual one or that of
// several lines.
std::optional<size_t> wrap_width(const std::vector<LineLength>& lengths, size_t LineLength::*measure) {
  size_t width = 0;
  size_t count = 0;
  for (const LineLength& length : lengths) {
    if (length.*measure > width) {
      width = length.*measure;
      count = 0;
    }
    if (length.*measure == width) ++count;
  }
  const bool is_usual = width % 10 == 0 || width == 72 || width == 76 || width == 132;
  if (width < 20 || width > 250 || (count < 2 && !is_usual)) return std::nullopt;
  return width;
}

std::string_view first_lines(std::string_view text, int count) {
  size_t end = 0;
  for (int line = 0; line < count && end < text.size(); ++line) {
    end = std::min(text.find('\n', end), text.size() - 1) + 1;
  }
  return text.substr(0, end);
}

std::string without_wraps(std::string_view text) { return replace_all(text, {&kWrap, 1}, ""); }

std::string tidy_word(std::string_view raw) {
  const Strings parts = split(plain_quotes(without_wraps(raw)), " \n\t\r:,'");
  return parts.empty() ? "" : parts[0];
}

class LogScanner {
 public:
  explicit LogScanner(const std::vector<Sign>& signs) {
    for (const Sign& sign : signs) {
      const uint64_t key = key_of_pattern(sign.pattern);
      SignGroup& group = groups_[key];
      group.signs.push_back(&sign);
      if (!gives_context(sign.kind)) group.most_attempts = kMostAttempts;
      slots_[slot_of(key)] = 1;
    }
  }

  // Takes the whole lines off the front of `raw`, or all of it.
  void feed(std::string& raw, bool is_last) {
    std::string_view rest = raw;
    const size_t start = text_.size();
    lengths_.clear();
    while (!rest.empty()) {
      size_t end = rest.find('\n');
      if (end == std::string_view::npos && !is_last && rest.size() < kChunk) break;
      end = std::min(end, rest.size());
      add_line(rest.substr(0, end));
      rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    raw.erase(0, raw.size() - rest.size());
    mark_wraps(start, &LineLength::own);
    mark_wraps(start, &LineLength::shown);
    // A message in the last window may go on in the next chunk.
    size_t end = text_.size();
    if (!is_last) end -= std::min(end, kWindow);
    scan(end);
  }

  [[nodiscard]] const LogClues& result() const { return result_; }

 private:
  // The signs that start alike.
  struct SignGroup {
    std::vector<const Sign*> signs;
    size_t clues = 0;
    size_t attempts = 0;
    size_t most_attempts = kMostForContext;
  };

  // Where in `text_` a message may be.
  struct Candidate {
    size_t word_before = 0;
    size_t start = 0;
    std::string_view ahead;     // from `start` on
    std::string_view own_line;  // likewise, to the end of the line on which the key ends
  };

  void add_line(std::string_view line) {
    while (!line.empty() && line.back() == '\r') line.remove_suffix(1);
    const std::string_view clean = clean_line(line, storage_);
    const bool has_escapes = line.find('\033') != std::string_view::npos;
    lengths_.push_back({has_escapes ? storage_.size() : line.size(), clean.size()});
    text_.append(clean).push_back('\n');
    ++result_.lines;
  }

  void mark_wraps(size_t start, size_t LineLength::*measure) {
    const std::optional<size_t> width = wrap_width(lengths_, measure);
    if (!width) return;
    for (const LineLength& length : lengths_) {
      const size_t end = start + length.own;
      const bool is_full = length.*measure == *width && end + 1 < text_.size();
      if (is_full && !are_separate_lines(view().substr(start, length.own), view().substr(end + 1))) text_[end] = kWrap;
      start = end + 1;
    }
  }

  void scan(size_t end) {
    // This loop sees every byte, and local copies let the compiler keep its state in registers.
    const auto* bytes = reinterpret_cast<const unsigned char*>(text_.data());
    const char* slots = slots_.data();
    uint64_t key = key_;
    size_t line = line_;
    for (size_t at = scanned_; at < end; ++at) {
      const unsigned char byte = bytes[at];
      if (byte <= ' ') {
        if (byte == '\n' || byte == kWrap) ++line;
        continue;
      }
      key = key << 8U | byte;
      if (slots[slot_of(key)] != 0) examine(key, at, line);
    }
    key_ = key;
    line_ = line;
    // One window stays, for what precedes a message.
    end = std::max(end, scanned_);
    const size_t dropped = end - std::min(end, kWindow);
    text_.erase(0, dropped);
    scanned_ = end - dropped;
  }

  void examine(uint64_t key, size_t key_end, size_t line) {
    constexpr int kMostLinesOfAMessage = 6;
    const auto found = groups_.find(key);
    if (found == groups_.end()) return;
    SignGroup& group = found->second;
    if (group.clues >= 2 * kMostClues || group.attempts >= group.most_attempts) return;
    if (group.clues >= kMostClues && !stack_words_.are_in_first_line(view().substr(key_end, kWindow))) return;
    const size_t start = start_of_key(key_end);
    const std::string_view ahead = view().substr(start, kWindow);
    if (!any(group.signs, [&](const Sign* sign) { return may_match_pattern(sign->pattern, ahead); })) return;
    const Candidate candidate = candidate_at(start, key_end);
    if (!is_new(key, candidate)) return;

    ++group.attempts;
    std::string window = plain_quotes(first_lines(candidate.ahead, kMostLinesOfAMessage));
    std::replace(window.begin(), window.end(), '\r', '\n');
    bool has_tool_sign = false;
    for (const Sign* sign : group.signs) {
      const bool is_tool_sign = sign->kind != ClueKind::kKnownMessage;
      if (is_tool_sign && has_tool_sign) continue;
      const std::optional<Strings> captures = match_pattern(sign->pattern, window);
      if (!captures) continue;
      if (add_clue(*sign, *captures, candidate, line)) ++group.clues;
      has_tool_sign = has_tool_sign || is_tool_sign;
    }
  }

  [[nodiscard]] size_t start_of_key(size_t key_end) const {
    size_t start = key_end + 1;
    for (size_t count = 0; count < kKeyLength && start > 0;) {
      --start;
      if (!is_blank(text_[start])) ++count;
    }
    return start;
  }

  [[nodiscard]] Candidate candidate_at(size_t start, size_t key_end) const {
    Candidate candidate;
    candidate.start = start;
    candidate.word_before = start_of_word_before(candidate.start);
    candidate.ahead = view().substr(candidate.start, kWindow);
    candidate.own_line = candidate.ahead.substr(0, candidate.ahead.find('\n', key_end - candidate.start));
    // A progress bar ends its lines with a carriage return alone.
    candidate.own_line = candidate.own_line.substr(0, candidate.own_line.find('\r'));
    return candidate;
  }

  [[nodiscard]] size_t start_of_word_before(size_t start) const {
    constexpr size_t kLongestWord = 500;
    const size_t limit = start - std::min(start, kLongestWord);
    size_t at = start;
    while (at > limit && (is_blank(text_[at - 1]) || text_[at - 1] == ':')) --at;
    while (at > limit && text_[at - 1] != ' ' && text_[at - 1] != '\n' && text_[at - 1] != '\r') --at;
    return at;
  }

  // Notes the text, and says whether it differs from those seen lately.
  bool is_new(uint64_t key, const Candidate& candidate) {
    constexpr size_t kShortestWithSubject = 24;
    // A message that ends with its quoted subject is the same from any object file. In another, the subject may be the
    // word before it, or on the next line.
    std::string_view telling = candidate.own_line;
    if (telling.size() < kShortestWithSubject || telling.back() != '\'') {
      const size_t next_line_end = std::min(candidate.ahead.find('\n', telling.size() + 1), candidate.ahead.size());
      telling = view().substr(candidate.word_before, candidate.start + next_line_end - candidate.word_before);
    }
    // One text can have two keys, as when the subject of a message has the word "Descriptor" in it.
    const size_t hash = std::hash<std::string_view>()(telling) ^ key;
    return std::exchange(recent_[hash % recent_.size()], hash) != hash;
  }

  // Returns false for a repetition.
  bool add_clue(const Sign& sign, const Strings& captures, const Candidate& candidate, size_t line) {
    Strings words = {tidy_word(view().substr(candidate.word_before, candidate.start - candidate.word_before))};
    append(words, captures);
    const bool is_whole = sign.kind == ClueKind::kKnownMessage || gives_context(sign.kind);
    const bool captures_say_all = is_whole && !captures.empty();
    if (!seen_.insert(sign.pattern + join(captures_say_all ? captures : words, "\n")).second) return false;

    const size_t line_start = view().substr(0, candidate.start).find_last_of("\r\n") + 1;
    const size_t length = std::min(candidate.start + candidate.own_line.size() - line_start, kWindow);
    result_.clues.push_back({sign, words, {line, without_wraps(plain_quotes(view().substr(line_start, length)))}});
    return true;
  }

  [[nodiscard]] std::string_view view() const { return text_; }

  std::map<uint64_t, SignGroup> groups_;                      // by their key
  std::vector<char> slots_ = std::vector<char>(kSlots);       // set for the keys of those
  std::vector<size_t> recent_ = std::vector<size_t>(kSlots);  // hashes of texts that were examined
  std::set<std::string> seen_;
  StackWords stack_words_;

  std::vector<LineLength> lengths_;  // of the last chunk's lines
  std::string storage_;              // for clean_line
  std::string text_;                 // the cleaned lines
  size_t scanned_ = 0;               // how much of them
  uint64_t key_ = 0;
  size_t line_ = 1;
  LogClues result_;
};

// `read` fills a buffer and returns how much it gave, 0 at the end.
LogClues read_log(const std::function<size_t(char*, size_t)>& read, const std::vector<Sign>& signs) {
  LogScanner scanner(signs);
  std::string raw;
  for (bool is_at_end = false; !is_at_end;) {
    // A pipe gives little at a time, and wrapping shows only in many lines.
    size_t filled = raw.size();
    raw.resize(filled + kChunk);
    while (filled < raw.size() && !is_at_end) {
      const size_t count = read(&raw[filled], raw.size() - filled);
      filled += count;
      is_at_end = count == 0;
    }
    raw.resize(filled);
    // Without its zero bytes, the UTF-16 that PowerShell saves reads as ASCII.
    if (raw.find('\0') != std::string::npos) raw.erase(std::remove(raw.begin(), raw.end(), '\0'), raw.end());
    scanner.feed(raw, is_at_end);
  }
  return scanner.result();
}

}  // namespace

LogClues read_log_text(std::string_view text, const std::vector<Sign>& signs) {
  const auto read = [&](char* buffer, size_t size) {
    const size_t count = text.copy(buffer, size);
    text.remove_prefix(count);
    return count;
  };
  return read_log(read, signs);
}

LogClues read_log_file(const std::string& path, const std::vector<Sign>& signs) {
  InputStream stream(path, "the log");
  bool is_at_start = true;
  const auto read_text = [&](char* buffer, size_t size) {
    const size_t count = stream.read(buffer, size);
    if (std::exchange(is_at_start, false)) refuse_unless_text(path, {buffer, count});
    return count;
  };
  return read_log(read_text, signs);
}

}  // namespace csc
