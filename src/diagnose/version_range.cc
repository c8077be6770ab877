#include "diagnose/rules.h"

namespace csc {

void find_versions_out_of_range(const Facts& facts, Findings& findings) {
  for (const ComponentFacts* one : checked(facts)) {
    const Range& range = one->requirement->range;
    const auto is_outside = [&](const Version& version) { return !satisfies(version, range).value_or(true); };
    // Where headers and library differ, each must be in range.
    const bool by_library = !is_outside(one->version());
    const Version version = by_library ? one->library.version : one->version();
    if (!is_outside(version)) continue;
    const std::string wanted = one->name() + range_text(range);
    const Place& place = by_library || one->header.empty() ? one->library.place : one->header;
    Finding finding{"version-out-of-range",
                    Severity::kError,
                    {one->name()},
                    "found " + titled(one->component(), version) + ", but " + wanted + " is required"};
    if (!one->header.empty()) finding.evidence.push_back(header_evidence(*one));
    if (!one->library.place.empty()) finding.evidence.push_back(library_evidence(*one));
    finding.fixes = {advise_other_copy(facts.request, one->component(), place,
                                       "a " + one->component().title + " that is " + range_text(range))};
    report(findings, finding);
  }
}

}  // namespace csc
