#include "model/facts/destination.h"

#include <algorithm>
#include <string>
#include <vector>

#include "components/drivers.h"
#include "diagnose/destination/rules.h"
#include "model/code.h"
#include "model/facts/gpu.h"
#include "model/finding.h"
#include "model/gpu_code.h"
#include "model/report.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

bool has_error(const Findings& findings) {
  return any(findings, [](const Finding& finding) { return finding.severity == Severity::kError; });
}

}  // namespace

std::string gpu_row_name(const Gpu& gpu) { return "GPU " + capability_text(gpu.capability); }

std::vector<ComponentReport> destination_rows(const Destination& destination) {
  const std::string whose = destination.is_named ? "as named" : "this machine's";
  std::vector<ComponentReport> rows;
  for (const Gpu& gpu : destination.gpus) {
    ComponentReport& row = rows.emplace_back();
    row.name = gpu_row_name(gpu);
    row.kind = RowKind::kGpu;
    row.status = Status::kPass;
    row.reason = gpu.name.empty() ? whose : gpu.name + ", " + whose;
  }
  if (!destination.driver.known()) return rows;
  ComponentReport& row = rows.emplace_back();
  row.name = kDriverRow;
  row.kind = RowKind::kDriver;
  row.status = Status::kPass;
  row.version = cuda_of_driver(destination.driver);
  row.library.path = destination.library.path;
  row.reason = driver_evidence(destination).text;
  if (destination.is_named && destination.library.path.empty()) row.reason += ", as named";
  return rows;
}

Findings diagnose_destination(const DestinationFacts& facts) {
  const Destination& destination = facts.destination;
  Findings findings = judge_driver_release(facts);
  const bool is_driver_blamed = has_error(findings);
  Findings of_gpus;
  bool has_a_fitting_gpu = false;
  for (const Gpu& gpu : destination.gpus) {
    Findings own = judge_gpu_code(facts, gpu);
    has_a_fitting_gpu = has_a_fitting_gpu || !has_error(own);
    if (is_driver_blamed) remove_where(own, [](const Finding& finding) { return finding.code == Code::kDriverTooOld; });
    for (Finding& finding : own)
      finding.components.push_back(finding.code == Code::kDriverTooOld ? kDriverRow : gpu_row_name(gpu));
    append(of_gpus, own);
  }
  // Another of this machine's GPUs may only drive its screen.
  if (!destination.is_named && has_a_fitting_gpu) {
    for (Finding& finding : of_gpus) finding.severity = Severity::kNote;
  }
  append(findings, of_gpus);
  for (Finding& finding : findings) {
    if (!destination.is_named && destination.may_run_elsewhere)
      finding.severity = std::max(finding.severity, Severity::kWarning);
  }
  return findings;
}

}  // namespace csc
