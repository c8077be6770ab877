#include "commands/list/list.h"

#include <string>

#include "cli/engine.h"
#include "cli/invocation.h"
#include "cli/subcommands/subcommands.h"
#include "cli/terminal.h"
#include "components/registry.h"
#include "components/requirements.h"
#include "platform/system.h"

namespace csc {
namespace {

void read_list_operands(Invocation& invocation) {
  for (const std::string& name : invocation.operands)
    add_requirement(invocation.request, component_named(name).name, false);
}

ExitStatus run_list_command(const System& system, const Invocation& invocation) {
  deliver_answer(system, invocation, list_installations(system, invocation.request));
  return kNoError;
}

}  // namespace

Subcommand list_command() {
  Subcommand command{"list", read_list_operands, run_list_command};
  command.always_looks_at_nvcc = true;
  return command;
}

}  // namespace csc
