#include "gather/toolchain/toolchain.h"

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "gather/probes/runner.h"
#include "gather/toolchain/commands.h"
#include "gather/toolchain/flag_files.h"
#include "model/command.h"
#include "model/facts/step.h"
#include "model/facts/toolchain.h"
#include "model/flags.h"
#include "model/machine.h"
#include "model/macros.h"
#include "model/request.h"
#include "model/setting.h"
#include "model/string_abi.h"
#include "platform/backend.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/shell.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

constexpr const char* kAbsentLibrary = "csc-absent-library";

Step macro_query(const System& system, const Request& request, const Runner& runner) {
  Step step{"asking the compiler for its macros", compiler_command(system, request, build_language(request))};
  step.sources["toolchain"] = "#include <limits.h>\n#ifdef __cplusplus\n#include <cstddef>\n#endif\n";
  append(step.command.argv, {"-v", "-E", "-dM", "-x", request.build.c_only ? "c" : "c++", runner.path("toolchain"),
                             "-o", runner.path("macros")});
  return step;
}

// A link that fails at once. The driver shows the directories that it passes, and GNU ld those that it adds by itself.
Step search_path_query(const System& system, const Request& request, const Runner& runner) {
  Step step{"asking the linker for its directories", compiler_command(system, request, build_language(request))};
  step.expected_failure = std::string("-l:") + kAbsentLibrary;
  Strings& argv = step.command.argv;
  append(argv, {"-v", "-nostdlib", "-Wl,--verbose", step.expected_failure, "-o", runner.path("none")});
  std::set<std::string> libraries;
  for (const Place& library : libraries_in(request.build.ldflags)) libraries.insert(library.path);
  for (const std::string& flag : link_flags(request, runner.work_dir())) {
    if (libraries.count(flag) == 0 || argv.back() == "-Xlinker") argv.push_back(flag);
  }
  return step;
}

Strings listed_include_dirs(const std::string& output) {
  Strings dirs;
  for (const std::string& line : lines(before(after(output, "#include <...> search starts here:"), "End of search"))) {
    dirs.push_back(line.substr(1));
  }
  return dirs;
}

// The compiler ignores -I for one of its own directories, so such a flag chooses nothing.
std::vector<Place> effective_include_flags(const Flags& flags, const std::string& output) {
  std::set<std::string> ignored;
  const Strings said = lines(output);
  for (size_t i = 1; i < said.size(); ++i) {
    if (starts_with(said[i], "  as it is a non-system")) ignored.insert(after(said[i - 1], "directory "));
  }
  std::vector<Place> dirs = include_dirs_in(flags);
  remove_where(dirs, [&](const Place& dir) {
    return starts_with(dir.origin.flag, "-I") && ignored.count('"' + dir.path + '"') != 0;
  });
  return dirs;
}

// GCC prints its link command without quotes, so a directory with a space is known only from the flags or from GNU ld.
Strings listed_library_dirs(const std::string& output, const std::vector<Place>& from_flags) {
  Strings dirs;
  for (const Place& dir : from_flags) dirs.push_back(dir.path);
  const std::string absent = std::string("/") + kAbsentLibrary + " failed";
  Strings passed;
  for (const std::string& line : lines(output)) {
    if (ends_with(line, absent)) dirs.push_back(before(after(line, "ttempt to open "), absent));
    if (!starts_with(line, " ") || !contains(line, kAbsentLibrary)) continue;
    for (const std::string& word : split(line, " \"")) {
      if (starts_with(word, "-L")) passed.push_back(word.substr(2));
    }
  }
  if (dirs.size() == from_flags.size()) append(dirs, passed);
  return dirs;
}

std::vector<Place> with_origins(const System& system, const Strings& dirs, const std::vector<Place>& from_flags,
                                const Strings& variables, const std::string& tool) {
  std::vector<Place> known = from_flags;
  for (const std::string& variable : variables) {
    for (const std::string& dir : split(system.variable(variable), ":")) {
      known.push_back({dir, Origin::by_toolchain(Setting::variable(variable))});
    }
  }
  using Inode = decltype(FileStatus::inode);
  std::map<Inode, Place> named;
  for (const Place& place : known) named.emplace(system.status(place.path).inode, place);
  std::set<Inode> taken;
  std::vector<Place> places;
  for (const std::string& dir : dirs) {
    const FileStatus status = system.status(dir);
    if (status.type != FileStatus::Type::kDirectory || !taken.insert(status.inode).second) continue;
    if (const auto found = named.find(status.inode); found != named.end()) {
      places.push_back(found->second);
    } else {
      places.push_back({system.tidy_path(dir), Origin::by_toolchain(Setting::fixed(tool + "'s default"))});
    }
  }
  return places;
}

