#include "diagnose/source/rules.h"
#include "model/facts/sources.h"
#include "model/facts/stack.h"
#include "model/finding.h"
#include "model/request.h"

namespace csc {

Findings diagnose_sources(const SourceFacts& sources, const Facts* stack, const Request& request) {
  Findings findings;
  if (stack != nullptr) {
    find_missing_calls(sources, *stack, findings);
    find_stale_headers(sources, *stack, findings);
  }
  find_syntax_errors(sources, findings);
  for (Finding& finding : findings) finding.components.push_back(request.sources.name);
  return findings;
}

}  // namespace csc
