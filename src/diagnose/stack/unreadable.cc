#include <cstddef>
#include <string>

#include "diagnose/causes/causes.h"
#include "diagnose/stack/rules.h"
#include "model/code.h"
#include "model/facts/stack.h"
#include "model/finding.h"
#include "model/load_result.h"
#include "model/remedy.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

void check_loaded(const Facts& facts, const Program& program, const LoadResult& loads, Findings& findings) {
  for (size_t i = 1; i < loads.objects.size(); ++i) {
    const LoadedObject& object = loads.objects[i];
    if (object.damage.empty() || object.need == Need::kOptional) continue;
    Finding finding = damaged_library({object.name, object.damage});
    if (object.found_by == FoundBy::kLibraryPath && !program.failed()) finding.severity = Severity::kWarning;
    finding.components = owners_of(facts, program, loads, i);
    finding.evidence = {{"library", object.path, found_by_name(object.found_by)}};
    report(findings, finding);
  }
}

}  // namespace

void find_unreadable_libraries(const Facts& facts, Findings& findings) {
  for (const ComponentFacts& subject : facts.components) {
    const Strings affected = affected_by(facts, subject);
    const auto failed = [&](const std::string& name) { return facts.find(name)->failed(); };
    if (subject.library.damage.empty() || !any(affected, failed)) continue;
    report(
        findings,
        {Code::kLibraryUnreadable,
         Severity::kError,
         affected,
         base_name(subject.library.place.path) + " is not a usable library: " + subject.library.damage,
         {library_evidence(subject), proof_of(facts, *facts.find(*first(affected, failed)))},
         {other_way("install " + subject.component().title + " again; a download or copy may have been truncated")}});
  }
  for (const Program* program : facts.programs()) {
    if (program->today() && program->run_today.failed()) check_loaded(facts, *program, *program->today(), findings);
    if (program->link_failed()) check_loaded(facts, *program, program->as_linked, findings);
  }
}

}  // namespace csc
