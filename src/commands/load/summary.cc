#include "commands/load/summary.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "commands/gpu_code_report.h"
#include "commands/library_report.h"
#include "components/process_cuda.h"
#include "diagnose/destination/rules.h"
#include "diagnose/load/diagnose_process.h"
#include "diagnose/load/rules.h"
#include "model/component.h"
#include "model/facts/destination.h"
#include "model/facts/process.h"
#include "model/facts/python.h"
#include "model/finding.h"
#include "model/library_name.h"
#include "model/load_result.h"
#include "model/report.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

void add_branch(const System& system, const ProcessFacts& facts, size_t parent, int depth,
                std::vector<TreeLine>& tree) {
  for (const LoadedObject& object : facts.loads.objects) {
    const size_t index = facts.loads.index_of(object);
    if (index == 0 || object.parent != parent) continue;
    tree.push_back({depth, library_report(system, facts.loads, object, file_name_of(facts, object.parent))});
    add_branch(system, facts, index, depth + 1, tree);
  }
}

void judge_row(ComponentReport& row, const Findings& findings) {
  for (const Finding& finding : findings) {
    if (!has(finding.components, row.name)) continue;
    if (finding.severity == Severity::kError) row.status = Status::kFail;
    if (finding.was_error && row.status == Status::kPass) {
      row.status = Status::kUnknown;
      row.reason = "its fault is allowed";
    }
  }
}

// Only the main library of a component that the process relies on gets a line.
bool deserves_component_row(const LoadedObject& object, const Identity& identity) {
  const Component* component = identity.component;
  return component != nullptr && !component->is_dependency() && object.need != Need::kOptional &&
         has(component->libraries, plain_name(object.elf->soname));
}

// Adds the missing libraries of another process with the same cause, after those that the finding has.
void pool_missing_libraries(const Finding& other, Finding& finding) {
  constexpr size_t kMostRows = 40;
  std::vector<Evidence>& rows = finding.evidence;
  const auto is_missing = [](const Evidence& row) { return row.role == Evidence::Role::kMissingLibrary; };
  for (const Evidence& row : other.evidence) {
    if (!is_missing(row) || rows.size() >= kMostRows) continue;
    if (any(rows, [&](const Evidence& known) { return known.text == row.text; })) continue;
    rows.insert(std::find_if(rows.rbegin(), rows.rend(), is_missing).base(), row);
  }
}

}  // namespace

ComponentReport skipped_row(const Target& target, const std::string& reason) {
  ComponentReport row;
  row.name = target.name;
  row.kind = target.package.empty() ? RowKind::kFile : RowKind::kPackage;
  row.version = target.version;
  row.library.path = target.path;
  row.reason = reason;
  return row;
}

ComponentReport target_row(const ProcessFacts& facts) {
  ComponentReport row = skipped_row(facts.target, doubt_about_process(facts));
  row.status = row.reason.empty() ? Status::kPass : Status::kUnknown;
  if (row.reason.empty() && !facts.left_to_host.empty() && facts.target.package.empty()) {
    Strings symbols;
    add_all_once(symbols, facts.left_to_host);
    row.reason = "its host supplies " + symbols[0];
    if (symbols.size() > 1) row.reason += " and " + std::to_string(symbols.size() - 1) + " more";
  }
  if (const std::optional<Extension>& extension = facts.target.extension; extension && !extension->left_out.empty()) {
    Strings names;
    for (const std::string& path : extension->left_out) add_once(names, base_name(path));
    if (!row.reason.empty()) row.reason += "; ";
    row.reason += "taken as optional, and would not load: " + brief_list(names);
  }
  if (const LoadedObject* own = facts.loads.find(facts.target.path)) row.library.path = own->path;
  if (!facts.target.extension) {
    row.built_for_cuda = cuda_of_process(facts);
    row.built_for_cudnn = cudnn_of_process(facts);
    return row;
  }
  // The process has its framework's too, which may be another.
  for (const std::string& path : facts.target.extension->files) {
    const LoadedObject* file = facts.loads.find(path);
    if (file != nullptr && !row.built_for_cuda.known())
      row.built_for_cuda = cuda_needed_by(facts, facts.loads.index_of(*file));
  }
  return row;
}

void LoadSummary::add_row(ComponentReport row) {
  judge_row(row, errors_of_row_);
  errors_of_row_.clear();
  rows_.push_back(std::move(row));
}

