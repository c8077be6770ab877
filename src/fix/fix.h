#pragma once

// Tries the changes that the findings propose, and words the one that works.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/change.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "model/report.h"
#include "model/request.h"
#include "platform/system.h"

namespace csc {

// One run of the whole request with a fix.
struct TrialRun {
  System system;  // with the fix's variables
  Change change;
  TriedFix pasted;            // as it is printed
  bool locates_only = false;  // all that is wanted is where each component would come from
};
using Trial = std::function<Report(const TrialRun&)>;

// Gives each finding a fix that was tried or, failing that, the thing to install. `request` is the build that the fix
// is worded for.
void try_fixes(const System& system, Report& report, const Request& request, const Trial& trial);

// The part of that which needs no trial.
void add_install_advice(const System& system, Finding& finding);

// The first fix that cures these findings of the report and leaves nothing else wrong.
std::optional<TriedFix> search_for_fix(const System& system, const Report& report, const Findings& open,
                                       const Request& request, const Trial& trial);
// Whether one of the findings is this one, perhaps from another run.
bool has_like(const Findings& findings, const Finding& finding);

// A command of the package manager that the user's stack came from; "" if we know of none.
std::string install_advice(const System& system, const std::vector<Wanted>& wanted);
// Where the reason for that is that no such release was published, a sentence that says so; else "".
std::string why_not_installable(const System& system, const std::vector<Wanted>& wanted);

}  // namespace csc