std::string target_machine(const Macros& macros) {
  const std::map<std::string, std::string> machines = {{"__x86_64__", "x86-64"},
                                                       {"__aarch64__", "aarch64"},
                                                       {"__i386__", "32-bit x86"},
                                                       {"__arm__", "32-bit Arm"},
                                                       {"__powerpc64__", "ppc64le"}};
  for (const auto& [macro, machine] : machines) {
    if (macros.count(macro) != 0) return machine;
  }
  return "another architecture";
}

void read_macros(Toolchain& toolchain) {
  const Macros& macros = toolchain.macros;
  const auto value = [&](const char* name) { return expand_macro(macros, name); };
  toolchain.description = compiler_description(macros);
  toolchain.machine = target_machine(macros);
  toolchain.glibc = macros.count("__GLIBC__") != 0;
  // A draft of a standard counts as that standard.
  const int date = leading_version(value("__cplusplus")).at(0);
  toolchain.standard = 3;
  for (const auto& [previous, standard] :
       {std::pair{199711, 11}, {201103, 14}, {201402, 17}, {201703, 20}, {202002, 23}}) {
    if (date > previous) toolchain.standard = standard;
  }
  if (macros.count("_LIBCPP_VERSION") != 0) {
    toolchain.abi = StringAbi::kLibcxx;
  } else if (macros.count("__GLIBCXX__") != 0) {
    toolchain.abi = value("_GLIBCXX_USE_CXX11_ABI") == "1" ? StringAbi::kNew : StringAbi::kOld;
  }
}

}  // namespace

std::string compiler_description(const Macros& macros) {
  const auto value = [&](const char* name) { return expand_macro(macros, name); };
  // Clang defines GCC's macros too.
  if (macros.count("__clang__") != 0)
    return "Clang " + join({value("__clang_major__"), value("__clang_minor__"), value("__clang_patchlevel__")}, ".");
  return "GCC " + join({value("__GNUC__"), value("__GNUC_MINOR__"), value("__GNUC_PATCHLEVEL__")}, ".");
}

Toolchain query_toolchain(const System& system, const Request& request) {
  const std::string compiler = "the compiler '" + join(request.build.compiler, " ") + "'";
  if (system.find_program(request.build.compiler[0]).empty()) {
    throw UserError(compiler + " was not found or is not executable; install it, or set " +
                    request.build.compiler_setting.text());
  }
  Runner runner(system, Caching::kOn, request.policy.probe_seconds, {});
  StepResult compilation{macro_query(system, request, runner)};
  StepResult link{search_path_query(system, request, runner)};
  runner.run({&compilation, &link});
  if (compilation.failed())
    throw UnusableFlags(compiler + " cannot compile an empty file: " + failure_line(compilation.outcome),
                        compilation.outcome.output);
  const std::string macros = system.read_text(runner.path("macros")).value_or("");
  if (!contains(macros, "#define __GNUC__ ")) throw UserError(compiler + " does not answer as GCC and Clang do");

  Toolchain toolchain;
  toolchain.macros = parse_macros(macros);
  read_macros(toolchain);
  Flags flags = parse_flags(system, shell_join(request.build.compiler), request.build.compiler_setting);
  append(flags, all_flags(request));
  toolchain.sysroot = system.rooted(sysroot_of(request)).root();
  toolchain.native = toolchain.machine == host_machine() && toolchain.sysroot.empty();
  toolchain.links_statically =
      any(flags, [](const Flag& flag) { return flag.text == "-static" || flag.text == "-static-pie"; });
  toolchain.include_dirs = with_origins(system, listed_include_dirs(compilation.outcome.output),
                                        effective_include_flags(flags, compilation.outcome.output),
                                        {"CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"}, "the compiler");
  const std::vector<Place> named_dirs = library_dirs_in(flags);
  toolchain.library_dirs = with_origins(system, listed_library_dirs(link.outcome.output, named_dirs), named_dirs,
                                        {"LIBRARY_PATH"}, "the linker");
  return toolchain;
}

Toolchain bare_toolchain() {
  Toolchain toolchain;
  toolchain.machine = host_machine();
  toolchain.native = true;
  return toolchain;
}

}  // namespace csc
