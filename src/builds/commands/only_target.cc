#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "builds/commands/whole_build.h"
#include "model/build_graph.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

// Adds the link and all the libraries that it needs.
void add_with_libraries(const BuildGraph& graph, size_t link, std::set<size_t>& links) {
  if (!links.insert(link).second) return;
  for (const size_t library : graph.links[link].libraries) add_with_libraries(graph, library, links);
}

// Each old index that is kept becomes its place among those.
std::vector<size_t> renumbered(const std::vector<size_t>& indices, const std::map<size_t, size_t>& kept) {
  std::vector<size_t> result;
  for (const size_t index : indices) {
    if (const auto found = kept.find(index); found != kept.end()) result.push_back(found->second);
  }
  return result;
}

}  // namespace

BuildGraph only_target(const BuildGraph& graph, const std::string& target) {
  std::set<size_t> made;
  std::set<size_t> compiled;
  Strings names;
  for (size_t i = 0; i < graph.links.size(); ++i) {
    if (graph.links[i].target == target) add_with_libraries(graph, i, made);
    names.push_back(graph.links[i].target);
  }
  const bool is_binary =
      any(graph.links, [&](const Link& link) { return link.target == target && link.kind != Link::Kind::kArchive; });
  for (const size_t link : made)
    compiled.insert(graph.links[link].compilations.begin(), graph.links[link].compilations.end());
  for (size_t i = 0; i < graph.compilations.size(); ++i) {
    if (graph.compilations[i].target == target) compiled.insert(i);
  }
  if (compiled.empty())
    throw UserError("the build has no target '" + target + "' that compiles C, C++ or CUDA" +
                    did_you_mean(target, names));

  std::set<size_t> links = made;
  for (size_t i = 0; i < graph.links.size() && !is_binary; ++i) {
    const bool is_user =
        any(graph.code_of(graph.links[i]), [&](size_t code) { return graph.compilations[code].target == target; });
    if (is_user) add_with_libraries(graph, i, links);
  }

  BuildGraph part = graph;
  // The target is now the default, and such a step may be one that it needs.
  const bool was_default = every(compiled, [&](size_t index) { return graph.compilations[index].is_default; });
  if (graph.has_hidden_steps_for(was_default)) part.hidden_steps = HiddenSteps::kByDefault;
  part.compilations.clear();
  part.links.clear();
  std::map<size_t, size_t> new_compilations;
  std::map<size_t, size_t> new_links;
  for (const size_t index : compiled) {
    new_compilations[index] = part.compilations.size();
    part.compilations.emplace_back(graph.compilations[index]).is_default = true;
  }
  for (const size_t index : links) {
    new_links[index] = part.links.size();
    part.links.emplace_back(graph.links[index]).is_default |= made.count(index) != 0;
  }
  for (Link& link : part.links) {
    link.compilations = renumbered(link.compilations, new_compilations);
    link.libraries = renumbered(link.libraries, new_links);
  }
  return part;
}

}  // namespace csc
