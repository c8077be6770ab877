#include "gather/builds/newer_arch.h"

#include <optional>
#include <string>

#include "components/symbol_history.h"
#include "gather/builds/real_commands.h"
#include "model/build_graph.h"
#include "model/component.h"
#include "model/facts/sources.h"
#include "model/facts/step.h"
#include "model/facts/whole_build.h"
#include "model/kernel_flags.h"
#include "model/source_kind.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

// No architecture brings back a header or a name that a release has removed, or cures a defect of its.
bool may_depend_on_arch(const SyntaxError& error) {
  if (!error.missing_header.empty() || error.defect != nullptr) return false;
  if (error.component == nullptr) return true;
  return !symbol_history(error.name) && removed_api(*error.component, error.name) == nullptr;
}

}  // namespace

bool NewerArchTrial::explains(const Compilation& compilation, GpuCodeChoice choice, const CompiledFile& file,
                              BuildSourceFacts& facts) {
  constexpr int kMostMilliseconds = 5000;  // after which no more trials start
  const CompileSetup& setup = graph_.setups[compilation.setup];
  const bool is_kernel = setup.language == SourceKind::kCuda && is_nvcc(setup.compiler);
  if (!is_kernel || file.errors.empty() || !every(file.errors, may_depend_on_arch)) return false;

  const std::optional<Strings> own_flags = commands_.arch_flags_for(setup, choice);
  const int number = own_flags && !own_flags->empty() ? arch_number(after(own_flags->back(), "_")) : 0;
  const std::string arch = number == 0 ? "" : std::to_string(number);
  if (too_old_.count(arch) != 0 && !file.blames_a_component()) {
    ++facts.behind_a_fault;
    return true;
  }

  // CUDA 11.8 is the first to know 90.
  choice.arch = "90";
  if (!commands_.arch_flags_for(setup, choice)) choice.arch = "80";
  if (number >= arch_number(choice.arch) || milliseconds_ >= kMostMilliseconds) return false;
  StepResult result{commands_.parse(compilation, "newer_arch.o", choice)};
  runner_.run({&result});
  milliseconds_ += result.outcome.milliseconds;
  if (!result.passed()) return false;

  // Where nvcc refuses all of the build's architectures, we took its default, which the build never would.
  if (!own_flags || too_old_.count(arch) != 0) {
    ++facts.behind_a_fault;
  } else {
    facts.too_old_archs.push_back({file, arch, choice.arch});
  }
  if (file.is_default) too_old_.insert(arch);
  return true;
}

}  // namespace csc
