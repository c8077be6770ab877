#include "model/facts/log.h"

#include <string>

#include "commands/explain/explain.h"
#include "components/requirements.h"
#include "diagnose/log/diagnose_log.h"
#include "gather/logs/log_facts.h"
#include "gather/logs/log_reader.h"
#include "gather/logs/signs.h"
#include "model/finding.h"
#include "model/machine.h"
#include "model/report.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

bool rests_on_this_machine(const Finding& finding) {
  return any(finding.evidence, [](const Evidence& row) { return row.role == Evidence::Role::kThisMachine; });
}

std::string remark_on_log(const LogFacts& facts, const Findings& findings) {
  if (findings.empty()) return "; we recognise nothing in it, which does not mean that nothing is wrong";
  if (!facts.foreign_path.empty()) {
    return "; from another machine, as this one has no " + facts.foreign_path + ", so nothing here is compared";
  }
  if (any(findings, rests_on_this_machine)) {
    return "; lines labelled 'here' describe this machine, which may not be the log's";
  }
  return "";
}

}  // namespace

Report explain_log(const System& system, const std::string& path, const Request& request) {
  const LogClues log = read_log_file(path, signs_with(known_message_patterns()));
  const LogFacts facts = gather_log_facts(system, request, log);
  Report report;
  report.kind = ReportKind::kExplain;
  report.machine = host_machine();
  report.findings = diagnose_log(facts);
  apply_allowances(report.findings, request);
  spare_unasked_in_log(report.findings);
  sort_by_severity(report.findings);

  ComponentReport& row = report.components.emplace_back();
  row.name = path == "-" ? "the log" : base_name(path);
  row.kind = RowKind::kLog;
  // A log never shows that all is well.
  row.status = report.count(Severity::kError) == 0 ? Status::kUnknown : Status::kFail;
  row.reason = counted(facts.lines, "line") + remark_on_log(facts, report.findings);
  return report;
}

}  // namespace csc
