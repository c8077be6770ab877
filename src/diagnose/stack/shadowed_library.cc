// The loader would take another file than the one that was linked. Where the environment leads it there, the program
// may be meant for another, so these are warnings. An RPATH or RUNPATH goes wherever the program does, and a link
// that the environment breaks is broken here, so those are errors.

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "diagnose/causes/causes.h"
#include "diagnose/load/diagnose_process.h"
#include "diagnose/stack/advice.h"
#include "diagnose/stack/diagnose.h"
#include "diagnose/stack/rules.h"
#include "model/build_system.h"
#include "model/change.h"
#include "model/code.h"
#include "model/command.h"
#include "model/facts/stack.h"
#include "model/finding.h"
#include "model/flags.h"
#include "model/library_name.h"
#include "model/load_result.h"
#include "model/remedy.h"
#include "model/run_path.h"
#include "model/setting.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// The same release, without the functions that take a std::string.
bool has_other_string_abi(const Shadow& shadow) {
  return compare(shadow.linked_version, shadow.loaded_version) == 0 &&
         any(shadow.lost_symbols, [](const std::string& symbol) {
           return contains_any(symbol, {"cxx11", "Ss"});
         });
}

// Fills in the code and summary. Returns false if the other file will do.
bool name_the_harm(const Shadow& shadow, bool is_suspect, Finding& finding) {
  const bool is_preloaded = shadow.loaded.found_by == FoundBy::kPreloadVariable;  // then its name is a path
  const std::string name = base_name(shadow.loaded.name);
  const std::string other = "at run time another " + name + " would load";
  if (shadow.stub) {
    const Finding stub = loaded_stub({Witness::kProbe, name});
    finding.code = stub.code;
    finding.summary = stub.summary;
  } else if (shadow.run_path && !shadow.loaded.damage.empty()) {
    finding.code = Code::kLibraryUnreadable;
    finding.summary = other + ", which is damaged: " + shadow.loaded.damage;
  } else if (!is_preloaded && !shadow.loaded.elf->soname.empty() && shadow.loaded.elf->soname != name) {
    finding.code = Code::kSonameMismatch;
    finding.summary = other + ", which is really " + shadow.loaded.elf->soname;
  } else if (has_other_string_abi(shadow)) {
    finding.code = Code::kCxxAbiMismatch;
    finding.summary = other + ", built with the other std::string ABI";
  } else if (!shadow.lost_symbols.empty()) {
    finding.code = Code::kSymbolMissing;
    finding.summary = other + ", which lacks symbols of the one that was linked";
  } else if (compare(shadow.loaded_version.first(2), shadow.linked_version) < 0) {
    finding.code = Code::kHeaderLibraryMismatch;
    finding.summary = other + ": " + shadow.loaded_version.text() + ", older than the " + shadow.linked_version.text() +
                      " that was linked";
  } else if (is_suspect) {
    finding.code = Code::kHeaderLibraryMismatch;
    finding.summary = other + ", with which the probe fails";
  } else {
    return false;
  }
  return true;
}

Change run_path_without(const Facts& facts, const Shadow& shadow) {
  const Origin& origin = *shadow.run_path;
  if (origin.is_named()) return {drop_from(origin.setting.name, shadow.loaded.entry)};
  if (!origin.is_flag() || !origin.setting.can_be_changed()) return {};
  const std::vector<Place> entries = run_path_in(all_flags(facts.request));
  const Place* entry = first(entries, [&](const Place& place) {
    return place.origin.flag == origin.flag && normal_path(place.path + "/") == normal_path(shadow.loaded.entry + "/");
  });
  return entry == nullptr ? Change{} : drop_from_run_path(*entry);
}

Change run_path_with_linked_first(const Shadow& shadow) {
  // The linker ignores LD_RUN_PATH as soon as a flag gives it an RPATH.
  if (shadow.run_path->is_named()) return {put_first_on(shadow.run_path->setting.name, {shadow.linked_dir})};
  return {{Edit::Kind::kLinkFirst, linker_flags({"-rpath", shadow.linked_dir})}};
}

