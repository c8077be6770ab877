// The errors of the project's files that are about a component. Each component gets one finding for each kind of fault,
// however many files have it.

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "components/symbol_history.h"
#include "diagnose/causes/causes.h"
#include "diagnose/source/rules.h"
#include "diagnose/stack/advice.h"
#include "diagnose/stack/rules.h"
#include "model/change.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/plan.h"
#include "model/facts/sources.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "model/setting.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// The earlier kinds are the causes of whatever else a file's compiler says.
enum class ErrorKind { kNotInstalled, kMoved, kOldStandard, kOtherProtoc, kMissingFunction, kIncompatible };

// The errors of one kind against one release of a component.
struct ErrorGroup {
  ErrorKind kind = ErrorKind::kIncompatible;
  const Component* component = nullptr;
  UsedHeader header;
  bool is_default = true;
  Origin standard;  // of the first file
  std::vector<const SyntaxError*> errors = {};
  Strings files = {};
  Strings targets = {};
};

// The newest standard that an #error asks for, as "17"; or "".
std::string standard_asked_for(const SyntaxError& error) {
  if (!contains_any(error.message, {"#error", "requires at least", "not supported", "static assert"})) return "";
  for (const char* standard : {"20", "17", "14", "11"}) {
    if (contains_any(error.message, {concat({"C++", standard}), concat({"C++ ", standard})})) return standard;
  }
  return "";
}

ErrorKind kind_of_error(const SyntaxError& error, const UsedHeader& header) {
  if (!error.missing_header.empty() && header.place.empty()) return ErrorKind::kNotInstalled;
  if (header.is_moved) return ErrorKind::kMoved;
  if (!standard_asked_for(error).empty()) return ErrorKind::kOldStandard;
  if (error.protoc.known() && compare(error.protoc, header.version) != 0) return ErrorKind::kOtherProtoc;
  if (error.is_undeclared() && symbol_history(error.name)) return ErrorKind::kMissingFunction;
  return ErrorKind::kIncompatible;
}

void add_to_groups(const CompiledFile& file, std::vector<ErrorGroup>& groups) {
  std::vector<std::pair<ErrorKind, const SyntaxError*>> errors;
  for (const SyntaxError& error : file.errors) {
    if (error.component != nullptr) errors.emplace_back(kind_of_error(error, file.headers.at(error.component)), &error);
  }
  sort_by(errors, [](const auto& entry) { return entry.first; });
  for (const auto& entry : errors) {
    const ErrorKind kind = entry.first;
    const SyntaxError& error = *entry.second;
    const ErrorKind root = errors[0].first;
    // A function's types and constants go with it.
    const bool follows =
        root < ErrorKind::kMissingFunction || (error.is_undeclared() && error.component == errors[0].second->component);
    if (kind != root && follows) continue;
    const UsedHeader& header = file.headers.at(error.component);
    ErrorGroup* group = first(groups, [&](const ErrorGroup& known) {
      return known.kind == kind && known.component == error.component &&
             known.header.version.parts == header.version.parts && known.is_default == file.is_default;
    });
    if (group == nullptr)
      group = &groups.emplace_back(ErrorGroup{kind, error.component, header, file.is_default, file.standard});
    if (!any(group->errors,
             [&](const SyntaxError* known) { return known->place() == error.place() && known->name == error.name; }))
      group->errors.push_back(&error);
    add_once(group->files, file.path);
    if (!file.target.empty()) add_once(group->targets, file.target);
  }
}

Strings base_names(const Strings& paths) {
  Strings names;
  for (const std::string& path : paths) add_once(names, base_name(path));
  return names;
}

