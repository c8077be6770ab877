#include "diagnose/rules.h"

namespace csc {
namespace {

// A copy that only our own search came across is no sign of what the user meant.
const PassedOver* foreign_library(const ComponentFacts& one) {
  const PassedOver* foreign = first(one.part->placement.passed_over, [](const PassedOver& file) {
    return !file.machine.empty() && file.place.origin.kind != Origin::Kind::kSearch;
  });
  if (foreign == nullptr || one.library.place.empty()) return foreign;
  // Other linkers skip such a file on their path; lld stops at it.
  const bool stopped =
      one.link_failed() && contains(one.program->link_messages, base_name(foreign->place.path) + " is incompatible");
  return stopped ? foreign : nullptr;
}

}  // namespace

void find_wrong_architecture(const Facts& facts, Findings& findings) {
  const std::string& target = facts.toolchain.machine;
  for (const ComponentFacts* one : checked(facts)) {
    const PassedOver* foreign = foreign_library(*one);
    if (foreign == nullptr) continue;
    const std::string& title = one->component().title;
    Finding finding{"wrong-architecture", Severity::kError, affected_by(facts, *one),
                    join({title, "is built for", foreign->machine + ", but the compiler builds for", target}, " ")};
    finding.evidence = {evidence_of("library", foreign->place),
                        {"compiler", join(facts.request.compiler, " "), facts.request.compiler_variable}};
    if (one->link_failed()) finding.evidence.push_back(proof_of(facts, *one));
    finding.fixes = {advise_other_copy(facts.request, one->component(), foreign->place,
                                       join({"a", title, "built for", target}, " "))};
    report(findings, finding);
  }
}

}  // namespace csc
