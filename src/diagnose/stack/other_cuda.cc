#include <string>

#include "diagnose/causes/causes.h"
#include "diagnose/stack/advice.h"
#include "diagnose/stack/diagnose.h"
#include "diagnose/stack/rules.h"
#include "model/binary.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/stack.h"
#include "model/finding.h"
#include "model/load_result.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// Where the libraries of the other CUDA would come from, and which would not come at all.
struct OtherCuda {
  Strings missing;
  std::string found;
};

OtherCuda look_for_other_cuda(const ComponentFacts& subject) {
  OtherCuda other;
  if (!subject.program) return other;
  for (const std::string& name : subject.library.built_for.needs) {
    // Today's search stops short of what a library needs if it misses that library itself.
    const LoadedObject* object = subject.program->today() ? subject.program->today()->find(name) : nullptr;
    if (object == nullptr) object = subject.program->as_linked.find(name);
    if (object != nullptr && object->path.empty()) other.missing.push_back(name);
    if (object != nullptr && !object->path.empty()) other.found = object->path;
  }
  return other;
}

// Advice must not lead to a toolkit that the project's requirement or profile would then object to.
bool would_take_toolkit(const ComponentFacts& cuda, const Version& release) {
  if (!cuda.requirement) return true;
  return satisfies(release, cuda.requirement->range).value_or(true) &&
         satisfies(release, cuda.requirement->tested).value_or(true);
}

Finding built_for_other_toolkit(const ComponentFacts& subject, const ComponentFacts& cuda) {
  OtherCudaBuild build;
  build.subject = titled(subject.component(), subject.library.version);
  build.component = &subject.component();
  build.built_for = subject.library.built_for.cuda;
  build.at_hand = {cuda.header_version};
  Finding finding = other_cuda_build(build, in_place_of(subject.component(), subject.library.place));
  finding.components = {subject.name()};
  return finding;
}

}  // namespace

void find_other_cuda(const Facts& facts, Findings& findings) {
  const ComponentFacts* cuda = facts.cuda();
  if (cuda == nullptr || !cuda->header_version.known()) return;
  for (const ComponentFacts* subject : checked(facts)) {
    const CudaBuild& build = subject->library.built_for;
    if (subject == cuda || compare(build.cuda, cuda->header_version) == 0) continue;
    const OtherCuda other = look_for_other_cuda(*subject);
    // Its headers may use types that this toolkit's lack.
    const bool headers_clash = subject->compile_failed() && !is_inconclusive(*failed_step(*subject)) &&
                               !cuda->compile_failed() && !is_explained(findings, subject->name());
    const bool fails = !other.missing.empty() || headers_clash;
    // A library that is to be replaced anyway needs no second warning.
    if (!fails && has_finding(findings, subject->name(), {Code::kHeaderLibraryMismatch, Code::kSymbolMissing}))
      continue;
    const std::string theirs = "CUDA " + build.cuda.text();
    Finding finding = built_for_other_toolkit(*subject, *cuda);
    if (!fails) finding.severity = Severity::kWarning;
    finding.evidence = {library_evidence(*subject),
                        evidence_of("toolkit", cuda->header),
                        {"proof", base_name(build.file) + " " + build.proof}};
    if (headers_clash) {
      finding.evidence.push_back(proof_of(facts, *subject));
    } else if (fails && other.missing == build.needs) {
      finding.evidence.back().text += ", which the loader would not find";
    } else if (fails) {
      finding.evidence.back().text += "; the loader would not find " + in_words(other.missing);
    } else if (!other.found.empty()) {
      finding.evidence.push_back({"risk", "two CUDA releases in one process: " + other.found + " would load too"});
    } else {
      finding.evidence.push_back(
          {"risk", "two CUDA releases in one process: it brings its part of " + theirs + " along"});
    }
    if (would_take_toolkit(*cuda, build.cuda))
      finding.fixes.emplace_back(take_other_copy(cuda->component(), cuda->header, "a " + theirs + " toolkit"));
    report(findings, finding);
  }
}

}  // namespace csc
