#include "gather/builds/compile_sources.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "components/ownership.h"
#include "gather/builds/gpu_code_choice.h"
#include "gather/builds/newer_arch.h"
#include "gather/builds/real_commands.h"
#include "gather/builds/surveyed_build.h"
#include "gather/probes/runner.h"
#include "gather/sources/budget.h"
#include "gather/sources/choice.h"
#include "gather/sources/compile_errors.h"
#include "gather/sources/source_index.h"
#include "model/binary.h"
#include "model/build_graph.h"
#include "model/command.h"
#include "model/component.h"
#include "model/facts/sources.h"
#include "model/facts/step.h"
#include "model/facts/whole_build.h"
#include "model/flags.h"
#include "model/request.h"
#include "model/setting.h"
#include "model/source_kind.h"
#include "platform/elf/elf_file.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/progress.h"
#include "util/text.h"

namespace csc {
namespace {

// For each compilation, a number that those share whose code meets the same libraries.
std::vector<size_t> link_line_numbers(const BuildGraph& graph) {
  std::vector<size_t> numbers(graph.compilations.size());
  std::map<Strings, size_t> lines;
  for (const Link& link : graph.links) {
    if (link.kind == Link::Kind::kArchive) continue;
    Strings libraries = link.flags;
    remove_where(libraries, [](const std::string& word) { return starts_with(word, "-") && !starts_with(word, "-l"); });
    const size_t number = lines.try_emplace(libraries, lines.size() + 1).first->second;
    for (const size_t compilation : graph.code_of(link)) numbers[compilation] = number;
  }
  return numbers;
}

bool meets_a_broken_part(const SurveyedBuild& build, size_t index, const SourcePlan& plan) {
  const CompileSetup& setup = build.graph.setups[build.graph.compilations[index].setup];
  return any(plan.broken, [&](const Component* component) {
    if (component->is_cuda_compiler()) return setup.language == SourceKind::kCuda;
    return build.uses[index].uses(*component);
  });
}

// The compilations in the order in which they are worth compiling.
std::vector<size_t> compile_order(const SurveyedBuild& build, const SourcePlan& plan, const Policy& policy,
                                  BuildSourceFacts& facts) {
  const BuildGraph& graph = build.graph;
  const std::vector<size_t> links = link_line_numbers(graph);
  std::vector<Candidate> candidates;
  std::vector<size_t> compilations;
  std::vector<size_t> order;
  for (size_t i = 0; i < graph.compilations.size(); ++i) {
    if (build.uses[i].components.empty()) continue;
    ++facts.using_stack;
    if (meets_a_broken_part(build, i, plan)) {
      ++facts.behind_a_fault;
      continue;
    }
    const Compilation& compilation = graph.compilations[i];
    const bool is_kernel = graph.setups[compilation.setup].language == SourceKind::kCuda;
    candidates.push_back(
        {&build.uses[i], is_kernel, build.setups[compilation.setup].stack, links[i], compilation.is_default});
    compilations.push_back(i);
    if (has(plan.first_files, compilation.source)) order.push_back(i);
  }
  for (const size_t chosen : choose_sources(build.index, candidates)) add_once(order, compilations[chosen]);
  // A kernel need not name anything of the stack.
  std::set<size_t> stacks;
  for (const size_t index : order) stacks.insert(build.setups[graph.compilations[index].setup].stack);
  for (size_t i = 0; i < candidates.size(); ++i) {
    const bool is_first_of_stack = candidates[i].is_default && stacks.insert(candidates[i].stack).second;
    if (is_first_of_stack || !policy.budget_seconds) add_once(order, compilations[i]);
  }
  return order;
}

// A header that the build has yet to make, and in whose place the file got an installed one; else "". So it is when a
// library is built on a machine that has another release of it.
std::string replaced_header(const SurveyedBuild& build, size_t compilation, const CompiledFile& file) {
  const size_t search = build.setups[build.graph.compilations[compilation].setup].search;
  for (const std::string& path : build.graph.unmade_headers) {
    const Place installed = build.index.stand_in_for(path, search);
    if (installed.empty()) continue;
    const Component* owner = build.index.owner_of(installed.path);
    if (owner == nullptr ? !file.blames_a_component() : build.uses[compilation].uses(*owner)) return base_name(path);
  }
  return "";
}

// What the build has yet to make, or may make, and the file's errors may be for lack of; else "".
std::string awaited_header(const System& system, const SurveyedBuild& build, size_t compilation,
                           const CompiledFile& file) {
  const BuildGraph& graph = build.graph;
  if (file.errors.empty()) return "";
  const SyntaxError* missing =
      first(file.errors, [](const SyntaxError& entry) { return !entry.missing_header.empty(); });
  const bool blames_nvidia =
      any(file.errors, [](const SyntaxError& entry) { return entry.component != nullptr && entry.component->nvidia; });
  const bool may_be_cured = graph.has_hidden_steps_for(file.is_default) && !blames_nvidia;
  if (missing != nullptr) {
    const std::string& name = missing->missing_header;
    const bool may_be_generated =
        missing->component == nullptr && (!graph.knows_other_steps || is_generated_header(name));
    if (may_be_generated || graph.mentioned.count(base_name(name)) != 0 || may_be_cured) return name;
  }
  if (std::string name = replaced_header(build, compilation, file); !name.empty()) return name;
  // A step may put its own protobuf or the like there, ahead of the one that the compiler took.
  const std::vector<Place> dirs = include_dirs_in(build.setups[graph.compilations[compilation].setup].flags);
  const Place* unfilled =
      first(dirs, [&](const Place& dir) { return is_under(dir.path, graph.dir) && system.list_dir(dir.path).empty(); });
  return may_be_cured && unfilled != nullptr ? "the headers in " + unfilled->path : "";
}

// An object shows the link which functions the file needs, but takes long for a large file. It is always worth that for
// the driver's functions, since a machine without a GPU has only a stub for those.
bool is_worth_an_object(const SurveyedBuild& build, const SourceUse& use) {
  constexpr uint64_t kMostBytes = 150'000;
  const bool has_templates = any(use.components, [](const auto& entry) { return entry.first->cxx; });
  if (!has_templates && use.bytes <= kMostBytes) return true;
  return any(build.index.names_in(use.source), [](const StackName& name) {
    const Component* owner = component_of_function(name.name);
    return owner != nullptr && owner->is_cuda_runtime() && !api_part(*owner, name.name)->library.empty();
  });
}

// Without one object that calls a component, the linker drops its library from a stand-in, and never asks for it again.
// `shown` has the components that each target's earlier objects call.
bool is_first_to_call(const SurveyedBuild& build, size_t index,
                      std::map<std::string, std::set<const Component*>>& shown) {
  const Compilation& compilation = build.graph.compilations[index];
  if (build.graph.setups[compilation.setup].has_cuda_compiler()) return false;
  bool is_first = false;
  for (const StackName& name : build.index.names_in(build.uses[index].source)) {
    if (const Component* owner = component_of_function(name.name))
      is_first = shown[compilation.target].insert(owner).second || is_first;
  }
  return is_first;
}

Strings stack_functions_needed(const System& system, const SurveyedBuild& build, const std::string& object) {
  Strings names = try_read_symbols(system, object).value_or(ElfSymbols{}).undefined;
  remove_where(names, [&](const std::string& name) {
    return component_of_function(name) == nullptr || build.index.defines(name) ||
           build.index.defines(before(name, "_v"));
  });
  return names;
}

}  // namespace

BuildSourceFacts compile_sources(const System& system, const SurveyedBuild& build, const SourcePlan& plan,
                                 const Policy& policy, const Progress& progress) {
  const BuildGraph& graph = build.graph;
  BuildSourceFacts facts;
  const std::vector<size_t> order = compile_order(build, plan, policy, facts);
  if (order.empty()) return facts;

  Runner runner(system, Caching::kOn, seconds_for_one_file(policy), progress);
  RealCommands commands(system, build, runner);
  std::vector<StepResult> results;
  std::map<std::string, std::set<const Component*>> shown;
  GpuCodeChooser chooser(build, !policy.budget_seconds);
  std::vector<GpuCodeChoice> choices;
  for (const size_t index : order) {
    const Compilation& compilation = graph.compilations[index];
    const GpuCodeChoice& choice = choices.emplace_back(chooser.choice_for(index));
    const std::string output = std::to_string(index) + ".o";
    const bool wants_object =
        !graph.links.empty() && (!policy.budget_seconds || is_first_to_call(build, index, shown) ||
                                 is_worth_an_object(build, build.uses[index]));
    results.push_back(
        {wants_object ? commands.compile(compilation, output, choice) : commands.parse(compilation, output, choice)});
  }
  const size_t count = run_within_budget(runner, results, policy);
  facts.over_budget = order.size() - count;

  NewerArchTrial trial(graph, commands, runner);
  for (size_t i = 0; i < count; ++i) {
    const Compilation& compilation = graph.compilations[order[i]];
    CompiledFile file;
    file.path = compilation.source;
    file.target = compilation.target;
    file.is_default = compilation.is_default;
    file.standard = standard_flag(build.setups[compilation.setup].flags);
    file.complete = file.is_asked = true;
    file.step = std::move(results[i]);
    if (file.step.outcome.end == Outcome::End::kTimedOut) {
      ++facts.over_budget;
      continue;
    }
    for (const std::string& object : file.step.step.products)
      facts.needed[order[i]] = stack_functions_needed(system, build, runner.path(object));
    if (file.step.failed()) {
      const size_t search = build.setups[compilation.setup].search;
      read_compile_errors(system, build.index, search, graph.setups[compilation.setup].dir, file);
    }
    if (const std::string header = awaited_header(system, build, order[i], file); !header.empty()) {
      ++facts.awaiting_headers;
      add_once(facts.awaited_headers, header);
    } else if (!trial.explains(compilation, choices[i], file, facts)) {
      facts.compiled.push_back(std::move(file));
    }
  }
  return facts;
}

}  // namespace csc
