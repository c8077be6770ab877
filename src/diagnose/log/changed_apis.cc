// Code that uses a name which the headers of the stack do not have, or declare in another way. The tables of what each
// release removed are the ones that `check` uses. Functions that a library exports are left to nvidia_symbols.cc.

#include <map>
#include <string>
#include <vector>

#include "components/names_in_logs.h"
#include "components/ownership.h"
#include "components/registry.h"
#include "components/symbol_history.h"
#include "diagnose/causes/causes.h"
#include "diagnose/log/rules.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/log.h"
#include "model/finding.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

struct ApiUse {
  const CompilerError* error = nullptr;
  const Component* component = nullptr;  // null if the error is not about the stack
  const RemovedApi* removed = nullptr;   // null for a name that no table has
};

std::string shown_api_name(const RemovedApi& api) { return api.name.substr(api.name[0] == '.' ? 1 : 0); }

bool is_use_of(const CompilerError& error, const RemovedApi& api) {
  const std::string& line = error.line.text;
  // The headers turn a changed function's name into one with a suffix. A changed member has a message of its own.
  if (api.is_changed) {
    return error.kind == CompilerError::Kind::kArguments &&
           (contains_word(line, api.name) || contains(line, api.name + "_v"));
  }
  if (error.kind != CompilerError::Kind::kNoMember) return false;
  if (api.name[0] == '.') return error.name == shown_api_name(api) && contains_any(line, api.classes);
  return error.name == after(api.name, "::") && contains_word(line, before(api.name, "::"));
}

// The component whose type or namespace lacks a member.
const Component* owner_of_scope(const std::string& line) {
  // What comes before is the name of the project's file, and what comes after may be a suggestion.
  const std::string message = before(after(line, "error"), "did you mean");
  for (const std::string& quoted : split(message, "'")) {
    const Strings words = split(before(quoted, "<"), " ");
    if (words.empty()) continue;
    const std::string& type = words.back();
    if (starts_with_any(type, {"nvinfer1", "nvonnxparser"})) return component_of_namespace("nvinfer1");
    if (starts_with(type, "google::protobuf")) return &protoc_component();
    if (type == "gflags") return find_component(type);
    if (is_one_of(before(type, "::"), {"thrust", "cub"})) return component_of_namespace("thrust");
    if (is_one_of(type, {"cudaDeviceProp", "cudaPointerAttributes"})) return &cuda_component();
  }
  return nullptr;
}

// The component whose function a call does not fit.
const Component* owner_of_call(const std::string& line) {
  const std::string quoted = before(after(after(line, "error"), "'"), "'");
  const Strings words = split(before(quoted, "("), " ");
  if (words.empty()) return nullptr;
  if (const Component* component = component_of_function(words.back())) return component;
  return owner_of_scope("error '" + words.back() + "'");
}

// The component that would declare a type or a constant of this name.
const Component* owner_of_undeclared(const std::string& name) {
  if (const auto history = symbol_history(name)) {
    // The history tells more, unless it starts too late to show when the function was added.
    const bool may_be_recent = history->product == "NCCL" && !history->is_added() && !history->is_removed();
    return may_be_recent ? component_of_function(name) : nullptr;
  }
  return component_of_undeclared(name);
}

ApiUse api_use_in(const CompilerError& error) {
  for (const Component& component : catalog()) {
    const RemovedApi* api = first(component.removed, [&](const RemovedApi& entry) { return is_use_of(error, entry); });
    if (api != nullptr) return {&error, &component, api};
  }
  // The rules for other compiler errors have what is inside generated code.
  if (contains_any(error.line.text, {".pb.h:", ".pb.cc:"})) return {};
  if (contains(error.line.text, "'google'")) return {&error, component_of_cxx_name("google::" + error.name)};
  if (error.kind == CompilerError::Kind::kNoMember) return {&error, owner_of_scope(error.line.text)};
  if (error.kind == CompilerError::Kind::kArguments) return {&error, owner_of_call(error.line.text)};
  // "X in namespace N does not name a type" is about X, which has an error of its own.
  if (error.kind != CompilerError::Kind::kUndeclared || contains(error.line.text, "in namespace")) return {};
  if (const Component* owner = owner_of_undeclared(error.name)) return {&error, owner};
  return {&error, owner_of_scope(error.line.text)};
}

Finding use_of_removed_api(const Component& component, const RemovedApi& lead, const std::vector<ApiUse>& uses) {
  Strings names;
  Strings successors;
  for (const ApiUse& use : uses) {
    if (use.removed == nullptr) continue;
    const std::string name = shown_api_name(*use.removed);
    add_once(names, name);
    if (!use.removed->successor.empty()) add_once(successors, "for " + name + ", use " + use.removed->successor);
  }
  const std::string release = titled(component, lead.release);
  const char* verb = lead.is_changed ? " changed" : " removed";
  std::string headline = "the code uses " + brief_list(names);
  if (lead.classes.size() == 1 && !contains(lead.classes[0], "::")) headline += " of " + lead.classes[0];
  Finding finding = error_finding(Code::kSourceIncompatible, headline + ", which " + release + verb);
  if (!component.include_subdir.empty()) finding.summary += "; CUDA 13 comes with that release";
  finding.fixes = {"use a release before " + release + ", or a version of the project that supports it"};
  if (!successors.empty()) finding.fixes.emplace_back("port the code: " + join(successors, "; "));
  return finding;
}

Finding use_of_unknown_name(const Component& component, const std::vector<ApiUse>& uses) {
  if (uses[0].error->kind == CompilerError::Kind::kArguments) {
    Finding finding = error_finding(Code::kSourceIncompatible,
                                    "a call does not fit the declaration in this release of " + component.title);
    finding.severity = Severity::kWarning;
    finding.fixes = {"use the release of " + component.title + " that the code was written for, or correct the call"};
    return finding;
  }
  Strings names;
  for (const ApiUse& use : uses) {
    if (!use.error->name.empty()) add_once(names, use.error->name);
  }
  Finding finding = error_finding(Code::kSourceIncompatible, "the code uses " + brief_list(names) +
                                                                 ", which the headers of this release of " +
                                                                 component.title + " do not declare");
  finding.fixes = {"use the release of " + component.title +
                   " that the code was written for, or adapt those lines; if it is installed, the build may have taken "
                   "the headers of another"};
  // A class has all its members at once, but any other name may only lack its #include.
  const bool is_of_a_class = uses[0].error->kind == CompilerError::Kind::kNoMember && !component.header_only;
  if (!is_of_a_class) {
    finding.severity = Severity::kWarning;
    finding.fixes.emplace_back("if that release has " + it_or_them(names) + ", an #include is missing");
  }
  return finding;
}

}  // namespace

void explain_changed_apis(const LogFacts& facts, Findings& findings) {
  std::map<const Component*, std::vector<ApiUse>> by_component;
  for (const CompilerError& error : facts.compiler_errors) {
    const ApiUse use = api_use_in(error);
    if (use.component != nullptr) by_component[use.component].push_back(use);
  }
  for (const auto& [component, uses] : by_component) {
    const ApiUse* known = first(uses, [](const ApiUse& use) { return use.removed != nullptr; });
    Finding finding = known == nullptr ? use_of_unknown_name(*component, uses)
                                       : use_of_removed_api(*component, *known->removed, uses);
    finding.components = {component->name};
    finding.grounds.last_resort = finding.severity == Severity::kWarning;
    quote_log((known == nullptr ? uses[0] : *known).error->line, finding);
    findings.push_back(finding);
  }
}

}  // namespace csc
