#include "cli/arguments.h"

#include <string>
#include <vector>

#include "builds/project.h"
#include "cli/engine.h"
#include "cli/invocation.h"
#include "cli/option_table.h"
#include "cli/options.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

const Subcommand& command_named(const Engine& engine, const std::string& name) {
  Strings names;
  for (const Subcommand& command : engine.commands) {
    if (command.name == name) return command;
    names.emplace_back(command.name);
  }
  std::string hint = did_you_mean(name, names);
  if (hint.empty()) hint = "; to check a component, use 'cuda-stack-check check NAME'";
  throw UserError("unknown command '" + name + "'" + hint);
}

}  // namespace

Invocation parse_arguments(const System& system, const Engine& engine, const Strings& arguments) {
  Invocation invocation;
  OptionTable table(system, engine, invocation);
  const std::vector<Option> options = table.all();
  const CommandLine line = read_command_line(system, arguments, options);
  if (invocation.page != Page::kNone) return invocation;

  invocation.given_options = line.given;
  Strings& operands = invocation.operands;
  operands = line.words;
  const BuildReader* reader = invocation.project.reader;
  if (reader != nullptr && reader->takes_arguments) {
    invocation.project.arguments = line.after_dashes;
  } else {
    append(operands, line.after_dashes);
  }

  invocation.command = &engine.commands.front();
  if (!operands.empty()) {
    invocation.command = &command_named(engine, operands[0]);
    operands.erase(operands.begin());
  }
  check_options_of(invocation.command->name, line);
  invocation.command->read_operands(invocation);
  table.read_environment();
  return invocation;
}

}  // namespace csc
