#include "output/finding_rows.h"

#include <cstddef>
#include <vector>

#include "model/finding.h"
#include "model/remedy.h"
#include "util/shell.h"

namespace csc {

std::vector<FindingRow> finding_rows(const Finding& finding) {
  std::vector<FindingRow> rows;
  for (const Evidence& row : finding.evidence) rows.push_back({row.label, row.text, row.origin});
  const size_t first_fix = rows.size();
  for (const TriedFix& fix : finding.remedies.tried)
    rows.push_back({"or", fix.summary, "tried: the check passes", fix.paste});
  for (const Advice& fix : finding.fixes)
    rows.push_back({"or", fix.text, "not tried", {}, fix.kind == Advice::Kind::kInstallCommand});
  if (rows.size() > first_fix) rows[first_fix].label = "fix";
  if (!finding.replay.empty()) rows.push_back({"replay", "sh " + shell_quote(finding.replay), "", {}, true});
  return rows;
}

}  // namespace csc
