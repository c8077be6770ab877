#include "diagnose/rules.h"

namespace csc {
namespace {

Evidence copy_evidence(const ComponentFacts& one, const Program& program, const Copy& copy) {
  if (copy.embedded) return {"copy", copy.path, "has one linked into it"};
  if (copy.path == one.library.place.path ||
      (copy.brought_by.empty() && ends_with(copy.path, ".a") && ends_with(one.library.place.path, ".a"))) {
    return evidence_of("copy", one.library.place);
  }
  const Place* input =
      first(program.inputs, [&](const Place& place) { return absolute_path(place.path) == copy.path; });
  if (!copy.brought_by.empty()) return {"copy", copy.path, "loaded by " + copy.brought_by};
  return {"copy", copy.path, input == nullptr ? "the link line" : input->origin.text()};
}

void check_copies(const Facts& facts, const Program& program, const ComponentFacts& one, Findings& findings) {
  std::vector<Copy> copies = program.copies;
  remove_where(copies, [&](const Copy& copy) { return copy.component != one.name(); });
  if (copies.size() < 2) return;
  const std::string& title = one.component().title;
  Strings affected = program.components;
  if (one.requirement != nullptr) affected = {one.name()};
  if (program.run.failed()) add_all_once(affected, program.components);
  Finding finding{"duplicate-library", program.run.failed() ? Severity::kError : Severity::kWarning, affected,
                  "two copies of " + title + " would be in one process"};
  for (const Copy& copy : copies) finding.evidence.push_back(copy_evidence(one, program, copy));
  finding.evidence.push_back(
      program.run.failed() ? proof_line(facts, failure_line(program.run.outcome))
                           : Evidence{"risk", "each copy has its own registry, and they take each other's symbols"});
  const Copy* archive = first(copies, [](const Copy& copy) { return ends_with(copy.path, ".a"); });
  const Copy* foreign = first(copies, [&](const Copy& copy) {
    return copy.embedded || (!copy.brought_by.empty() && copy.path != one.library.place.path);
  });
  if (archive != nullptr) {
    finding.fixes = {"link the shared " + title + " in place of " + base_name(archive->path)};
  } else if (foreign != nullptr) {
    finding.fixes = {"build " + base_name(foreign->embedded ? foreign->path : foreign->brought_by) +
                     " again, against the shared " + title + " of this build"};
  } else {
    finding.fixes = {"link only one of them"};
  }
  report(findings, finding);
}

}  // namespace

void find_duplicates(const Facts& facts, Findings& findings) {
  for (const Program* program : facts.programs()) {
    if (program->link_failed()) continue;
    for (const ComponentFacts& one : facts.components) check_copies(facts, *program, one, findings);
  }
}

}  // namespace csc
