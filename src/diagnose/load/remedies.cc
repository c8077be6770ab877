// What to try for a process, and what to install where nothing on this machine helps.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "components/library_names.h"
#include "components/process_cuda.h"
#include "diagnose/causes/causes.h"
#include "diagnose/load/diagnose_process.h"
#include "diagnose/load/rules.h"
#include "model/change.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/installed_copy.h"
#include "model/facts/process.h"
#include "model/finding.h"
#include "model/load_result.h"
#include "model/remedy.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

struct Culprit {
  size_t index;
  std::optional<InstalledCopy> better;
};

// The files that load, and should not.
std::vector<Culprit> culprits_of(const ProcessFacts& facts) {
  std::vector<Culprit> culprits;
  for (const Shortfall& shortfall : facts.shortfalls) {
    if (!is_from_nowhere(shortfall)) culprits.push_back({shortfall.provider, shortfall.better});
  }
  for (const Clash& clash : facts.clashes) culprits.push_back({clash.library, clash.better});
  if (facts.old_cudnn) culprits.push_back({facts.old_cudnn->library, facts.old_cudnn->better});
  for (const LoadedObject& object : facts.loads.objects) {
    const size_t index = facts.loads.index_of(object);
    if (!object.damage.empty() || facts.identities[index].stub || is_impostor(object)) {
      culprits.push_back({index, std::nullopt});
    }
  }
  return culprits;
}

// A colon or a semicolon in a path would split it in a variable of the loader's.
bool can_be_spelled(const Change& change) {
  return !any(change, [](const Edit& edit) { return contains_any(join(edit.words, ""), {":", ";"}); });
}

// A directory that brings some parts of a library can make the parts that came another way look like the culprits.
Change dropping_intruders(const ProcessFacts& facts, const Findings& findings) {
  Change change;
  for (const Finding& finding : findings) {
    if (finding.code != Code::kMixedReleases) continue;
    for (const LoadedObject& object : facts.loads.objects) {
      const Component* component = facts.identities[facts.loads.index_of(object)].component;
      if (component != nullptr && has(finding.components, component->name)) add_all_once(change, stop_loading(object));
    }
  }
  return change;
}

// All mend the path. The first ones then only take directories off it, which is the smaller change; the last puts the
// better copies in front.
std::vector<Change> changes_for_process(const ProcessFacts& facts, const Findings& findings) {
  Change dropping;
  Strings repair_path;
  for (const std::string& dir : facts.repair_path) repair_path.push_back(inner_path(facts, dir));
  if (!repair_path.empty()) dropping = {put_first_on("LD_LIBRARY_PATH", repair_path)};
  Change preferring = dropping;
  for (const Culprit& culprit : culprits_of(facts)) {
    const LoadedObject& object = facts.loads.objects[culprit.index];
    add_all_once(dropping, stop_loading(object));
    if (!culprit.better) {
      add_all_once(preferring, stop_loading(object));
    } else if (object.found_by == FoundBy::kRpath) {
      if (!is_sublibrary(culprit.better->library))
        add_once(preferring, put_first_on("LD_PRELOAD", {inner_path(facts, culprit.better->library)}));
    } else {
      add_once(preferring, put_first_on("LD_LIBRARY_PATH", {inner_path(facts, dir_name(culprit.better->library))}));
    }
  }
  std::vector<Change> changes;
  for (const Change& change : {dropping, dropping_intruders(facts, findings), preferring}) {
    if (!change.empty() && can_be_spelled(change)) add_once(changes, change);
  }
  return changes;
}

// Another build of an object, for the release of its user.
void want_replacement(const ProcessFacts& facts, size_t index, size_t user, Finding& finding) {
  const std::string& name = facts.loads.objects[index].name;
  const Component* component = component_of_library(name);
  const bool is_concerned =
      component == nullptr || has(finding.components, component->name) || finding.code == Code::kCudaMajorMismatch;
  if (!is_concerned) return;
  std::optional<Wanted> wanted = wanted_for_library({name, cuda_for(facts, user), facts.loads.objects[user].path});
  // One part of a library needs the other parts of its very release.
  const Identity& identity = facts.identities[user];
  if (wanted && component != nullptr && identity.component == component && identity.release.known()) {
    wanted->range = {{"==", identity.release}};
  }
  add_wanted(wanted, finding);
}

// Replacements for the absent and the unfit among the objects that the finding is about.
void want_replacements(const ProcessFacts& facts, Finding& finding) {
  const std::vector<LoadedObject>& objects = facts.loads.objects;
  const auto is_about = [&](size_t index) { return has(finding.grounds.objects, index); };
  for (const Absence& absence : facts.absences) {
    if (absence.copy || !is_about(absence.index)) continue;
    want_replacement(facts, absence.index, objects[absence.index].parent, finding);
  }
  for (const Shortfall& shortfall : facts.shortfalls) {
    if (is_from_nowhere(shortfall) || !is_about(shortfall.provider)) continue;
    want_replacement(facts, shortfall.provider, shortfall.user, finding);
  }
  for (const Culprit& culprit : culprits_of(facts)) {
    if (is_about(culprit.index)) want_replacement(facts, culprit.index, objects[culprit.index].parent, finding);
  }
}

void want_newer_runtime(const ProcessFacts& facts, Finding& finding) {
  const size_t library = finding.grounds.objects[0];
  finding.remedies.wanted =
      wanted_for_version(lacking_system_version(facts, library), facts.loads.objects[library].path);
}

}  // namespace

Change stop_loading(const LoadedObject& object) {
  const std::string variable = variable_behind(object.found_by);
  if (variable.empty()) return {};
  const bool by_name = object.found_by == FoundBy::kPreloadVariable && object.entry.empty();
  return {drop_from(variable, by_name ? object.name : object.entry)};
}

void add_remedies(const ProcessFacts& facts, Findings& findings) {
  for (Finding& finding : findings) {
    if (finding.severity == Severity::kNote) continue;
    finding.remedies.changes = changes_for_process(facts, findings);
    // A Python package's own advice already names wheels.
    if (!facts.target.package.empty()) continue;
    if (any(finding.fixes, [](const Advice& fix) { return fix.kind == Advice::Kind::kInstallCommand; })) continue;
    if (finding.code == Code::kSystemLibraryTooOld) {
      want_newer_runtime(facts, finding);
    } else {
      want_replacements(facts, finding);
    }
  }
}

}  // namespace csc
