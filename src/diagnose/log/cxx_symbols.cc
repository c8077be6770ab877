// C++ symbols of protobuf, Abseil, gflags, glog and the frameworks.
//
// An undefined reference looks the same whether the library was left out, is of another release, or has another
// std::string ABI. The copy on this machine tells them apart: it exports the name, lacks it, or has it with the other
// string. Without one, a link that misses only names with a string in them is our best sign of the ABI.

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "components/names_in_logs.h"
#include "components/symbol_names.h"
#include "diagnose/causes/causes.h"
#include "diagnose/log/rules.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/log.h"
#include "model/finding.h"
#include "model/string_abi.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

// What one library's symbols have in common.
struct CxxSymbols {
  const LostSymbols& symbols;
  const Component* component = nullptr;  // null for a framework
  std::string title = {};
  Strings names = {};  // demangled, each once
  bool at_run_time = false;
  bool all_have_strings = false;
};

// A finding, and the ABI that it is about if it is about one.
struct CxxVerdict {
  Finding finding;
  std::optional<OtherStringAbi> mismatch = std::nullopt;
};

bool has_new_string(const std::string& name) { return contains_any(name, {"__cxx11", "[abi:cxx11]"}); }

bool has_any_string(const std::string& name) {
  // A string_view is the same in both ABIs.
  return has_new_string(name) || contains_word(replace_all(name, "std::string", "std_string"), "std_string") ||
         contains(name, "basic_string<");
}

CxxSymbols describe_cxx_symbols(const LostSymbols& symbols) {
  CxxSymbols group{symbols, symbols[0]->component};
  for (const LostSymbol* symbol : symbols) add_once(group.names, demangle_all(symbol->name));
  group.title = group.component != nullptr ? group.component->title : framework_of_cxx_name(group.names[0]);
  group.at_run_time = symbols[0]->at_run_time();
  group.all_have_strings = every(group.names, has_any_string);
  return group;
}

Finding other_abi_in_log(const OtherStringAbi& mismatch) {
  Finding finding = other_string_abi(mismatch);
  // A flag is quicker to try than another build of a library.
  std::swap(finding.fixes[0], finding.fixes[1]);
  return finding;
}

CxxVerdict abi_verdict(const CxxSymbols& group, const std::string& example, bool is_guess) {
  OtherStringAbi mismatch;
  mismatch.libraries = {group.title};
  mismatch.user = "the code";
  mismatch.users_abi = string_abi_of_name(example);
  mismatch.is_guess = is_guess;
  return {other_abi_in_log(mismatch), mismatch};
}

Finding cxx_library_of_other_release(const Component& component) {
  Finding finding = error_finding(Code::kHeaderLibraryMismatch,
                                  "the " + component.title + " library is of another release than the headers");
  finding.fixes = {"take headers and library from one installation; `cuda-stack-check check " + component.name +
                   "` shows where each comes from"};
  return finding;
}

Finding cxx_library_not_linked(const Component& component) {
  Finding finding = error_finding(Code::kBuildFlagMissing, "the link line lacks ");
  if (component.is_dependency()) {
    finding.summary += component.title + "'s libraries, which protobuf needs from 22 on";
    finding.fixes = {"link what `pkg-config --libs protobuf` prints, or use find_package(Protobuf CONFIG)",
                     "if they are on the line, they are of another release than the Abseil that the code or protobuf "
                     "was compiled with"};
  } else {
    finding.summary += "lib" + component.libraries[0] + ", or has it too early";
    finding.fixes = {"put -l" + component.libraries[0] + " at the end of the link line"};
  }
  return finding;
}

Finding extension_of_other_release(const std::string& framework) {
  Finding finding =
      error_finding(Code::kSymbolMissing, "an extension was built against another release of " + framework);
  finding.fixes = {"build it again, or install its build for this " + framework};
  return finding;
}

CxxVerdict framework_verdict(const CxxSymbols& group) {
  Finding other_release = extension_of_other_release(group.title);
  if (!group.at_run_time) {
    other_release.summary =
        "the " + group.title + " that was linked is of another release than the headers, or none was linked";
    other_release.fixes = {"link the libraries of the " + group.title + " whose headers the code was compiled with"};
  }
  if (!group.all_have_strings) return {other_release};
  CxxVerdict verdict = abi_verdict(group, group.names[0], /*is_guess=*/true);
  if (group.at_run_time) {
    // The extension is often a wheel, whose flags its user cannot change.
    verdict.finding.summary = "an extension was built against another build of " + group.title +
                              ", with the other std::string ABI or of another release";
    verdict.finding.fixes = {other_release.fixes[0], verdict.finding.fixes[0]};
  }
  return verdict;
}

// The demangled name of the first symbol for which the local copy gives this answer.
std::optional<std::string> first_name_with(const CxxSymbols& group, LostSymbol::Export answer) {
  for (const LostSymbol* symbol : group.symbols) {
    if (symbol->local_export == answer) return demangle_all(symbol->name);
  }
  return std::nullopt;
}

