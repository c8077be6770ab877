#include "diagnose/log/diagnose_log.h"

#include <cstddef>
#include <string>

#include "components/registry.h"
#include "diagnose/log/rules.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/log.h"
#include "model/finding.h"
#include "util/lists.h"

namespace csc {
namespace {

void sort_by_log_line(Findings& findings) {
  sort_by(findings, [](const Finding& finding) { return finding.grounds.log_line; });
}

// A build fails in the same way for many files, so only the first few of a kind are worth reading.
Findings without_repetitions(const Findings& findings) {
  constexpr size_t kMostOfOneCode = 5;
  Findings kept;
  for (const Finding& finding : findings) {
    // The wrong protoc shows in several different messages.
    const size_t most = finding.code == Code::kProtocMismatch ? 1 : kMostOfOneCode;
    const size_t count = count_where(kept, [&](const Finding& earlier) { return earlier.code == finding.code; });
    if (count < most && !any(kept, [&](const Finding& earlier) { return is_repetition(earlier, finding); })) {
      kept.push_back(finding);
    }
  }
  return kept;
}

// A symptom is worth reading only if the log shows no cause, and then only the first with its code.
void drop_symptoms(Findings& findings) {
  Findings kept;
  for (const Finding& finding : findings) {
    const auto explains_it = [&](const Finding& other) {
      if (other.grounds.last_resort || other.severity == Severity::kNote) return false;
      return other.severity == Severity::kError || (other.code == finding.code && finding.severity != Severity::kError);
    };
    const auto says_the_same = [&](const Finding& other) {
      return other.grounds.last_resort && other.code == finding.code && other.severity <= finding.severity &&
             other.components == finding.components;
    };
    if (finding.grounds.last_resort && (any(findings, explains_it) || any(kept, says_the_same))) continue;
    kept.push_back(finding);
  }
  findings = kept;
}

// TensorFlow says that it could not load its libraries on a machine without a GPU too.
void spare_machine_without_gpu(Findings& findings) {
  for (Finding& finding : findings) {
    if (finding.grounds.last_resort && finding.severity == Severity::kError) finding.severity = Severity::kWarning;
  }
}

void add_stated_releases(const LogContext& context, Finding& finding) {
  const auto add_row = [&](const std::string& text, const StatedRelease& release) {
    if (!release.version.known()) return;
    finding.evidence.push_back({"context", text + release.version.text(), "line " + std::to_string(release.line)});
  };
  if (finding.code == Code::kDriverTooOld) {
    add_row("the driver is ", context.driver);
    return;
  }
  const bool is_about_nvidia = every(finding.components, [](const std::string& name) {
    const Component* component = find_component(name);
    return component != nullptr && component->nvidia;
  });
  const bool depends_on_release = finding.code == Code::kSymbolMissing || finding.code == Code::kSourceIncompatible ||
                                  finding.code == Code::kGpuArchUnsupported ||
                                  finding.code == Code::kHostCompilerUnsupported;
  if (is_about_nvidia && depends_on_release) add_row("the toolkit is CUDA ", context.cuda);
}

}  // namespace

Findings diagnose_log(const LogFacts& facts) {
  Findings findings;
  explain_known_messages(facts, findings);
  explain_compiler_errors(facts, findings);
  explain_changed_apis(facts, findings);
  explain_lost_parts(facts, findings);
  explain_skipped_libraries(facts, findings);
  sort_by_log_line(findings);
  explain_lost_files(facts, findings);
  findings = without_repetitions(findings);

  // These rules give one finding for many messages.
  explain_lost_libraries(facts, findings);
  explain_lost_symbols(facts, findings);
  explain_lost_versions(facts, findings);
  if (facts.context.lacks_driver) spare_machine_without_gpu(findings);
  sort_by_log_line(findings);
  drop_symptoms(findings);
  for (Finding& finding : findings) add_stated_releases(facts.context, finding);
  return findings;
}

}  // namespace csc