// Each name's first error comes before any name's second.
void add_proofs(const ErrorGroup& group, Finding& finding) {
  constexpr size_t kMostShown = 6;
  std::vector<const SyntaxError*> errors;
  for (const SyntaxError* error : group.errors) {
    if (!any(errors, [&](const SyntaxError* known) { return known->name == error->name; })) errors.push_back(error);
  }
  add_all_once(errors, group.errors);
  // Those that name nothing mostly follow from the others.
  const auto is_vague = [](const SyntaxError* error) {
    return error->name.empty() || !contains(error->message, split(error->name, ":.").back());
  };
  if (!every(errors, is_vague))
    remove_where(errors,
                 [&](const SyntaxError* error) { return is_vague(error) && starts_with(error->message, "expected"); });
  sort_by(errors, is_vague);
  for (size_t i = 0; i < std::min(errors.size(), kMostShown); ++i)
    finding.evidence.push_back({"proof", errors[i]->place() + ": " + shortened(errors[i]->message)});
  if (errors.size() > kMostShown)
    finding.evidence.back().text += ", and " + std::to_string(errors.size() - kMostShown) + " more";
  Strings callers;
  for (const SyntaxError* error : errors) {
    if (!error->caller.empty()) add_once(callers, error->caller);
  }
  if (!callers.empty()) finding.evidence.push_back({"call", brief_list(callers)});
}

Finding not_installed(const ErrorGroup& group) {
  Finding finding = error_finding(
      Code::kComponentNotFound, concat({group.component->title, " was not found: ", brief_list(base_names(group.files)),
                                        " cannot include ", group.errors[0]->missing_header}));
  add_proofs(group, finding);
  finding.fixes = {"add its include directory to the build's flags",
                   where_to_get("install " + group.component->package.where_to_get)};
  return finding;
}

// Where other files do not compile against this release, the flag alone would not make the build work.
Finding moved_headers(const ErrorGroup& group, bool is_only_fault) {
  const std::string dir = include_dir_of(*group.component, group.header.place.path);
  Finding finding =
      error_finding(Code::kComponentNotFound,
                    concat({brief_list(base_names(group.files)), " cannot include ", group.errors[0]->missing_header,
                            ", since ", titled(*group.component, group.header.version), " is in ", dir}));
  add_proofs(group, finding);
  finding.evidence.push_back({"history", "CUDA 13 moved these headers there, and only nvcc looks there by itself"});
  const Change change = {{Edit::Kind::kCompileLast, {"-I" + dir}}};
  if (is_only_fault) {
    propose(finding, change);
  } else {
    finding.fixes.emplace_back(change);
  }
  return finding;
}

Finding old_standard_for_sources(const ErrorGroup& group) {
  const std::string standard = standard_asked_for(*group.errors[0]);
  Finding finding =
      error_finding(Code::kCxxStandardTooOld,
                    concat({titled(*group.component, group.header.version), " needs C++", standard, ", but ",
                            brief_list(base_names(group.files)), " would be compiled as an older standard"}));
  finding.evidence = {{"proof", group.errors[0]->place() + ": " + shortened(group.errors[0]->message)}};
  const Strings flag = {"-std=c++" + standard};
  if (group.standard.flag.empty()) {
    propose(finding, {{Edit::Kind::kCompileLast, flag}});
  } else {
    finding.evidence.push_back({"flag", group.standard.flag, group.standard.setting.text()});
    propose(finding, {replace_flag(group.standard, flag)}, "; if the project's files set it, change it there");
  }
  return finding;
}

Finding stale_generated_code(const ErrorGroup& group) {
  OtherProtoc mismatch{Witness::kSources, {}, group.errors[0]->protoc, group.header.version};
  for (const SyntaxError* error : group.errors) add_once(mismatch.files, base_name(error->file));
  Finding finding = other_protoc(mismatch);
  finding.evidence = {{"proof", group.errors[0]->place() + ": " + shortened(group.errors[0]->message)}};
  return finding;
}

Finding undeclared_functions(const ErrorGroup& group) {
  MissingFunctions missing;
  missing.witness = Witness::kSources;
  missing.component = group.component;
  missing.release = group.header.version;
  std::map<std::string, Strings> places;
  for (const SyntaxError* error : group.errors) {
    add_once(missing.names, error->name);
    places[error->name].push_back(error->place());
  }
  Finding finding = missing_functions(missing, in_place_of(*group.component, group.header.place));
  std::vector<Evidence> evidence;
  for (const std::string& name : missing.names) evidence.push_back({"call", name + " at " + brief_list(places[name])});
  evidence.push_back({"proof", shortened(group.errors[0]->message)});
  prepend(finding.evidence, evidence);
  return finding;
}

