#include <string>

#include "diagnose/stack/advice.h"
#include "diagnose/stack/rules.h"
#include "model/change.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/stack.h"
#include "model/finding.h"
#include "model/flags.h"
#include "model/request.h"
#include "model/setting.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

namespace {

// The part with the newest standard among the component and all that it needs.
const ComponentFacts& strictest_part(const Facts& facts, const ComponentFacts& subject) {
  const ComponentFacts* strictest = &subject;
  for (const ComponentFacts* part : facts.with_needs(subject)) {
    if (part->part.traits.standard > strictest->part.traits.standard) strictest = part;
  }
  return *strictest;
}

// Whether the probe got a newer standard than the build's, as the users of our target will.
bool is_raised_by_us(const Facts& facts, const ComponentFacts& subject) {
  const int stated = strictest_part(facts, subject).part.traits.standard;
  return stated > facts.toolchain.standard && !subject.part.placement.in_charge() &&
         !flag_that_raises(facts.request.build, stated).empty();
}

// The standard that the failure shows to be needed, or 0.
int needed_standard(const Facts& facts, const ComponentFacts& subject) {
  if (starts_with(subject.cured_by, "-std=")) return leading_version(after(subject.cured_by, "++")).at(0);
  const int stated = strictest_part(facts, subject).part.traits.standard;
  if (!subject.compile_failed() || is_raised_by_us(facts, subject) || stated <= facts.toolchain.standard) return 0;
  return stated;
}

Edit raise_standard(const Origin& flag, const std::string& number) {
  // GCC's and Clang's own default is the GNU dialect.
  if (!flag.is_flag()) return {Edit::Kind::kCompileLast, {"-std=gnu++" + number}};
  const std::string dialect = contains(flag.flag, "gnu") ? "-std=gnu++" : "-std=c++";
  return replace_flag(flag, {dialect + number});
}

}  // namespace

void find_old_standard(const Facts& facts, Findings& findings) {
  const Origin flag = standard_flag(facts.request.build.cxxflags);
  const std::string present = facts.toolchain.standard == 3 ? "98" : std::to_string(facts.toolchain.standard);
  for (const ComponentFacts* subject : checked(facts)) {
    const int needed = needed_standard(facts, *subject);
    // The project has asked for an older standard, and keeps it wherever it uses the component without our target.
    const bool is_overruled = flag.is_flag() && subject->compile.passed() && is_raised_by_us(facts, *subject);
    if (needed == 0 && !is_overruled) continue;
    const ComponentFacts& strictest = strictest_part(facts, *subject);
    const std::string number = std::to_string(needed == 0 ? strictest.part.traits.standard : needed);
    std::string who = titled(subject->component(), subject->version());
    if (&strictest != subject) who += ", through its " + strictest.component().title + ",";
    Finding finding{Code::kCxxStandardTooOld,
                    Severity::kError,
                    {subject->name()},
                    concat({who, " needs C++", number, ", but the build uses C++", present})};
    finding.evidence = {header_evidence(strictest), choice_evidence("standard", flag, facts.toolchain)};
    if (needed == 0) {
      finding.severity = Severity::kWarning;
      finding.summary =
          concat({who, " needs C++", number, ", which only targets that link CudaStack::", subject->name(),
                  " get; the others use C++", present});
    } else {
      finding.evidence.push_back(proof_of(facts, *subject));
    }
    propose(finding, {raise_standard(flag, number)});
    report(findings, finding);
  }
}

}  // namespace csc
