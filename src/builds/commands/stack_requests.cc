#include "builds/commands/stack_requests.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "builds/commands/probe_builds.h"
#include "builds/flag_paths.h"
#include "components/ownership.h"
#include "components/registry.h"
#include "components/requirements.h"
#include "gather/builds/included_components.h"
#include "gather/builds/surveyed_build.h"
#include "gather/sources/source_index.h"
#include "model/build_graph.h"
#include "model/component.h"
#include "model/flags.h"
#include "model/kernel_flags.h"
#include "model/library_name.h"
#include "model/request.h"
#include "model/setting.h"
#include "model/source_kind.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

// What of a link line can decide which file of the component is linked, or loaded.
std::string link_key(const BuildGraph& graph, const Flags& ldflags, const Component& component) {
  Strings parts = {component.name};
  for (const Flag& flag : ldflags) {
    const std::string name = starts_with(flag.text, "-l") ? flag.text.substr(2) : link_name(flag.text);
    const auto is_its_library = [&](const Component& owner) {
      return has(owner.libraries, name) || has(owner.companions, name);
    };
    const bool is_search = starts_with_any(flag.text, {"-L", "-Wl,-rpath", "-static", "-fuse-ld"}) &&
                           !contains(flag.text, graph.dir + "/");
    // A C++ library may need any other, and NVIDIA's must fit the runtime.
    const bool is_needed =
        component.cxx ? any(catalog(), [&](const Component& other) { return other.cxx && is_its_library(other); })
                      : is_its_library(component) || is_its_library(cuda_component());
    if (is_search || is_needed) add_once(parts, flag.text);
  }
  return join(parts, "\n");
}

class RequestPlanner {
 public:
  RequestPlanner(const System& system, const SurveyedBuild& build, const Request& base)
      : system_(system), build_(build), graph_(build.graph), base_(base), included_(system, build, base.policy) {}

  void add_link(const Link& link, bool is_default) {
    std::map<size_t, std::vector<size_t>> by_stack;
    for (const size_t index : graph_.code_of(link)) {
      if ((link.is_default && graph_.compilations[index].is_default) == is_default)
        by_stack[build_.setups[graph_.compilations[index].setup].stack].push_back(index);
    }
    if (by_stack.empty()) return;
    const Flags ldflags = host_link_flags(system_, build_, link);
    for (const auto& [stack, compilations] : by_stack) add_pair(link, ldflags, stack, compilations, is_default);
  }

  void add_kernels(const Compilation& compilation) {
    const CompileSetup& setup = graph_.setups[compilation.setup];
    if (!setup.has_cuda_compiler()) return;
    const SurveyedSetup& surveyed = build_.setups[compilation.setup];
    Strings key = {std::to_string(surveyed.stack)};
    for (const KernelOption& option : kernel_options(surveyed.flags)) {
      if (option.names_archs() || is_one_of(option.name, {"-dlto", "-G"})) key.push_back(option.origin.flag);
    }
    const auto [entry, is_new] = covered_.try_emplace(join(key, "\n"), requests_.size());
    if (is_new) {
      Request& request = new_request(compilation.is_default);
      request.build.kernels = kernel_build(system_, build_, compilation);
      request.build.kernels.judges_only_flags = !kernel_stacks_.insert(surveyed.stack).second;
      remove_where(request.requirements,
                   [](const Requirement& requirement) { return requirement.component != &nvcc_component(); });
      request.symbols.clear();
      add_requirement(request, nvcc_component().name, false);
    }
    add_target(entry->second, compilation.target, compilation.is_default);
  }

  std::vector<Request> finish() {
    for (Request& request : requests_) {
      try {
        if (!request.build.ldflags.empty()) take_absent_libraries(system_, request);
      } catch (const UserError&) {
        continue;  // the check of that build meets the same fault, and reports it
      }
    }
    return std::move(requests_);
  }

 private:
  Request& new_request(bool is_default) {
    Request& request = requests_.emplace_back(base_);
    request.build.whole_command = true;
    request.build.is_default = is_default;
    request.search.hints.clear();
    request.search.prefixes.clear();
    return request;
  }

