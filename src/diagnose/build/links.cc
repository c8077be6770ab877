#include <map>
#include <string>
#include <utility>
#include <vector>

#include "components/library_names.h"
#include "components/ownership.h"
#include "components/registry.h"
#include "diagnose/build/rules.h"
#include "diagnose/causes/causes.h"
#include "diagnose/stack/advice.h"
#include "diagnose/stack/diagnose.h"
#include "model/change.h"
#include "model/code.h"
#include "model/command.h"
#include "model/component.h"
#include "model/facts/whole_build.h"
#include "model/finding.h"
#include "model/flags.h"
#include "model/library_name.h"
#include "model/remedy.h"
#include "model/setting.h"
#include "model/tool_output.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

// The linker's line without the name of the program in front.
Evidence linker_proof(const std::string& line) {
  const bool names_linker = contains(base_name(before(line, ": ")), "ld") && contains(line, ": ");
  return {"proof", shortened(before(names_linker ? after(line, ": ") : line, " (try using"))};
}

Finding unfound_libraries(const LinkedLine& line, const Strings& names) {
  Finding finding = error_finding(Code::kLibraryNotFound, "the linker cannot find " + brief_list(names));
  finding.evidence = {linker_proof(line_with(line.step.outcome.output, {names[0]}))};
  finding.fixes = {
      "install their development packages, add their directories to the link line, or switch off what needs them"};
  for (const Component& component : catalog()) {
    const bool is_missed =
        any(component.libraries, [&](const std::string& library) { return has(names, "-l" + library); });
    if (component.header_only && is_missed)
      prepend(finding.fixes, {concat({"take -l", component.libraries[0], " off the link line: today's ",
                                      component.title, " has only headers"})});
  }
  const auto has_stub = [&](const std::string& name) { return line.stub_dirs.count(name) != 0; };
  if (every(names, has_stub)) {
    Strings dirs;
    for (const std::string& name : names) add_once(dirs, line.stub_dirs.at(name));
    finding.evidence.push_back({"stubs", in_words(dirs), "for linking without a driver; not on the link line"});
    finding.fixes.clear();
    propose(finding, {put_first_on("LIBRARY_PATH", dirs)});
  }
  // The C library of a sysroot is a script that names its parts as if the sysroot were the root.
  const Flag* sysroot = first(
      line.flags, [](const Flag& flag) { return starts_with(flag.text, "-L") && contains(flag.text, "/sysroot/"); });
  if (sysroot != nullptr && starts_with(names[0], "/")) {
    finding.summary += ", because the link line leads to the C library of another compiler";
    finding.evidence.push_back({"flag", sysroot->text, sysroot->setting.text()});
    finding.fixes = {other_way("take that directory off the link line")};
    finding.grounds.may_mix_compilers = true;
  }
  return finding;
}

Finding unfound_dependency(const LinkedLine& line, const UnfoundDependency& needed) {
  const std::string& name = needed.name;
  const std::string user = base_name(needed.user);
  Finding finding =
      error_finding(Code::kLibraryNotFound, concat({"the linker cannot find ", name, ", which ", user, " needs"}));
  finding.evidence = {linker_proof(needed.line)};
  if (!is_driver_library(name) && !line.dependency_dirs.empty()) {
    finding.evidence.push_back(
        {"directory", in_words(line.dependency_dirs), "-L does not count for a library's dependencies"});
    Change change;
    for (const std::string& dir : line.dependency_dirs)
      change.push_back({Edit::Kind::kLinkLast, {"-Wl,-rpath," + dir}});
    propose(finding, change);
    return finding;
  }
  if (!is_driver_library(name)) {
    finding.fixes = {"add its directory with -Wl,-rpath-link", advise_installing(name)};
    return finding;
  }
  finding.evidence.push_back(
      {"cause", "it comes with the driver, which this machine lacks, and the toolkit's stub has another name"});
  propose(finding, {{Edit::Kind::kLinkFirst, {"-Wl,--allow-shlib-undefined"}}});
  finding.fixes.push_back(other_way("link the program itself with the toolkit's stub too"));
  return finding;
}