void LoadSummary::add_libraries(const ProcessFacts& facts, const Findings& findings) {
  for (const LoadedObject& object : facts.loads.objects) {
    const size_t index = facts.loads.index_of(object);
    if (index == 0) continue;
    const LibraryReport library = library_report(system_, facts.loads, object, file_name_of(facts, object.parent));
    if (libraries_.insert(library.name + "\n" + library.path).second) report_.libraries.push_back(library);
    const Identity& identity = facts.identities[index];
    if (!deserves_component_row(object, identity)) continue;
    const auto [entry, is_new] = component_rows_.try_emplace(object.identity, components_.size());
    if (is_new) {
      ComponentReport& row = components_.emplace_back();
      row.name = identity.component->name;
      row.status = Status::kPass;
      row.version = row.library_version = identity.release;
      row.built_for_cuda = identity.cuda;
      row.library = {object.path, Origin::by_search(Setting::fixed(library.rule))};
    }
    judge_row(components_[entry->second], findings);
  }
}

void LoadSummary::add_process(const ProcessFacts& facts, const std::string& owner) {
  Findings findings = diagnose_process(facts);
  apply_allowances(findings, request_);
  add_libraries(facts, findings);
  for (Finding& finding : findings)
    std::replace(finding.components.begin(), finding.components.end(), facts.target.name, owner);
  add_own_findings(findings, facts.target.title);
  if (!with_trees_) return;
  LibraryReport root;
  root.name = facts.target.title;
  root.path = facts.loads.objects[0].path;
  report_.tree.push_back({0, root});
  add_branch(system_, facts, 0, 1, report_.tree);
}

void LoadSummary::add_own_findings(const Findings& findings, const std::string& title) {
  for (const Finding& finding : findings) {
    // One of each severity is enough to judge the row, and a directory can have thousands.
    const bool is_known = any(errors_of_row_, [&](const Finding& error) { return error.severity == finding.severity; });
    if (!is_known && (finding.was_error || finding.severity == Severity::kError)) errors_of_row_.push_back(finding);
  }
  merge(findings, title);
}

std::string LoadSummary::add_destination(const DestinationFacts& facts, const std::string& owner) {
  add_gpu_code(report_, facts);
  for (const ComponentReport& row : destination_rows(facts.destination)) {
    const auto is_same = [&](const ComponentReport& known) {
      return known.name == row.name && known.library.path == row.library.path;
    };
    if (!any(destinations_, is_same)) destinations_.push_back(row);
  }
  Findings findings = diagnose_destination(facts);
  for (Finding& finding : findings) finding.components.push_back(owner);
  apply_allowances(findings, request_);
  add_own_findings(findings, facts.subject);

  const CodeFile* unread = first(facts.files, [](const CodeFile& file) { return !file.code.unreadable.empty(); });
  if (unread == nullptr || facts.destination.gpus.empty()) return "";
  return "the GPU code of " + base_name(unread->path) + " was not judged: " + unread->code.unreadable;
}

void LoadSummary::add_findings(Findings findings) {
  apply_allowances(findings, request_);
  append(general_, findings);
}

void LoadSummary::merge(const Findings& findings, const std::string& title) {
  for (const Finding& finding : findings) {
    // Without a cause of its own, a finding is the same only as one that would read the same.
    const std::string& cause = finding.grounds.cause.empty() ? finding.summary : finding.grounds.cause;
    const auto [entry, is_new] = causes_.try_emplace({finding.code, cause}, Sharers{report_.findings.size(), title});
    if (is_new) {
      report_.findings.push_back(finding);
      continue;
    }
    Sharers& sharers = entry->second;
    const bool is_listed = title == sharers.first || (!sharers.others.empty() && sharers.others.back() == title);
    if (!is_listed) sharers.others.push_back(title);
    Finding& known = report_.findings[sharers.index];
    known.severity = std::min(known.severity, finding.severity);
    add_all_once(known.components, finding.components);
    pool_missing_libraries(finding, known);
  }
}

Report LoadSummary::finish() {
  for (const auto& [cause, sharers] : causes_) {
    Finding& finding = report_.findings[sharers.index];
    if (sharers.others.empty() || finding.grounds.is_machine_wide) continue;
    finding.evidence.push_back({"also", brief_list(sharers.others)});
  }
  for (ComponentReport& row : rows_) judge_row(row, general_);
  prepend(report_.findings, general_);
  sort_by_severity(report_.findings);
  report_.components = rows_;
  append(report_.components, components_);
  for (ComponentReport& row : destinations_) judge_row(row, report_.findings);
  append(report_.components, destinations_);
  return report_;
}

}  // namespace csc
