#include <string>

#include "components/library_names.h"
#include "diagnose/causes/causes.h"
#include "fix/candidates/propose.h"
#include "model/code.h"
#include "model/facts/stack.h"
#include "model/finding.h"
#include "model/machine.h"
#include "model/remedy.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

void want_one_cuda(const Facts& facts, Findings& findings) {
  const ComponentFacts* cuda = facts.cuda();
  if (cuda == nullptr || !cuda->requirement) return;
  const Range& tested = cuda->requirement->tested;
  const bool stays =
      cuda->header_version.known() && satisfies(cuda->header_version, cuda->requirement->range).value_or(true);
  const Range installed = {{"==", cuda->header_version}};
  for (Finding& finding : findings) {
    for (Wanted& wanted : finding.remedies.wanted) {
      if (wanted.package == nullptr || !wanted.package->nvidia) continue;
      if (!stays && !tested.empty()) {
        wanted.cuda = tested;
        if (wanted.package == &cuda->component().package) append(wanted.cuda, cuda->requirement->range);
      } else if (finding.code == Code::kComponentNotFound && wanted.cuda.empty() && cuda->header_version.known()) {
        wanted.cuda = stays ? installed : cuda->requirement->range;
      }
    }
  }
}

Wanted wanted_for(const Finding& finding, const ComponentFacts& subject, const Facts& facts) {
  const ComponentFacts* cuda = subject.component().nvidia ? facts.cuda() : nullptr;
  Wanted wanted{&subject.component().package,
                subject.requirement->range,
                {},
                subject.library.place.empty() ? subject.header.path : subject.library.place.path};
  if (cuda != nullptr) wanted.toolkit = cuda->header.path;
  if (facts.toolchain.machine != host_machine()) wanted.machine = facts.toolchain.machine;
  if (cuda != nullptr && cuda != &subject && cuda->header_version.known()) wanted.cuda = {{"==", cuda->header_version}};
  const bool is_skewed = finding.code == Code::kHeaderLibraryMismatch || finding.code == Code::kProtocMismatch ||
                         compare(subject.header_version, subject.library.version) != 0;
  if (is_skewed && satisfies(subject.header_version, wanted.range).value_or(false) && subject.header_version.known() &&
      (finding.grounds.symbols.empty() || subject.undeclared.empty())) {
    wanted.range = {{"==", subject.header_version}};
    wanted.near = subject.header.path;
  } else if (finding.code == Code::kSourceIncompatible) {
    if (!finding.grounds.removed_in.known()) return {};
    wanted.range.push_back({"<", finding.grounds.removed_in});
  } else if (finding.code == Code::kVersionOutOfRange && finding.severity == Severity::kWarning) {
    wanted.range = subject.requirement->tested;
    wanted.cuda.clear();
  } else if (finding.code == Code::kCudaMajorMismatch && !is_toolkit_library(subject.library.place.path) &&
             subject.version().known()) {
    wanted.range.push_back({"==", subject.version().first(1)});
  } else {
    want_exports(wanted, finding.grounds.symbols);
  }
  if (&subject == cuda) {
    append(wanted.cuda, wanted.range);
    wanted.range.clear();
  }
  return wanted;
}

}  // namespace csc
