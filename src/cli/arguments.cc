#include "cli/arguments.h"

#include <getopt.h>
#include <unistd.h>

#include <functional>

#include "diagnose/finding.h"
#include "request/flags.h"
#include "support/error.h"
#include "support/files.h"
#include "support/lists.h"
#include "support/shell.h"

namespace csc {
namespace {

struct Option {
  const char* name;
  bool takes_value;
  std::function<void(const std::string&)> apply;
};

Variables environment_variables() {
  Variables variables;
  for (char** entry = environ; *entry != nullptr; ++entry) variables[before(*entry, "=")] = after(*entry, "=");
  return variables;
}

// CMake cannot pass every text as an argument, so it writes them into a file, one on each line.
Strings with_argument_files(const Strings& arguments) {
  Strings all;
  for (const std::string& argument : arguments) {
    if (!starts_with(argument, "--arguments-from=")) {
      all.push_back(argument);
      continue;
    }
    const auto text = read_file(after(argument, "="));
    if (!text) throw UserError("cannot read the arguments in '" + after(argument, "=") + "'");
    append(all, lines(*text));
  }
  return all;
}

class ArgumentParser {
 public:
  Invocation parse(const Strings& arguments) {
    Strings words = read_options(with_argument_files(arguments));
    if (result_.action != Invocation::Action::kCheck) return result_;
    if (!words.empty() && words[0] == "load") return finish_load({words.begin() + 1, words.end()});
    if (!words.empty() && words[0] != "check") {
      const std::string nearest = did_you_mean(words[0], {"check", "load"});
      throw UserError("unknown command '" + words[0] + "'" +
                      (nearest.empty() ? "; to check a component, use 'cuda-stack-check check NAME'" : nearest));
    }
    for (const Option& one : load_options()) {
      const std::string typed = std::string("--") + one.name;
      if (has(given_, typed)) throw UserError(typed + " is an option of 'cuda-stack-check load'");
    }
    for (size_t i = 1; i < words.size(); ++i) add_requirement(request(), words[i], false);
    for (const std::string& symbol : symbols_) {
      // A Bazel rule offers every library as optional, and cannot know whose a symbol is.
      if (request().in_bazel()) add_requirement(request(), component_of_symbol(symbol).name, false);
      add_symbol(request(), symbol);
    }
    if (request().requirements.empty()) require_all_installed();
    read_environment();
    return result_;
  }

 private:
  Request& request() { return result_.request; }

  Invocation finish_load(const Strings& paths) {
    for (const char* typed : {"--symbol", "--shared", "--cxx", "--cxxflags", "--ldflags", "--protoc", "--timeout"}) {
      if (has(given_, typed)) throw UserError(std::string(typed) + " is an option of 'cuda-stack-check check'");
    }
    if (paths.empty() && !has(given_, "--python"))
      throw UserError("load needs a program, a library, a folder or --python");
    if (has(paths, "") || has(result_.load.preloads, "") || (has(given_, "--python") && result_.load.python.empty()))
      throw UserError("a path is empty");
    result_.action = Invocation::Action::kLoad;
    result_.load.paths = paths;
    read_hint_variables(request(), environment_variables());
    return result_;
  }

  [[nodiscard]] Origin origin_or(const std::string& option) const {
    return {Origin::Kind::kNamed, origin_.empty() ? option : origin_, ""};
  }

  // The value of an option that is given as COMPONENT=VALUE.
  std::pair<Hints&, Place> hint(const std::string& option, const std::string& text) {
    if (after(text, "=").empty()) throw UserError(option + " takes COMPONENT=DIR, not '" + text + "'");
    const std::string& name = component_named(before(text, "=")).name;
    return {request().hints[name], {after(text, "="), origin_or(option + " " + name)}};
  }

  // A target also lists what it depends on, which may be another component.
  void add_library(const std::string& text) {
    const std::pair<Hints&, Place> named = hint("--library", text);
    const Place& place = named.second;
    const Component* owner = first(catalog(), [&](const Component& one) { return owns_library(one, place.path); });
    Place& library = owner == nullptr ? named.first.library : request().hints[owner->name].library;
    if (library.empty()) library = place;
  }

