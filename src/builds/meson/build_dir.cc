#include "builds/meson/build_dir.h"

#include <memory>
#include <set>
#include <string>
#include <utility>

#include "builds/commands/arch_change.h"
#include "builds/commands/ninja_file.h"
#include "builds/commands/whole_build.h"
#include "builds/job.h"
#include "builds/meson/arguments.h"
#include "builds/meson/configuration.h"
#include "builds/project.h"
#include "builds/spelling.h"
#include "model/build_graph.h"
#include "model/build_system.h"
#include "model/change.h"
#include "model/command.h"
#include "model/remedy.h"
#include "model/request.h"
#include "model/source_kind.h"
#include "platform/process_pool.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

// The compilers and their flags, but for those that depend on where the build directory is.
std::set<std::string> portable_words(const BuildGraph& graph) {
  std::set<std::string> portable;
  const auto take = [&](const std::string& compiler, const Strings& words) {
    portable.insert(compiler);
    for (const std::string& word : words) {
      if (!contains_any(word, {"..", "$ORIGIN"}) && !contains(word, graph.dir)) portable.insert(word);
    }
  };
  for (const CompileSetup& setup : graph.setups) take(setup.compiler, setup.flags);
  for (const Link& link : graph.links) take(link.linker, link.flags);
  return portable;
}

// `meson configure` only stores the options, and leaves it to the next build to write the commands.
void refuse_outdated_commands(const System& system, const MesonConfiguration& configuration, const std::string& dir) {
  if (system.status(path_join(dir, "meson-private/coredata.dat")).modified <=
      system.status(path_join(dir, "build.ninja")).modified)
    return;
  throw UserError("the options of '" + dir + "' are newer than its commands; first run: " +
                  shell_join(meson_reconfigure(configuration, dir, {}).back()));
}

void run_meson(const System& system, const Command& command, int seconds) {
  const Outcome outcome = run_commands(system, {command}, seconds)[0];
  if (!outcome.ok()) throw UserError("Meson fails in a scratch directory: " + failure_line(outcome));
}

// Meson's saved state names its directory, so a copy would write there. A new directory takes its place, and counts
// only if it gets the same commands; with another environment than that of the user's setup, it may not.
void set_up_likewise(const System& system, const MesonConfiguration& configuration, const BuildGraph& graph,
                     const std::string& scratch, int seconds) {
  Command setup{{"meson", "setup", scratch, configuration.source_dir}};
  append(setup.argv, configuration.setup_arguments);
  setup.argv.emplace_back("-Dwrap_mode=nodownload");
  for (const CompileSetup& used : graph.setups) {
    if (used.language == SourceKind::kCxx && is_cxx_compiler(used.compiler)) setup.env["CXX"] = used.compiler;
    if (used.language == SourceKind::kC) setup.env["CC"] = used.compiler;
  }
  run_meson(system, setup, seconds);
  if (portable_words(read_ninja_build(system, scratch)) != portable_words(graph))
    throw UserError("a new setup of the project gives other commands than those in " + graph.dir);
}

}  // namespace

Job read_meson_dir(const System& system, const ProjectRequest& asked, const Request& base) {
  const auto configuration = std::make_shared<const MesonConfiguration>(read_meson_configuration(system, asked.dir));
  refuse_outdated_commands(system, *configuration, asked.dir);
  BuildGraph graph = read_ninja_build(system, asked.dir);
  BuildSystem build_system = other_commands_build();
  build_system.arguments_for = [configuration, dir = asked.dir, archs = requested_archs(graph)](const Change& change) {
    return meson_arguments(*configuration, dir, archs, change);
  };
  const auto setting_of = [configuration](const std::string& word) { return configuration->setting_of(word); };

  Job job = job_of_build(system, {std::move(graph), build_system, setting_of}, asked, base);
  job.with_fix = [configuration, asked, base](const System& changed, const TriedFix& fix, const std::string& scratch) {
    if (fix.args.empty()) return read_meson_dir(changed, asked, base);
    const int seconds = base.policy.probe_seconds;
    set_up_likewise(changed, *configuration, read_ninja_build(changed, asked.dir), scratch, seconds);
    for (const Strings& words : meson_reconfigure(*configuration, scratch, fix.args))
      run_meson(changed, {words}, seconds);
    ProjectRequest copy = asked;
    copy.dir = scratch;
    return read_meson_dir(changed, copy, base);
  };
  return job;
}

}  // namespace csc
