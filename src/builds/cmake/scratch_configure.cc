#include "builds/cmake/scratch_configure.h"

#include <optional>
#include <string>

#include "builds/cmake/cache.h"
#include "model/command.h"
#include "platform/process_pool.h"
#include "platform/scratch.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// Only the entries that say where to write move. Others may name a toolchain file or a package in the build directory.
bool names_a_place_to_write(const std::string& name) {
  return is_one_of(name, {"CMAKE_CACHEFILE_DIR", "FETCHCONTENT_BASE_DIR", "CMAKE_FIND_PACKAGE_REDIRECTS_DIR"}) ||
         ends_with(name, "_BINARY_DIR") || contains_any(name, {"OUTPUT_DIRECTORY", "OUTPUT_PATH"});
}

void copy_configuration(const System& system, const std::string& dir, const std::string& scratch) {
  std::string cache;
  for (const std::string& line : lines(system.read_text(dir + "/CMakeCache.txt").value_or(""))) {
    const bool moves = !starts_with(line, "//") && names_a_place_to_write(before(line, ":"));
    cache += (moves ? replace_all(line, "=" + dir, "=" + scratch) : line) + "\n";
  }
  bool is_copied = write_file(scratch + "/CMakeCache.txt", cache);
  for (const std::string& version : system.list_dir(dir + "/CMakeFiles")) {
    if (!leading_version(version).known()) continue;
    const std::string subdirectory = "/CMakeFiles/" + version;
    for (const std::string& name : system.list_dir(dir + subdirectory, "CMake")) {
      const std::optional<std::string> bytes = system.read_bytes(concat({dir, subdirectory, "/", name}));
      if (bytes)
        is_copied = is_copied && make_dirs(scratch + subdirectory) &&
                    write_file(concat({scratch, subdirectory, "/", name}), *bytes);
    }
  }
  if (!is_copied) throw UserError("cannot write to " + scratch);
}

// What FetchContent has downloaded for the user is used where it is.
Strings without_downloads(const System& system, const CMakeCache& cache) {
  Strings args = {"-DFETCHCONTENT_FULLY_DISCONNECTED=ON"};
  const std::string base = cache.value("FETCHCONTENT_BASE_DIR");
  for (const std::string& name : base.empty() ? Strings{} : system.list_dir(base)) {
    const std::string variable = "FETCHCONTENT_SOURCE_DIR_" + upper(name.substr(0, name.rfind('-')));
    if (ends_with(name, "-src") && cache.value(variable).empty())
      args.push_back(concat({"-D", variable, "=", path_join(base, name)}));
  }
  return args;
}

}  // namespace

Outcome configure_in_scratch(const System& system, const CMakeCache& cache, const Strings& args,
                             const std::string& scratch, int seconds) {
  copy_configuration(system, cache.value("CMAKE_CACHEFILE_DIR"), scratch);
  Command command{{cache.value("CMAKE_COMMAND"), "-S", cache.value("CMAKE_HOME_DIRECTORY"), "-B", scratch}};
  append(command.argv, args);
  append(command.argv, without_downloads(system, cache));
  // Under make, CMake's own test builds would take these for theirs.
  command.env = {{"MAKEFLAGS", ""}, {"MFLAGS", ""}};
  return run_commands(system, {command}, seconds)[0];
}

}  // namespace csc
