// A build whose commands we can read, and whose settings we do not know. Only a fix of the environment can be tried.

#include "builds/spelling.h"

#include <optional>

#include "model/build_system.h"
#include "model/change.h"
#include "model/request.h"
#include "model/setting.h"

namespace csc {

BuildSystem other_commands_build() {
  BuildSystem build;
  build.usual_setting = [](const Edit& edit, const Request& request) {
    if (edit.kind == Edit::Kind::kProtoc) return Setting::fixed("the build's protoc");
    if (edit.kind == Edit::Kind::kCudaCompiler) return Setting::fixed("the build's CUDA compiler");
    if (edit.kind == Edit::Kind::kHostCompiler) return Setting::fixed("nvcc's host compiler");
    if (!edit.adds_flags()) return Setting{};
    return flags_of_target(edit, request);
  };
  build.spell = [](const Edit& edit, const Request& request, const Request& /*changed*/) {
    return Instruction{plain_sentence(edit, setting_of(edit, request))};
  };
  build.arguments_for = [](const Change& /*change*/) { return std::optional<Reconfiguration>(); };
  return build;
}

}  // namespace csc
