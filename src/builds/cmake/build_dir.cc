// --build-dir: a directory that CMake has configured, or in which another tool has written a Ninja file.

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "builds/cmake/arguments.h"
#include "builds/cmake/cache.h"
#include "builds/cmake/failed_configure.h"
#include "builds/cmake/find_cuda.h"
#include "builds/cmake/makefiles.h"
#include "builds/cmake/scratch_configure.h"
#include "builds/commands/arch_change.h"
#include "builds/commands/graph_builder.h"
#include "builds/commands/ninja_file.h"
#include "builds/commands/shell_line.h"
#include "builds/commands/whole_build.h"
#include "builds/job.h"
#include "builds/project.h"
#include "builds/spelling.h"
#include "model/build_graph.h"
#include "model/build_system.h"
#include "model/change.h"
#include "model/command.h"
#include "model/remedy.h"
#include "model/report.h"
#include "model/request.h"
#include "platform/scratch.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

// No answer if CMake did not get as far as writing the commands.
std::optional<BuildGraph> read_cmake_commands(const System& system, const CMakeCache& cache,
                                              const std::string& configuration) {
  const std::string home = cache.value("CMAKE_CACHEFILE_DIR");
  GraphBuilder builder(
      system, home,
      {cache.value("CMAKE_C_COMPILER"), cache.value("CMAKE_CXX_COMPILER"), cache.value("CMAKE_CUDA_COMPILER")});
  builder.unwrap = [&](const SimpleCommand& command) { return command_of_find_cuda(system, command); };
  if (contains(cache.value("CMAKE_GENERATOR"), "Ninja")) {
    if (!system.is_file(home + "/build.ninja")) return std::nullopt;
    const std::string own = "build-" + configuration + ".ninja";
    read_ninja_file(system, home, system.is_file(path_join(home, own)) ? own : "build.ninja", builder);
  } else {
    if (!system.is_file(home + "/CMakeFiles/Makefile2")) return std::nullopt;
    read_cmake_makefiles(system, home, builder);
  }
  return builder.finish();
}

// CMake saves the cache, writes the commands, and only after a success notes the cache again. A configure that fails
// leaves the commands of an earlier one behind, and one that fails while it writes them leaves useless ones.
bool has_times_of_a_failure(const System& system, const std::string& home) {
  const auto written = system.status(home + "/CMakeFiles/TargetDirectories.txt").modified;
  return system.status(home + "/CMakeCache.txt").modified > written ||
         system.status(home + "/CMakeFiles/cmake.check_cache").modified < written;
}

// An edit of the cache, or a copy that did not keep the times, looks like a failure too, so CMake has the last word.
bool fails_again(const System& system, const CMakeCache& cache, const Request& base) {
  if (base.policy.trials == 0) return false;
  const TemporaryDir scratch(system);
  const Outcome outcome = configure_in_scratch(system, cache, {}, scratch.path(), base.policy.probe_seconds);
  return outcome.end == Outcome::End::kExited && !outcome.ok();
}

Job read_cmake_dir(const System& system, const ProjectRequest& asked, const Request& base) {
  const auto cache = std::make_shared<const CMakeCache>(system, asked.dir);
  const std::string generator = cache->value("CMAKE_GENERATOR");
  if (!contains_any(generator, {"Ninja", "Unix Makefiles"}))
    throw UserError("--build-dir reads what the generators for Makefiles and Ninja write, not '" + generator + "'");
  const std::string home = cache->value("CMAKE_CACHEFILE_DIR");
  if (!system.same_file(home, asked.dir))
    throw UserError("the build directory '" + asked.dir + "' was configured as '" + home +
                    "'; configure it again where it is now");

  std::optional<BuildGraph> graph = read_cmake_commands(system, *cache, asked.configuration);
  const bool is_in_doubt = graph && has_times_of_a_failure(system, home);
  if (is_in_doubt && fails_again(system, *cache, base)) graph.reset();
  Request request = base;
  request.build_system = cmake_directory_build();
  const Strings archs = graph ? requested_archs(*graph) : Strings{};
  request.build_system.arguments_for = [system, cache, dir = asked.dir, archs](const Change& change) {
    return cmake_arguments(system, *cache, dir, archs, change);
  };
  const auto setting_of = [cache](const std::string& word) { return cache->setting_of(word); };
  Job job = graph ? job_of_build(system, {std::move(*graph), request.build_system, setting_of}, asked, request)
                  : job_of_failed_configure(system, *cache, asked.dir, request);
  if (is_in_doubt && graph) {
    job.rows.push_back(project_row(kConfigureRow, Status::kUnknown,
                                   "the commands may be older than the cache; run cmake again, and then this check"));
  }
  job.with_fix = [cache, asked, base](const System& changed, const TriedFix& fix, const std::string& scratch) {
    if (fix.args.empty()) return read_cmake_dir(changed, asked, base);
    const Outcome outcome = configure_in_scratch(changed, *cache, fix.args, scratch, base.policy.probe_seconds);
    if (!outcome.ok()) throw UserError("CMake fails with that fix: " + failure_line(outcome));
    ProjectRequest copy = asked;
    copy.dir = scratch;
    return read_cmake_dir(changed, copy, base);
  };
  return job;
}

Job read_build_dir(const System& system, const ProjectRequest& asked, const Request& base) {
  if (const std::string why = system.why_unusable_dir(asked.dir); !why.empty())
    throw UserError("--build-dir expects a build directory, but '" + asked.dir + "' " + why);
  if (system.exists(path_join(asked.dir, "CMakeCache.txt"))) return read_cmake_dir(system, asked, base);
  if (!system.exists(path_join(asked.dir, "build.ninja"))) {
    const bool has_makefile = system.exists(path_join(asked.dir, "Makefile"));
    throw UserError(
        "--build-dir expects CMakeCache.txt, build.ninja or compile_commands.json, and '" + asked.dir + "' has none; " +
        (has_makefile ? "for a Makefile, use --make" : "configure the project first, and name its build directory"));
  }
  return job_of_build(system, {read_ninja_build(system, asked.dir), other_commands_build(), {}}, asked, base);
}

}  // namespace

BuildReader build_dir_reader() {
  BuildReader reader{"build-dir", read_build_dir};
  reader.has_targets = true;
  return reader;
}

}  // namespace csc
