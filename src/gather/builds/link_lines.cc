#include "gather/builds/link_lines.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "gather/builds/real_commands.h"
#include "gather/builds/surveyed_build.h"
#include "gather/probes/runner.h"
#include "gather/sources/source_index.h"
#include "model/build_graph.h"
#include "model/facts/step.h"
#include "model/facts/whole_build.h"
#include "model/flags.h"
#include "model/probe_flags.h"
#include "model/request.h"
#include "model/setting.h"
#include "model/tool_output.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/progress.h"
#include "util/text.h"

namespace csc {
namespace {

// Such an option of the linker names the project's own symbols or files.
bool is_about_the_binary(const std::string& option, bool& takes_value) {
  const std::string name = before(option.substr(std::min(option.find_first_not_of('-'), option.size())), "=");
  const bool is_it = starts_with(option, "-") &&
                     is_one_of(name, {"soname", "h", "version-script", "dynamic-list", "retain-symbols-file", "T",
                                      "script", "wrap", "defsym", "require-defined", "e", "entry", "init", "fini", "u",
                                      "undefined", "export-dynamic-symbol-list", "symbol-ordering-file"});
  takes_value = is_it && !contains(option, "=");
  return is_it;
}

class BinaryOptions {
 public:
  // An option and its value may come in two flags.
  bool is_next(const std::string& word) {
    if (!awaits_value_) return is_about_the_binary(word, awaits_value_);
    awaits_value_ = false;
    return true;
  }

  std::string without_them(const std::string& list) {
    Strings words = fields(list, ",");
    Strings kept;
    for (const std::string& word : words) {
      if (!is_next(word)) kept.push_back(word);
    }
    return join(kept, ",");
  }

 private:
  bool awaits_value_ = false;
};

// The same text is C and C++, and needs no header.
std::string stub_source(const Strings& needed, const std::string& own_name) {
  std::string text;
  std::string table;
  for (size_t i = 0; i < needed.size(); ++i) {
    const std::string name = "csc_needed_" + std::to_string(i);
    text += concat({"extern void ", name, "(void) __asm__(\"", needed[i], "\");\n"});
    table += name + ", ";
  }
  text += "static void (*volatile csc_table[])(void) = {" + table + "0};\n";
  if (own_name.empty()) return text + "int main(void) { return csc_table[0] != 0; }\n";
  return text + concat({"__attribute__((visibility(\"default\"))) int csc_own(void) __asm__(\"", own_name, "\");\n",
                        "int csc_own(void) { return csc_table[0] != 0; }\n"});
}

class LineLinker {
 public:
  LineLinker(const System& system, const SurveyedBuild& build, const BuildSourceFacts& sources, Runner& runner)
      : system_(system),
        graph_(build.graph),
        index_(build.index),
        setting_of_(build.setting_of),
        sources_(sources),
        runner_(runner) {}

  LinkFacts run() {
    for (size_t i = 0; i < graph_.links.size(); ++i) {
      const Link& link = graph_.links[i];
      const bool has_known_code = !link.compilations.empty() || !link.libraries.empty();
      if (link.kind != Link::Kind::kArchive && has_known_code) line_of(i);
    }
    // A stand-in must be there before its users.
    for (size_t depth = 0; any(lines_, [&](const Line& line) { return line.depth >= depth; }); ++depth) {
      std::vector<StepResult*> steps;
      for (size_t i = 0; i < lines_.size(); ++i) {
        const bool is_ready =
            every(lines_[i].stand_ins, [&](size_t other) { return facts_.lines[other].step.passed(); });
        if (lines_[i].depth != depth || !is_ready) continue;
        facts_.lines[i].step.step = step_for(i);
        steps.push_back(&facts_.lines[i].step);
      }
      runner_.run(steps);
    }
    for (size_t i = 0; i < lines_.size(); ++i) read_outcome(i);
    link_in_real_order();
    return facts_;
  }

