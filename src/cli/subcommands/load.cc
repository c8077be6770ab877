#include "commands/load/load.h"

#include <optional>

#include "builds/oci/image.h"
#include "cli/engine.h"
#include "cli/invocation.h"
#include "cli/subcommands/subcommands.h"
#include "cli/terminal.h"
#include "commands/load/request.h"
#include "fix/fix.h"
#include "model/report.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"

namespace csc {
namespace {

void read_load_operands(Invocation& invocation) {
  LoadRequest& load = invocation.load;
  load.paths = invocation.operands;
  load.lists_gpu_code = invocation.verbose || invocation.format != nullptr;
  const bool has_python = has(invocation.given_options, "--python");
  if (load.paths.empty() && !has_python) throw UserError("load needs a program, a library, a directory or --python");
  if (has(load.paths, "") || has(load.preloads, "") || (has_python && load.python.empty()))
    throw UserError("a path is empty");
}

ExitStatus run_load_command(const System& host, const Invocation& invocation) {
  Request request = invocation.request;
  System system = host;
  std::optional<Image> image;
  if (invocation.read_image != nullptr && !request.build.sysroot.empty())
    image = invocation.read_image(host, request.build.sysroot);
  if (image) {
    request.build.sysroot = image->root;
    request.build_system.speaks_dockerfile = true;
    system = host.with_image_variables(image->variables);
  }
  // The variables of another machine cannot be set from here.
  request.build_system.can_try_fixes = request.build.sysroot.empty() || image.has_value();
  Report report = run_load(system, invocation.load, request);
  // Only the environment can change what a program loads.
  try_fixes(system, report, request,
            [&](const TrialRun& run) { return run_load(run.system, invocation.load, request); });
  return deliver_report(host, invocation, report);
}

}  // namespace

Subcommand load_command() {
  Subcommand command{"load", read_load_operands, run_load_command};
  command.reads_build_variables = false;
  return command;
}

}  // namespace csc
