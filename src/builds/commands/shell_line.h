#pragma once

// Reads a line of a recipe as far as that can be done without a shell.

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "platform/system.h"
#include "util/text.h"

namespace csc {

struct SimpleCommand {
  std::string dir;       // after each `cd` before it
  Strings words;         // without redirections
  Strings written;       // the files of those
  bool is_whole = true;  // false if a word depends on what only a shell could tell
};

class ShellReader {
 public:
  explicit ShellReader(System system) : system_(std::move(system)) {}

  // The commands between ";", "&&" and the like, with variables from the environment. Of the commands in backticks
  // and $(...), only pkg-config and its like are run.
  std::vector<SimpleCommand> read(const std::string& line, const std::string& dir);

 private:
  class Line;

  const std::optional<std::string>& output_of(const std::string& command);

  System system_;
  std::map<std::string, std::optional<std::string>> outputs_;
};

}  // namespace csc
