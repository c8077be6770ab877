#include <string>

#include "diagnose/causes/causes.h"
#include "model/code.h"
#include "model/component.h"
#include "model/finding.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

Finding other_cuda_build(const OtherCudaBuild& build, const OtherCopyAdvice& advise) {
  Strings releases;
  for (const Version& release : build.at_hand) releases.push_back(release.text());
  std::string headline = build.subject + " was built for CUDA " + build.built_for.text();
  if (build.witness == Witness::kProcess) {
    headline += "; this machine has CUDA " + in_words(releases);
  } else {
    headline += ", but the toolkit is CUDA " + in_words(releases);
  }

  Finding finding = error_finding(Code::kCudaMajorMismatch, headline);
  // The major is what a build is chosen by, unless it is only the minor that differs.
  const Version& nearest = build.at_hand[0];
  const bool has_same_major = nearest.at(0) == build.built_for.at(0);
  const std::string wanted = has_same_major ? nearest.text() : nearest.first(1).text();
  if (build.component != nullptr) {
    finding.fixes = {advise(a_or_an(build.component->title) + " built for CUDA " + wanted)};
  } else {
    finding.fixes = {advise("a build of " + build.product + " for CUDA " + wanted)};
  }
  return finding;
}

}  // namespace csc