 private:
  struct Line {
    const Link* link = nullptr;
    Strings flags;
    std::vector<size_t> stand_ins;  // directly or through others
    Strings stand_in_names;         // of those on the line itself
    size_t depth = 0;
  };

  static std::string name_of(size_t line) { return "csc_line_" + std::to_string(line); }

  size_t line_of(size_t index) {
    if (const auto known = by_link_.find(index); known != by_link_.end()) return known->second;
    const Link& link = graph_.links[index];
    open_.insert(index);
    Line line{&link, reusable_link_flags(link), {}, {}, 0};
    for (const size_t library : link.libraries) {
      const Link& own = graph_.links[library];
      if (own.kind != Link::Kind::kShared || open_.count(library) != 0) {
        line.flags = without_library(line.flags, own.output);
        continue;
      }
      const size_t other = line_of(library);
      std::replace(line.flags.begin(), line.flags.end(), own.output, runner_.path(name_of(other) + ".so"));
      add_once(line.stand_ins, other);
      add_all_once(line.stand_ins, lines_[other].stand_ins);
      add_once(line.stand_in_names, name_of(other));
      line.depth = std::max(line.depth, lines_[other].depth + 1);
    }
    open_.erase(index);

    // The directory matters only to a relative path.
    const bool has_relative_path = any(line.flags, [](const std::string& word) {
      const std::string path = starts_with(word, "-L") ? word.substr(2) : word;
      return !starts_with_any(path, {"-", "/"}) && contains(path, ".");
    });
    // Among them may be a library of the project's, whose needs we do not know.
    const bool are_installed =
        every(link.early_libraries, [&](const std::string& word) { return has(line.flags, word); });
    const Strings early_libraries = are_installed ? link.early_libraries : Strings{};
    Strings key = line.flags;
    append(key, early_libraries);
    append(key, {link.linker, has_relative_path ? link.dir : "", link.kind == Link::Kind::kShared ? "shared" : "",
                 link.is_default ? "" : "excluded", link.pending.empty() ? "" : "pending"});
    const auto [entry, is_new] = by_key_.try_emplace(key, lines_.size());
    if (is_new) {
      lines_.push_back(line);
      LinkedLine& linked = facts_.lines.emplace_back();
      linked.is_default = link.is_default;
      linked.early_libraries = early_libraries;
      linked.flags = traced_flags(system_, setting_of_, line.flags, link.dir, link.target);
    }
    note_user(facts_.lines[entry->second], index);
    return by_link_[index] = entry->second;
  }

  void note_user(LinkedLine& line, size_t index) {
    const Link& link = graph_.links[index];
    add_once(line.targets, link.target);
    add_all_once(facts_.pending, link.pending);
    line.drops_unused_code = any(link.flags, [](const std::string& word) {
      return contains_any(word, {"-gc-sections", "-flto"});
    });
    // The library that is yet to come may have any function.
    if (!link.pending.empty()) line.lacks_libraries = true;
    for (const size_t compilation : graph_.code_of(link)) {
      const auto needed = sources_.needed.find(compilation);
      if (needed == sources_.needed.end()) continue;
      const FunctionUse use{graph_.compilations[compilation].source, link.target, has(link.compilations, compilation),
                            index, compilation};
      for (const std::string& name : needed->second) {
        const auto [known, is_new] = line.needed.try_emplace(name, use);
        if (!is_new && !known->second.is_certain) known->second = use;
      }
    }
  }