// Says when each name went or changed, and returns what to write in their place.
Strings add_changed_names(const ErrorGroup& group, Finding& finding) {
  std::map<std::string, Strings> by_history;
  std::map<std::string, Strings> by_successor;
  for (const RemovedApi& api : group.component->removed) {
    const bool is_met = any(group.errors, [&](const SyntaxError* error) { return error->name == api.name; });
    if (!is_met || compare(group.header.version, api.release) < 0) continue;
    const std::string name = api.name[0] == '.' ? api.name.substr(1) : api.name;
    if (!api.successor.empty()) by_successor[api.successor].push_back(name);
    if (!api.release.known()) continue;
    by_history[(api.is_changed ? "other parameters since " : "removed in ") + titled(*group.component, api.release)]
        .push_back(name);
    if (compare(api.release, finding.grounds.removed_in) <= 0) finding.grounds.removed_in = api.release;
  }
  for (const auto& [history, names] : by_history)
    finding.evidence.push_back({"history", brief_list(names) + ": " + history});
  Strings successors;
  for (const auto& [successor, names] : by_successor)
    successors.push_back(concat({"for ", in_words(names), ", use ", successor}));
  return successors;
}

Finding incompatible_sources(const ErrorGroup& group) {
  const std::string release = titled(*group.component, group.header.version);
  const Strings names = base_names(group.files);
  Finding finding =
      error_finding(Code::kSourceIncompatible,
                    concat({brief_list(names), names.size() == 1 ? " does" : " do", " not compile against ", release}));
  add_proofs(group, finding);
  const Defect* defect = group.errors[0]->defect;
  if (defect != nullptr && defect->affects(group.header.version) &&
      every(group.errors, [&](const SyntaxError* error) { return error->defect == defect; })) {
    finding.evidence.push_back({"cause", defect->description});
    finding.fixes = {defect->fix};
    return finding;
  }
  const Strings successors = add_changed_names(group, finding);
  std::string porting = "adapt those lines to " + release;
  if (!successors.empty()) porting += ": " + join(successors, "; ");
  const Component& component = *group.component;
  finding.fixes = {other_way(porting)};
  // No variable moves such headers apart from their toolkit.
  if (component.comes_with_toolkit() && !component.package.in_toolkit) {
    finding.fixes.emplace_back("build with the CUDA toolkit that the code was written for");
  } else {
    finding.fixes.emplace_back(take_other_copy(component, group.header.place,
                                               "the " + component.title + " release that the code was written for"));
  }
  return finding;
}

Finding finding_for_group(const ErrorGroup& group, const std::vector<ErrorGroup>& all) {
  switch (group.kind) {
    case ErrorKind::kNotInstalled:
      return not_installed(group);
    case ErrorKind::kMoved:
      return moved_headers(group, !any(all, [&](const ErrorGroup& other) {
                             return other.component == group.component && other.kind == ErrorKind::kIncompatible;
                           }));
    case ErrorKind::kOldStandard:
      return old_standard_for_sources(group);
    case ErrorKind::kOtherProtoc:
      return stale_generated_code(group);
    case ErrorKind::kMissingFunction:
      return undeclared_functions(group);
    case ErrorKind::kIncompatible:
      break;
  }
  return incompatible_sources(group);
}

}  // namespace

void find_compile_errors(const std::vector<CompiledFile>& files, Findings& findings) {
  std::vector<ErrorGroup> groups;
  for (const CompiledFile& file : files) add_to_groups(file, groups);
  for (const ErrorGroup& group : groups) {
    Finding finding = finding_for_group(group, groups);
    finding.components = {group.component->name};
    finding.targets = group.targets;
    finding.grounds.cause = group.errors[0]->place();
    finding.grounds.files = group.files;
    finding.grounds.header = group.header.place.path;
    finding.grounds.release = group.header.version;
    if (!group.header.place.empty()) finding.evidence.push_back(evidence_of("headers", group.header.place));
    if (every(group.errors, [](const SyntaxError* error) { return error->doubtful; }))
      finding.severity = Severity::kWarning;
    if (!group.is_default) spare_excluded_target(finding);
    findings.push_back(finding);
  }
}

}  // namespace csc
