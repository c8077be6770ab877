#include "builds/commands/shell_line.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "model/command.h"
#include "platform/process_pool.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {

class ShellReader::Line {
 public:
  Line(ShellReader& reader, const std::string& text, const std::string& dir)
      : reader_(reader), text_(text), dirs_{dir} {}

  std::vector<SimpleCommand> read() {
    while (at_ < text_.size()) {
      const char c = text_[at_++];
      if (c == '\\') {
        read_escaped();
      } else if (c == '"') {
        is_quoted_ = !is_quoted_;
        has_word_ = true;
      } else if (c == '`') {
        substitute(reader_.output_of(take_until('`')));
      } else if (c == '$') {
        read_dollar();
      } else if (is_quoted_) {
        word_ += c;
      } else {
        read_unquoted(c);
      }
    }
    end_command();
    return commands_;
  }

 private:
  [[nodiscard]] char next() const { return at_ < text_.size() ? text_[at_] : '\0'; }

  std::string take_until(char end) {
    const size_t found = std::min(text_.find(end, at_), text_.size());
    std::string taken = text_.substr(at_, found - at_);
    at_ = found + 1;
    return taken;
  }

  void add(const std::string& text) {
    word_ += text;
    has_word_ = true;
  }

  void read_escaped() {
    const std::string escaped(1, next());
    ++at_;
    if (escaped == "\n") return;
    if (is_quoted_ && !contains("\"\\$`", escaped)) add("\\");
    add(escaped);
  }

  void read_dollar() {
    std::string name;
    if (next() == '(') {
      ++at_;
      return substitute(reader_.output_of(take_until(')')));
    }
    if (next() == '{') {
      ++at_;
      name = take_until('}');
    } else {
      while (is_word_char(next())) name += text_[at_++];
    }
    if (name.empty()) return add("$");
    if (!is_identifier(name) || has(assigned_, name)) return substitute(std::nullopt);
    substitute(value_of(reader_.system_.variables(), name));
  }

  void substitute(const std::optional<std::string>& value) {
    if (!value) {
      // Nobody reads the name of a file of dependencies, which is where automake has a variable.
      if (command_.words.empty() || command_.words.back() != "-MF") command_.is_whole = false;
      return add("?");
    }
    for (const char c : *value) {
      if (!is_quoted_ && (c == ' ' || c == '\t' || c == '\n')) {
        end_word();
      } else {
        add(std::string(1, c));
      }
    }
  }

  void read_unquoted(char c) {
    if (c == '\'') {
      add(take_until('\''));
    } else if (c == '#' && !has_word_) {
      take_until('\n');
    } else if (c == '<' || c == '>') {
      if (to_number(word_)) word_.clear();  // the descriptor
      has_word_ = !word_.empty();
      end_word();
      if (next() == '&') ++at_;
      is_redirection_ = true;
    } else if (c == ' ' || c == '\t' || c == '\r') {
      end_word();
    } else if (contains(";&|()\n", std::string(1, c))) {
      end_command();
      if (c == '(') dirs_.push_back(dirs_.back());
      if (c == ')' && dirs_.size() > 1) dirs_.pop_back();
    } else {
      add(std::string(1, c));
    }
  }

  void end_word() {
    if (!has_word_) return;
    const bool is_keyword = command_.words.empty() && is_one_of(word_, {"if", "then", "else", "do", "{", "!"});
    if (is_redirection_) {
      command_.written.push_back(word_);
    } else if (!is_keyword) {
      command_.words.push_back(word_);
    }
    word_.clear();
    has_word_ = is_redirection_ = false;
  }

  void end_command() {
    end_word();
    const Strings& words = command_.words;
    if (words.size() == 1 && contains(words[0], "=")) assigned_.push_back(before(words[0], "="));
    if (words.size() > 1 && words[0] == "for") assigned_.push_back(words[1]);
    if (words.size() == 2 && words[0] == "cd") {
      dirs_.back() = path_from(dirs_.back(), words[1]);
    } else if (!words.empty()) {
      command_.dir = dirs_.back();
      commands_.push_back(command_);
    }
    command_ = {};
  }

  ShellReader& reader_;
  const std::string& text_;
  Strings dirs_;  // of the shell and its subshells
  size_t at_ = 0;
  std::string word_;
  bool has_word_ = false;  // even an empty one
  bool is_quoted_ = false;
  bool is_redirection_ = false;
  Strings assigned_;  // the variables that the line itself sets
  SimpleCommand command_;
  std::vector<SimpleCommand> commands_;
};

std::vector<SimpleCommand> ShellReader::read(const std::string& line, const std::string& dir) {
  return Line(*this, line, dir).read();
}

const std::optional<std::string>& ShellReader::output_of(const std::string& command) {
  constexpr int kSeconds = 10;
  const auto [entry, is_new] = outputs_.try_emplace(command);
  if (!is_new) return entry->second;
  // automake finds each source with `test -f 'a.c' || echo './'`a.c.
  if (starts_with(command, "test -f ") && contains(command, "|| echo '")) {
    return entry->second = before(after(command, "|| echo '"), "'");
  }
  // The first is the one that counts in `pkg-config opencv4 || pkg-config opencv`, if it succeeds.
  for (const SimpleCommand& query : read(command, "/")) {
    const std::string program = base_name(query.words[0]);
    const bool only_asks = every(query.words, [&](const std::string& word) {
      return !starts_with(word, "-") || starts_with_any(word, {"--cflags", "--cxxflags", "--libs", "--ldflags",
                                                               "--includes", "--static", "--embed"});
    });
    const bool is_known = ends_with(program, "pkg-config") || program == "pkgconf" ||
                          (starts_with(program, "python") && ends_with(program, "-config"));
    if (!query.is_whole || !is_known || !only_asks) return entry->second = std::nullopt;
    const Outcome outcome = run_commands(system_, {{query.words}}, kSeconds)[0];
    entry->second = "";
    if (!outcome.ok()) continue;
    entry->second = trim(outcome.output);
    break;
  }
  return entry->second;
}

}  // namespace csc
