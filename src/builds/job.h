#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "gather/builds/surveyed_build.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "model/report.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

// All that one run checks.
struct Job {
  Request base;                       // what is allowed, and whose words the advice is in
  std::vector<Request> builds;        // one for each distinct set of flags
  Findings findings;                  // about the project's configuration itself
  std::vector<ComponentReport> rows;  // likewise

  // For a build whose own commands are known.
  std::shared_ptr<const SurveyedBuild> whole = {};
  // The job that the project gives once the fix is pasted. `scratch` is an empty directory. Throws UserError. Where it
  // is null, a fix is applied to the requests.
  std::function<Job(const System& system, const TriedFix& fix, const std::string& scratch)> with_fix = {};
  Strings failed_files = {};  // before that fix

  // For a build that is known to have failed. If the check finds no error, these stand in, in this order: what the
  // failed step says when it is repeated, findings that are only likely, and a message that ends the check.
  std::function<Findings()> repeat_failure = {};
  Findings last_resorts = {};
  std::string known_failure = {};
};

// A line about a project's configuration.
ComponentReport project_row(const std::string& name, Status status, const std::string& reason);

}  // namespace csc
