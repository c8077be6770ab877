#include "cli/option_table.h"

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "builds/project.h"
#include "builds/spelling.h"
#include "cli/engine.h"
#include "cli/invocation.h"
#include "cli/options.h"
#include "components/drivers.h"
#include "components/gpus.h"
#include "components/registry.h"
#include "components/requirements.h"
#include "gather/installations/hints.h"
#include "gather/toolchain/flag_files.h"
#include "model/build.h"
#include "model/build_system.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/destination.h"
#include "model/kernel_flags.h"
#include "model/request.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

using Text = const std::string&;

// A path with a space is more likely than a program and a flag that together name a file.
Strings command_words(const System& system, Text text, const Setting& setting) {
  if (system.is_file(text)) return {text};
  Strings words = shell_split(text, setting.text());
  if (words.empty()) throw UserError(setting.text() + " is empty");
  return words;
}

Place named_place(Text path, const Setting& setting) { return {path, Origin::named_in(setting)}; }

// nvcc does not read an @file, so those stay as they are.
Flags plain_flags(const Strings& words, const Setting& setting) {
  Flags flags;
  for (const std::string& word : words) {
    if (!word.empty()) flags.push_back({word, setting});
  }
  return flags;
}

// The variables are CMake's, and it will judge their text. Our own option takes any spelling.
void add_arch_list(KernelBuild& kernels, Text text, const Setting& setting) {
  append(kernels.archs, parse_archs(text, Origin::named_in(setting)));
  if (setting.is_variable("CUDAARCHS") || setting.is_variable("CMAKE_CUDA_ARCHITECTURES"))
    kernels.cmake_archs = named_place(text, setting);
}

// The value of --origin, which is KIND:NAME.
Setting parse_origin(Text text) {
  const std::map<std::string, Setting::Kind> kinds = {{"variable", Setting::Kind::kVariable},
                                                      {"attribute", Setting::Kind::kAttribute},
                                                      {"command", Setting::Kind::kCommand},
                                                      {"target", Setting::Kind::kTarget},
                                                      {"fixed", Setting::Kind::kFixed}};
  const auto kind = kinds.find(before(text, ":"));
  if (kind == kinds.end()) throw UserError("--origin takes KIND:NAME, not '" + text + "'");
  return {kind->second, after(text, ":")};
}

// The value of --raised-standard, which is STANDARD=FLAG. The flag will stand after all that the build has so far.
void add_raised_standard(Build& build, Text text) {
  build.raising.flags[to_number(before(text, "=")).value_or(0)] = after(text, "=");
  const Flags& so_far = build.configurations.empty() ? build.cxxflags : build.configurations.back().cxxflags;
  for (const Flag& flag : so_far) add_once(build.raising.overruled, flag.setting);
}

void add_gpus(Destination& destination, const std::string& list) {
  destination.is_named = true;
  for (const std::string& text : fields(list, ",;")) {
    const Gpu gpu = parse_gpu(text);
    if (!any(destination.gpus, [&](const Gpu& known) { return known.capability == gpu.capability; }))
      destination.gpus.push_back(gpu);
  }
}

bool is_python_reader(const BuildReader& reader) { return std::string(reader.option) == "python"; }

BuildSystem build_of_bazel_rule(Text rule) {
  if (rule == "cuda_configure") return cuda_configure_build();
  return rule == "cuda_stack" ? cuda_stack_build() : cuda_stack_test_build();
}

}  // namespace

OptionTable::OptionTable(const System& system, const Engine& engine, Invocation& result)
    : system_(system), engine_(engine), result_(result), request_(result.request) {
  request_.build_system = shell_build();
}

Setting OptionTable::setting_or(Text option) const { return origin_.empty() ? Setting::option(option) : origin_; }

// The value of an option that is given as COMPONENT=VALUE.
std::pair<Hints&, Place> OptionTable::hint(Text option, Text text) {
  if (after(text, "=").empty()) throw UserError(option + " takes COMPONENT=DIR, not '" + text + "'");
  const std::string& name = component_named(before(text, "=")).name;
  Setting setting = setting_or(option);
  // These two hold one entry for each component.
  if (setting.kind == Setting::Kind::kOption || setting.kind == Setting::Kind::kAttribute) setting.key = name;
  return {request_.search.hints[name], named_place(after(text, "="), setting)};
}

// A target also lists what it depends on, which may be another component.
void OptionTable::add_library(Text text) {
  const std::pair<Hints&, Place> named = hint("--library", text);
  const Place& place = named.second;
  const Component* owner =
      first(catalog(), [&](const Component& component) { return owns_library(component, place.path); });
  Place& library = owner == nullptr ? named.first.library : request_.search.hints[owner->name].library;
  if (library.empty()) library = place;
}

void OptionTable::add_flags(Flags& flags, Text text, const Setting& setting) {
  append(flags, parse_flags(system_, text, setting));
  request_.build.shared = request_.build.shared || any(flags, [](const Flag& flag) { return flag.text == "-shared"; });
}

