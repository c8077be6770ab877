// The errors of files that were compiled without the build's own commands. Headers may have been missing and flags
// were guessed, so many errors prove nothing.

#include <cstddef>
#include <string>
#include <vector>

#include "diagnose/source/rules.h"
#include "diagnose/stack/diagnose.h"
#include "diagnose/stack/rules.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/sources.h"
#include "model/finding.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

// No missing header and no missing definition can cause these.
bool is_independent(const SyntaxError& error) {
  if (error.component == nullptr) return false;
  if (contains_any(error.message, {"no member named", "has no member", "too many arguments", "too few arguments"}))
    return true;
  const RemovedApi* api = removed_api(*error.component, error.name);
  if (api == nullptr) return false;
  return api->is_changed ? error.by_count || contains(error.message, "convert") : contains(api->name, "::");
}

// Another finding has this error's cause.
bool is_accounted_for(const SyntaxError& error, const Findings& findings) {
  return error.component != nullptr && error.is_undeclared() &&
         has_finding(findings, error.component->name, {Code::kSymbolMissing});
}

CompiledFile with_telling_errors(CompiledFile file, const Findings& findings) {
  const bool had_known_cause =
      any(file.errors, [&](const SyntaxError& error) { return is_accounted_for(error, findings); });
  const bool is_judged_whole = file.complete && file.is_asked && !had_known_cause;
  remove_where(file.errors, [&](const SyntaxError& error) {
    const bool lacks_headers = error.component != nullptr && file.headers.at(error.component).place.empty();
    return is_accounted_for(error, findings) || (!is_judged_whole && (lacks_headers || !is_independent(error)));
  });
  return file;
}

// The user named this file, so it has to compile whatever the reason.
Finding own_errors(const CompiledFile& file) {
  constexpr size_t kMostShown = 6;
  Finding finding{Code::kSourceIncompatible, Severity::kWarning, {}, file.path + " does not compile"};
  for (const SyntaxError& error : file.errors) {
    if (!error.doubtful) finding.severity = Severity::kError;
    if (finding.evidence.size() < kMostShown)
      finding.evidence.push_back({"proof", error.place() + ": " + shortened(error.message)});
  }
  if (file.errors.size() > kMostShown)
    finding.evidence.back().text += ", and " + std::to_string(file.errors.size() - kMostShown) + " more";
  finding.fixes = {"correct the code, or give the check the flags that the build has"};
  return finding;
}

}  // namespace

void find_syntax_errors(const SourceFacts& sources, Findings& findings) {
  const bool is_stale = any(findings, [](const Finding& finding) {
    return finding.code == Code::kProtocMismatch && finding.severity == Severity::kError;
  });
  std::vector<CompiledFile> files;
  for (const CompiledFile& file : sources.compiled) {
    const bool by_stale_header =
        is_stale && any(file.errors, [](const SyntaxError& error) { return contains(error.file, ".pb."); });
    if (!by_stale_header && !is_inconclusive(file.step)) files.push_back(with_telling_errors(file, findings));
  }
  find_compile_errors(files, findings);
  for (const CompiledFile& file : files) {
    if (!file.errors.empty() && !file.blames_a_component()) findings.push_back(own_errors(file));
  }
}

}  // namespace csc
