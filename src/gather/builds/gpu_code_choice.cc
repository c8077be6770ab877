#include "gather/builds/gpu_code_choice.h"

#include <cstddef>
#include <string>

#include "components/ownership.h"
#include "gather/builds/real_commands.h"
#include "gather/sources/source_index.h"
#include "model/build_graph.h"
#include "model/source_kind.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {

GpuCodeChoice GpuCodeChooser::choice_for(size_t compilation) {
  const CompileSetup& setup = build_.graph.setups[build_.graph.compilations[compilation].setup];
  GpuCodeChoice choice;
  // OptiX's code, for one, is never given to ptxas, which would refuse it.
  const bool ends_before_ptxas = any(setup.flags, [](const std::string& flag) {
    return is_one_of(flag, {"-ptx", "--ptx", "-optix-ir", "--optix-ir"});
  });
  if (setup.language != SourceKind::kCuda || ends_before_ptxas) return choice;
  choice.is_assembled = assembles_all_;

  // Newer architectures lack these, and some only in ptxas's eyes.
  const auto is_unsynced = [](const StackName& name) { return is_warp_function_without_sync(name.name); };
  for (const auto& [file, is_sure] : build_.uses[compilation].files) {
    if (any(build_.index.names_in(file), is_unsynced) && covered_.insert(file).second)
      choice.is_assembled = choice.takes_newest = true;
  }

  // CUDA 12 took this function from GPU code, which could call it only in separate compilation.
  const bool is_separate = any(setup.flags, [](const std::string& flag) {
    return is_one_of(flag, {"-dc", "--device-c"}) || starts_with_any(flag, {"-rdc", "--relocatable-device-code"});
  });
  const auto waits = [](const StackName& name) { return name.name == "cudaDeviceSynchronize"; };
  if (is_separate && any(build_.index.names_in(build_.uses[compilation].source), waits)) choice.is_assembled = true;
  return choice;
}

}  // namespace csc
