#include "components/generated_lists.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "components/registry.h"
#include "model/component.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

constexpr const char* kGeneratedNotice = "Written from src/components by scripts/update-generated-files. Do not edit.";

// The components that only some builds of this one need.
Strings possible_needs(const Component& component) {
  Strings names;
  for (const HeaderClue& clue : component.clues) {
    if (!clue.needs.empty()) add_once(names, clue.needs);
  }
  for (const LibraryClue& clue : component.library_clues) add_once(names, clue.needs);
  return names;
}

// The first target that lists a library decides which copy is judged. That should be the target of its user, such as
// glog's for gflags, since that one says which copy it was built with.
std::vector<const Component*> users_before_their_needs() {
  std::vector<const Component*> ordered;
  for (const Component& component : catalog()) {
    const Strings needs = possible_needs(component);
    const auto is_needed = [&](const Component* earlier) { return has(needs, earlier->name); };
    ordered.insert(std::find_if(ordered.begin(), ordered.end(), is_needed), &component);
  }
  return ordered;
}

std::string cmake_facts_of(const Component& component) {
  std::string text = "\n  list(APPEND _csc_known " + component.name + ")\n";
  const auto set = [&](const std::string& property, const Strings& values) {
    text += concat({"  set(_csc_known_", component.name, "_", property, " \"", join(values, ";"), "\")\n"});
  };
  set("TARGETS", component.cmake_targets);
  if (component.only_on_request) set("ONLY_ON_REQUEST", {"TRUE"});
  if (component.is_dependency()) return text;

  Strings needs = component.header_needs;
  append(needs, possible_needs(component));
  remove_where(needs, [](const std::string& name) { return component_named(name).is_dependency(); });
  set("HEADER", {component.header});
  if (component.header_only) {
    set("HEADER_ONLY", {"TRUE"});
  } else {
    set("LIBRARY", {component.libraries[0]});
  }
  set("NEEDS", needs);
  if (component.generator) set("PROTOC", {component.generator->program});
  return text;
}

std::string cmake_list() {
  std::string text = std::string("# ") + kGeneratedNotice + R"(

# Sets _csc_known to the names of the components, and for each _csc_known_<name>_ followed by:
#   TARGETS          the targets that a project may have for it, best first
#   ONLY_ON_REQUEST  whether it must not affect a check that does not ask for it
#   HEADER, LIBRARY  what to search for, unless it is a mere dependency
#   HEADER_ONLY      whether it needs no library
#   NEEDS            the components whose headers its own include
#   PROTOC           the program that writes code for it
macro(_csc_know_components)
  set(_csc_known "")
)";
  for (const Component* component : users_before_their_needs()) text += cmake_facts_of(*component);
  return text + "endmacro()\n";
}

// The component of each variable of one kind.
std::string bazel_variables(const std::string& name, std::string TensorFlowNames::*kind) {
  std::map<std::string, std::string> components;
  for (const Component& component : catalog()) {
    const std::string& variable = component.tensorflow.*kind;
    if (!variable.empty()) components[variable] = component.name;
  }
  std::string text = name + " = {\n";
  for (const auto& [variable, component] : components)
    text += concat({"    \"", variable, "\": \"", component, "\",\n"});
  return text + "}\n";
}

std::string bazel_list() {
  std::string text = concat({R"(""")", kGeneratedNotice, R"(""")", "\n"});
  text += "\n# The libraries that have a label in @local_config_cuda.\nLIBRARIES = [\n";
  for (const Component& component : catalog()) {
    if (component.tensorflow.has_label) text += "    \"" + component.name + "\",\n";
  }
  text += "]\n\n# TensorFlow's variables, and the component that each is about.\n";
  text += bazel_variables("ROOT_VARIABLES", &TensorFlowNames::root_variable) + "\n";
  text += bazel_variables("HEADER_VARIABLES", &TensorFlowNames::header_variable) + "\n";
  return text + bazel_variables("VERSION_VARIABLES", &TensorFlowNames::version_variable);
}

}  // namespace

std::vector<GeneratedList> generated_lists() {
  return {{"cmake/detail/components.cmake", cmake_list()}, {"bazel/private/components.bzl", bazel_list()}};
}

}  // namespace csc
