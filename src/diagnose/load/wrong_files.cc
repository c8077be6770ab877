// A file that has the right name, and is not the library.

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>

#include "components/library_names.h"
#include "components/other_packages.h"
#include "diagnose/causes/causes.h"
#include "diagnose/load/diagnose_process.h"
#include "diagnose/load/rules.h"
#include "model/component.h"
#include "model/facts/process.h"
#include "model/finding.h"
#include "model/library_name.h"
#include "model/load_result.h"
#include "model/remedy.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

namespace {

// Some libraries do stay compatible across a SONAME, and distributions ship such links. NVIDIA's do not, but for one
// that is checked only on request, an error takes the loader's word.
bool is_known_to_break_across_majors(const std::string& name) {
  const Component* component = component_of_library(name);
  return is_nvidia_library(name) && (component == nullptr || !component->only_on_request);
}

}  // namespace

bool is_impostor(const LoadedObject& object) {
  const std::string name = base_name(object.name);
  const std::string& soname = object.elf->soname;
  if (link_name(name).empty() || link_name(name) != link_name(soname)) return false;
  // A file's own name need not fit its SONAME: libglog.so.0.6.0 is libglog.so.1.
  const bool by_path = contains(object.name, "/");
  if (by_path && (!is_nvidia_library(name) || name_version(name).parts.size() > 2)) return false;
  // NVIDIA's SONAMEs before CUDA 11 have a minor. Elsewhere what follows the major is only a file's full name.
  const size_t parts = is_toolkit_library(name) && name_version(name).at(0) <= 10 ? 2 : 1;
  return compare(name_version(name).first(parts), name_version(soname)) != 0;
}

void find_damaged_files(const ProcessFacts& facts, Findings& findings) {
  for (const LoadedObject& object : facts.loads.objects) {
    if (object.damage.empty()) continue;
    const size_t index = facts.loads.index_of(object);
    Finding finding = damaged_library({file_name_of(facts, index), object.damage});
    finding.severity = severity_of(object.need);
    finding.components = components_of(facts, index);
    finding.grounds.cause = object.path;
    cite_file("file", facts, index, finding);
    if (index != 0) cite_parent(facts, index, finding);
    findings.push_back(finding);
  }
}

void find_impostors(const ProcessFacts& facts, Findings& findings) {
  for (const LoadedObject& object : facts.loads.objects) {
    const size_t index = facts.loads.index_of(object);
    if (index == 0 || !is_impostor(object)) continue;
    Impostor impostor;
    impostor.name = base_name(object.name);
    impostor.path = object.path;
    impostor.real_soname = object.elf->soname;
    if (!facts.loads.objects[object.parent].path.empty()) impostor.user = subject_of(facts, object.parent);
    Finding finding = impostor_library(impostor);
    finding.severity = severity_of(object.need);
    finding.components = components_of(facts, index);
    finding.grounds.cause = object.path;
    cite_file("file", facts, index, finding);
    cite_parent(facts, index, finding);

    const char* reason = "a new major version changes the binary interface, even where the loader takes it";
    const auto is_its_fault = [&](const Shortfall& shortfall) { return shortfall.provider == index; };
    if (const Shortfall* shortfall = first(facts.shortfalls, is_its_fault)) {
      finding.evidence.push_back(shortfall_row(*shortfall));
    } else if (is_known_to_break_across_majors(impostor.name)) {
      finding.evidence.push_back({"rule", reason});
    } else {
      finding.severity = std::max(finding.severity, Severity::kWarning);
      finding.evidence.push_back({"risk", reason});
    }
    findings.push_back(finding);
  }
}

void find_stubs(const ProcessFacts& facts, Findings& findings) {
  std::map<std::string, Finding> by_directory;
  for (const LoadedObject& object : facts.loads.objects) {
    const size_t index = facts.loads.index_of(object);
    if (!facts.identities[index].stub) continue;
    const auto [entry, is_new] = by_directory.try_emplace(dir_name(object.path));
    Finding& finding = entry->second;
    if (is_new) {
      LoadedStub stub{Witness::kProcess, base_name(object.name), advise_dropping(facts.loads, index)};
      if (object.found_by == FoundBy::kOwnPath) stub.removal = "use the real library, not the toolkit's stub";
      finding = loaded_stub(stub);
      finding.severity = severity_of(object.need);
      finding.grounds.cause = entry->first;
      if (is_cuda_driver(object.name)) finding.remedies.wanted = {{&driver_package()}};
    }
    finding.severity = std::min(finding.severity, severity_of(object.need));
    add_all_once(finding.components, components_of(facts, index));
    cite_file("stub", facts, index, finding);
  }
  for (auto& [dir, finding] : by_directory) {
    finding.evidence.push_back({"effect", "it loads, and every call into it fails"});
    findings.push_back(finding);
  }
}

}  // namespace csc
