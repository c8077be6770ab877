// Functions of NVIDIA's libraries. A linker misses one if the library was left out, or is a release without it. The log
// alone cannot tell which, but the copy on this machine can.

#include <string>
#include <utility>
#include <vector>

#include "components/library_names.h"
#include "components/names_in_logs.h"
#include "components/other_packages.h"
#include "components/registry.h"
#include "components/symbol_history.h"
#include "diagnose/causes/causes.h"
#include "diagnose/log/rules.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/log.h"
#include "model/finding.h"
#include "model/library_name.h"
#include "model/remedy.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

Strings distinct_names(const LostSymbols& symbols) {
  Strings names;
  for (const LostSymbol* symbol : symbols) add_once(names, symbol->name);
  return names;
}

bool is_exported_locally(const LostSymbol* symbol) { return symbol->local_export == LostSymbol::Export::kPresent; }

// Whoever imports an installed package has no link line to change.
bool is_prebuilt(const LostSymbol& symbol) { return symbol.at_run_time() && contains(symbol.user, "-packages/"); }

bool may_be_function_of_cuda(const std::string& name) {
  return !is_in_sampled_library(cuda_component(), name) || symbol_history(name).has_value();
}

bool was_not_linked(const LostSymbol& symbol) {
  if (symbol.missed_by == LostSymbol::MissedBy::kLinkerThatSawIt) return true;
  // A reference with a version is a shared library's, which names what it needs by itself.
  return symbol.missed_by == LostSymbol::MissedBy::kLinker && symbol.version.empty() &&
         (is_exported_locally(&symbol) || is_in_every_release(*symbol.component, symbol.name));
}

Finding nvidia_library_not_linked(const LogFacts& facts, const LostSymbols& symbols) {
  const Component& component = *symbols[0]->component;
  const Strings names = distinct_names(symbols);
  Finding finding;
  std::string link = component.libraries[0];
  std::string flags = "-l" + link;
  if (const LostSymbol* const* exported = first(symbols, is_exported_locally)) {
    const std::string& file = (*exported)->local_file;
    link = link_name(file);
    flags = "-L" + dir_name(file) + " -l" + link;
    finding.evidence = {local_row(file + " exports " + it_or_them(names), facts.local(component)->copy)};
  }
  finding.code = Code::kBuildFlagMissing;
  finding.components = {component.name};
  finding.summary = "the link line lacks lib" + link + ", or has it before the code that needs " + brief_list(names);
  finding.fixes = {"put " + flags + " at the end of the link line"};
  quote_log(symbols[0]->line, finding);
  return finding;
}

void want_release_with(const LocalComponent* local, const MissingFunctions& missing, Finding& finding) {
  Wanted wanted{&missing.component->package};
  if (local != nullptr) wanted.near = local->copy.library;
  want_exports(wanted, missing.names);
  if (!wanted.range.empty() || !wanted.cuda.empty()) finding.remedies.wanted = {wanted};
}

