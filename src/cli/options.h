#pragma once

// Reads a command line against a table of options.

#include <functional>
#include <string>
#include <vector>

#include "platform/system.h"
#include "util/text.h"

namespace csc {

struct Option {
  const char* name;
  bool takes_value;
  std::function<void(const std::string&)> apply;
};

struct CommandLine {
  Strings words;  // those that are no option
  Strings after_dashes;
  Strings given;  // the options, as "--name"
};

// Applies each option as it comes. Throws UserError.
CommandLine read_command_line(const System& system, const Strings& arguments, const std::vector<Option>& options);

// Throws UserError if an option that was given is not one of this command's.
void check_options_of(const std::string& command, const CommandLine& line);

}  // namespace csc
