#include "model/facts/sources.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "diagnose/build/rules.h"
#include "diagnose/source/rules.h"
#include "model/code.h"
#include "model/command.h"
#include "model/facts/whole_build.h"
#include "model/finding.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

// Perhaps the build makes something first that we do not know of, so this is no proof that it fails.
Finding projects_own_errors(const std::vector<const CompiledFile*>& files) {
  constexpr size_t kMostShown = 3;
  Finding finding{Code::kProbeFailed, Severity::kWarning, {}, ""};
  Strings names;
  Strings proofs;
  for (const CompiledFile* file : files) {
    add_once(names, base_name(file->path));
    add_once(finding.targets, file->target);
    const bool has_place = !file->errors.empty();
    add_once(proofs, has_place ? file->errors[0].place() + ": " + shortened(file->errors[0].message)
                               : shortened(failure_line(file->step.outcome)));
  }
  finding.summary = brief_list(names) + " did not compile, for a reason that is unrelated to the stack";
  for (size_t i = 0; i < std::min(proofs.size(), kMostShown); ++i) finding.evidence.push_back({"proof", proofs[i]});
  finding.fixes = {"correct the code, or install what else it needs"};
  return finding;
}

}  // namespace

Findings diagnose_build_sources(const BuildSourceFacts& sources) {
  Findings findings;
  find_compile_errors(sources.compiled, findings);
  for (Finding& finding : findings) finding.components.emplace_back(kSourcesRow);

  std::vector<const CompiledFile*> failed;
  for (const CompiledFile& file : sources.compiled) {
    if (file.step.failed() && file.is_default && !file.blames_a_component()) failed.push_back(&file);
  }
  if (!failed.empty()) findings.push_back(projects_own_errors(failed));
  return findings;
}

}  // namespace csc