// For functions that the linker missed.
void add_callers(const LinkedLine& line, const Strings& names, Finding& finding) {
  bool is_certain = false;
  for (const std::string& name : names) {
    const FunctionUse& use = line.needed.at(name);
    is_certain = is_certain || (use.is_certain && !line.drops_unused_code);
    add_once(finding.targets, use.target);
    add_once(finding.grounds.files, use.source);
  }
  prepend(finding.evidence,
          {{"called in", brief_list(finding.grounds.files)}, {"proof", "undefined reference to " + names[0]}});
  if (!is_certain) {
    finding.severity = Severity::kWarning;
    finding.evidence.push_back({"doubt", "the linker may leave that code out, if nothing uses it"});
  }
}

Finding unlinked_functions(const LinkedLine& line, const Component& component, const Strings& names) {
  const std::string& other_library = api_part(component, names[0])->library;
  const std::string library = other_library.empty() ? component.libraries[0] : other_library;
  const std::vector<Place> linked = libraries_in(line.flags);
  const Place* other = first(
      linked, [&](const Place& place) { return place.path == "-l" + library || link_name(place.path) == library; });
  const Place named = other_library.empty() ? library_named_in(line.flags, component) : Place{};
  Finding finding;
  if (named.empty() && other != nullptr) {
    finding = error_finding(Code::kSymbolMissing, concat({"the sources call ", brief_list(names), ", which the lib",
                                                          library, " that is linked does not export"}));
    finding.evidence.push_back({"library", other->path, other->origin_text()});
    finding.fixes = {
        concat({"link a lib", library, " that has ", it_or_them(names), ", or leave that code out of the build"})};
  } else if (!named.empty()) {
    MissingFunctions missing;
    missing.witness = Witness::kSources;
    missing.component = &component;
    missing.names = names;
    missing.are_declared = true;
    finding = missing_functions(missing, in_place_of(component, named));
    finding.evidence.push_back({"library", named.path, named.origin_text()});
  } else {
    finding = error_finding(Code::kBuildFlagMissing,
                            concat({"the sources call ", brief_list(names), ", but the link line lacks -l", library}));
    propose(finding, {{Edit::Kind::kLinkLast, {"-l" + library}}});
  }
  finding.components = {component.name};
  add_callers(line, names, finding);
  return finding;
}

Finding libraries_before_objects(const LinkedLine& line) {
  Strings libraries;
  add_all_once(libraries, line.early_libraries);
  Finding finding = error_finding(Code::kBuildFlagMissing,
                                  concat({"the link line has ", brief_list(libraries), " before the objects that call ",
                                          brief_list(line.undefined_by_order)}));
  finding.evidence = {{"cause", "the linker takes from a library only what the files before it need"}};
  propose(finding, {{Edit::Kind::kLinkLast, libraries}});
  add_callers(line, line.undefined_by_order, finding);
  return finding;
}

Finding failed_link(const LinkedLine& line, const Strings& undefined) {
  const Outcome& outcome = line.step.outcome;
  Finding finding = error_finding(Code::kProbeFailed, "the link line fails even without the project's code");
  finding.evidence = {
      linker_proof(undefined.empty() ? failure_line(outcome) : line_with(outcome.output, {undefined[0]}))};
  finding.fixes = {"correct the link line, or replace the library that the linker names"};
  finding.grounds.may_mix_compilers = contains_any(outcome.output, {"@GLIBC", "@CXXABI"});
  return finding;
}