std::vector<OptionTable::BuildSetting> OptionTable::build_settings() {
  using From = const Setting&;
  Build& build = request_.build;
  KernelBuild& kernels = build.kernels;
  return {
      {"cxx", "CXX",
       [this, &build](Text text, From from) {
         build.compiler = command_words(system_, text, from);
         build.compiler_setting = from;
       }},
      {"cxxflags", "CXXFLAGS",
       [this, &build](Text text, From from) {
         add_flags(build.configurations.empty() ? build.cxxflags : build.configurations.back().cxxflags, text, from);
       }},
      {"ldflags", "LDFLAGS", [this, &build](Text text, From from) { add_flags(build.ldflags, text, from); }},
      {"protoc", "PROTOC", [&build](Text path, From from) { build.protoc = named_place(path, from); }},
      {"cudacxx", "CUDACXX",
       [this, &kernels](Text text, From from) {
         Strings words = command_words(system_, text, from);
         kernels.compiler = named_place(words[0], from);
         words.erase(words.begin());
         add_kernel_flags(kernels, plain_flags(words, from));
       }},
      {"cudahostcxx", "CUDAHOSTCXX", [&kernels](Text path, From from) { kernels.host = named_place(path, from); }},
      {"cudaarchs", "CUDAARCHS", [&kernels](Text text, From from) { add_arch_list(kernels, text, from); }},
      {"cudaflags", "CUDAFLAGS",
       [&kernels](Text text, From from) {
         add_kernel_flags(kernels, plain_flags(shell_split(text, from.text()), from));
       }},
      {"timeout", "CUDA_STACK_CHECK_TIMEOUT",
       [this](Text text, From from) {
         request_.policy.probe_seconds = to_number(text).value_or(0);
         if (request_.policy.probe_seconds == 0)
           throw UserError(from.text() + " takes a number of seconds above 0, not '" + text + "'");
       }},
  };
}

void OptionTable::choose_build(const BuildReader& reader, Text dir) {
  ProjectRequest& project = result_.project;
  if (dir.empty() || project.reader == &reader)
    throw UserError(std::string("--") + reader.option + " takes one path, and only once");
  if (project.reader != nullptr) {
    Strings options;
    for (const BuildReader& known : engine_.build_readers) options.push_back(std::string("--") + known.option);
    throw UserError("give only one of " + in_words(options));
  }
  project.reader = &reader;
  project.dir = dir;
}

void OptionTable::choose_format(Text name) {
  result_.format = first(engine_.formats, [&](const Format& format) { return format.name == name; });
  Strings names = {"text"};
  for (const Format& format : engine_.formats) names.emplace_back(format.name);
  if (!has(names, name)) throw UserError("--format is one of " + join(names, ", ") + ", not '" + name + "'");
}

std::vector<Option> OptionTable::check_options() {
  ProjectRequest& project = result_.project;
  std::vector<Option> options = {
      {"symbol", true, [this](Text name) { result_.symbols.push_back(name); }},
      {"shared", false, [this](Text) { request_.build.shared = true; }},
      {"source", true, [&project](Text path) { project.sources.push_back(path); }},
      {"profile", true, [&project](Text name) { project.profiles.push_back(name); }},
      {"target", true, [&project](Text name) { project.target = name; }},
      {"budget", true,
       [this](Text text) {
         request_.policy.budget_seconds = to_number(text);
         if (!request_.policy.budget_seconds && text != "all")
           throw UserError("--budget takes a number of seconds or 'all', not '" + text + "'");
       }},
      {"config", true, [&project](Text name) { project.configuration = name; }},
  };
  for (const BuildReader& reader : engine_.build_readers) {
    if (is_python_reader(reader)) continue;  // `load` has that option too
    options.push_back({reader.option, true, [this, &reader](Text dir) { choose_build(reader, dir); }});
  }
  return options;
}

std::vector<Option> OptionTable::other_options() {
  return {
      {"python", true,
       [this](Text path) {
         if (!result_.load.python.empty()) throw UserError("--python takes one environment; run once for each");
         result_.load.python = path;
         const BuildReader* reader = first(engine_.build_readers, is_python_reader);
         if (reader != nullptr && !path.empty()) choose_build(*reader, path);
       }},
      {"gpu", true, [this](Text list) { add_gpus(request_.destination, list); }},
      {"driver", true,
       [this](Text text) {
         if (request_.destination.driver.known()) throw UserError("--driver takes one release; name the oldest");
         request_.destination.driver = parse_driver(text);
         request_.destination.is_named = true;
       }},
      {"preload", true, [this](Text path) { result_.load.preloads.push_back(path); }},
      {"tree", false, [this](Text) { result_.load.tree = true; }},
      {"root", true,
       [this](Text text) {
         const auto [hints, place] = hint("--root", text);
         hints.root = place;
       }},
      {"sysroot", true,
       [this](Text dir) {
         const std::string why = system_.why_unusable_dir(dir);
         if (!why.empty()) throw UserError("the sysroot '" + dir + "' " + why);
         request_.build.sysroot = system_.tidy_path(system_.absolute_path(dir));
       }},
      {"format", true, [this](Text name) { choose_format(name); }},
      {"allow", true,
       [this](Text code) {
         const CodeDescription* known = find_code(code);
         if (known == nullptr)
           throw UserError("unknown finding code '" + code + "'" + did_you_mean(code, code_names()));
         request_.policy.allowed.push_back(known->code);
       }},
      {"trials", true,
       [this](Text text) {
         request_.policy.trials = to_number(text).value_or(-1);
         if (request_.policy.trials < 0) throw UserError("--trials takes a number, not '" + text + "'");
       }},
      {"strict", false, [this](Text) { request_.policy.strict = true; }},
      {"verbose", false, [this](Text) { result_.verbose = true; }},
      {"help", false, [this](Text) { result_.page = Page::kHelp; }},
      {"cmake-include", false, [this](Text) { result_.page = Page::kCMakeInclude; }},
      {"version", false, [this](Text) { result_.page = Page::kVersion; }},
  };
}

