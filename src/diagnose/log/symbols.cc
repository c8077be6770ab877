// Hands the symbols that a tool missed to the rule of their library. Those of the project's own code go to none.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "components/library_names.h"
#include "components/names_in_logs.h"
#include "components/registry.h"
#include "components/symbol_history.h"
#include "diagnose/causes/causes.h"
#include "diagnose/log/rules.h"
#include "diagnose/system_versions.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/log.h"
#include "model/finding.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

Finding no_device_link(const LostSymbol& symbol) {
  Finding finding = error_finding(Code::kBuildFlagMissing, "relocatable device code was linked without a device link");
  finding.components = {nvcc_component().name};
  finding.fixes = {"link with nvcc, or add the object that nvcc -dlink makes"};
  quote_log(symbol.line, finding);
  return finding;
}

// A reference from a library carries the SONAME that it was linked with. If a function of every release is missed, the
// linker had no library of that name at all.
bool shows_absent_soname(const LostSymbol& symbol) {
  if (symbol.missed_by != LostSymbol::MissedBy::kLinker || !is_toolkit_library(symbol.version)) return false;
  const std::optional<SymbolHistory> history = symbol_history(symbol.name);
  return history && !history->is_added();
}

Finding built_for_absent_cuda(const LostSymbol& symbol) {
  std::string user = "a library on the link line";
  if (!symbol.user.empty()) user = base_name(symbol.user);
  if (const Component* component = component_of_library(symbol.user)) user = component->title;
  const std::vector<int> majors = cuda_majors_of(symbol.version);
  std::string cuda = "another CUDA";
  if (majors.size() == 1) cuda = "CUDA " + std::to_string(majors[0]);
  Finding finding = error_finding(Code::kCudaMajorMismatch, user + " was built for " + cuda +
                                                                ", and the linker did not find its " + symbol.version);
  finding.fixes = {"use a build of " + user + " for the CUDA that you link with",
                   "if " + symbol.version + " is installed, name its directory with -Wl,-rpath-link"};
  quote_log(symbol.line, finding);
  return finding;
}

}  // namespace

void explain_lost_symbols(const LogFacts& facts, Findings& findings) {
  LostSymbols of_device_link;
  LostSymbols of_nvjitlink;
  std::map<const Component*, LostSymbols> of_nvidia;
  std::map<const Component*, LostSymbols> of_cxx;  // null stands for the frameworks
  const LostSymbol* of_absent_cuda = first(facts.symbols, [&](const LostSymbol& symbol) {
    return !follows_from_lost_library(facts, symbol) && shows_absent_soname(symbol);
  });
  if (of_absent_cuda != nullptr) findings.push_back(built_for_absent_cuda(*of_absent_cuda));
  for (const LostSymbol& symbol : facts.symbols) {
    if (follows_from_lost_library(facts, symbol)) continue;
    if (of_absent_cuda != nullptr && is_toolkit_library(symbol.version)) continue;
    const bool is_nvidias = symbol.component != nullptr && !symbol.component->cxx;
    if (symbol.missed_by == LostSymbol::MissedBy::kCompiler) {
      // A name that no release ever had is more likely a typing slip, or the project's own.
      // One that every release has only lacks its #include.
      const std::optional<SymbolHistory> history = symbol_history(symbol.name);
      if (is_nvidias && history && (history->is_added() || history->is_removed()))
        of_nvidia[symbol.component].push_back(&symbol);
    } else if (is_system_version(symbol.version)) {
      continue;  // explain_lost_versions has it
    } else if (is_from_device_link(symbol.name)) {
      of_device_link.push_back(&symbol);
    } else if (is_nvidias) {
      of_nvidia[symbol.component].push_back(&symbol);
    } else if (nvjitlink_release(symbol.name).known()) {
      of_nvjitlink.push_back(&symbol);
    } else if (symbol.component != nullptr || !framework_of_cxx_name(demangle_all(symbol.name)).empty()) {
      of_cxx[symbol.component].push_back(&symbol);
    }
  }

  if (!of_device_link.empty()) findings.push_back(no_device_link(*of_device_link[0]));
  if (!of_nvjitlink.empty()) explain_nvjitlink_symbols(of_nvjitlink, findings);
  for (const auto& [component, symbols] : of_nvidia) explain_nvidia_symbols(facts, symbols, findings);
  std::vector<LostSymbols> cxx_groups;
  for (const auto& [component, symbols] : of_cxx) cxx_groups.push_back(symbols);
  explain_cxx_symbols(facts, cxx_groups, findings);
}

}  // namespace csc
