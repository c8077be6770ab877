#include "commands/explain/explain.h"

#include <string>

#include "cli/engine.h"
#include "cli/invocation.h"
#include "cli/subcommands/subcommands.h"
#include "cli/terminal.h"
#include "fix/fix.h"
#include "model/finding.h"
#include "model/report.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/text.h"

namespace csc {
namespace {

void read_explain_operands(Invocation& invocation) {
  if (invocation.operands.size() != 1)
    throw UserError("explain takes one log, - for standard input, a finding code or a symbol");
}

ExitStatus run_explain_command(const System& system, const Invocation& invocation) {
  const std::string& subject = invocation.operands[0];
  const bool is_a_log = subject == "-" || contains(subject, "/") || system.exists(subject);
  if (!is_a_log) {
    deliver_answer(system, invocation, explain_name(system, subject, invocation.request));
    return kNoError;
  }
  Report report = explain_log(system, subject, invocation.request);
  // A log has no request that we could run again, so no fix is tried.
  for (Finding& finding : report.findings) add_install_advice(system, finding);
  return deliver_report(system, invocation, report);
}

}  // namespace

Subcommand explain_command() { return {"explain", read_explain_operands, run_explain_command}; }

}  // namespace csc