void mend_run_path(const Facts& facts, const Shadow& shadow, Finding& finding) {
  // Only where a fix gives a variable its whole value do we know which of two flags the linker sees first.
  const BuildSystem& build = facts.request.build_system;
  if (!build.has_only_its_flags && !build.offers_targets) {
    finding.fixes = {"remove " + shadow.loaded.entry + " from the program's " + found_by_name(shadow.loaded.found_by) +
                     ", or put " + shadow.linked_dir + " before it"};
    return;
  }
  // The entry may serve other libraries, so it had best stay. But a directory of the system's in front of it would take
  // all of those away too.
  std::vector<Change> changes = {run_path_with_linked_first(shadow), run_path_without(facts, shadow)};
  if (shadow.linked.origin.is_toolchain() || shadow.stub) std::swap(changes[0], changes[1]);
  for (const Change& change : changes) {
    if (!change.empty()) propose(finding, change);
  }
  if (!shadow.run_path->is_toolchain()) return;
  // A wrapper's own flags may precede all of the build's. LD_LIBRARY_PATH beats them once they make a RUNPATH.
  Change overriding = {put_first_on("LD_LIBRARY_PATH", {shadow.linked_dir})};
  if (shadow.loaded.found_by == FoundBy::kRpath)
    overriding.push_back({Edit::Kind::kLinkLast, linker_flags({"--enable-new-dtags"})});
  finding.remedies.changes.push_back(overriding);
  finding.fixes.push_back(
      other_way("keep " + shadow.run_path->setting.text() + " from adding -rpath " + shadow.loaded.entry));
}

void mend_search(const LoadResult& today, const Shadow& shadow, Finding& finding) {
  // A library's own RPATH counts only because that library was taken.
  const LoadedObject* culprit = today.find(shadow.loaded.name);
  if (culprit->owner != 0 && today.objects[culprit->owner].found_by == FoundBy::kLibraryPath)
    culprit = &today.objects[culprit->owner];
  if (culprit->found_by == FoundBy::kLibraryPath || culprit->found_by == FoundBy::kPreloadVariable || shadow.stub) {
    finding.fixes = {advise_dropping(today, today.index_of(*culprit))};
    finding.remedies.changes = {stop_loading(*culprit)};
  } else {
    propose(finding, {{Edit::Kind::kLinkLast, linker_flags({"-rpath", shadow.linked_dir})}});
  }
}

// A build that names only the required libraries does not link, and the other file is why.
bool breaks_the_link(const Shadow& shadow) {
  return proves_a_fault(shadow.indirect_link) && shadow.indirect_control.passed();
}

void add_shadow_evidence(const Facts& facts, const Program& program, const Shadow& shadow, Finding& finding) {
  std::string rule = found_by_name(shadow.loaded.found_by);
  if (shadow.run_path) rule = "the program's " + rule + ", from " + shadow.run_path->text();
  finding.evidence = {evidence_of("linked", shadow.linked), {"loaded", shadow.loaded.path, rule}};
  if (breaks_the_link(shadow)) {
    finding.evidence.push_back(
        {"linker", "takes that file too and fails, unless the build has -l" + link_name(shadow.linked.path), ""});
    finding.evidence.push_back(proof_line(facts, failure_line(shadow.indirect_link.outcome)));
  } else if (program.run_today.failed()) {
    finding.evidence.push_back(proof_line(facts, failure_line(program.run_today.outcome)));
  } else if (!shadow.lost_symbols.empty()) {
    finding.evidence.push_back(proof_line(facts, "it does not export " + shadow.lost_symbols[0]));
  }
}

void check_shadows(const Facts& facts, const Program& program, Findings& findings) {
  const bool fails = proves_a_fault(program.run_today) && !facts.control_run.failed();
  Strings reported_dirs;  // cuBLAS and cuBLASLt from one directory are one cause
  // A file that shows no harm is blamed only for a failure that nothing else explains, so those come second.
  for (const bool is_last_resort : {false, true}) {
    for (const Shadow& shadow : program.shadows) {
      const LoadResult& today = *program.today();
      const size_t index = today.index_of(*today.find(shadow.loaded.name));
      Finding finding{{}, Severity::kWarning, owners_of(facts, program, today, index), ""};
      const bool is_built_in = fails && shadow.run_path.has_value();
      const bool is_forced = is_built_in || (fails && shadow.loaded.found_by == FoundBy::kPreloadVariable);
      const bool is_suspect = is_last_resort && is_forced && !is_explained(findings, finding.components[0]);
      if (!name_the_harm(shadow, is_suspect, finding) || has(reported_dirs, dir_name(shadow.loaded.path))) continue;
      reported_dirs.push_back(dir_name(shadow.loaded.path));
      if (is_built_in || breaks_the_link(shadow)) finding.severity = Severity::kError;
      add_shadow_evidence(facts, program, shadow, finding);
      if (shadow.run_path) {
        mend_run_path(facts, shadow, finding);
      } else {
        mend_search(today, shadow, finding);
      }
      report(findings, finding);
    }
  }
}

}  // namespace

void find_shadowed_libraries(const Facts& facts, Findings& findings) {
  for (const Program* program : facts.programs()) check_shadows(facts, *program, findings);
}

}  // namespace csc
