#include "builds/any_build_dir.h"

#include <string>

#include "builds/cmake/log/configure_errors.h"
#include "builds/compile_commands/compile_commands.h"
#include "builds/job.h"
#include "builds/meson/build_dir.h"
#include "builds/meson/configuration.h"
#include "builds/project.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/paths.h"
#include "util/shell.h"

namespace csc {
namespace {

Job read_any_build_dir(const System& system, const ProjectRequest& asked, const Request& base) {
  const auto has_file = [&](const char* name) { return system.is_file(path_join(asked.dir, name)); };
  if (is_meson_dir(system, asked.dir)) return read_meson_dir(system, asked, base);
  if (!has_file("CMakeCache.txt") && !has_file("build.ninja")) {
    if (has_file("compile_commands.json")) return read_compile_commands(system, asked, base);
    if (const std::string log = path_join(asked.dir, "meson-logs/meson-log.txt"); system.is_file(log))
      throw UserError("Meson did not finish setting up '" + asked.dir +
                      "'; to find the cause, run: cuda-stack-check explain " + shell_quote(log));
  }
  Job job = build_dir_reader().read(system, asked, base);
  if (!job.known_failure.empty())
    job.repeat_failure = [system, asked, base] { return explain_configure_errors(system, asked.dir, base); };
  return job;
}

}  // namespace

BuildReader any_build_dir_reader() {
  BuildReader reader = build_dir_reader();
  reader.read = read_any_build_dir;
  return reader;
}

}  // namespace csc