Finding release_without_functions(const LogFacts& facts, const LostSymbols& symbols) {
  const LostSymbol& lead = *symbols[0];
  const Component& component = *lead.component;
  const LocalComponent* local = facts.local(component);
  const bool local_copy_has_them = any(symbols, is_exported_locally);
  MissingFunctions missing;
  missing.witness = lead.at_run_time() ? Witness::kRunLog : Witness::kBuildLog;
  missing.component = &component;
  missing.names = distinct_names(symbols);
  missing.are_declared = lead.missed_by != LostSymbol::MissedBy::kCompiler;
  Finding finding = missing_functions(missing);
  const std::vector<Evidence> history = std::exchange(finding.evidence, {});

  // Projects name functions of their own like CUDA's.
  if (component.is_cuda_runtime() && !lead.at_run_time() && !any(missing.names, may_be_function_of_cuda)) {
    finding.severity = Severity::kWarning;
  }
  quote_log(lead.line, finding);
  std::vector<Advice> first_steps;
  if (local != nullptr && !lead.local_file.empty()) {
    std::string verdict = " does not export " + it_or_them(missing.names);
    if (local_copy_has_them) verdict = " has it, so another copy was used";
    finding.evidence.push_back(local_row(lead.local_file + verdict, local->copy));
  } else if (missing.are_declared && lead.version.empty() && !is_prebuilt(lead)) {
    // A symbol with a version was found in its library once.
    finding.summary += ", or none was linked";
    first_steps.emplace_back("make sure that the link line has -l" + component.libraries[0] +
                             ", after the code that needs it");
  }
  if (lead.at_run_time()) {
    const std::string program = lead.user.empty() ? "PROGRAM" : lead.user;
    first_steps.emplace_back("`cuda-stack-check load " + program + "` shows which copy loads, and tries others");
  }
  if (is_prebuilt(lead)) {
    first_steps.emplace_back(
        "take any other " + component.title +
        " off LD_LIBRARY_PATH, and install the release that the package asks for; `pip check` names it");
  }
  // Another release is the cure only once we know that a library was taken, and which.
  if (!first_steps.empty()) finding.fixes.erase(finding.fixes.begin());
  if (facts.context.project == "tensorflow") {
    first_steps.emplace_back(
        "build TensorFlow with the CUDA that its release was tested with; `cuda-stack-check check --tensorflow DIR` "
        "compares them");
  }
  prepend(finding.fixes, first_steps);
  note_other_headers(facts, component, finding);
  append(finding.evidence, history);
  if (!local_copy_has_them) want_release_with(local, missing, finding);

  if (component_of_library(lead.user) == &component && (lead.at_run_time() || !lead.version.empty())) {
    finding.code = Code::kMixedReleases;
    finding.summary = base_name(lead.user) + " met another part of " + component.title + " from a different release";
  }
  return finding;
}

}  // namespace

void explain_nvidia_symbols(const LogFacts& facts, const LostSymbols& symbols, Findings& findings) {
  LostSymbols unlinked;
  LostSymbols lacking;
  for (const LostSymbol* symbol : symbols) {
    if (was_not_linked(*symbol)) {
      unlinked.push_back(symbol);
    } else {
      lacking.push_back(symbol);
    }
  }
  if (!unlinked.empty()) findings.push_back(nvidia_library_not_linked(facts, unlinked));
  // Without the library, the rest are missed as well, whatever its release. Only a copy at hand shows more.
  const bool can_tell = unlinked.empty() || facts.local(*symbols[0]->component) != nullptr;
  if (!lacking.empty() && can_tell) findings.push_back(release_without_functions(facts, lacking));
}

// Each release of nvJitLink gives its functions a new suffix, and keeps the older ones.
void explain_nvjitlink_symbols(const LostSymbols& symbols, Findings& findings) {
  Version needed = nvjitlink_release(symbols[0]->name);
  for (const LostSymbol* symbol : symbols) {
    const Version release = nvjitlink_release(symbol->name);
    if (compare(release, needed) > 0) needed = release;
  }
  Finding finding =
      error_finding(Code::kSymbolMissing, brief_list(distinct_names(symbols)) + " needs nvJitLink " + needed.text() +
                                              " or later, and the libnvJitLink that was taken is older");
  finding.components = {nvjitlink_package().name};
  finding.fixes = {
      "take the older toolkit off LD_LIBRARY_PATH, or put the directory of the newer libnvJitLink first; "
      "`cuda-stack-check load` tries both"};
  Wanted wanted{&nvjitlink_package()};
  wanted.cuda = {{">=", needed}};
  // What a wheel needs should come from a wheel.
  if (contains(symbols[0]->user, "-packages/")) wanted.near = symbols[0]->user;
  finding.remedies.wanted = {wanted};
  quote_log(symbols[0]->line, finding);
  findings.push_back(finding);
}

}  // namespace csc
