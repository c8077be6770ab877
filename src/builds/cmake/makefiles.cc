#include "builds/cmake/makefiles.h"

#include <map>
#include <set>
#include <string>

#include "builds/commands/graph_builder.h"
#include "builds/commands/shell_line.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

// A target's directory is NAME.dir or, from CMake 4.2, .o/HASH. Then the rule that bears its name leads there.
std::string target_in(const std::string& directory, const Strings& rules) {
  const std::string last = base_name(directory);
  if (ends_with(last, ".dir")) return last.substr(0, last.size() - 4);
  const std::string* rule = first(rules, [&](const std::string& line) {
    return ends_with(line, ".o/" + last + "/rule") && !starts_with(line, ".PHONY");
  });
  return rule == nullptr ? last : trim(before(*rule, ":"));
}

// The directories of the targets that "all" leads to. Each of these rules has one prerequisite.
std::set<std::string> default_target_dirs(const Strings& rules, const std::string& build_dir) {
  std::multimap<std::string, std::string> needs;
  for (const std::string& line : rules) {
    if (ends_with(line, "/all")) needs.emplace(before(line, ": "), after(line, ": "));
  }
  std::set<std::string> dirs;
  Strings wanted = {"all"};
  while (!wanted.empty()) {
    const auto [begin, end] = needs.equal_range(wanted.back());
    wanted.pop_back();
    for (auto need = begin; need != end; ++need) {
      const std::string dir = path_from(build_dir, replace_all(dir_name(need->second), "\\ ", " "));
      if (dirs.insert(dir).second) wanted.push_back(need->second);
    }
  }
  return dirs;
}

std::string expand_recipe(std::string line, const Variables& variables) {
  for (const auto& [name, value] : variables) line = replace_all(line, "$(" + name + ")", value);
  return replace_all(replace_all(line, "$$", "$"), "\\#", "#");
}

void read_target(const System& system, const std::string& build_dir, const std::string& directory,
                 const CommandOwner& owner, GraphBuilder& builder) {
  Variables variables = {{"CMAKE_COMMAND", "cmake"}, {"VERBOSE", ""}};
  for (const std::string& line : system.read_lines(directory + "/flags.make"))
    variables[before(line, " =")] = after(line, " =");

  std::string made;
  for (const std::string& line : lines(system.read_text(directory + "/build.make").value_or(""))) {
    if (!starts_with(line, "\t")) {
      made = before(line, ":");
      continue;
    }
    // The rules for a file's preprocessed text and assembly are for people to call.
    const bool is_on_request = ends_with(made, ".i") || ends_with(made, ".s") || ends_with(made, "/clean");
    if (is_on_request || starts_with(line, "\t@") || contains_any(line, {"cmake_link_script", "cmake_depends"}))
      continue;
    builder.add_line(expand_recipe(line, variables), build_dir, owner);
    if (!contains(line, "_FLAGS)")) builder.mention(made, build_dir);
  }
  // CMake runs the lines of the device link and the link itself, without a shell.
  for (const std::string& script : {directory + "/dlink.txt", directory + "/link.txt"}) {
    for (const std::string& line : system.read_lines(script)) {
      SimpleCommand command;
      command.dir = dir_name(dir_name(directory));
      command.words = shell_split(line, script);
      if (!command.words.empty()) builder.add_command(command, owner);
    }
  }
}

}  // namespace

void read_cmake_makefiles(const System& system, const std::string& build_dir, GraphBuilder& builder) {
  const Strings rules = system.read_lines(path_join(build_dir, "CMakeFiles/Makefile2"));
  const std::set<std::string> default_dirs = default_target_dirs(rules, build_dir);
  for (const std::string& directory : system.read_lines(path_join(build_dir, "CMakeFiles/TargetDirectories.txt"))) {
    const CommandOwner owner{target_in(directory, rules), default_dirs.count(normal_path(directory)) != 0};
    read_target(system, build_dir, directory, owner, builder);
  }
}

}  // namespace csc
