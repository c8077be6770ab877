#include "cli/options.h"

#include <getopt.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "cli/public_options.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

// CMake cannot pass every text as an argument, so it writes them into a file, one on each line.
Strings with_argument_files(const System& system, const Strings& arguments) {
  Strings all;
  for (const std::string& argument : arguments) {
    if (!starts_with(argument, "--arguments-from=")) {
      all.push_back(argument);
      continue;
    }
    const auto text = system.read_text(after(argument, "="));
    if (!text) throw UserError("cannot read the arguments in '" + after(argument, "=") + "'");
    append(all, lines(*text));
  }
  return all;
}

Strings public_option_names() {
  Strings names;
  for (const OptionGroup& group : option_groups()) {
    for (const PublicOption& option : group.options) names.push_back("--" + option.name);
  }
  return names;
}

}  // namespace

CommandLine read_command_line(const System& system, const Strings& arguments, const std::vector<Option>& options) {
  std::vector<option> table;
  for (const Option& entry : options)
    table.push_back({entry.name, entry.takes_value ? required_argument : no_argument, nullptr, 0});
  table.push_back({});

  Strings words = with_argument_files(system, arguments);
  words.insert(words.begin(), "cuda-stack-check");
  std::replace(words.begin(), words.end(), std::string("-h"), std::string("--help"));
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());

  CommandLine line;
  optind = 0;
  for (size_t at = 1;; at = static_cast<size_t>(optind)) {
    int index = 0;
    const int found = getopt_long(static_cast<int>(argv.size()), argv.data(), "-:", table.data(), &index);
    if (found == -1) break;
    const std::string typed = before(words[at], "=");
    const Option& entry = options[static_cast<size_t>(index)];
    if (found == 1) {
      line.words.push_back(words[at]);
    } else if (found == 0 && typed == std::string("--") + entry.name) {
      // An abbreviation that works today would break when an option is added, so none does.
      line.given.push_back(typed);
      entry.apply(optarg == nullptr ? "" : optarg);
    } else if (const Strings known = public_option_names(); has(known, typed)) {
      throw UserError(typed + (found == ':' ? " needs a value" : " takes no value"));
    } else {
      throw UserError("unknown option '" + typed + "'" + did_you_mean(typed, known));
    }
  }
  line.after_dashes.assign(words.begin() + optind, words.end());
  return line;
}

void check_options_of(const std::string& command, const CommandLine& line) {
  for (const OptionGroup& group : option_groups()) {
    if (group.commands.empty() || has(group.commands, command)) continue;
    for (const PublicOption& option : group.options) {
      if (has(line.given, "--" + option.name))
        throw UserError(concat({"--", option.name, " is an option of 'cuda-stack-check ", group.commands[0], "'"}));
    }
  }
}

}  // namespace csc
