#include "gather/builds/archive_members.h"

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "gather/builds/real_commands.h"
#include "gather/builds/surveyed_build.h"
#include "gather/probes/runner.h"
#include "gather/sources/budget.h"
#include "model/binary.h"
#include "model/build_graph.h"
#include "model/facts/step.h"
#include "model/facts/whole_build.h"
#include "model/request.h"
#include "platform/elf/elf_file.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/progress.h"

namespace csc {
namespace {

using ObjectSymbols = std::map<size_t, ElfSymbols>;  // by compilation

// The uses that decide whether a link of the default build fails.
std::vector<FunctionUse*> doubtful_uses(const BuildGraph& graph, LinkFacts& links) {
  // A shared library of the project's may define whatever a member does.
  const auto is_archive = [&](size_t library) { return graph.links[library].kind == Link::Kind::kArchive; };
  std::vector<FunctionUse*> uses;
  for (LinkedLine& line : links.lines) {
    if (!line.is_default || line.drops_unused_code || line.lacks_libraries) continue;
    for (auto& [name, use] : line.needed) {
      const bool is_missed = has(line.undefined, name) || has(line.undefined_by_order, name);
      const Link& link = graph.links[use.link];
      const bool is_member = !has(link.compilations, use.compilation);
      if (is_missed && is_member && has(line.targets, link.target) && every(link.libraries, is_archive))
        uses.push_back(&use);
    }
  }
  return uses;
}

ObjectSymbols compile_for_symbols(const System& system, const SurveyedBuild& build, const std::vector<size_t>& order,
                                  Policy policy, const Progress& progress) {
  if (policy.budget_seconds) *policy.budget_seconds /= 2;
  Runner runner(system, Caching::kOn, seconds_for_one_file(policy), progress);
  RealCommands commands(system, build, runner);
  std::vector<StepResult> results;
  results.reserve(order.size());
  for (const size_t index : order)
    results.push_back({commands.compile(build.graph.compilations[index], std::to_string(index) + ".o")});
  const size_t count = run_within_budget(runner, results, policy);

  ObjectSymbols objects;
  for (size_t i = 0; i < count; ++i) {
    if (!results[i].passed()) continue;
    if (std::optional<ElfSymbols> symbols = try_read_symbols(system, runner.path(results[i].step.products[0])))
      objects[order[i]] = std::move(*symbols);
  }
  return objects;
}

// Those of the link's objects that it takes for sure. A symbol that several define proves nothing about any of them.
std::set<size_t> taken_objects(const BuildGraph& graph, const Link& link, const ObjectSymbols& objects) {
  if (!every(link.compilations, [&](size_t index) { return objects.count(index) != 0; })) return {};
  std::map<std::string, std::set<size_t>> definers;
  for (const size_t index : graph.code_of(link)) {
    if (objects.count(index) == 0) continue;
    for (const std::string& name : objects.at(index).defined) definers[name].insert(index);
  }
  std::set<size_t> taken;
  std::vector<size_t> waiting = link.compilations;
  while (!waiting.empty()) {
    const size_t index = waiting.back();
    waiting.pop_back();
    if (!taken.insert(index).second) continue;
    for (const std::string& name : objects.at(index).undefined) {
      const auto found = definers.find(name);
      if (found != definers.end() && found->second.size() == 1) waiting.push_back(*found->second.begin());
    }
  }
  return taken;
}

}  // namespace

void settle_archive_members(const System& system, const SurveyedBuild& build, const Policy& policy,
                            const Progress& progress, LinkFacts& links) {
  const std::vector<FunctionUse*> uses = doubtful_uses(build.graph, links);
  if (uses.empty()) return;
  std::vector<size_t> order;
  for (const FunctionUse* use : uses) add_once(order, use->compilation);
  for (const FunctionUse* use : uses) add_all_once(order, build.graph.code_of(build.graph.links[use->link]));
  const ObjectSymbols objects = compile_for_symbols(system, build, order, policy, progress);
  for (FunctionUse* use : uses)
    use->is_certain = taken_objects(build.graph, build.graph.links[use->link], objects).count(use->compilation) != 0;
}

}  // namespace csc
