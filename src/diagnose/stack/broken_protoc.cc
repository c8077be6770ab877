// protoc generates nothing. It is a program like any other, so the rules of `load` say why it cannot start.

#include <cstddef>
#include <map>
#include <optional>
#include <string>

#include "diagnose/causes/causes.h"
#include "diagnose/load/diagnose_process.h"
#include "diagnose/stack/advice.h"
#include "diagnose/stack/diagnose.h"
#include "diagnose/stack/rules.h"
#include "model/code.h"
#include "model/command.h"
#include "model/facts/stack.h"
#include "model/finding.h"
#include "model/machine.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

std::optional<Finding> fault_of_process(const ProtocFacts& protoc) {
  if (!protoc.process) return std::nullopt;
  const Findings faults = diagnose_process(*protoc.process);
  const Finding* fault = first(faults, [](const Finding& finding) { return finding.severity == Severity::kError; });
  if (fault == nullptr) return std::nullopt;
  // A protoc without its Abseil misses some twenty libraries, which the headline sums up.
  constexpr size_t kMostRowsOfAKind = 3;
  Finding finding = *fault;
  std::map<std::string, size_t> rows;
  remove_where(finding.evidence, [&](const Evidence& row) { return ++rows[row.label] > kMostRowsOfAKind; });
  return finding;
}

// For a script, whose program we do not know.
std::optional<Finding> fault_in_loaders_words(const Outcome& outcome) {
  const std::string complaint = after(outcome.output, "error while loading shared libraries: ");
  if (contains(complaint, ": cannot open shared object file")) {
    const std::string library = before(complaint, ":");
    Finding finding = error_finding(Code::kLibraryNotFound, "the loader does not find " + library);
    finding.fixes = {advise_installing(library)};
    return finding;
  }
  if (!contains_any(outcome.output, {"symbol lookup error: ", "' not found (required by "})) return std::nullopt;
  return error_finding(Code::kSymbolMissing, "it loads a library that lacks some of its symbols");
}

std::optional<Finding> obstacle_to_start(const ProtocFacts& protoc) {
  if (!protoc.foreign_machine.empty()) {
    return error_finding(Code::kWrongArchitecture,
                         "it is built for " + protoc.foreign_machine + ", but this machine is " + host_machine());
  }
  if (!protoc.absent_interpreter.empty())
    return error_finding(Code::kLibraryNotFound, "its loader, " + protoc.absent_interpreter + ", is not here");
  if (auto fault = fault_of_process(protoc)) return fault;
  if (auto fault = fault_in_loaders_words(protoc.generation.outcome)) return fault;
  if (protoc.generation.outcome.end != Outcome::End::kNotStarted) return std::nullopt;
  return error_finding(Code::kProbeFailed,
                       "it is not a program for this system, or a script whose interpreter is absent");
}

Finding failure_of_protoc(const ProtocFacts& protoc) {
  if (std::optional<Finding> obstacle = obstacle_to_start(protoc)) {
    obstacle->summary = "protoc cannot start: " + obstacle->summary;
    return *obstacle;
  }
  return error_finding(Code::kProbeFailed, "protoc does not work: asked to generate one small message, it " +
                                               protoc.generation.outcome.how_it_ended());
}

}  // namespace

void find_broken_protoc(const Facts& facts, Findings& findings) {
  const ComponentFacts* subject = facts.with_generator();
  if (subject == nullptr) return;
  const ProtocFacts& protoc = subject->protoc;
  if (!protoc.generation.failed() || is_inconclusive(protoc.generation)) return;
  Finding finding = failure_of_protoc(protoc);
  finding.components = {subject->name()};
  finding.grounds.attempt = Attempt::kWithGeneratedCode;
  const std::string complaint = complaint_in(protoc.generation.outcome);
  if (finding.evidence.empty() && !complaint.empty()) finding.evidence = {proof_line(facts, complaint)};
  prepend(finding.evidence, {evidence_of("protoc", protoc.place)});
  // Where the fault lies with a library, another protoc of the same installation would not help.
  if (finding.fixes.empty() || !protoc.of_headers.empty()) advise_matching_protoc(facts, *subject, finding);
  report(findings, finding);
}

}  // namespace csc
