#include <string>
#include <vector>

#include "components/library_names.h"
#include "components/python/package.h"
#include "components/python/registry.h"
#include "diagnose/load/diagnose_process.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/python.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {

namespace {

// The distribution to install again once both are gone; null if only the user can tell.
const Distribution* distribution_to_keep(const Overlap& overlap, const PythonPackage* package) {
  if (overlap.cpu_build_won) return overlap.winner == overlap.left.name ? &overlap.right : &overlap.left;
  if (package != nullptr && overlap.left.name == package->cpu_distribution) return &overlap.right;
  if (overlap.left_users.empty() != overlap.right_users.empty())
    return overlap.left_users.empty() ? &overlap.right : &overlap.left;
  return nullptr;
}

Finding overlapping_distributions(const Overlap& overlap) {
  const PythonPackage* package = package_of_distribution(overlap.left.name);
  const Distribution* keep = distribution_to_keep(overlap, package);
  Finding finding;
  finding.code = Code::kDuplicateLibrary;
  if (package != nullptr) {
    finding.components = {package->name};
  } else if (const Component* component = component_of_library(overlap.file)) {
    finding.components = {component->name};
  }

  finding.evidence = {{"package", overlap.left.record_dir}, {"package", overlap.right.record_dir}};
  if (!overlap.file.empty()) {
    finding.evidence.push_back({"file", overlap.file});
    if (!overlap.winner.empty()) finding.evidence.back().origin = "now that of " + overlap.winner;
  }
  if (overlap.cpu_build_won) {
    finding.summary = overlap.winner + " has overwritten the files of " + keep->name + ", so only the CPU is used";
  } else {
    finding.severity = Severity::kWarning;
    finding.summary = overlap.left.title() + " and " + overlap.right.title() + " install the same files";
    finding.evidence.push_back({"risk", "whichever was installed last wins, and removing either breaks the other"});
  }

  if (keep == nullptr && !overlap.left_users.empty()) {
    finding.evidence.push_back(
        {"conflict", concat({"the first is for ", brief_list(overlap.left_users), " and the second for ",
                             brief_list(overlap.right_users), ", so these releases cannot share an environment"})});
  }
  const std::string uninstall = "pip uninstall -y " + shell_join({overlap.left.name, overlap.right.name});
  if (keep != nullptr) {
    finding.fixes = {other_way(uninstall + " && pip install " + shell_quote(keep->name + "==" + keep->version))};
  } else {
    finding.fixes = {other_way(uninstall + ", then install the one that your packages need")};
  }
  return finding;
}

}  // namespace

Findings diagnose_overlaps(const std::vector<Overlap>& overlaps) {
  Findings findings;
  for (const Overlap& overlap : overlaps) findings.push_back(overlapping_distributions(overlap));
  return findings;
}

}  // namespace csc
