#include "fix/candidates/for_torch.h"

#include <string>

#include "components/registry.h"
#include "components/requirements.h"
#include "diagnose/extension/rules.h"
#include "diagnose/gpu/rules.h"
#include "fix/candidates/propose.h"
#include "model/change.h"
#include "model/code.h"
#include "model/facts/extension.h"
#include "model/facts/gpu.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "model/request.h"
#include "model/torch.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// nvcc has bounds like torch's. So where it has the same compiler as its host, that changes too.
Change use_other_cxx(const System& system, const ExtensionFacts& facts, const std::string& cxx) {
  Change change = {{Edit::Kind::kCxxCompiler, {cxx}}};
  const std::string cc = path_join(dir_name(cxx), replace_all(base_name(cxx), "g++", "gcc"));
  if (facts.nvcc.host_description == facts.toolchain.description && !system.find_program(cc).empty())
    change.push_back(use_host(facts.nvcc, cc));
  return change;
}

void propose_other_cxx(const System& system, const ExtensionFacts& facts, const Request& request, Remedies& remedies) {
  // torch is made for GCC, so a Clang that it refuses is also replaced with that.
  KernelFacts present;
  present.host.path = system.find_program(request.build.compiler[0]);
  for (const std::string& cxx : allowed_hosts(system, present, torch_compiler_limit(facts, request)))
    remedies.changes.push_back(use_other_cxx(system, facts, cxx));
}

}  // namespace

void require_torchs_cuda(Request& request) {
  add_requirement(request, nvcc_component().name + "==" + request.torch->package.cuda.first(1).text(), false);
}

void propose_toolkits_for_torch(const System& system, const ExtensionFacts& facts, Request request,
                                Findings& findings) {
  require_torchs_cuda(request);
  propose_for_kernels(system, facts.nvcc, request, findings);
  // Any minor that is installed will do, but the one to install is torch's own.
  for (Finding& finding : findings) {
    for (Wanted& wanted : finding.remedies.wanted) wanted.cuda = {{"==", request.torch->package.cuda}};
  }
}

void keep_to_torchs_cuda(const Request& request, Findings& findings) {
  const TorchPackage& torch = request.torch->package;
  const Version major = torch.cuda.first(1);
  const auto needs_other_major = [&](const Wanted& wanted) {
    return wanted.package == &nvcc_component().package &&
           any(wanted.cuda, [&](const Bound& bound) { return !satisfies(major, {bound}).value_or(true); });
  };
  for (Finding& finding : findings) {
    if (!any(finding.remedies.wanted, needs_other_major)) continue;
    finding.remedies.wanted.clear();
    finding.evidence.push_back(
        {"torch", "it takes only CUDA " + major.text() + ", so such a toolkit needs another torch too"});
  }
}

void propose_compilers_for_torch(const System& system, const ExtensionFacts& facts, const Request& request,
                                 Findings& findings) {
  for (Finding& finding : findings) {
    const bool is_about_compiler =
        finding.code == Code::kHostCompilerUnsupported || finding.code == Code::kCxxStandardTooOld;
    if (!is_about_compiler || !finding.remedies.changes.empty()) continue;
    if (facts.cxx_compile.passed() && facts.nvcc_compile.failed()) {
      for (const std::string& host : allowed_hosts(system, facts.nvcc, 0))
        finding.remedies.changes.push_back({use_host(facts.nvcc, host)});
    } else {
      propose_other_cxx(system, facts, request, finding.remedies);
    }
  }
}

}  // namespace csc
