#include "diagnose/load/diagnose_process.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "components/process_cuda.h"
#include "diagnose/load/rules.h"
#include "model/facts/process.h"
#include "model/finding.h"
#include "model/library_name.h"
#include "model/load_result.h"
#include "util/lists.h"

namespace csc {

Findings diagnose_loaded_files(const ProcessFacts& facts) {
  Findings findings;
  for (const auto rule : {find_damaged_files, find_impostors, find_stubs, find_mixed_releases, find_lacking_libraries,
                          find_symbols_from_nowhere, find_second_copies}) {
    rule(facts, findings);
  }
  return findings;
}

Findings diagnose_process(ProcessFacts facts) {
  // Nothing in the environment mends these, so they get no remedies.
  Findings of_package;
  find_builds_for_other_framework(facts, of_package);
  find_protos_registered_twice(facts, of_package);
  Findings findings;
  std::vector<Absence> absences = facts.absences;
  find_builds_for_other_cuda(facts, absences, findings);
  find_absent_libraries(facts, absences, findings);
  append(findings, diagnose_loaded_files(facts));
  find_refused_libraries(facts, findings);
  find_old_cudnn(facts, findings);
  find_absent_driver(facts, findings);
  add_remedies(facts, findings);
  prepend(findings, of_package);
  for (Finding& finding : findings) {
    // Most installations never use the add-on, so what only serves it cannot fail them.
    if (facts.target.addon != nullptr) finding.severity = std::max(finding.severity, Severity::kWarning);
    add_once(finding.components, facts.target.name);
  }
  return findings;
}

std::string doubt_about_process(const ProcessFacts& facts) {
  for (const LoadedObject& object : facts.loads.objects) {
    if (!object.path.empty() || object.need != Need::kRequired || !is_excused_driver_part(facts, object.name)) continue;
    // What NVIDIA's libraries open on their first use of a GPU may well link its driver.
    const bool is_linked_at_start = any(facts.loads.users_of(facts.loads.index_of(object)), [&](size_t user) {
      return !facts.loads.objects[user].late && facts.loads.objects[user].need == Need::kRequired;
    });
    if (is_linked_at_start) return "it links the driver's " + object.name + ", which is not here";
  }
  if (facts.target.extension && facts.target.extension->files.empty())
    return "none of its compiled files loads here, but it may do without them";
  if (any(facts.shortfalls, is_from_nowhere)) return "some of its symbols must come from its host";
  return "";
}

bool lacks_addon(const ProcessFacts& facts) {
  return facts.target.addon != nullptr && any(facts.absences, [&](const Absence& absence) {
           const std::string& name = facts.loads.objects[absence.index].name;
           return has(facts.target.addon->libraries, plain_name(name)) && !absence.copy && absence.others.empty();
         });
}

}  // namespace csc