  void set_compiler(const std::string& text, const std::string& variable) {
    // A path with a space is more likely than a program and a flag that together name a file.
    request().compiler = is_file(text) ? Strings{text} : shell_split(text, variable);
    request().compiler_variable = variable;
    if (request().compiler.empty()) throw UserError(variable + " is empty");
  }

  void set_timeout(const std::string& text, const std::string& name) {
    request().probe_seconds = to_number(text).value_or(0);
    if (request().probe_seconds == 0) throw UserError(name + " takes a number of seconds above 0, not '" + text + "'");
  }

  void add_flags(Flags& flags, const std::string& text, const std::string& variable) {
    append(flags, parse_flags(text, variable));
    request().shared = request().shared || any(flags, [](const Flag& flag) { return flag.text == "-shared"; });
  }

  std::vector<Option> user_options() {
    using Text = const std::string&;
    return {
        {"symbol", true, [this](Text name) { symbols_.push_back(name); }},
        {"root", true,
         [this](Text text) {
           const auto [hints, place] = hint("--root", text);
           hints.root = place;
         }},
        {"shared", false, [this](Text) { request().shared = true; }},
        {"sysroot", true,
         [this](Text dir) {
           if (!is_dir(dir)) throw UserError("the sysroot '" + dir + "' is not a folder");
           request().sysroot = tidy_path(absolute_path(dir));
         }},
        {"cxx", true, [this](Text text) { set_compiler(text, origin_or("--cxx").name); }},
        {"cxxflags", true,
         [this](Text text) {
           Flags& flags =
               request().configurations.empty() ? request().cxxflags : request().configurations.back().cxxflags;
           add_flags(flags, text, origin_or("--cxxflags").name);
         }},
        {"ldflags", true, [this](Text text) { add_flags(request().ldflags, text, origin_or("--ldflags").name); }},
        {"protoc", true,
         [this](Text path) {
           request().protoc = {path, origin_or("--protoc")};
         }},
        {"format", true,
         [this](Text format) {
           if (format != "text" && format != "json") throw UserError("--format is text or json, not '" + format + "'");
           result_.json = format == "json";
         }},
        {"allow", true,
         [this](Text code) {
           if (!has(finding_codes(), code))
             throw UserError("unknown finding code '" + code + "'" + did_you_mean(code, finding_codes()));
           request().allowed.push_back(code);
         }},
        {"strict", false, [this](Text) { request().strict = true; }},
        {"verbose", false, [this](Text) { result_.verbose = true; }},
        {"timeout", true, [this](Text text) { set_timeout(text, "--timeout"); }},
        {"help", false, [this](Text) { result_.action = Invocation::Action::kHelp; }},
        {"version", false, [this](Text) { result_.action = Invocation::Action::kVersion; }},
    };
  }

  std::vector<Option> load_options() {
    using Text = const std::string&;
    return {
        {"python", true,
         [this](Text path) {
           if (!result_.load.python.empty()) throw UserError("--python takes one environment; run load once for each");
           result_.load.python = path;
         }},
        {"preload", true, [this](Text path) { result_.load.preloads.push_back(path); }},
        {"tree", false, [this](Text) { result_.load.tree = true; }},
    };
  }

  // Not part of the public interface; docs/architecture.md describes them.
  std::vector<Option> front_end_options() {
    using Text = const std::string&;
    return {
        {"cmake-output", true,
         [this](Text path) {
           result_.cmake_output = path;
           request().front_end = FrontEnd::kCMake;
         }},
        {"bazel-output", true, [this](Text path) { result_.bazel_output = path; }},
        {"bazel-rule", true,
         [this](Text name) {
           request().front_end = name == "cuda_configure" ? FrontEnd::kCudaConfigure
                                 : name == "cuda_stack"   ? FrontEnd::kCudaStack
                                                          : FrontEnd::kCudaStackTest;
         }},
        {"only-prefixes", false, [this](Text) { request().only_prefixes = true; }},
        {"origin", true, [this](Text name) { origin_ = name; }},
        {"require", true, [this](Text text) { add_requirement(request(), text, false); }},
        {"optional", true, [this](Text text) { add_requirement(request(), text, true); }},
        {"c-only", false, [this](Text) { request().c_only = true; }},
        {"configuration", true,
         [this](Text name) {
           request().configurations.push_back({name, {}});
         }},
        {"variable", true, [this](Text text) { variables_[before(text, "=")] = after(text, "="); }},
        {"prefix", true,
         [this](Text dir) {
           request().prefixes.push_back({dir, {Origin::Kind::kSearch, origin_, ""}});
         }},
        {"header-dir", true,
         [this](Text text) {
           const auto [hints, place] = hint("--header-dir", text);
           hints.header_dirs.push_back(place);
         }},
        {"library", true, [this](Text text) { add_library(text); }},
        {"definition", true,
         [this](Text text) {
           const auto [hints, place] = hint("--definition", text);
           hints.definitions.push_back(place.path);
         }},
        {"built-by-project", true,
         [this](Text name) { request().hints[component_named(name).name].built_by_project = true; }},
        {"warn-only", false, [this](Text) { request().warn_only = true; }},
        {"locate-only", false, [this](Text) { request().locate_only = true; }},
    };
  }

