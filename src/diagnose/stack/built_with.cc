// gRPC is built with one release of protobuf, and some of its libraries link that one.

#include <optional>
#include <string>

#include "diagnose/stack/advice.h"
#include "diagnose/stack/diagnose.h"
#include "diagnose/stack/rules.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/plan.h"
#include "model/facts/stack.h"
#include "model/finding.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

Finding built_with_another(const Facts& facts, const ComponentFacts& user, const BuiltWith& built,
                           const ComponentFacts& needed) {
  const std::string right_one = titled(needed.component(), built.release);
  // The needed one is named first, since other copies are sought for the first.
  Finding finding{Code::kHeaderLibraryMismatch,
                  Severity::kError,
                  {needed.name(), user.name()},
                  titled(user.component(), user.version_of_library()) + " was built against " + right_one +
                      ", but the build has " + titled(needed.component(), needed.version())};
  finding.evidence = {library_evidence(user),
                      evidence_of(needed.component().title, needed.header),
                      {"shown by", built.file, "it needs " + built.soname}};
  const ComponentFacts& witness = user.failed() ? user : needed;
  if (witness.failed() && !is_inconclusive(*failed_step(witness))) {
    finding.evidence.push_back(proof_of(facts, witness));
  } else {
    finding.severity = Severity::kWarning;
    finding.evidence.push_back(
        {"risk", "our probe passes, but a program that links that library would have two copies of " +
                     needed.component().title});
  }
  finding.fixes = {
      take_other_copy(needed.component(), needed.header, right_one),
      take_other_copy(user.component(), user.header,
                      a_or_an(user.component().title) + " for " + titled(needed.component(), needed.version()))};
  finding.remedies.wanted = {{&needed.component().package, {{"==", built.release}}, {}, user.library.place.path}};
  return finding;
}

}  // namespace

void find_other_dependency(const Facts& facts, Findings& findings) {
  for (const ComponentFacts* user : checked(facts)) {
    const std::optional<BuiltWith>& built = user->part.traits.built_with;
    if (!built) continue;
    const ComponentFacts* needed = facts.find(built->component);
    if (needed == nullptr || is_explained(findings, needed->name())) continue;
    if (compare(built->release.first(2), needed->version()) != 0)
      report(findings, built_with_another(facts, *user, *built, *needed));
  }
}

}  // namespace csc
