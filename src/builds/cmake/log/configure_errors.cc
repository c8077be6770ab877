#include "builds/cmake/log/configure_errors.h"

#include <string>

#include "builds/cmake/cache.h"
#include "builds/cmake/failed_configure.h"
#include "builds/cmake/scratch_configure.h"
#include "diagnose/log/diagnose_log.h"
#include "gather/logs/log_facts.h"
#include "gather/logs/log_reader.h"
#include "gather/logs/signs.h"
#include "model/command.h"
#include "model/finding.h"
#include "model/request.h"
#include "platform/scratch.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

// The other lines may tell of an optional package that is absent.
std::string only_cmake_errors(const std::string& output) {
  std::string errors;
  bool is_in_error = false;
  for (const std::string& line : lines(output)) {
    if (starts_with_any(line, {"CMake ", "-- "})) is_in_error = starts_with(line, "CMake Error");
    if (is_in_error) errors += line + "\n";
  }
  return errors;
}

}  // namespace

Findings explain_configure_errors(const System& system, const std::string& dir, const Request& request) {
  const TemporaryDir scratch(system);
  const Outcome outcome =
      configure_in_scratch(system, CMakeCache(system, dir), {}, scratch.path(), request.policy.probe_seconds);
  const std::string errors = only_cmake_errors(outcome.output);
  const LogClues clues = read_log_text(errors, signs_with(known_message_patterns()));
  Findings findings = diagnose_log(gather_log_facts(system, request, clues));
  remove_where(findings, [](const Finding& finding) { return finding.severity != Severity::kError; });
  for (Finding& finding : findings) {
    if (finding.components.empty()) finding.components = {kConfigureRow};
    for (Evidence& row : finding.evidence) {
      if (row.role == Evidence::Role::kLogLine) row.origin = "CMake, on a copy of the build directory";
    }
  }
  return findings;
}

}  // namespace csc
