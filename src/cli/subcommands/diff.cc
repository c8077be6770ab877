#include "commands/diff/diff.h"

#include "cli/engine.h"
#include "cli/invocation.h"
#include "cli/subcommands/subcommands.h"
#include "cli/terminal.h"
#include "model/answer.h"
#include "output/json_reader.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/text.h"

namespace csc {
namespace {

void read_diff_operands(Invocation& invocation) {
  if (invocation.operands.size() != 2) throw UserError("diff takes two reports that were saved with --format json");
}

ExitStatus run_diff_command(const System& system, const Invocation& invocation) {
  const Strings& paths = invocation.operands;
  const SavedReport first_report = read_saved_report(system, paths[0]);
  const SavedReport second_report = read_saved_report(system, paths[1]);
  const Answer differences = diff_reports(first_report, second_report, paths);
  deliver_answer(system, invocation, differences);
  return differences.rows.empty() ? kNoError : kErrorFinding;
}

}  // namespace

Subcommand diff_command() {
  Subcommand command{"diff", read_diff_operands, run_diff_command};
  command.reads_build_variables = false;
  return command;
}

}  // namespace csc
