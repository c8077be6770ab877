#include <cstddef>
#include <string>

#include "components/library_names.h"
#include "components/process_cuda.h"
#include "components/registry.h"
#include "diagnose/causes/causes.h"
#include "diagnose/load/rules.h"
#include "model/code.h"
#include "model/facts/process.h"
#include "model/facts/python.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "util/shell.h"

namespace csc {
namespace {

const Pin* own_pin_on(const ProcessFacts& facts, const std::string& wheel) {
  const Distribution* own = facts.target.python ? facts.target.python->find(facts.target.package) : nullptr;
  return own == nullptr ? nullptr : own->pin_on(wheel);
}

}  // namespace

// Where only the package's record names a wheel, that need not be what its build used, so this only warns.
void find_old_cudnn(const ProcessFacts& facts, Findings& findings) {
  if (!facts.old_cudnn) return;
  const size_t index = facts.old_cudnn->library;
  const std::string wanted = facts.target.oldest_cudnn.text();
  const std::string found = facts.identities[index].release.text();
  Finding finding = error_finding(Code::kVersionOutOfRange,
                                  facts.target.title + " asks for cuDNN " + wanted + ", but would load " + found);
  if (!facts.target.refuses_older_cudnn) finding.severity = Severity::kWarning;
  finding.components = {cudnn_component().name};
  cite_file("library", facts, index, finding);
  finding.evidence.push_back(
      {"risk", "it refuses a cuDNN whose minor version is older than the one that it was built with"});
  const std::string wheel = wheel_name(cudnn_component().package, cuda_of_process(facts).at(0));
  if (const auto& better = facts.old_cudnn->better) {
    finding.evidence.push_back(installed_row("right copy", *better));
    finding.fixes = advise_better_copy(facts, index, *better);
  } else if (const Pin* pin = own_pin_on(facts, wheel); pin != nullptr && pin->exact().known()) {
    finding.fixes = {install_command("pip install --force-reinstall --no-deps " + shell_quote(wheel + pin->text))};
  } else if (!wheel.empty()) {
    finding.fixes = {install_command("pip install '" + wheel + "~=" + wanted + "'")};
  } else {
    finding.fixes = {other_way("install cuDNN " + wanted)};
  }
  findings.push_back(finding);
}

}  // namespace csc