  // Our object comes first, or else right after `early_libraries`. Only the first kind of link makes a stand-in.
  [[nodiscard]] Step step_for(size_t number, const Strings& early_libraries = {}) const {
    const Line& line = lines_[number];
    const Link& link = *line.link;
    const bool is_shared = link.kind == Link::Kind::kShared;
    const bool is_c = !is_cxx_compiler(link.linker) && !is_nvcc(link.linker);
    const std::string source = name_of(number) + (is_c ? ".c" : ".cc");
    const std::string output =
        name_of(number) + (early_libraries.empty() ? "" : "_in_order") + (is_shared ? ".so" : "");
    Strings needed = line.stand_in_names;
    for (const auto& [name, use] : facts_.lines[number].needed) needed.push_back(name);

    Strings argv = {link.linker, "-o", runner_.path(output), "-w"};
    if (is_shared)
      append(argv, is_nvcc(link.linker) ? Strings{"-shared", "-Xcompiler", "-fPIC"} : Strings{"-shared", "-fPIC"});
    append(argv, line.flags);
    auto place = argv.begin() + 1;
    for (const std::string& library : early_libraries) {
      const auto found = std::find(place, argv.end(), library);
      if (found != argv.end()) place = found + 1;
    }
    argv.insert(place, runner_.path(source));
    // The real link compiles nothing, so it may name the standard of another language.
    if (!is_nvcc(link.linker))
      remove_where(argv, [](const std::string& word) { return starts_with_any(word, {"-std=", "--std="}); });
    Step step{"running the link line of " + link.target, command_in(system_, link.dir, argv)};
    step.sources[source] = stub_source(needed, is_shared ? name_of(number) : "");
    for (const size_t other : line.stand_ins) step.inputs.push_back(name_of(other) + ".so");
    step.keeps_failure = true;
    return step;
  }

  // A linker takes from an archive, and with --as-needed from a shared library, only what the files before it need.
  void link_in_real_order() {
    std::map<size_t, StepResult> results;
    std::vector<StepResult*> steps;
    for (size_t i = 0; i < lines_.size(); ++i) {
      const LinkedLine& line = facts_.lines[i];
      if (!line.step.passed() || line.lacks_libraries || line.early_libraries.empty() || line.needed.empty()) continue;
      StepResult& result = results[i] = {step_for(i, line.early_libraries)};
      steps.push_back(&result);
    }
    runner_.run(steps);
    for (const auto& [number, result] : results) {
      LinkedLine& line = facts_.lines[number];
      for (const UndefinedSymbol& symbol : parse_undefined(result.outcome.output)) {
        if (result.failed() && line.needed.count(symbol.name) != 0) add_once(line.undefined_by_order, symbol.name);
      }
    }
  }

  // For a file that reached the linker in a way that we do not follow, as in -Wl,--whole-archive,libown.a.
  [[nodiscard]] bool may_be_made(const std::string& input, const LinkedLine& line) const {
    const bool is_by_name = starts_with(input, "-l");
    const std::string name = is_by_name ? replace_all("lib" + input.substr(2), "lib:", "") : base_name(input);
    const auto is_it = [&](const std::string& file) {
      return file == name || (is_by_name && before(file, ".") == name);
    };
    if (any(graph_.mentioned, is_it) ||
        any(graph_.links, [&](const Link& link) { return is_it(base_name(link.output)); }))
      return true;
    if (!graph_.has_hidden_steps_for(line.is_default)) return false;
    if (!is_by_name) return !starts_with(input, "/") || is_under(input, graph_.dir);
    return any(library_dirs_in(line.flags),
               [&](const Place& dir) { return is_under(dir.path, graph_.dir) || !system_.exists(dir.path); });
  }

  // The linker does not look for a shared library's dependencies where that library's own line found them.
  [[nodiscard]] Strings dirs_of_dependencies(size_t number) const {
    std::vector<size_t> involved = lines_[number].stand_ins;
    involved.push_back(number);
    Strings known;
    for (const size_t other : involved) {
      const Flags& flags = facts_.lines[other].flags;
      for (const Place& dir : library_dirs_in(flags)) known.push_back(dir.path);
      for (const Place& library : libraries_in(flags)) known.push_back(dir_name(library.path));
    }
    remove_where(known, [](const std::string& dir) { return !starts_with(dir, "/") || base_name(dir) == "stubs"; });

    Strings dirs;
    for (const UnfoundDependency& needed : unfound_dependencies(facts_.lines[number].step.outcome.output)) {
      const auto has_it = [&](const std::string& dir) { return system_.is_file(path_join(dir, needed.name)); };
      if (const std::string* dir = first(known, has_it)) add_once(dirs, *dir);
    }
    return dirs;
  }