// Any other failure may come from the absence of the project's own code.
Findings too_new_gpu_code(const DeviceLinkedLine& line) {
  const std::string proof =
      line_with(line.step.outcome.output,
                {"newer than toolkit", "Unsupported .version", "is incompatible with target ABI", "Uncompress failed"});
  if (!line.step.failed() || proof.empty()) return {};
  const std::string library = base_name(before(after(proof, "Input file '"), ":"));
  Finding finding =
      error_finding(Code::kMixedReleases, (library.empty() ? "a static library" : library) +
                                              " has GPU code of a newer CUDA than the nvcc that links it");
  finding.evidence = {{"compiler", line.nvcc}, {"proof", proof}};
  finding.fixes = {"use a build of that library for this nvcc's CUDA, or for an older one",
                   other_way("use a newer toolkit")};
  finding.components = {kLinksRow};
  finding.targets = line.targets;
  if (!line.is_default) spare_excluded_target(finding);
  return {finding};
}

class LinkJudge {
 public:
  explicit LinkJudge(const Findings& earlier) {
    for (const Finding& finding : earlier) {
      for (const std::string& name : finding.components) {
        const Component* component = find_component(name);
        if (component != nullptr && finding.severity == Severity::kError && finding.grounds.files.empty())
          add_once(blamed_, component);
      }
    }
  }

  [[nodiscard]] Findings judge(const LinkedLine& line) const {
    if (!line.undefined_by_order.empty()) return {libraries_before_objects(line)};
    if (!line.step.failed() || is_inconclusive(line.step)) return {};
    const std::string& output = line.step.outcome.output;
    Strings unfound = unfound_inputs(output);
    if (!unfound.empty()) {
      remove_where(unfound, [&](const std::string& name) { return has(line.awaited, name); });
      remove_where(unfound, [&](const std::string& name) { return is_told(name); });
      if (unfound.empty()) return {};
      return {unfound_libraries(line, unfound)};
    }
    if (line.undefined.empty()) {
      if (!line.left_to_project.empty() || is_told(failure_line(line.step.outcome))) return {};
      return {failed_link(line, {})};
    }
    // A library that is yet to come may have them.
    if (line.lacks_libraries) return {};
    if (const std::vector<UnfoundDependency> needed = unfound_dependencies(output); !needed.empty()) {
      if (is_told(needed[0].line)) return {};
      return {unfound_dependency(line, needed[0])};
    }
    return judge_undefined(line);
  }

 private:
  [[nodiscard]] bool is_told(const std::string& text) const {
    return any(blamed_, [&](const Component* component) {
      return any(component->libraries, [&](const std::string& name) {
        return contains_any(text, {"-l" + name, "lib" + name});
      });
    });
  }

  [[nodiscard]] Findings judge_undefined(const LinkedLine& line) const {
    std::map<std::pair<std::string, std::string>, Strings> by_library;
    Strings others;
    for (const std::string& name : line.undefined) {
      const Component* owner = line.needed.count(name) == 0 ? nullptr : component_of_function(name);
      if (has(blamed_, owner) || is_told(line_with(line.step.outcome.output, {name}))) continue;
      if (owner == nullptr) {
        others.push_back(name);
      } else {
        by_library[{owner->name, api_part(*owner, name)->library}].push_back(name);
      }
    }
    Findings findings;
    for (const auto& [library, names] : by_library)
      findings.push_back(unlinked_functions(line, component_named(library.first), names));
    if (!others.empty()) findings.push_back(failed_link(line, others));
    return findings;
  }

  std::vector<const Component*> blamed_;
};

}  // namespace

Findings diagnose_links(const LinkFacts& links, const Findings& earlier) {
  const LinkJudge judge(earlier);
  Findings findings;
  for (const LinkedLine& line : links.lines) {
    for (Finding& finding : judge.judge(line)) {
      finding.components.emplace_back(kLinksRow);
      if (finding.targets.empty()) finding.targets = line.targets;
      if (!line.is_default) spare_excluded_target(finding);
      Finding* same = first(findings, [&](const Finding& known) {
        return known.summary == finding.summary && known.severity == finding.severity;
      });
      if (same == nullptr) {
        findings.push_back(finding);
      } else {
        add_all_once(same->targets, finding.targets);
      }
    }
  }
  for (const DeviceLinkedLine& line : links.device_lines) append(findings, too_new_gpu_code(line));
  return findings;
}

}  // namespace csc
