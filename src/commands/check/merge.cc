#include "commands/check/merge.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "model/code.h"
#include "model/finding.h"
#include "model/report.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

// Of two rows about the same files, the one with more to say is shown.
int weight_of(Status status) {
  switch (status) {
    case Status::kFail:
      return 3;
    case Status::kUnknown:
      return 2;
    case Status::kPass:
      return 1;
    case Status::kSkipped:
      break;
  }
  return 0;
}

void merge_row(std::vector<ComponentReport>& rows, const ComponentReport& row) {
  ComponentReport* same = first(rows, [&](const ComponentReport& known) {
    const bool either_skipped = known.status == Status::kSkipped || row.status == Status::kSkipped;
    const bool same_files =
        known.library.path == row.library.path && (!row.library.empty() || known.header.path == row.header.path);
    return known.name == row.name && known.kind == row.kind && (either_skipped || same_files);
  });
  if (same == nullptr) {
    rows.push_back(row);
  } else if (weight_of(row.status) > weight_of(same->status)) {
    *same = row;
  }
}

// Targets with lists of their own may each ask one compiler for architectures that it does not know.
bool is_about_other_archs(const Finding& known, const Finding& finding) {
  const auto is_refusal = [](const Finding& entry) {
    return entry.code == Code::kGpuArchUnsupported && entry.grounds.attempt == Attempt::kWithAllArchs &&
           !entry.targets.empty();
  };
  return is_refusal(known) && finding.code == known.code && finding.grounds.attempt == known.grounds.attempt &&
         known.severity == finding.severity && known.evidence[0].text == finding.evidence[0].text;
}

void add_other_archs(Finding& known, const Finding& finding) {
  constexpr size_t kMostLists = 3;
  const auto is_list = [](const Evidence& row) { return row.label == "requested"; };
  const Evidence* list = first(finding.evidence, is_list);
  const auto place = std::find_if(known.evidence.rbegin(), known.evidence.rend(), is_list).base();
  if (list != nullptr && count_where(known.evidence, is_list) < kMostLists) known.evidence.insert(place, *list);
  // The first change of each takes its architectures out.
  if (!known.remedies.changes.empty() && !finding.remedies.changes.empty())
    add_all_once(known.remedies.changes[0], finding.remedies.changes[0]);
}

// Two findings of one part are never repetitions of each other, even with one headline.
void merge_findings(Findings& whole, const Findings& part, const Strings& targets) {
  const auto earlier = static_cast<std::ptrdiff_t>(whole.size());
  for (const Finding& finding : part) {
    const auto end = whole.begin() + earlier;
    const auto same = std::find_if(whole.begin(), end, [&](const Finding& known) {
      return is_repetition(known, finding) || is_about_other_archs(known, finding);
    });
    if (same != end && !is_repetition(*same, finding)) add_other_archs(*same, finding);
    Finding& merged = same == end ? whole.emplace_back(finding) : *same;
    if (finding.severity < merged.severity) merged = finding;
    if (finding.severity == merged.severity) add_all_once(merged.targets, targets);
  }
}

}  // namespace

void merge_report(Report& whole, const Report& part, const Strings& targets) {
  if (whole.compiler.empty()) whole.compiler = part.compiler;
  if (whole.build.empty()) whole.build = part.build;
  if (!part.machine.empty()) whole.machine = part.machine;
  for (const ComponentReport& row : part.components) merge_row(whole.components, row);
  for (const LibraryReport& library : part.libraries) {
    const bool is_known = any(whole.libraries, [&](const LibraryReport& known) {
      return known.name == library.name && known.path == library.path;
    });
    if (!is_known) whole.libraries.push_back(library);
  }
  append(whole.added_flags, part.added_flags);
  append(whole.absent_headers, part.absent_headers);
  append(whole.calls, part.calls);
  for (const GpuCodeReport& file : part.gpu_code) {
    if (!any(whole.gpu_code, [&](const GpuCodeReport& known) { return known.path == file.path; }))
      whole.gpu_code.push_back(file);
  }
  whole.least_driver = std::max(whole.least_driver, part.least_driver);
  merge_findings(whole.findings, part.findings, targets);
}

void name_targets(Findings& findings) {
  for (Finding& finding : findings) {
    if (finding.targets.empty() || finding.severity == Severity::kNote) continue;
    const std::string label = finding.targets.size() == 1 ? "target" : "targets";
    prepend(finding.evidence, {{label, brief_list(finding.targets)}});
  }
}

}  // namespace csc
