#include "diagnose/rules.h"

namespace csc {
namespace {

// The library's version is not known, but it does not come from the headers' installation and lacks what they declare.
bool is_from_elsewhere(const ComponentFacts& one) {
  return one.link_failed() && !own_undefined(*one.program, one.component()).empty() &&
         (!one.own_library.empty() || !one.library.own_headers.empty());
}

}  // namespace

void find_unexplained(const Facts& facts, Findings& findings) {
  for (const ComponentFacts* one : checked(facts)) {
    const StepResult* step = failed_step(*one);
    if (step == nullptr || is_explained(findings, one->name())) continue;
    if (one->link_failed() && facts.control_link.failed()) continue;  // the build's flags fail without it too
    if (is_from_elsewhere(*one)) {
      report(findings, mismatch_finding(facts, *one, Severity::kError));
      continue;
    }
    // A slow or busy machine proves nothing about the stack.
    const bool timed_out = step->outcome.end == Outcome::End::kTimedOut;
    Finding finding{"probe-failed",
                    timed_out ? Severity::kWarning : Severity::kError,
                    {one->name()},
                    step->step.activity + (timed_out ? " " + step->outcome.how_it_ended()
                                                     : " failed, for a reason that we do not recognise")};
    finding.evidence = {header_evidence(*one), library_evidence(*one)};
    if (step == &one->protoc.generation) finding.evidence = {evidence_of("protoc", one->protoc.place)};
    if (!timed_out) finding.evidence.push_back(proof_of(facts, *one));
    finding.fixes = {timed_out ? "allow more time with CUDA_STACK_CHECK_TIMEOUT=<seconds>"
                               : "run the replay script to see the tool's whole output"};
    report(findings, finding);
  }
}

}  // namespace csc
