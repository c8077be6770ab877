#include "commands/check/unasked.h"

#include <algorithm>
#include <string>
#include <vector>

#include "commands/check/stages.h"
#include "components/registry.h"
#include "components/requirements.h"
#include "gather/installations/plan.h"
#include "model/component.h"
#include "model/facts/plan.h"
#include "model/facts/toolchain.h"
#include "model/finding.h"
#include "model/report.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/progress.h"
#include "util/text.h"

namespace csc {
namespace {

Request request_for_only(Request request, const std::vector<const Component*>& components) {
  request.requirements.clear();
  for (const Component* component : components) request.requirements.push_back(if_installed(*component));
  request.symbols.clear();
  request.sources = {};
  request.destination = {};
  return request;
}

// One pass compiles their probes side by side, and links and runs one program.
Report check_together(const System& system, const Request& request, const std::vector<const Component*>& components,
                      const Progress& progress) {
  Report report;
  if (components.empty()) return report;
  try {
    const Report whole = check_build(system, request_for_only(request, components), progress);
    report.components = whole.components;
    report.findings = whole.findings;
  } catch (const UserError& error) {
    for (const Component* component : components) {
      ComponentReport& row = report.components.emplace_back();
      row.name = component->name;
      row.status = Status::kUnknown;
      row.reason = error.what();
    }
  }
  return report;
}

// The rows of components that take too long to probe for someone who did not ask.
std::vector<ComponentReport> only_located(const System& system, Request request,
                                          const std::vector<const Component*>& components, const Progress& progress) {
  request.policy.locate_only = true;
  std::vector<ComponentReport> rows = check_together(system, request, components, progress).components;
  for (ComponentReport& row : rows) {
    if (row.status == Status::kSkipped) continue;
    ComponentReport skipped;
    skipped.name = row.name;
    skipped.version = row.version;
    skipped.reason = "installed, but checked only if you require it";
    row = skipped;
  }
  return rows;
}

}  // namespace

Strings worth_a_look(const System& system, const Request& request, const Toolchain& toolchain,
                     const std::vector<const Component*>& components) {
  Strings names;
  if (request.policy.takes_all_installed || components.empty()) {
    for (const Component* component : components) names.push_back(component->name);
    return names;
  }
  Request locating = request_for_only(request, components);
  locating.policy.locate_only = true;
  for (const Planned& part : make_plan(system, locating, toolchain).parts) {
    const bool is_there = part.placement.found() || !request.hints_for(part.component()).root.empty();
    if (is_there && has(components, &part.component())) names.push_back(part.component().name);
  }
  return names;
}

Report check_unasked(const System& system, const Request& request, const Strings& names, const Progress& progress) {
  std::vector<const Component*> quick;
  std::vector<const Component*> slow;
  for (const std::string& name : names) {
    const Component& component = component_named(name);
    if (component.cxx && request.build.c_only) continue;
    (component.probe_is_slow ? slow : quick).push_back(&component);
  }
  Report report = check_together(system, request, quick, progress);
  append(report.components, only_located(system, request, slow, progress));

  for (ComponentReport& row : report.components) row.optional = true;
  for (Finding& finding : report.findings) {
    if (finding.severity == Severity::kNote) continue;
    finding.evidence.push_back({"severity", "a note, as nobody asked for " + in_words(finding.components) +
                                                "; if required, it is " +
                                                (finding.severity == Severity::kError ? "an error" : "a warning")});
    finding.severity = Severity::kNote;
  }
  return report;
}

void add_unasked(Report& report, const Report& unasked) {
  std::vector<ComponentReport>& rows = report.components;
  const auto last_component = std::find_if(rows.rbegin(), rows.rend(),
                                           [](const ComponentReport& row) { return row.kind == RowKind::kComponent; });
  rows.insert(last_component.base(), unasked.components.begin(), unasked.components.end());
  for (const Finding& finding : unasked.findings) {
    // A fault of the toolkit shows in both passes.
    const bool is_told = any(report.findings, [&](const Finding& known) { return is_repetition(known, finding); });
    if (!is_told) report.findings.push_back(finding);
  }
}

}  // namespace csc
