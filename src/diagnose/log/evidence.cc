#include <string>

#include "diagnose/log/rules.h"
#include "model/component.h"
#include "model/facts/installed_copy.h"
#include "model/facts/log.h"
#include "model/finding.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

void quote_log(const LogLine& line, Finding& finding) {
  // A log may hold a report of ours, whose headlines must not pass for this one's.
  const std::string text = replace_all(replace_all(trim(line.text), "error[", "error ["), "warning[", "warning [");
  prepend(finding.evidence,
          {{"log", shortened(text), "line " + std::to_string(line.number), Evidence::Role::kLogLine}});
  finding.grounds.log_line = line.number;
  if (line.was_survived && finding.severity == Severity::kError) finding.severity = Severity::kWarning;
}

Evidence local_row(const std::string& text, const std::string& origin) {
  return {"here", text, origin, Evidence::Role::kThisMachine};
}

Evidence local_row(const std::string& text, const InstalledCopy& copy) {
  return local_row(text, titled(*copy.component, copy.version));
}

void note_other_headers(const LogFacts& facts, const Component& component, Finding& finding) {
  const LocalComponent* local = facts.local(component);
  if (local == nullptr || compare(local->header_version, local->copy.version) == 0) return;
  finding.evidence.push_back(
      local_row("the compiler takes " + local->header, titled(component, local->header_version)));
}

}  // namespace csc
