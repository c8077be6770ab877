#pragma once

#include "request/request.h"

namespace csc {

enum class Severity { kError, kWarning, kNote };

struct Evidence {
  std::string label;
  std::string text;
  std::string origin = {};
};

// Which attempt at a component's probe a finding rests on.
enum class Attempt { kLast, kWithAllSymbols, kWithGeneratedCode, kWithAllArchs };

struct Finding {
  std::string code;
  Severity severity = Severity::kError;
  Strings components;  // the requested ones that it affects
  std::string summary;
  std::vector<Evidence> evidence = {};
  Strings fixes = {};
  std::string replay = {};
  Attempt attempt = Attempt::kLast;
  bool last_resort = false;  // no rule knew the cause
  std::string cause = {};    // with the code, what findings about several processes share; else the summary
  bool was_error = false;    // before it was allowed
  Strings symbols = {};      // the functions that are missing
  Strings targets = {};      // those of a project that it concerns
};
using Findings = std::vector<Finding>;

// Every code of the public interface.
const Strings& finding_codes();
std::string severity_name(Severity severity);

// Applies --allow and --strict.
void apply_allowances(Findings& findings, const Request& request);
void sort_by_severity(Findings& findings);

}  // namespace csc
