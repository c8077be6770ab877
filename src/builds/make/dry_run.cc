#include "builds/make/dry_run.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "builds/commands/graph_builder.h"
#include "components/registry.h"
#include "model/build_graph.h"
#include "model/command.h"
#include "model/setting.h"
#include "platform/process_pool.h"
#include "platform/scratch.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

// -B would also have make really rebuild each included makefile, unless it believes that it has just done so.
constexpr const char* kAsIfRestarted = "MAKE_RESTARTS";

// Whether a variable of the environment may be one that a build takes a directory or flags from.
bool may_steer_a_build(const std::string& name) {
  return has(hint_variables(), name) || ends_with(name, "FLAGS") || ends_with(name, "LIBS");
}

bool is_in_built_in_rules(const std::string& name) {
  return is_one_of(name, {"CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "LDLIBS"});
}

class MakeOutput {
 public:
  MakeOutput(const System& system, const std::string& dir) : builder_(system, dir), dirs_{dir} {}

  void read(const std::string& line) {
    if (contains(line, ": Entering directory ")) {
      const std::string quoted = after(line, "directory ");
      dirs_.push_back(quoted.substr(1, quoted.size() - 2));
    } else if (contains(line, ": Leaving directory ")) {
      if (dirs_.size() > 1) dirs_.pop_back();
    } else if (starts_with_any(line, {"# Make data base", "# Finished Make data base"})) {
      is_in_database_ = line[2] == 'M';
      is_in_variables_ = false;
      if (is_in_database_) {
        goals_.clear();
        has_clean_goal_ = false;
      }
    } else if (is_in_database_) {
      read_database(line);
    } else if (ends_with(line, "\\")) {
      command_ += line + "\n";
    } else {
      builder_.add_line(command_ + line, dirs_.back(), {});
      command_.clear();
    }
  }

  MakePlan finish() { return {builder_.finish(), variables_, "", goals_, has_clean_goal_, ""}; }

  [[nodiscard]] const std::set<std::string>& from_environment() const { return from_environment_; }

 private:
  // Each variable follows a comment such as "# makefile (from 'Makefile', line 2)". The top make prints last.
  void read_database(const std::string& line) {
    if (line == "# Variables") is_in_variables_ = true;
    if (starts_with(line, "# variable set hash-table stats")) is_in_variables_ = false;
    const std::string origin = std::move(origin_);
    origin_ = line;
    if (starts_with(line, "MAKECMDGOALS := ")) goals_ = split(after(line, "="), " ");
    if (starts_with(line, "clean:") && origin != "# Not a target:") has_clean_goal_ = true;
    const std::string name = before(line, " ");
    const bool is_users = starts_with_any(origin, {"# makefile (", "# command line"}) ||
                          (origin == "# environment" && may_steer_a_build(name));
    if (!is_in_variables_ || !is_users || !is_identifier(name) || starts_with(name, "MAKE") || name == "CURDIR") return;
    const std::string rest = after(line, " ");
    if (!starts_with_any(rest, {"=", ":="})) return;
    Setting setting = Setting::variable(name);
    if (contains(origin, "(from '"))
      setting = setting.in_file(before(after(origin, "(from '"), "'"),
                                to_number(before(after(origin, ", line "), ")")).value_or(0));
    if (origin == "# environment") {
      from_environment_.insert(name);
    } else {
      from_environment_.erase(name);
    }
    variables_[name] = {join(split(after(rest, "="), " \t"), " "), setting};
  }

  GraphBuilder builder_;
  Strings dirs_;
  std::string command_;  // the lines so far of one that is continued
  bool is_in_database_ = false;
  bool is_in_variables_ = false;
  std::string origin_;
  std::map<std::string, MakeVariable> variables_;
  std::set<std::string> from_environment_;
  Strings goals_;
  bool has_clean_goal_ = false;
};

// A makefile that sets PATH changes which programs its recipes start.
void follow_makefiles_path(const System& system, MakePlan& plan) {
  const auto path = plan.variables.find("PATH");
  if (path == plan.variables.end() || contains(path->second.value, "$")) return;
  const System recipes = system.with_variables({{"PATH", path->second.value}});
  const auto resolve = [&](std::string& program) {
    if (contains(program, "/")) return;
    const std::string found = recipes.find_program(program);
    if (starts_with(found, "/") && found != system.find_program(program)) program = found;
  };
  for (CompileSetup& setup : plan.graph.setups) resolve(setup.compiler);
  for (Link& link : plan.graph.links) {
    resolve(link.linker);
    if (!link.device_link.nvcc.empty()) resolve(link.device_link.nvcc);
  }
  for (Generation& generation : plan.graph.generations) resolve(generation.program);
}

struct DryRun {
  MakePlan plan;
  Outcome outcome;
};

std::string dry_run_in(const std::string& dir) { return "`make -n` in '" + dir + "'"; }

DryRun run_make(const System& system, const std::string& dir, const Strings& arguments, int seconds) {
  constexpr uint64_t kLargestOutput = uint64_t{64} << 20U;
  const TemporaryDir work(system);
  Command command{{"make", "-C", dir}};
  append(command.argv, arguments);
  append(command.argv,
         {"--dry-run", "--always-make", "--keep-going", "--print-data-base", "--print-directory", "--jobs=1"});
  command.env = {
      {"LC_ALL", "C"}, {"MAKEFLAGS", ""}, {kAsIfRestarted, "1"}, {"MAKE", concat({"env ", kAsIfRestarted, "=1 make"})}};
  command.output_file = work.path() + "/output";
  const Outcome outcome = run_commands(system, {command}, seconds)[0];
  const std::string what = dry_run_in(dir);
  if (outcome.end != Outcome::End::kExited) throw UserError(what + " " + outcome.how_it_ended());
  if (system.status(command.output_file).size > kLargestOutput) throw UserError(what + " printed more than 64 MiB");

  MakeOutput output(system, system.real_path(dir));
  const std::string text = system.read_bytes(command.output_file).value_or("");
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find('\n', start), text.size());
    output.read(text.substr(start, end - start));
    start = end + 1;
  }
  MakePlan plan = output.finish();
  follow_makefiles_path(system, plan);
  std::set<std::string> files = {"GNUmakefile", "makefile", "Makefile"};
  for (const auto& [name, variable] : plan.variables) files.insert(variable.setting.file);
  for (const std::string& file : files) plan.text += system.read_text(path_from(plan.graph.dir, file)).value_or("");
  // The environment has many variables that the makefiles never read.
  for (const std::string& name : output.from_environment()) {
    if (!contains_word(plan.text, name) && !is_in_built_in_rules(name)) plan.variables.erase(name);
  }
  return {std::move(plan), outcome};
}

