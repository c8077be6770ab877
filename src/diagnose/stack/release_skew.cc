#include <optional>
#include <string>
#include <vector>

#include "diagnose/stack/advice.h"
#include "diagnose/stack/diagnose.h"
#include "diagnose/stack/rules.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/stack.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "model/tool_output.h"
#include "util/lists.h"
#include "util/version.h"

namespace csc {
namespace {

// Whether the probe failed in a way that a library of another release explains.
bool fails_like_skew(const ComponentFacts& subject) {
  if (!subject.link_failed()) return subject.run_failed() && !is_inconclusive(subject.program->run);
  return any(own_undefined(*subject.program, subject.component()), [&](const UndefinedSymbol& symbol) {
    return !any(subject.program->providers,
                [&](const Provider& provider) { return has(provider.symbols, symbol.name); });
  });
}

std::optional<Severity> severity_of_skew(const ComponentFacts& subject) {
  const int order = compare(subject.library.version.first(2), subject.header_version);
  if (order == 0) return std::nullopt;
  if (fails_like_skew(subject)) return Severity::kError;
  const Skew skew = subject.component().skew;
  if (skew == Skew::kSameRelease) return Severity::kWarning;
  if (subject.library.version.at(0) != subject.header_version.at(0)) return Severity::kError;
  if (order > 0) return std::nullopt;
  return skew == Skew::kNeverOlder ? Severity::kError : Severity::kWarning;
}

std::vector<Advice> ways_to_match(const ComponentFacts& subject) {
  std::vector<Advice> fixes;
  if (!subject.own_library.empty()) fixes.push_back(take_own_library(subject));
  if (!subject.library.own_headers.empty()) fixes.push_back(take_own_headers(subject));
  if (fixes.empty())
    fixes.emplace_back(take_other_copy(subject.component(), subject.library.place,
                                       titled(subject.component(), subject.header_version)));
  return fixes;
}

std::string mismatch_summary(const ComponentFacts& subject) {
  const std::string& title = subject.component().title;
  if (compare(subject.header_version, subject.library.version) == 0)
    return title + " headers and library are from different installations, and do not fit";
  return title + " headers are " + subject.header_version.text() + ", but the library is " +
         subject.library.version.text();
}

// Why the two do not go together.
Evidence mismatch_grounds(const Facts& facts, const ComponentFacts& subject, Severity severity) {
  if (fails_like_skew(subject)) return proof_of(facts, subject);
  if (severity != Severity::kError)
    return {"risk", "our probe does not show it, but code that uses what differs will not link or work"};
  if (subject.component().skew == Skew::kNeverOlder)
    return {"rule", "NVIDIA requires the headers' major version and a minor version that is not older"};
  return {"rule", "a new major version changes the binary interface, even where the names still link"};
}

}  // namespace

Finding mismatch_finding(const Facts& facts, const ComponentFacts& subject, Severity severity) {
  Finding finding{Code::kHeaderLibraryMismatch, severity, affected_by(facts, subject), mismatch_summary(subject)};
  finding.evidence = {header_evidence(subject), library_evidence(subject), mismatch_grounds(facts, subject, severity)};
  finding.fixes = ways_to_match(subject);
  return finding;
}

void find_release_skew(const Facts& facts, Findings& findings) {
  for (const ComponentFacts* subject : checked(facts)) {
    const std::optional<Severity> severity = severity_of_skew(*subject);
    if (severity && subject->unexported.empty()) report(findings, mismatch_finding(facts, *subject, *severity));
  }
}

}  // namespace csc
