// Other installed releases of a component, for a whole build whose code does not compile against the present one.

#include <optional>
#include <string>
#include <vector>

#include "components/registry.h"
#include "diagnose/causes/causes.h"
#include "fix/candidates/propose.h"
#include "gather/installations/survey.h"
#include "gather/toolchain/toolchain.h"
#include "model/change.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/installed_copy.h"
#include "model/facts/plan.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/version.h"

namespace csc {
namespace {

// What would do, as far as the finding knows.
Wanted wanted_for_sources(const Finding& finding, const Component& component) {
  Wanted wanted{&component.package, {}, {}, finding.grounds.header};
  if (finding.grounds.removed_in.known()) wanted.range = {{"<", finding.grounds.removed_in}};
  want_exports(wanted, finding.grounds.symbols);
  if (component.is_cuda_runtime()) {
    append(wanted.cuda, wanted.range);
    wanted.range.clear();
  }
  return wanted;
}

// The CUDA compiler of the toolkit that has this header, or "".
std::string nvcc_beside(const System& system, const std::string& header) {
  constexpr int kDeepest = 6;  // as in targets/x86_64-linux/include/cccl/thrust/version.h
  std::string dir = header;
  for (int depth = 0; depth < kDeepest; ++depth) {
    dir = dir_name(dir);
    std::string nvcc = path_join(dir, "bin/nvcc");
    // conda has a symlink under targets/, through which nvcc does not find its parts.
    if (system.is_file(nvcc) && base_name(dir_name(dir)) != "targets") return nvcc;
  }
  return "";
}

Change change_to_copy(const System& system, const InstalledCopy& copy, const Finding& finding) {
  const Component& component = *copy.component;
  const Edit headers{Edit::Kind::kCompileFirst, {"-I" + include_dir_of(component, copy.header)}};
  if (finding.grounds.header.empty()) return {headers};
  if (component.comes_with_toolkit()) {
    const std::string nvcc = nvcc_beside(system, copy.header);
    if (nvcc.empty()) return {};
    return {{Edit::Kind::kCudaCompiler, {nvcc}}};
  }
  Change change = {headers};
  if (!copy.library.empty()) change.push_back(move_component(Edit::Kind::kLibrary, component, copy.library, {}));
  return change;
}

}  // namespace

void propose_for_sources(const System& system, const Request& request, Findings& findings) {
  std::optional<std::vector<Installation>> installations;
  for (Finding& finding : findings) {
    const Component* component = finding.components.empty() ? nullptr : find_component(finding.components[0]);
    const bool needs_other_copy =
        has(std::vector{Code::kSourceIncompatible, Code::kSymbolMissing, Code::kComponentNotFound}, finding.code);
    if (component == nullptr || !needs_other_copy || finding.severity != Severity::kError) continue;
    const Wanted wanted = wanted_for_sources(finding, *component);
    const bool is_absent = finding.code == Code::kComponentNotFound && finding.grounds.header.empty();
    // A package of its own would lose to the toolkit's copy.
    const bool can_be_installed = component->package.in_toolkit || !component->comes_with_toolkit();
    if (is_absent || (can_be_installed && (!wanted.range.empty() || !wanted.cuda.empty())))
      finding.remedies.wanted = {wanted};

    if (!installations) installations = known_installations(system, request, bare_toolchain());
    std::vector<InstalledCopy> copies = survey(system, *component, *installations, bare_toolchain());
    // The newest that may do is the nearest to what the user has.
    sort_descending_by(copies, [](const InstalledCopy& copy) { return copy.version.parts; });
    for (const InstalledCopy& copy : copies) {
      const bool is_same = !is_absent && compare(copy.version.first(2), finding.grounds.release) == 0;
      const Range& range = component->is_cuda_runtime() ? wanted.cuda : wanted.range;
      if (copy.header.empty() || is_same || !satisfies(copy.version, range).value_or(true)) continue;
      if (const Change change = change_to_copy(system, copy, finding); !change.empty())
        add_once(finding.remedies.changes, change);
    }
  }
}

}  // namespace csc
