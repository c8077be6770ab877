#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "components/library_names.h"
#include "components/symbol_names.h"
#include "diagnose/load/rules.h"
#include "model/binary.h"
#include "model/component.h"
#include "model/facts/installed_copy.h"
#include "model/facts/process.h"
#include "model/facts/python.h"
#include "model/finding.h"
#include "model/load_result.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

std::string release_words(const std::string& path, const Version& release, const Version& cuda) {
  const Component* component = component_of_library(path);
  if (component == nullptr || !release.known()) return "";
  std::string words = titled(*component, release);
  // Where the name of the file gives the CUDA away, it goes without saying.
  if (cuda.known() && cuda_majors_of(path).size() != 1) words += " for CUDA " + cuda.text();
  return words;
}

std::string joined_origins(Strings parts) {
  remove_where(parts, [](const std::string& part) { return part.empty(); });
  return join(parts, "; ");
}

}  // namespace

Severity severity_of(Need need) {
  if (need == Need::kRequired) return Severity::kError;
  return need == Need::kExpected ? Severity::kWarning : Severity::kNote;
}

Severity severity_of(const ProcessFacts& facts, const std::vector<Absence>& absences) {
  Need need = Need::kOptional;
  for (const Absence& absence : absences) need = std::min(need, facts.loads.objects[absence.index].need);
  return severity_of(need);
}

Strings names_of_absences(const ProcessFacts& facts, const std::vector<Absence>& absences) {
  Strings names;
  for (const Absence& absence : absences) names.push_back(facts.loads.objects[absence.index].name);
  return names;
}

Strings components_of(const ProcessFacts& facts, size_t index) {
  const Component* component = facts.identities[index].component;
  if (component == nullptr) component = component_of_library(facts.loads.objects[index].name);
  if (component == nullptr) return {};
  return {component->name};
}

std::string file_name_of(const ProcessFacts& facts, size_t index) {
  const LoadedObject& object = facts.loads.objects[index];
  return object.name.empty() ? facts.target.title : base_name(object.name);
}

std::string subject_of(const ProcessFacts& facts, size_t index) {
  const Identity& identity = facts.identities[index];
  if (identity.component != nullptr && identity.component->nvidia) return titled(*identity.component, identity.release);
  if (facts.target.package.empty()) return file_name_of(facts, index);
  const std::optional<Extension>& extension = facts.target.extension;
  if (extension && !extension->framework_dir.empty() &&
      is_under(facts.loads.objects[index].path, extension->framework_dir)) {
    const Distribution* framework = facts.target.python->find(extension->framework);
    return framework == nullptr ? extension->framework : framework->title();
  }
  return facts.target.title;
}

void cite_file(const std::string& label, const ProcessFacts& facts, size_t index, Finding& finding) {
  const LoadedObject& object = facts.loads.objects[index];
  const Identity& identity = facts.identities[index];
  finding.evidence.push_back({label, object.path,
                              joined_origins({release_words(object.elf->soname, identity.release, identity.cuda),
                                              facts.loads.rule_text(object.found_by, object.owner)})});
  add_once(finding.grounds.objects, index);
}

void cite_parent(const ProcessFacts& facts, size_t index, Finding& finding) {
  const LoadedObject& object = facts.loads.objects[index];
  if (facts.loads.objects[object.parent].path.empty()) return;
  cite_file(object.opened ? "opened by" : "needed by", facts, object.parent, finding);
}

void cite_absence(const ProcessFacts& facts, size_t index, Finding& finding) {
  const LoadedObject& object = facts.loads.objects[index];
  const std::string user = file_name_of(facts, object.parent);
  Evidence row{"missing", object.name, "needed by " + user, Evidence::Role::kMissingLibrary};
  if (object.opened) row.origin = "opened by " + user + " on first use";
  if (is_named_by_user(facts, object)) row.origin.clear();
  finding.evidence.push_back(row);
  for (const SearchStep& step : object.searched) {
    if (step.passed.empty()) continue;
    const std::string place = step.dir.empty() ? "in ld.so.cache, but " : "";
    finding.evidence.push_back({"skipped", step.passed, place + step.obstacle_text()});
  }
  add_once(finding.grounds.objects, index);
}

bool is_named_by_user(const ProcessFacts& facts, const LoadedObject& object) {
  return object.opened && object.parent == 0 && facts.target.package.empty();
}

Evidence installed_row(const std::string& label, const InstalledCopy& installed) {
  return {label, installed.library,
          joined_origins(
              {release_words(installed.library, installed.version, installed.cuda), installed.prefix.origin.text()})};
}

Evidence shortfall_row(const Shortfall& shortfall) {
  if (!shortfall.versions.empty()) return {"proof", "it lacks the symbol version " + brief_list(shortfall.versions)};
  const Import& example = shortfall.symbols[0];
  Evidence row{"proof", "undefined symbol: " + shortened(readable_names(example.name))};
  if (!example.version.empty()) row.text += ", version " + example.version;
  if (shortfall.symbols.size() > 1) row.text += ", and " + std::to_string(shortfall.symbols.size() - 1) + " more";
  if (every(shortfall.symbols, [](const Import& symbol) { return symbol.lazy; })) {
    row.origin = "bound lazily, so it fails at the first call";
  }
  return row;
}

}  // namespace csc
