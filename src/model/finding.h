#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/code.h"
#include "model/remedy.h"
#include "model/request.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

enum class Severity { kError, kWarning, kNote };

// One row under a finding's headline.
struct Evidence {
  // For the stages that treat some rows differently.
  enum class Role {
    kPlain,
    kLogLine,         // its origin is the number of the line
    kMissingLibrary,  // findings about several processes pool these
    kConflict,        // with another package, which no install command can settle
    kThisMachine,     // in the explanation of a log, which may be from another
  };
  std::string label;
  std::string text;
  std::string origin = {};
  Role role = Role::kPlain;
};

// Which attempt at a component's probe a finding rests on.
enum class Attempt { kLast, kWithAllSymbols, kWithGeneratedCode, kWithAllArchs };

// What a rule notes for the stages after it, so that none of them has to read its words.
struct Grounds {
  // With the code, what tells one cause from another across builds and processes, such as the file at fault.
  std::string cause;
  Attempt attempt = Attempt::kLast;
  bool last_resort = false;        // no rule knew the cause
  bool is_machine_wide = false;    // it holds for every process, so none is named
  bool may_mix_compilers = false;  // a link met the system libraries of two of them
  Strings symbols;                 // the functions that are missing
  Version removed_in;              // the component's release that took away what the code uses
  std::vector<size_t> objects;     // those of the process that it is about
  size_t log_line = 0;
  // For the project's files that do not compile: those, and the component's header with its release.
  Strings files;
  std::string header;
  Version release;
};

struct Finding {
  Code code = Code::kProbeFailed;
  Severity severity = Severity::kError;
  Strings components;  // the requested ones that it affects
  std::string summary;
  std::vector<Evidence> evidence = {};
  std::vector<Advice> fixes = {};  // those that were not tried
  Grounds grounds = {};
  Remedies remedies = {};

  // Added by the commands.
  std::string replay = {};  // a script that repeats the probe
  Strings targets = {};     // those of a project that it concerns
  bool was_error = false;   // before it was allowed
};
using Findings = std::vector<Finding>;

std::string severity_name(Severity severity);
// Applies --allow and --strict.
void apply_allowances(Findings& findings, const Request& request);
// For a fault that only a target outside the default build has.
void spare_excluded_target(Finding& finding);
void sort_by_severity(Findings& findings);
// Whether the report would show the same headline twice.
bool is_repetition(const Finding& a, const Finding& b);

}  // namespace csc
