#include "gather/builds/included_components.h"

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "components/ownership.h"
#include "gather/builds/surveyed_build.h"
#include "model/build_graph.h"
#include "model/component.h"
#include "model/facts/step.h"
#include "model/tool_output.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {

const std::set<const Component*>& IncludedComponents::included_by(size_t compilation) {
  const auto [entry, is_new] = answers_.try_emplace(compilation);
  if (!is_new) return entry->second;
  if (!commands_) commands_.emplace(system_, build_, runner_);
  const Compilation& file = build_.graph.compilations[compilation];
  StepResult result{commands_->list_headers(file)};
  runner_.run({&result});
  if (result.failed()) {
    // A broken stack must not hide that it is used.
    for (const auto& [component, is_sure] : build_.uses[compilation].components) {
      if (!build_.index.header_of(*component, build_.setups[file.setup].search).empty())
        entry->second.insert(component);
    }
    return entry->second;
  }
  for (const std::string& header : parse_depfile(result.outcome.output)) {
    const std::string path = path_from(build_.graph.setups[file.setup].dir, header);
    entry->second.insert(system_.exists(path) ? build_.index.owner_of(path) : owner_of_header(header));
  }
  return entry->second;
}

bool IncludedComponents::is_in_any(const Component& component, const std::vector<size_t>& compilations) {
  constexpr int kMostRefusals = 4;
  std::vector<size_t> unsure;
  for (const size_t index : compilations) {
    const std::string& source = build_.graph.compilations[index].source;
    if (component.generator && ends_with(source, component.generator->source_suffix)) return true;
    const auto use = build_.uses[index].components.find(&component);
    if (use == build_.uses[index].components.end()) continue;
    if (use->second) return true;
    unsure.push_back(index);
  }
  // An earlier answer costs nothing.
  sort_by(unsure, [&](size_t index) { return answers_.count(index) == 0; });
  return any(unsure, [&](size_t index) {
    int& refusals = refusals_[{build_.setups[build_.graph.compilations[index].setup].stack, &component}];
    if (refusals >= kMostRefusals && answers_.count(index) == 0) return false;
    const bool is_included = included_by(index).count(&component) != 0;
    if (!is_included) ++refusals;
    return is_included;
  });
}

}  // namespace csc
