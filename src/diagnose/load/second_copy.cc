#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "components/registry.h"
#include "diagnose/causes/causes.h"
#include "diagnose/load/rules.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/process.h"
#include "model/finding.h"
#include "model/load_result.h"
#include "model/remedy.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

// Only copies that see each other's symbols get in each other's way.
std::vector<size_t> copies_in_one_scope(const ProcessFacts& facts, const Component& component) {
  for (std::vector<size_t> copies : facts.loads.scopes) {
    remove_where(copies, [&](size_t index) { return !has(facts.identities[index].holds, &component); });
    // libprotobuf-lite is a part of the libprotobuf of its release.
    const std::vector<size_t> all = copies;
    remove_where(copies, [&](size_t index) {
      const std::string whole = replace_all(facts.loads.objects[index].elf->soname, component.subset_suffix, "");
      return any(all, [&](size_t other) {
        return other != index && !whole.empty() && facts.loads.objects[other].elf->soname == whole;
      });
    });
    if (copies.size() > 1) return copies;
  }
  return {};
}

Finding copies_in_process(const ProcessFacts& facts, const Component& component, const std::vector<size_t>& copies) {
  const auto is_embedded = [&](size_t index) { return facts.identities[index].component != &component; };
  TwoCopies both;
  both.component = &component;
  for (const size_t index : copies) {
    add_once(both.users, file_name_of(facts, is_embedded(index) ? index : facts.loads.objects[index].parent));
  }
  Finding finding = two_copies(both);
  // Nothing is run, so nothing proves that they clash.
  finding.severity = Severity::kWarning;
  for (const size_t index : copies) {
    const LoadedObject& object = facts.loads.objects[index];
    finding.grounds.cause += object.path;
    cite_file("copy", facts, index, finding);
    std::string& origin = finding.evidence.back().origin;
    if (is_embedded(index)) {
      origin = "has one linked into it";
    } else {
      origin += "; needed by " + file_name_of(facts, object.parent);
    }
  }
  finding.evidence.push_back(risk_of_two_copies());
  return finding;
}

}  // namespace

void find_protos_registered_twice(const ProcessFacts& facts, Findings& findings) {
  if (facts.doubled_protos.empty()) return;
  const DoubledProto& lead = facts.doubled_protos[0];
  Strings names;
  for (const DoubledProto& proto : facts.doubled_protos) {
    if (proto.first == lead.first && proto.second == lead.second) names.push_back(proto.name);
  }
  Finding finding = error_finding(Code::kDuplicateLibrary,
                                  concat({file_name_of(facts, lead.first), " and ", file_name_of(facts, lead.second),
                                          " both register ", brief_list(names), " with one libprotobuf"}));
  finding.severity = severity_of(std::max(facts.loads.objects[lead.first].need, facts.loads.objects[lead.second].need));
  cite_file("one", facts, lead.first, finding);
  cite_file("the other", facts, lead.second, finding);
  finding.evidence.push_back({"effect", "protobuf aborts with 'File already exists in database'"});
  finding.fixes = {other_way("compile the generated code into one shared library, and link both with that")};
  findings.push_back(finding);
}

void find_second_copies(const ProcessFacts& facts, Findings& findings) {
  for (const Component& component : catalog()) {
    if (component.unique_mark.empty()) continue;
    const std::vector<size_t> copies = copies_in_one_scope(facts, component);
    if (!copies.empty()) findings.push_back(copies_in_process(facts, component, copies));
  }
}

}  // namespace csc