  void read_outcome(size_t number) {
    LinkedLine& line = facts_.lines[number];
    std::string& output = line.step.outcome.output;
    for (size_t i = 0; i < lines_.size() && line.step.failed(); ++i) {
      // The linker's words then name the project's own library.
      output = replace_all(output, runner_.path(name_of(i) + ".so"), base_name(lines_[i].link->output));
    }
    for (const std::string& input : unfound_inputs(output)) {
      if (may_be_made(input, line)) line.awaited.push_back(input);
      for (const Place& dir : library_dirs_in(line.flags)) {
        const std::string stubs = path_join(dir.path, "stubs");
        if (starts_with(input, "-l") && system_.is_file(path_join(stubs, "lib" + input.substr(2) + ".so")))
          line.stub_dirs.emplace(input, stubs);
      }
    }
    add_all_once(facts_.pending, line.awaited);
    line.dependency_dirs = dirs_of_dependencies(number);
    for (const UndefinedSymbol& symbol : parse_undefined(output)) {
      const Strings parts = split(before(symbol.name, "("), ": ");
      const bool is_projects = !parts.empty() && symbol.version.empty() && index_.may_declare(parts.back());
      add_once(is_projects ? line.left_to_project : line.undefined, symbol.name);
    }
    for (const size_t other : lines_[number].stand_ins) {
      line.lacks_libraries = line.lacks_libraries || facts_.lines[other].lacks_libraries;
      for (const auto& [name, use] : facts_.lines[other].needed) {
        line.needed.try_emplace(name, use).first->second.is_certain &= !facts_.lines[other].drops_unused_code;
      }
    }
  }

  const System& system_;
  const BuildGraph& graph_;
  const SourceIndex& index_;
  const SettingOf& setting_of_;
  const BuildSourceFacts& sources_;
  Runner& runner_;
  LinkFacts facts_;
  std::vector<Line> lines_;  // for each of those in the facts
  std::map<size_t, size_t> by_link_;
  std::map<Strings, size_t> by_key_;
  std::set<size_t> open_;  // libraries may need each other
};

}  // namespace

Strings reusable_link_flags(const Link& link) {
  const Strings words = is_nvcc(link.linker) ? without_gpu_archs(link.flags) : probe_flags(untraced_flags(link.flags));
  BinaryOptions options;
  Strings kept;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    if (word == "-Xlinker" && i + 1 < words.size()) {
      const std::string rest = options.without_them(words[++i]);
      if (!rest.empty()) append(kept, {word, rest});
    } else if (starts_with(word, "-Wl,")) {
      const std::string rest = options.without_them(word.substr(4));
      if (!rest.empty()) kept.push_back("-Wl," + rest);
    } else if (is_one_of(word, {"-T", "-e", "-u"})) {
      ++i;
    } else if (!starts_with_any(word, {"-T", "-nostartfiles", "-nostdlib", "-shared", "--shared"}) ||
               starts_with_any(word, {"-nostdlib++", "-shared-"})) {
      kept.push_back(word);
    }
  }
  return kept;
}

Strings without_library(const Strings& flags, const std::string& path) {
  Strings kept;
  for (const std::string& word : flags) {
    if (word != path) {
      kept.push_back(word);
    } else if (!kept.empty() && kept.back() == "-Xlinker") {
      kept.pop_back();
    }
  }
  return kept;
}

LinkFacts link_lines(const System& system, const SurveyedBuild& build, const BuildSourceFacts& sources,
                     const Policy& policy, const Progress& progress) {
  Runner runner(system, Caching::kOn, policy.probe_seconds, progress);
  return LineLinker(system, build, sources, runner).run();
}

}  // namespace csc
