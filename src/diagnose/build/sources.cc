#include "model/facts/sources.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "diagnose/build/rules.h"
#include "diagnose/causes/causes.h"
#include "diagnose/source/rules.h"
#include "model/code.h"
#include "model/command.h"
#include "model/facts/whole_build.h"
#include "model/finding.h"
#include "model/remedy.h"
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

Finding too_old_arch(const TooOldArch& failure) {
  const CompiledFile& file = failure.file;
  const std::string arch =
      failure.arch.empty() ? "nvcc's default GPU architecture" : "GPU architecture " + failure.arch;
  Finding finding =
      error_finding(Code::kGpuArchUnsupported, concat({base_name(file.path), " does not compile for ", arch}));
  finding.evidence = {{"proof", file.errors[0].place() + ": " + shortened(file.errors[0].message)},
                      {"cause", "it needs a newer GPU: the same command compiles it for " + failure.newer_arch}};
  finding.fixes = {failure.arch.empty() ? "name the architectures of your GPUs in the build's configuration"
                                        : "take " + failure.arch + " out of the build's architectures",
                   other_way("put that code under an #if on __CUDA_ARCH__")};
  finding.targets = {file.target};
  finding.grounds.files = {file.path};
  if (!file.is_default) spare_excluded_target(finding);
  return finding;
}

}  // namespace

Findings diagnose_build_sources(const BuildSourceFacts& sources) {
  Findings findings;
  find_compile_errors(sources.compiled, findings);
  for (const TooOldArch& failure : sources.too_old_archs) findings.push_back(too_old_arch(failure));
  for (Finding& finding : findings) finding.components.emplace_back(kSourcesRow);

  std::vector<const CompiledFile*> failed;
  for (const CompiledFile& file : sources.compiled) {
    if (file.step.failed() && file.is_default && !file.blames_a_component()) failed.push_back(&file);
  }
  if (!failed.empty()) findings.push_back(projects_own_errors(failed));
  return findings;
}

}  // namespace csc