  // A target that the default build leaves out is not named with those that stop it.
  void add_target(size_t request, const std::string& target, bool is_default) {
    if (requests_[request].build.is_default == is_default) add_once(requests_[request].build.targets, target);
  }

  void add_pair(const Link& link, const Flags& ldflags, size_t stack, const std::vector<size_t>& compilations,
                bool is_default) {
    std::vector<const Component*> components;
    const bool is_c = graph_.setups[graph_.compilations[compilations[0]].setup].language == SourceKind::kC;
    for (const Component& component : catalog()) {
      if (component.is_dependency() || (is_c && component.cxx) || library_named_in(ldflags, component).empty())
        continue;
      const bool is_named = base_.requirement(component) != nullptr;
      if (is_named || included_.is_in_any(component, compilations)) components.push_back(&component);
    }
    // NVIDIA's other libraries are judged against the runtime.
    if (any(components, [](const Component* component) { return component->nvidia; }) &&
        !library_named_in(ldflags, cuda_component()).empty())
      add_once(components, &cuda_component());

    std::set<size_t> requests;
    for (const Component* component : components) {
      const std::string key = join({std::to_string(stack), link.kind == Link::Kind::kShared ? "shared" : "",
                                    link_key(graph_, ldflags, *component)},
                                   "\n");
      requests.insert(covered_.try_emplace(key, requests_.size()).first->second);
    }
    if (requests.count(requests_.size()) != 0)
      describe(new_request(is_default), link, ldflags, compilations, components);
    for (const size_t request : requests) {
      for (const size_t index : compilations) {
        const bool is_user = any(requests_[request].requirements, [&](const Requirement& requirement) {
          return build_.uses[index].uses(*requirement.component);
        });
        if (is_user) add_target(request, graph_.compilations[index].target, is_default);
      }
      if (requests_[request].build.targets.empty()) add_target(request, link.target, is_default);
    }
  }

  [[nodiscard]] bool has_name_like(const SourceUse& use, const std::string& prefix) const {
    return any(use.files, [&](const auto& file) {
      return any(build_.index.names_in(file.first),
                 [&](const StackName& name) { return starts_with(name.name, prefix); });
    });
  }

  void describe(Request& request, const Link& link, const Flags& ldflags, const std::vector<size_t>& compilations,
                const std::vector<const Component*>& components) const {
    // Its flags are the likeliest to lead to all of the headers.
    const size_t typical = *std::max_element(compilations.begin(), compilations.end(), [&](size_t a, size_t b) {
      return build_.uses[a].components.size() < build_.uses[b].components.size();
    });
    describe_host_build(system_, build_, graph_.compilations[typical], link, request.build);
    request.build.ldflags = ldflags;
    remove_where(request.requirements,
                 [&](const Requirement& requirement) { return !has(components, requirement.component); });
    remove_where(request.symbols,
                 [&](const std::string& symbol) { return !has(components, &component_of_symbol(symbol)); });
    for (const Component* component : components) {
      for (const std::string& companion : component->companions) {
        if (any(compilations, [&](size_t index) { return has_name_like(build_.uses[index], companion); }))
          request.build.called_companions.push_back(companion);
      }
      if (is_unasked(request, *component)) {
        request.build.also_uses.push_back(component->name);
      } else {
        add_requirement(request, component->name, false);
      }
    }
  }

  const System& system_;
  const SurveyedBuild& build_;
  const BuildGraph& graph_;
  const Request& base_;
  IncludedComponents included_;
  std::vector<Request> requests_;
  std::map<std::string, size_t> covered_;  // the request that has each case
  std::set<size_t> kernel_stacks_;
};

}  // namespace

std::vector<Request> stack_requests(const System& system, const SurveyedBuild& build, const Request& base) {
  RequestPlanner planner(system, build, base);
  for (const bool is_default : {true, false}) {
    for (const Link& link : build.graph.links) {
      if (link.kind != Link::Kind::kArchive) planner.add_link(link, is_default);
    }
    for (const Compilation& compilation : build.graph.compilations) {
      if (compilation.is_default == is_default) planner.add_kernels(compilation);
    }
  }
  return planner.finish();
}

}  // namespace csc
