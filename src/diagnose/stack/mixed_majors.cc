// The link takes a library and its companion, such as cuBLAS and cuBLASLt, from different majors.

#include <string>

#include "diagnose/stack/advice.h"
#include "diagnose/stack/rules.h"
#include "model/change.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/stack.h"
#include "model/finding.h"
#include "model/library_name.h"
#include "model/load_result.h"
#include "model/remedy.h"
#include "model/setting.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// By its SONAME, which a symlink of another name does not change.
const LoadedObject* companion_of_other_major(const ComponentFacts& subject) {
  const Version major = name_version(subject.library.elf.soname).first(1);
  return first(subject.program->as_linked.objects, [&](const LoadedObject& object) {
    const std::string& soname = object.elf->soname;
    return has(subject.component().companions, link_name(soname)) && compare(name_version(soname), major) != 0;
  });
}

Finding mixed_majors(const Facts& facts, const ComponentFacts& subject, const LoadedObject& companion) {
  const Component& component = subject.component();
  const std::string& soname = companion.elf->soname;
  const Place* input = subject.program->input_for(companion);
  Finding finding{Code::kMixedReleases, Severity::kError, affected_by(facts, subject),
                  subject.library.elf.soname + " is from " + titled(component, subject.library.version) +
                      ", but the build takes " + soname + " with it"};
  finding.evidence = {evidence_of("one part", subject.library.place),
                      input == nullptr ? Evidence{"the other", companion.path} : evidence_of("the other", *input)};
  if (subject.link_failed() || subject.run_failed()) {
    finding.evidence.push_back(proof_of(facts, subject));
  } else if (has(facts.request.build.called_companions, link_name(soname))) {
    finding.evidence.push_back(
        {"proof", "the sources call " + link_name(soname) + " through the headers of the other major version"});
  } else {
    finding.severity = Severity::kWarning;
    finding.evidence.push_back(
        {"risk", "code that calls " + link_name(soname) +
                     " gets another major version than its headers describe, and both versions load"});
  }
  const std::string sought = a_or_an(component.title) + " whose files are all of one release";
  finding.fixes = {take_other_copy(component, input == nullptr ? subject.library.place : *input, sought),
                   other_way("install all the files of one " + component.title + " release into " +
                             dir_name(subject.library.place.path))};
  // The library itself may be the right one, and a flag bring only the companion.
  const bool comes_apart = input != nullptr && dir_name(input->path) != dir_name(subject.library.place.path);
  if (comes_apart && input->origin.is_flag()) finding.remedies.changes = {{replace_flag(input->origin)}};
  return finding;
}

}  // namespace

void find_mixed_majors(const Facts& facts, Findings& findings) {
  for (const ComponentFacts* subject : checked(facts)) {
    if (!subject->program || !subject->component().nvidia) continue;
    if (const LoadedObject* companion = companion_of_other_major(*subject))
      report(findings, mixed_majors(facts, *subject, *companion));
  }
}

}  // namespace csc
