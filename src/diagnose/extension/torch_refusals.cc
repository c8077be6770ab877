// torch compares nvcc's release with its own CUDA, and the C++ compiler with a table, before it builds anything.

#include <map>
#include <string>

#include "components/registry.h"
#include "diagnose/extension/rules.h"
#include "diagnose/gpu/rules.h"
#include "model/change.h"
#include "model/code.h"
#include "model/facts/extension.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "model/request.h"
#include "model/setting.h"
#include "model/torch.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

Advice take_torchs_toolkit(const TorchPackage& torch) {
  return {{open_edit(Edit::Kind::kCudaCompiler, "the directory of a CUDA " + torch.cuda.first(1).text() + " toolkit")}};
}

Finding no_nvcc_for_torch(const Request& request) {
  const TorchPackage& torch = request.torch->package;
  const Place& nvcc = request.build.kernels.compiler;
  Finding finding{Code::kComponentNotFound, Severity::kError, {nvcc_component().name}, "torch would find no nvcc"};
  if (nvcc.empty()) {
    finding.evidence = {{"searched", "CUDA_HOME, CUDA_PATH, PATH and /usr/local/cuda"}};
  } else {
    finding.evidence = {{"searched", nvcc.path, nvcc.origin.text() + ", which rules out other places"}};
  }
  finding.evidence.push_back(
      {"needed", "the nvcc of CUDA " + torch.cuda.first(1).text() + ", which does not come with torch"});
  finding.fixes = {take_torchs_toolkit(torch), where_to_get("install " + nvcc_component().package.where_to_get)};
  return finding;
}

// torch goes by the name as it was typed, so it holds /usr/bin/clang++ to GCC's bounds.
bool is_clang_to_torch(const Request& request) { return starts_with(request.build.compiler[0], "clang"); }

Range torch_compiler_bounds(const ExtensionFacts& facts, const Request& request) {
  const TorchPackage& torch = request.torch->package;
  if (!request.torch->bounds_compiler || compare(facts.nvcc.version, torch.cuda.first(1)) != 0) return {};
  const std::map<std::string, Range>& table =
      is_clang_to_torch(request) ? torch.rules.clang_bounds : torch.rules.gcc_bounds;
  const auto bounds = table.find(facts.nvcc.version.text());
  if (bounds == table.end()) return {};
  return bounds->second;
}

}  // namespace

Finding torch_error(Code code, const std::string& summary) { return {code, Severity::kError, {kTorchRow}, summary}; }

Evidence cxx_evidence(const Request& request) {
  return {"compiler", join(request.build.compiler, " "), request.build.compiler_setting.text()};
}

Findings judge_torch_toolkit(const ExtensionFacts& facts, const Request& request) {
  if (facts.nvcc.compiler.empty()) return {no_nvcc_for_torch(request)};
  const TorchPackage& torch = request.torch->package;
  if (compare(facts.nvcc.version, torch.cuda) == 0) return {};
  const std::string difference =
      concat({torch.title(), " was built for CUDA ", torch.cuda.text(), ", and would build with ", facts.nvcc.title()});
  if (facts.nvcc.version.at(0) == torch.cuda.at(0)) {
    Finding remark = kernel_error(facts.nvcc, Code::kMixedReleases, difference + ", which it allows");
    remark.severity = Severity::kNote;
    return {remark};
  }
  Finding finding = kernel_error(facts.nvcc, Code::kCudaMajorMismatch, difference);
  if (torch.rules.compares_cuda) {
    finding.evidence.push_back({"rule", "torch refuses an nvcc of another major version", torch.rules.file});
  } else {
    finding.severity = Severity::kWarning;
    finding.evidence.push_back({"risk", "the extension would bring a second CUDA runtime into the process"});
  }
  finding.fixes = {take_torchs_toolkit(torch),
                   other_way("install a build of torch for CUDA " + facts.nvcc.version.first(1).text())};
  return {finding};
}

int torch_compiler_limit(const ExtensionFacts& facts, const Request& request) {
  const Range bounds = torch_compiler_bounds(facts, request);
  if (bounds.empty()) return 0;
  const Bound& upper = bounds.back();
  if (upper.relation == "<" && upper.version.at(1) == 0) return upper.version.at(0) - 1;
  return upper.version.at(0);
}

Findings judge_torch_compiler(const ExtensionFacts& facts, const Request& request) {
  const Range bounds = torch_compiler_bounds(facts, request);
  const Version& version = facts.version_for_torch;
  if (bounds.empty() || (version.known() && satisfies(version, bounds).value_or(true))) return {};

  const TorchPackage& torch = request.torch->package;
  const Strings& compiler = request.build.compiler;
  Finding finding = torch_error(
      Code::kHostCompilerUnsupported,
      concat({torch.title(), " refuses ", facts.toolchain.description, " with CUDA ", facts.nvcc.version.text()}));
  const std::string family = is_clang_to_torch(request) ? "Clang " : "GCC ";
  finding.evidence = {cxx_evidence(request), {"rule", "it takes " + family + range_text(bounds), torch.rules.file}};
  if (!version.known()) {
    finding.summary = torch.title() + " cannot tell the version of '" + compiler[0] + "', and so refuses it";
    if (compiler.size() > 1) finding.remedies.changes = {{{Edit::Kind::kCxxCompiler, {compiler[1]}}}};
    finding.fixes = {{{open_edit(Edit::Kind::kCxxCompiler, "the compiler itself, with no other program before it")}}};
    return {finding};
  }
  if (starts_with(base_name(compiler[0]), "clang") && !is_clang_to_torch(request))
    finding.evidence.push_back({"why GCC", "torch knows Clang only by a name without a directory"});
  finding.fixes = {{{open_edit(Edit::Kind::kCxxCompiler, family + range_text(bounds))}}};
  return {finding};
}

}  // namespace csc
