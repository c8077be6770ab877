#include <string>

#include "diagnose/stack/advice.h"
#include "diagnose/stack/rules.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/stack.h"
#include "model/finding.h"
#include "model/setting.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

namespace {

void check_tested_range(const ComponentFacts& subject, Findings& findings) {
  const Range& tested = subject.requirement->tested;
  if (satisfies(subject.version(), tested).value_or(true)) return;
  const std::string wanted = subject.component().title + " " + replace_all(range_text(tested), "==", "");
  const std::string& tester = subject.requirement->tested_by;
  const std::string& source = subject.requirement->tested_source;
  Finding finding{
      Code::kVersionOutOfRange,
      Severity::kWarning,
      {subject.name()},
      "found " + titled(subject.component(), subject.version()) + ", but " + tester + " was tested with " + wanted};
  finding.evidence = {header_evidence(subject), {"profile", source.empty() ? tester : tester + " (" + source + ")"}};
  // The vendor promises that a later release of the same major serves in its place.
  const Version& release = tested[0].version;
  const bool is_covered = subject.component().skew == Skew::kNeverOlder && tested[0].relation == "==" &&
                          release.at(0) == subject.version().at(0) && compare(subject.version(), release) > 0;
  if (is_covered) {
    finding.severity = Severity::kNote;
    finding.summary += "; a later release of the same major version is compatible";
  } else {
    finding.fixes = {take_other_copy(subject.component(), subject.header, wanted)};
  }
  report(findings, finding);
}

}  // namespace

void find_versions_out_of_range(const Facts& facts, Findings& findings) {
  for (const ComponentFacts* subject : checked(facts)) {
    const Range& range = subject->requirement->range;
    const auto is_outside = [&](const Version& version) { return !satisfies(version, range).value_or(true); };
    // Where headers and library differ, each must be in range.
    const bool by_library = !is_outside(subject->version());
    const Version version = by_library ? subject->library.version : subject->version();
    if (!is_outside(version)) {
      check_tested_range(*subject, findings);
      continue;
    }
    const std::string wanted = subject->name() + range_text(range);
    const Place& place = by_library || subject->header.empty() ? subject->library.place : subject->header;
    Finding finding{Code::kVersionOutOfRange,
                    Severity::kError,
                    {subject->name()},
                    "found " + titled(subject->component(), version) + ", but " + wanted + " is required"};
    // A file of another version is no evidence for this one.
    if (!subject->header.empty() && compare(subject->header_version, version) == 0)
      finding.evidence.push_back(header_evidence(*subject));
    if (!subject->library.place.empty() && compare(subject->library.version.first(2), version) == 0)
      finding.evidence.push_back(library_evidence(*subject));
    if (!subject->requirement->required_by.empty())
      finding.evidence.push_back({"needed by", subject->requirement->required_by});
    std::string sought = a_or_an(subject->component().title) + " that is " + range_text(range);
    if (const Range& tested = subject->requirement->tested; !tested.empty()) {
      finding.evidence.push_back({"tested", subject->name() + range_text(tested)});
      sought += ", best " + replace_all(range_text(tested), "==", "");
    }
    finding.fixes = {take_other_copy(subject->component(), place, sought)};
    report(findings, finding);
  }
}

}  // namespace csc