// Nothing if this machine has no such library, or the log cannot be about it.
std::optional<CxxVerdict> verdict_by_local_copy(const LogFacts& facts, const CxxSymbols& group) {
  const Component& component = *group.component;
  const LocalComponent* local = facts.local(component);
  if (local == nullptr) return std::nullopt;
  // Had the library been left out, the link would miss more than what takes a string.
  const bool points_to_abi = group.names.size() > 1 && group.all_have_strings;

  CxxVerdict verdict;
  std::string proof;
  if (const auto absent = first_name_with(group, LostSymbol::Export::kAbsent)) {
    verdict = {cxx_library_of_other_release(component)};
    const bool abi_differs = has_new_string(*absent) != (local->copy.abi == StringAbi::kNew);
    if (points_to_abi && abi_differs) verdict = abi_verdict(group, *absent, /*is_guess=*/false);
    proof = "does not export " + shortened(readable_names(*absent));
  } else if (const auto twin = first_name_with(group, LostSymbol::Export::kWithOtherString)) {
    // The ABI does not explain why a name that this copy has is missed too.
    if (first_name_with(group, LostSymbol::Export::kPresent)) return std::nullopt;
    verdict = abi_verdict(group, *twin, /*is_guess=*/false);
    proof = "exports the same with the other std::string";
  } else if (first_name_with(group, LostSymbol::Export::kPresent) && !group.at_run_time && !points_to_abi) {
    verdict = {cxx_library_not_linked(component)};
    verdict.finding.fixes.emplace_back("if it is on the line, another copy was linked; `cuda-stack-check check " +
                                       component.name + "` with the build's flags shows which");
    if (group.all_have_strings) verdict.finding.summary += ", or took a copy with another std::string ABI";
    proof = "exports all that is missed";
  } else {
    return std::nullopt;
  }
  verdict.finding.evidence = {local_row(local->copy.library + " " + proof, local->copy)};
  note_other_headers(facts, component, verdict.finding);
  return verdict;
}

CxxVerdict cxx_verdict(const LogFacts& facts, const CxxSymbols& group) {
  if (group.component != nullptr) {
    const bool linker_saw_it = any(group.symbols, [](const LostSymbol* symbol) {
      return symbol->missed_by == LostSymbol::MissedBy::kLinkerThatSawIt;
    });
    // Few projects know that they have to link a mere dependency.
    if (linker_saw_it || (group.component->is_dependency() && !group.at_run_time)) {
      return {cxx_library_not_linked(*group.component)};
    }
    if (const std::optional<CxxVerdict> verdict = verdict_by_local_copy(facts, group)) return *verdict;
  }
  if (group.component == nullptr) return framework_verdict(group);
  // The loader stops at the first name that it misses, and a mere dependency is more often left out than of another
  // ABI.
  const bool may_be_left_out = group.component->is_dependency() && has_new_string(group.names[0]);
  if (group.all_have_strings && !may_be_left_out) return abi_verdict(group, group.names[0], /*is_guess=*/true);
  Finding finding = cxx_library_of_other_release(*group.component);
  if (!group.at_run_time || may_be_left_out) finding.summary += ", or none was linked";
  return {finding};
}

void quote_cxx_symbols(const CxxSymbols& group, Finding& finding) {
  const LostSymbol& lead = *group.symbols[0];
  // The line of the log will do for one name that can be read.
  if (group.names.size() > 1 || starts_with(lead.name, "_Z")) {
    Evidence row{"missed", shortened(readable_names(group.names[0]))};
    if (group.names.size() > 1) row.text += ", and " + std::to_string(group.names.size() - 1) + " more";
    prepend(finding.evidence, {row});
  }
  quote_log(lead.line, finding);
}

// One ABI of the code is one cause, however many components it does not fit. Returns whether the two were joined.
bool join_abi_verdicts(CxxVerdict& earlier, const CxxVerdict& later) {
  if (!earlier.mismatch || !later.mismatch || earlier.finding.components.empty()) return false;
  OtherStringAbi& both = *earlier.mismatch;
  if (both.users_abi != later.mismatch->users_abi) return false;
  append(both.libraries, later.mismatch->libraries);
  both.is_guess = both.is_guess || later.mismatch->is_guess;
  const Finding worded = other_abi_in_log(both);
  earlier.finding.summary = worded.summary;
  earlier.finding.fixes = worded.fixes;
  append(earlier.finding.components, later.finding.components);
  append(earlier.finding.evidence, later.finding.evidence);
  return true;
}

}  // namespace

void explain_cxx_symbols(const LogFacts& facts, const std::vector<LostSymbols>& by_component, Findings& findings) {
  std::vector<CxxVerdict> verdicts;
  for (const LostSymbols& symbols : by_component) {
    const CxxSymbols group = describe_cxx_symbols(symbols);
    CxxVerdict verdict = cxx_verdict(facts, group);
    if (group.component != nullptr) verdict.finding.components = {group.component->name};
    quote_cxx_symbols(group, verdict.finding);
    bool was_joined = false;
    for (CxxVerdict& earlier : verdicts) was_joined = was_joined || join_abi_verdicts(earlier, verdict);
    if (!was_joined) verdicts.push_back(verdict);
  }
  for (const CxxVerdict& verdict : verdicts) findings.push_back(verdict.finding);
}

}  // namespace csc
