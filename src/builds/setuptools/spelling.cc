// An extension that setuptools builds through torch.utils.cpp_extension, which takes its settings from variables.

#include "builds/spelling.h"

#include <string>

#include "model/build_system.h"
#include "model/change.h"
#include "model/flags.h"
#include "model/kernel_flags.h"
#include "model/request.h"
#include "model/setting.h"
#include "model/torch.h"
#include "util/lists.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

// The one variable that decides this for torch, whatever chose the present value. Empty for any other edit.
std::string torch_variable_for(const Edit& edit) {
  if (edit.kind == Edit::Kind::kCudaCompiler) return "CUDA_HOME";
  if (edit.kind == Edit::Kind::kHostCompiler) return "CC";
  if (edit.kind == Edit::Kind::kCxxCompiler) return "CXX";
  if (edit.kind == Edit::Kind::kArchs) return kTorchArchList;
  return "";
}

Setting usual_setuptools_setting(const Edit& edit, const Request& request) {
  if (const std::string name = torch_variable_for(edit); !name.empty()) return Setting::variable(name);
  // Unlike CFLAGS and CXXFLAGS, it reaches C++ files with and without ninja, and leaves Python's own flags in place.
  if (edit.adds_compile_flags()) return Setting::variable("CPPFLAGS");
  return shell_build().usual_setting(edit, request);
}

Instruction set_torch_variable(const std::string& name, const Edit& edit) {
  if (edit.is_open()) return {{"set " + name + " to " + edit.sought}};
  std::string value = edit.words[0];
  if (edit.kind == Edit::Kind::kCudaCompiler) value = cuda_home_of(value);
  if (edit.kind == Edit::Kind::kArchs) value = torch_arch_list(parse_archs(value, {}));
  return {{"set " + name + " to " + value}, {}, {{name, value}}};
}

Instruction spell_for_setuptools(const Edit& edit, const Request& request, const Request& changed) {
  if (const std::string name = torch_variable_for(edit); !name.empty()) return set_torch_variable(name, edit);
  const Setting setting = setting_of(edit, request);
  if (!edit.edits_flags() && edit.kind != Edit::Kind::kKernelFlag) return shell_build().spell(edit, request, changed);
  if (setting.kind == Setting::Kind::kOption && setting.name != "--ldflags") {
    const Setting arguments = Setting::fixed("the extra_compile_args of setup.py (" + setting.name + ")");
    return {plain_sentence(edit, arguments)};
  }

  Instruction instruction{plain_sentence(edit, setting)};
  if (edit.is_open()) return instruction;
  // A flag is replaced wherever it is, and an option of ours hides the variable of its name.
  const auto words_in = [](const Request& build, const std::string& variable) {
    Flags flags = all_flags(build);
    remove_where(flags, [&](const Flag& flag) {
      return !flag.setting.is_variable(variable) && !(variable == "LDFLAGS" && flag.setting.name == "--ldflags");
    });
    return flag_words(flags);
  };
  for (const char* variable : {"CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS"}) {
    const Strings words = words_in(changed, variable);
    if (words != words_in(request, variable)) instruction.variables[variable] = shell_join(words);
  }
  return instruction;
}

}  // namespace

BuildSystem setuptools_build() {
  BuildSystem setuptools;
  setuptools.usual_setting = usual_setuptools_setting;
  setuptools.spell = spell_for_setuptools;
  setuptools.adds_system_includes = false;
  setuptools.can_switch_nvcc_alone = true;
  return setuptools;
}

}  // namespace csc
