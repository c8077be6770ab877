#include <string>
#include <vector>

#include "commands/check/summary.h"
#include "diagnose/stack/diagnose.h"
#include "model/code.h"
#include "model/command.h"
#include "model/component.h"
#include "model/facts/sources.h"
#include "model/finding.h"
#include "model/report.h"
#include "model/request.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

std::string scan_in_words(const SourceFacts& facts, const Strings& unread) {
  Strings parts = {counted(facts.files, "file") + ", " + std::to_string(facts.preprocessed) + " preprocessed"};
  if (!facts.compiled.empty()) parts[0] += ", " + std::to_string(facts.compiled.size()) + " compiled";
  if (facts.over_budget != 0) parts.push_back(std::to_string(facts.over_budget) + " more would take a larger --budget");
  if (!facts.calls.empty()) parts.push_back("they call " + counted(facts.calls.size(), "function") + " of NVIDIA's");
  if (!facts.missing_headers.empty()) parts.push_back("read without " + brief_list(facts.missing_headers));
  if (!unread.empty()) parts.push_back("not fully read: " + brief_list(unread));
  if (!facts.passed_over.empty())
    parts.push_back(std::to_string(facts.passed_over.size()) + " skipped: " + brief_list(facts.passed_over));
  return join(parts, "; ");
}

}  // namespace

void add_source_report(Report& report, const SourceFacts& facts, const Findings& findings, const Request& request) {
  for (Finding& finding : report.findings) {
    const Call* include =
        first(facts.includes, [&](const Call& call) { return has(finding.components, call.component->name); });
    if (include != nullptr && finding.code == Code::kComponentNotFound)
      prepend(finding.evidence, {{"included", include->name + " at " + include->place()}});
  }
  append(report.findings, findings);
  for (const Call& call : facts.calls) report.calls.push_back({call.name, call.component->name, call.file, call.line});

  Strings unread = facts.unread;
  for (const CompiledFile& file : facts.compiled) {
    if (file.is_asked && file.step.failed() && file.errors.empty())
      unread.push_back(file.path + " (" + shortened(failure_line(file.step.outcome)) + ")");
  }
  ComponentReport row;
  row.name = request.sources.name;
  row.kind = RowKind::kSources;
  row.reason = scan_in_words(facts, unread);
  const bool is_whole =
      facts.missing_headers.empty() && unread.empty() && facts.passed_over.empty() && facts.over_budget == 0;
  if (is_blamed(findings, row.name)) {
    row.status = Status::kFail;
  } else if (facts.files == 0) {
    row.status = Status::kSkipped;
  } else {
    row.status = is_whole ? Status::kPass : Status::kUnknown;
  }
  report.components.push_back(row);
}

}  // namespace csc