// Not part of the public interface; docs/architecture.md describes them.
std::vector<Option> OptionTable::front_end_options() {
  return {
      {"cmake-output", true,
       [this](Text path) {
         result_.cmake_output = path;
         request_.build_system = cmake_package_build();
       }},
      {"bazel-output", true, [this](Text path) { result_.bazel_output = path; }},
      {"bazel-rule", true, [this](Text name) { request_.build_system = build_of_bazel_rule(name); }},
      {"only-prefixes", false, [this](Text) { request_.search.only_prefixes = true; }},
      {"origin", true, [this](Text text) { origin_ = parse_origin(text); }},
      {"require", true, [this](Text text) { add_requirement(request_, text, false); }},
      {"optional", true, [this](Text text) { add_requirement(request_, text, true); }},
      {"default-cudacxx", true,
       [this](Text path) {
         request_.build.kernels.default_compiler = {path, Origin::by_search(Setting::fixed("CMake's search"))};
       }},
      {"generated-dir", true, [this](Text dir) { request_.build.generated_dir = dir; }},
      {"set-by-project", true, [this](Text name) { request_.build.set_by_project.push_back(name); }},
      {"raised-standard", true, [this](Text text) { add_raised_standard(request_.build, text); }},
      {"ignore-variable", true, [this](Text name) { ignored_variables_.push_back(name); }},
      {"c-only", false, [this](Text) { request_.build.c_only = true; }},
      {"configuration", true,
       [this](Text name) {
         request_.build.configurations.push_back({name, {}});
       }},
      {"variable", true, [this](Text text) { variables_[before(text, "=")] = after(text, "="); }},
      {"prefix", true,
       [this](Text dir) {
         request_.search.prefixes.push_back({dir, Origin::by_search(origin_)});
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
       [this](Text name) { request_.search.hints[component_named(name).name].built_by_project = true; }},
      {"warn-only", false, [this](Text) { request_.policy.warn_only = true; }},
      {"may-run-elsewhere", false, [this](Text) { request_.destination.may_run_elsewhere = true; }},
      {"locate-only", false, [this](Text) { request_.policy.locate_only = true; }},
      {"quiet", false, [this](Text) { result_.quiet = true; }},
  };
}

std::vector<Option> OptionTable::all() {
  std::vector<Option> options = check_options();
  for (const BuildSetting& setting : build_settings()) {
    const auto apply = [this, setting](Text value) {
      setting.apply(value, setting_or(std::string("--") + setting.option));
    };
    options.push_back({setting.option, true, apply});
  }
  append(options, other_options());
  append(options, front_end_options());
  if (engine_.findings_page != nullptr)
    options.push_back({"findings-page", false, [this](Text) { result_.page = Page::kFindings; }});
  return options;
}

void OptionTable::read_build_variables() {
  // A variable for nvcc that we cannot read must not stop a check that has nothing to do with it.
  const bool may_use_nvcc = request_.requirement(nvcc_component()) != nullptr || !result_.project.empty() ||
                            result_.command->always_looks_at_nvcc;
  for (const BuildSetting& setting : build_settings()) {
    if (has(result_.given_options, std::string("--") + setting.option)) continue;
    if (has(ignored_variables_, setting.variable)) continue;
    if (starts_with(setting.option, "cuda") && !may_use_nvcc) continue;
    const std::string value = trim(system_.variable(setting.variable));
    if (!value.empty()) setting.apply(value, Setting::variable(setting.variable));
  }
}

void OptionTable::read_environment() {
  if (result_.command->reads_build_variables) read_build_variables();
  if (!request_.search.only_prefixes) {
    for (const std::string& dir : split(system_.variable("CMAKE_PREFIX_PATH"), ":"))
      request_.search.prefixes.push_back({dir, Origin::by_search(Setting::variable("CMAKE_PREFIX_PATH"))});
  }
  read_hint_variables(system_, request_, variables_);
  Variables environment = system_.variables();
  for (const std::string& name : ignored_variables_) environment.erase(name);
  read_hint_variables(system_, request_, environment);
}

}  // namespace csc
