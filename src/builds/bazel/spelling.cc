// Bazel: our three rules, and a TensorFlow checkout. A fix is a line for .bazelrc or an attribute of the rule.

#include "builds/spelling.h"

#include <string>
#include <vector>

#include "model/build.h"
#include "model/build_system.h"
#include "model/change.h"
#include "model/component.h"
#include "model/request.h"
#include "model/setting.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

std::string starlark_quoted(const std::string& text) {
  return "\"" + replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"") + "\"";
}

// The flags of a whole build, as Bazel's own options give them.
Setting usual_bazel_option(const Edit& edit) {
  if (edit.adds_compile_flags()) return Setting::option("--cxxopt");
  if (edit.adds_link_flags()) return Setting::option("--linkopt");
  if (edit.kind == Edit::Kind::kHostCompiler) return Setting::variable("GCC_HOST_COMPILER_PATH");
  if (edit.kind == Edit::Kind::kCudaCompiler) return Setting::variable("CUDACXX");
  return {};
}

Setting usual_tensorflow_setting(const Edit& edit, const Request& /*request*/) {
  if (edit.kind == Edit::Kind::kRoot) return Setting::variable(edit.component->tensorflow.root_variable);
  if (edit.kind == Edit::Kind::kProtoc) return Setting::variable("PROTOC");
  return usual_bazel_option(edit);
}

Setting usual_hermetic_setting(const Edit& edit, const Request& request) {
  if (edit.kind == Edit::Kind::kRoot) return Setting::variable(edit.component->tensorflow.local_variable);
  return usual_tensorflow_setting(edit, request);
}

Setting usual_test_setting(const Edit& edit, const Request& /*request*/) {
  if (edit.kind == Edit::Kind::kRoot) return Setting::attribute("roots");
  if (edit.kind == Edit::Kind::kProtoc) return Setting::attribute("protoc");
  return usual_bazel_option(edit);
}

Setting usual_repository_setting(const Edit& edit, const Request& request) {
  if (edit.adds_compile_flags()) return Setting::attribute("cxxflags");
  if (edit.adds_link_flags()) return Setting::attribute("ldflags");
  return usual_test_setting(edit, request);
}

Strings as_options(const std::string& option, const Edit& edit) {
  if (edit.is_open()) return {option + "=<" + edit.sought + ">"};
  Strings options;
  for (const std::string& word : edit.words) options.push_back(option + "=" + shell_quote(word));
  return options;
}

Instruction spell_bazel_flags(const Edit& edit, const Setting& setting) {
  Instruction instruction{plain_sentence(edit, setting)};
  if (setting.kind == Setting::Kind::kOption) {
    const Strings options = as_options(setting.name, edit);
    if (edit.adds_flags()) instruction.sentence = {"build with ", options};
    if (edit.is_open()) return instruction;
    for (const std::string& option : options) instruction.lines.push_back("build " + option);
  } else if (setting.kind == Setting::Kind::kAttribute && edit.adds_flags()) {
    instruction.sentence = plain_sentence(edit, Setting::fixed("the rule's " + setting.name));
    // The rule's targets carry its definitions to their users, but no other compile flag.
    if (edit.adds_compile_flags() && !starts_with(edit.words[0], "-D"))
      instruction.sentence.end += " and build with " + join(as_options("--cxxopt", edit), " ");
  }
  return instruction;
}

// As TF_CUDA_COMPUTE_CAPABILITIES has them.
std::string capabilities_text(const std::vector<GpuArch>& archs) {
  Strings names;
  for (const GpuArch& arch : archs) names.push_back((arch.ptx ? "compute_" : "sm_") + arch.name);
  return join(names, ",");
}

// `line_start` has the option that passes a variable on to where it is read.
Instruction spell_for_bazel(Edit edit, const Request& request, const Request& changed, const std::string& line_start) {
  const Setting setting = setting_of(edit, request);
  if (edit.edits_flags()) return spell_bazel_flags(edit, setting);
  if (edit.is_open() || edit.edits_environment()) return {plain_sentence(edit, setting)};
  if (edit.kind == Edit::Kind::kArchs) edit.words = {capabilities_text(changed.build.kernels.archs)};
  const std::string assignment = variable_for(edit, setting) + "=" + shell_quote(new_value(edit, changed));
  return {plain_sentence(edit, setting), {line_start + " " + assignment}};
}

std::string root_directory(const Edit& edit) {
  return edit.is_open() ? "<the directory of " + edit.sought + ">" : edit.words[0];
}

Instruction spell_for_rule(const Edit& edit, const Request& request, const Request& changed) {
  if (edit.kind == Edit::Kind::kRoot) {
    const std::string entry = starlark_quoted(edit.component->name) + ": " + starlark_quoted(root_directory(edit));
    return {{"give the repository rule roots = {" + entry + "}"}};
  }
  if (edit.kind != Edit::Kind::kProtoc) return spell_for_bazel(edit, request, changed, "build --repo_env");
  if (edit.is_open()) return {{"install " + edit.sought + " and name it in cuda_stack's protoc"}};
  const std::string attribute = "protoc = " + starlark_quoted(edit.words[0]);
  return {{"give cuda_stack " + attribute}, {attribute + ","}};
}

// This rule also reads TensorFlow's variables, which leave the project's files as they are.
Instruction spell_for_cuda_configure(const Edit& edit, const Request& request, const Request& changed) {
  if (edit.kind != Edit::Kind::kRoot || !edit.component->nvidia) return spell_for_rule(edit, request, changed);
  const Component& component = *edit.component;
  const Setting present = request.hints_for(component).root.origin.setting;
  if (present.kind == Setting::Kind::kAttribute) return spell_for_rule(edit, request, changed);
  if (present.empty() && request.search.only_prefixes)
    return {{"put " + root_directory(edit) + " first in --repo_env=TF_CUDA_PATHS"}};
  std::string variable = component.tensorflow.root_variable;
  if (variable.empty()) variable = component.root_variables[0];
  return {{"pass --repo_env=" + variable + "=" + root_directory(edit)}};
}

}  // namespace

BuildSystem tensorflow_build(const std::string& line_start, bool is_hermetic) {
  BuildSystem bazel;
  bazel.usual_setting = is_hermetic ? usual_hermetic_setting : usual_tensorflow_setting;
  bazel.spell = [line_start](const Edit& edit, const Request& request, const Request& changed) -> Instruction {
    if (edit.kind == Edit::Kind::kRoot && edit.is_open() && edit.setting.empty())
      return {{"run ./configure again, and name the directory of " + edit.sought}};
    return spell_for_bazel(edit, request, changed, line_start);
  };
  bazel.has_one_compiler = true;
  return bazel;
}

BuildSystem cuda_stack_build() {
  BuildSystem bazel;
  bazel.usual_setting = usual_repository_setting;
  bazel.spell = spell_for_rule;
  bazel.has_one_compiler = true;
  bazel.offers_every_library = true;
  bazel.checks_at_every_build = true;
  return bazel;
}

BuildSystem cuda_configure_build() {
  BuildSystem bazel = cuda_stack_build();
  bazel.spell = spell_for_cuda_configure;
  return bazel;
}

BuildSystem cuda_stack_test_build() {
  BuildSystem bazel = cuda_stack_build();
  bazel.usual_setting = usual_test_setting;
  // The test is given the files that the repository rule chose, so it cannot choose others.
  bazel.can_try_fixes = false;
  return bazel;
}

}  // namespace csc
