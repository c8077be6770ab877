// An extension with another std::string than torch's builds, since a shared library may leave symbols undefined, and
// then fails to import.

#include <string>

#include "diagnose/extension/rules.h"
#include "diagnose/stack/advice.h"
#include "model/change.h"
#include "model/code.h"
#include "model/facts/extension.h"
#include "model/finding.h"
#include "model/flags.h"
#include "model/request.h"
#include "model/setting.h"
#include "model/string_abi.h"
#include "model/torch.h"
#include "util/text.h"

namespace csc {
namespace {

constexpr const char* kTorchAbiFlag = "-D_GLIBCXX_USE_CXX11_ABI";

Finding other_abi_than_torch(const TorchPackage& torch, StringAbi abi, const Evidence& choice) {
  Finding finding = torch_error(
      Code::kCxxAbiMismatch, concat({torch.title(), " has the ", string_abi_name(torch.abi),
                                     " std::string, and the extension would have the ", string_abi_name(abi), " one"}));
  finding.evidence = {
      {"library", torch.core_library}, choice, {"effect", "it builds, and its import fails with an undefined symbol"}};
  return finding;
}

Finding other_abi_in_cxx(const ExtensionFacts& facts, const Request& request) {
  const TorchPackage& torch = request.torch->package;
  const StringAbi abi = facts.toolchain.abi;
  const Origin flag = last_flag(request.build.cxxflags, {abi == StringAbi::kLibcxx ? "-stdlib=" : kTorchAbiFlag});
  if (!flag.is_flag()) {
    Finding finding = other_abi_than_torch(torch, abi, cxx_evidence(request));
    finding.fixes = {{{open_edit(Edit::Kind::kCxxCompiler, "a compiler whose default is torch's")}}};
    return finding;
  }
  Finding finding = other_abi_than_torch(torch, abi, {"flag", flag.flag, flag.setting.text()});
  propose(finding, {replace_flag(flag)});
  return finding;
}

}  // namespace

Findings judge_extension_abi(const ExtensionFacts& facts, const Request& request) {
  const TorchPackage& torch = request.torch->package;
  if (torch.abi == StringAbi::kUnknown) return {};
  const StringAbi abi = facts.toolchain.abi;
  if (abi != StringAbi::kUnknown && abi != torch.abi) return {other_abi_in_cxx(facts, request)};

  // Where torch defines the macro, its own definition comes last and wins.
  const Origin flag = last_flag(request.build.kernels.flags, {kTorchAbiFlag});
  const StringAbi kernel_abi = ends_with(flag.flag, "=0") ? StringAbi::kOld : StringAbi::kNew;
  if (torch.rules.passes_abi || !flag.is_flag() || kernel_abi == torch.abi) return {};
  Finding finding = other_abi_than_torch(torch, kernel_abi, {"flag", flag.flag, flag.setting.text()});
  propose(finding, {replace_flag(flag)});
  return {finding};
}

}  // namespace csc