  // Returns the words that are not options.
  Strings read_options(Strings words) {
    std::vector<Option> options = user_options();
    append(options, load_options());
    Strings known;
    for (const Option& one : options) known.push_back(std::string("--") + one.name);
    append(options, front_end_options());
    std::vector<option> table;
    for (const Option& one : options)
      table.push_back({one.name, one.takes_value ? required_argument : no_argument, nullptr, 0});
    table.push_back({});
    words.insert(words.begin(), "cuda-stack-check");
    std::vector<char*> argv;
    for (std::string& word : words) argv.push_back(word.data());
    Strings rest;
    optind = 0;
    for (size_t at = 1;; at = static_cast<size_t>(optind)) {
      int index = 0;
      const int found = getopt_long(static_cast<int>(argv.size()), argv.data(), "-:h", table.data(), &index);
      if (found == -1) break;
      const std::string typed = before(words[at], "=");
      const Option& one = options[static_cast<size_t>(index)];
      if (found == 1) {
        rest.push_back(words[at]);
      } else if (found == 'h') {
        result_.action = Invocation::Action::kHelp;
      } else if (found == 0 && typed == std::string("--") + one.name) {
        // An abbreviation that works today would break when an option is added, so none does.
        given_.push_back(typed);
        one.apply(optarg == nullptr ? "" : optarg);
      } else if (has(known, typed)) {
        throw UserError(typed + (found == ':' ? " needs a value" : " takes no value"));
      } else {
        throw UserError("unknown option '" + typed + "'" + did_you_mean(typed, known));
      }
    }
    rest.insert(rest.end(), words.begin() + optind, words.end());
    return rest;
  }

  void require_all_installed() {
    for (const Component& component : catalog()) {
      if (component.internal || (component.cxx && request().c_only)) continue;
      // To name a root is to say that the component is there.
      request().requirements.push_back({&component, {}, false, request().hints_for(component).root.empty()});
    }
  }

  void read_environment() {
    const auto fallback = [&](const std::string& option, const std::string& variable) {
      return has(given_, option) ? "" : trim(environment(variable));
    };
    if (const std::string cxx = fallback("--cxx", "CXX"); !cxx.empty()) set_compiler(cxx, "CXX");
    add_flags(request().cxxflags, fallback("--cxxflags", "CXXFLAGS"), "CXXFLAGS");
    add_flags(request().ldflags, fallback("--ldflags", "LDFLAGS"), "LDFLAGS");
    if (request().protoc.empty()) request().protoc = {environment("PROTOC"), {Origin::Kind::kNamed, "PROTOC", ""}};
    const std::string seconds = fallback("--timeout", "CUDA_STACK_CHECK_TIMEOUT");
    if (!seconds.empty()) set_timeout(seconds, "CUDA_STACK_CHECK_TIMEOUT");
    for (const std::string& dir : request().only_prefixes ? Strings{} : split(environment("CMAKE_PREFIX_PATH"), ":")) {
      request().prefixes.push_back({dir, {Origin::Kind::kSearch, "CMAKE_PREFIX_PATH", ""}});
    }
    read_hint_variables(request(), variables_);
    read_hint_variables(request(), environment_variables());
  }

  Invocation result_;
  Strings symbols_;
  Strings given_;
  std::string origin_;
  Variables variables_;
};

}  // namespace

Invocation parse_arguments(const Strings& arguments) { return ArgumentParser().parse(arguments); }

}  // namespace csc
