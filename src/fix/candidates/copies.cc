#include <cstddef>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "components/ownership.h"
#include "fix/candidates/propose.h"
#include "gather/installations/survey.h"
#include "model/change.h"
#include "model/code.h"
#include "model/facts/installed_copy.h"
#include "model/facts/plan.h"
#include "model/facts/stack.h"
#include "model/finding.h"
#include "model/string_abi.h"
#include "platform/elf/exports.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

bool is_about_the_copy(const Finding& finding) {
  // A protoc that cannot start says nothing about the library.
  if (finding.grounds.attempt == Attempt::kWithGeneratedCode && finding.code != Code::kProtocMismatch) return false;
  return has(std::vector{Code::kComponentNotFound, Code::kVersionOutOfRange, Code::kSymbolMissing,
                         Code::kHeaderLibraryMismatch, Code::kCudaMajorMismatch, Code::kProtocMismatch,
                         Code::kCxxAbiMismatch, Code::kWrongArchitecture, Code::kLibraryUnreadable,
                         Code::kSourceIncompatible, Code::kBuildFlagMissing, Code::kMixedReleases},
             finding.code);
}

bool exports_all(const System& system, const InstalledCopy& copy, const Strings& functions) {
  Exports exports(system);
  const auto is_there = [&](const std::string& name) { return exports.has(copy.library, name).value_or(false); };
  return !any(functions, [&](const std::string& name) {
    return api_part(*copy.component, name)->library.empty() && !is_there(name) && !is_there(name + "_v2");
  });
}

// The number of edits, whether the headers move, and whether the library does.
using Cost = std::tuple<size_t, bool, bool>;

class CopyProposer {
 public:
  CopyProposer(const System& system, const Facts& facts, const Findings& findings)
      : system_(system),
        facts_(facts),
        findings_(findings),
        installations_(known_installations(system_, facts.request, facts.toolchain)) {}

  // All findings about a component get the same list, so that their changes agree.
  std::vector<Change> changes_for(const ComponentFacts& subject, const Version& cuda) {
    std::vector<std::pair<Cost, Change>> ranked;
    for (const InstalledCopy& copy : survey(system_, subject.component(), installations_, facts_.toolchain)) {
      if (!suits(copy, subject, cuda)) continue;
      const Change change = switch_to(system_, copy, subject, facts_);
      if (!change.empty()) ranked.emplace_back(cost_of(change, copy, subject), change);
    }
    sort_by(ranked, [](const auto& entry) { return entry.first; });
    std::vector<Change> changes;
    for (const auto& [rank, change] : ranked) add_once(changes, change);
    return changes;
  }

 private:
  // The fewest edits win. The code was written for the headers, so among equals they are the half to keep.
  [[nodiscard]] Cost cost_of(const Change& change, const InstalledCopy& copy, const ComponentFacts& subject) const {
    // An RPATH only goes along with another edit.
    const size_t edits =
        count_where(change, [](const Edit& edit) { return !contains(edit.old + join(edit.words, ""), "-rpath"); });
    return {edits, !system_.same_file(copy.header, subject.header.path),
            !system_.same_file(copy.library, subject.library.place.path)};
  }

  // Judged by the files alone, to spare the trials.
  [[nodiscard]] bool suits(const InstalledCopy& copy, const ComponentFacts& subject, const Version& cuda) const {
    if (copy.header.empty() || !satisfies(copy.version, subject.requirement->range).value_or(true)) return false;
    Strings functions = symbols_of(subject.component(), facts_.request.symbols);
    for (const Finding& finding : findings_) {
      if (!has(finding.components, subject.name())) continue;
      for (const std::string& name : finding.grounds.symbols) {
        if (api_part(subject.component(), name) != nullptr) add_once(functions, name);
      }
      if (finding.code == Code::kProtocMismatch && !finding.remedies.wanted.empty() &&
          !satisfies(copy.version, finding.remedies.wanted[0].range).value_or(true))
        return false;
      const bool is_same_release = compare(copy.version.first(2), subject.version()) == 0;
      if (finding.code == Code::kSourceIncompatible && is_same_release) return false;
      if (finding.code == Code::kVersionOutOfRange && finding.severity == Severity::kWarning &&
          !satisfies(copy.version, subject.requirement->tested).value_or(true))
        return false;
    }
    const StringAbi abi = copy.abi;
    return (abi == StringAbi::kUnknown || abi == facts_.toolchain.abi) &&
           compare(subject.component().is_cuda_runtime() ? copy.version : copy.cuda, cuda.first(1)) == 0 &&
           exports_all(system_, copy, functions);
  }

  const System& system_;
  const Facts& facts_;
  const Findings& findings_;
  std::vector<Installation> installations_;
};

}  // namespace

void propose_for_stack(const System& system, const Facts& facts, Findings& findings) {
  const auto is_open = [](const Finding& finding) {
    return finding.severity != Severity::kNote && is_about_the_copy(finding);
  };
  if (!any(findings, is_open)) return;
  CopyProposer proposer(system, facts, findings);
  const ComponentFacts* cuda = facts.cuda();
  const Version toolkit = cuda == nullptr ? Version{} : cuda->header_version;
  std::map<std::string, std::vector<Change>> by_component;
  for (Finding& finding : findings) {
    if (!is_open(finding) || finding.components.empty()) continue;
    const ComponentFacts* subject = facts.find(finding.components[0]);
    if (subject == nullptr || !subject->requirement ||
        (finding.code == Code::kBuildFlagMissing && !finding.remedies.changes.empty()))
      continue;
    if (by_component.count(subject->name()) == 0)
      by_component[subject->name()] = proposer.changes_for(*subject, subject == cuda ? Version{} : toolkit);
    std::vector<Change> changes = by_component[subject->name()];
    if (finding.code == Code::kCudaMajorMismatch && cuda != nullptr && cuda->requirement)
      append(changes, proposer.changes_for(*cuda, subject->library.built_for.cuda));
    // Taking a flag away is less than another copy, but to add one that changes the ABI is more.
    const bool own_first = !finding.remedies.changes.empty() && !finding.remedies.changes[0].empty() &&
                           finding.remedies.changes[0][0].kind != Edit::Kind::kCompileLast;
    if (own_first) {
      add_all_once(finding.remedies.changes, changes);
    } else {
      prepend(finding.remedies.changes, changes);
    }
    // No package manager still builds with the old std::string.
    const bool wants_old_abi = finding.code == Code::kCxxAbiMismatch && facts.toolchain.abi == StringAbi::kOld;
    if (finding.code != Code::kBuildFlagMissing && !wants_old_abi && finding.remedies.wanted.empty())
      finding.remedies.wanted = {wanted_for(finding, *subject, facts)};
  }
}

}  // namespace csc