// Those that one of the run's commands makes, spelled as the makefile that needs them does.
Strings planned_files_without_a_rule(const DryRun& run) {
  const BuildGraph& graph = run.plan.graph;
  Strings files;
  for (const std::string& line : lines(run.outcome.output)) {
    const std::string file = before(after(line, "*** No rule to make target '"), "', needed by ");
    const bool is_plain = !file.empty() && file.find_first_of(" \t'\\$#%:;=|*?[(") == std::string::npos;
    if (!is_plain) continue;
    const std::string name = base_name(file);
    if (graph.mentioned.count(name) != 0 ||
        any(graph.links, [&](const Link& link) { return base_name(link.output) == name; }) ||
        any(graph.compilations, [&](const Compilation& entry) { return base_name(entry.object) == name; }))
      files.push_back(file);
  }
  return files;
}

}  // namespace

// The shortest that has it is the one that the others took it from.
Setting MakePlan::setting_of(const std::string& word) const {
  const std::string path = starts_with_any(word, {"-I/", "-L/"}) ? word.substr(2) : word;
  const MakeVariable* holder = nullptr;
  const MakeVariable* parent = nullptr;
  for (const auto& [name, variable] : variables) {
    const std::string& value = variable.value;
    const Strings words = contains(value, path) ? split(replace_all(value, "\"", ""), " ") : Strings{};
    const bool holds = has(words, word) || has(words, path);
    if (holds && (holder == nullptr || value.size() < holder->value.size())) holder = &variable;
    const bool is_too_wide = is_one_of(value, {"/", "/usr", "/usr/local", "/opt", graph.dir});
    const bool is_parent = starts_with(value, "/") && !is_too_wide && is_under(path, value);
    if (is_parent && (parent == nullptr || value.size() > parent->value.size())) parent = &variable;
  }
  // make shows a variable that was set with := only after its expansion, so only the text tells what was written out.
  const bool is_written_out = contains(text, word);
  if (parent != nullptr && !is_written_out) holder = parent;
  return holder == nullptr ? Setting{} : holder->setting;
}

MakePlan plan_of_make(const System& system, const std::string& dir, const Strings& arguments, int seconds) {
  constexpr int kMostSeconds = 30;
  if (system.find_program("make").empty()) throw UserError("make is not on PATH");
  seconds = std::min(seconds, kMostSeconds);
  const auto last_start = std::chrono::steady_clock::now() + std::chrono::seconds(seconds / 2);
  // A dry run leaves nothing behind, so the make of one directory misses what that of another was to make. It is asked
  // again with an empty rule for each such file.
  Strings assumed;
  DryRun run = run_make(system, dir, arguments, seconds);
  while (std::chrono::steady_clock::now() < last_start) {
    const size_t known = assumed.size();
    add_all_once(assumed, planned_files_without_a_rule(run));
    if (assumed.size() == known) break;
    Strings with_rules = arguments;
    // The first rule would otherwise be the default goal.
    append(with_rules, {"--eval=" + join(assumed, " ") + ":", "--eval=.DEFAULT_GOAL:="});
    run = run_make(system, dir, with_rules, seconds);
  }
  if (run.outcome.ok()) return run.plan;
  run.plan.complaint = line_with(run.outcome.output, {"*** "});
  if (run.plan.complaint.empty()) run.plan.complaint = failure_line(run.outcome);
  if (run.plan.graph.compilations.empty()) throw UserError(dry_run_in(dir) + " failed: " + run.plan.complaint);
  return run.plan;
}

}  // namespace csc
