#include <map>
#include <string>

#include "components/library_names.h"
#include "components/symbol_history.h"
#include "diagnose/causes/causes.h"
#include "model/code.h"
#include "model/component.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

std::string missing_functions_headline(const MissingFunctions& missing) {
  const std::string release = titled(*missing.component, missing.release);
  // A probe misses the few that the user has named. Sources and logs can miss hundreds.
  std::string names = brief_list(missing.names);
  if (missing.witness == Witness::kProbe) names = in_words(missing.names);

  if (missing.witness == Witness::kSources) {
    const std::string start = "the sources call " + names + ", which ";
    if (missing.are_declared) return start + "the library of " + release + " does not export";
    return start + release + " does not have";
  }
  if (!missing.are_declared) return "the headers of " + release + " do not declare " + names;
  if (missing.witness == Witness::kBuildLog) return "the " + release + " that was linked lacks " + names;
  if (missing.witness == Witness::kRunLog) return "the " + release + " that was loaded lacks " + names;
  std::string headline = "the library of " + release + " does not export " + names;
  if (missing.declared_in.known()) headline += ", which the " + missing.declared_in.text() + " headers declare";
  return headline;
}

// One row for all the functions that came and went together.
void add_history_rows(const Strings& functions, Finding& finding) {
  std::map<std::string, Strings> by_history;
  for (const std::string& name : functions) {
    if (const auto history = symbol_history(name)) by_history[history->text()].push_back(name);
  }
  for (const auto& [history, names] : by_history) {
    Evidence row{"history", history};
    if (names != functions) row.text = brief_list(names) + ": " + history;
    finding.evidence.push_back(row);
  }
}

void advise_porting(const Strings& functions, Finding& finding) {
  Strings successors;
  for (const std::string& name : functions) {
    if (const std::string successor = successor_of(name); !successor.empty()) add_once(successors, successor);
  }
  if (successors.empty()) return;
  std::string advice = "port the code to " + in_words(successors);
  if (functions.size() == 1) advice += " in place of " + functions[0];
  finding.fixes.push_back(other_way(advice));
}

}  // namespace

Finding missing_functions(const MissingFunctions& missing, const OtherCopyAdvice& advise) {
  Finding finding = error_finding(Code::kSymbolMissing, missing_functions_headline(missing));
  finding.components = {missing.component->name};
  finding.grounds.symbols = missing.names;
  add_history_rows(missing.names, finding);
  if (missing.declared_in.known()) {
    finding.fixes = {advise("the library of " + titled(*missing.component, missing.declared_in))};
  } else {
    finding.fixes = {advise(a_or_an(missing.component->title) + " release that has " + it_or_them(missing.names))};
  }
  advise_porting(missing.names, finding);
  return finding;
}

void want_exports(Wanted& wanted, const Strings& functions) {
  Version oldest;
  Version newest;
  bool by_cuda = false;
  for (const std::string& name : functions) {
    const auto history = symbol_history(name);
    if (!history) continue;
    by_cuda = is_toolkit_library("lib" + history->library + ".so");
    if (history->is_added() && compare(history->oldest(), oldest) >= 0) oldest = history->oldest();
    if (history->is_removed() && compare(history->newest(), newest) <= 0) newest = history->newest();
  }
  Range& range = by_cuda ? wanted.cuda : wanted.range;
  if (by_cuda && (oldest.known() || newest.known())) range.clear();
  if (oldest.known()) range.push_back({">=", oldest});
  if (newest.known()) range.push_back({"<=", newest});
}

}  // namespace csc
