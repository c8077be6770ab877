// CMake, at two moments. While a project is configured there are no targets yet, so a fix is a -D for the next
// configure. Afterwards we know each target's final flags, and only advice is worded here; arguments.cc has the fixes.

#include "builds/spelling.h"

#include <string>

#include "model/build_system.h"
#include "model/change.h"
#include "model/flags.h"
#include "model/request.h"
#include "model/setting.h"
#include "util/lists.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

constexpr const char* kStandardVariable = "CMAKE_CXX_STANDARD";

std::string cmake_quoted(const std::string& text) {
  if (shell_quote(text) == text) return text;
  return "\"" + replace_all(replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\""), "$", "\\$") + "\"";
}

std::string cache_argument(const std::string& name, const std::string& value) {
  return shell_quote("-D" + name + "=" + value);
}

// A -D loses to a set() in the project, so the new value of such a variable must go there too.
void assign(Instruction& instruction, const std::string& name, const std::string& value, const Request& request) {
  if (!has(request.build.set_by_project, name)) {
    instruction.lines = {cache_argument(name, value)};
    instruction.args = {concat({"-D", name, "=", value})};
    return;
  }
  instruction.sentence.end += ", in CMakeLists.txt just before the check, since the project sets it";
  instruction.lines = {"set(" + name + " " + cmake_quoted(value) + ")"};
}

Setting usual_cmake_variable(const Edit& edit) {
  if (edit.kind == Edit::Kind::kProtoc) return Setting::variable("Protobuf_PROTOC_EXECUTABLE");
  if (edit.kind == Edit::Kind::kCudaCompiler) return Setting::variable("CMAKE_CUDA_COMPILER");
  if (edit.kind == Edit::Kind::kHostCompiler) return Setting::variable("CMAKE_CUDA_HOST_COMPILER");
  if (edit.kind == Edit::Kind::kRoot) return Setting::variable(edit.component->root_variables[0]);
  return {};
}

Setting usual_package_setting(const Edit& edit, const Request& request) {
  // The environment's host compiler beats CMake's own variable.
  const Setting& host = request.build.kernels.host.origin.setting;
  if (edit.kind == Edit::Kind::kHostCompiler && host.is_variable("CUDAHOSTCXX")) return host;
  if (!edit.adds_flags()) return usual_cmake_variable(edit);
  const std::string first_word = edit.is_open() ? "" : edit.words[0];
  if (starts_with(first_word, "-std=")) return Setting::variable(kStandardVariable);
  const std::string prefix = request.build.c_only ? "CMAKE_C_" : "CMAKE_CXX_";
  if (edit.adds_compile_flags()) return Setting::variable(prefix + "FLAGS");
  // A library must follow the objects, and CMake puts the linker's flags before them.
  const bool adds_libraries = edit.kind == Edit::Kind::kLinkLast && !starts_with_any(first_word, {"-Wl", "-no-pie"});
  if (adds_libraries) return Setting::variable(prefix + "STANDARD_LIBRARIES");
  return Setting::variable(request.build.shared ? "CMAKE_SHARED_LINKER_FLAGS" : "CMAKE_EXE_LINKER_FLAGS");
}

Setting usual_directory_setting(const Edit& edit, const Request& request) {
  if (!edit.adds_flags()) return usual_cmake_variable(edit);
  return flags_of_target(edit, request);
}

// An edit that gives a setting a new value.
Instruction spell_cmake_setting(const Edit& edit, const Setting& setting, const Request& changed) {
  Instruction instruction{plain_sentence(edit, setting)};
  if (edit.edits_environment()) return instruction;
  const std::string name = variable_for(edit, setting);
  if (edit.is_open()) {
    if (has(changed.build.set_by_project, name)) return instruction;
    if (edit.kind == Edit::Kind::kRoot && edit.setting.empty())
      instruction.sentence = {"pass -D" + name + "=<the directory of " + edit.sought + ">"};
    if (edit.kind == Edit::Kind::kProtoc)
      instruction.sentence = {"install " + edit.sought + " and pass it as -D" + name};
    return instruction;
  }

  const std::string value = new_value(edit, changed);
  if (edit.kind == Edit::Kind::kProtoc)
    instruction.sentence = {"pass " + cache_argument(name, value) + ", and generate the code again"};
  if (is_one_of(name, {"CUDAARCHS", "CUDAFLAGS", "CUDAHOSTCXX", "CUDACXX"})) {
    instruction.variables[name] = value;  // CMake reads these from the environment alone
  } else {
    assign(instruction, name, value, changed);
  }
  return instruction;
}

Instruction spell_for_package(const Edit& edit, const Request& request, const Request& changed) {
  const Setting setting = setting_of(edit, request);
  if (!edit.edits_flags()) return spell_cmake_setting(edit, setting, changed);
  Instruction instruction{plain_sentence(edit, setting)};
  if (edit.is_open() || !setting.is_variable() || !starts_with(setting.name, "CMAKE_")) return instruction;
  if (setting.name == kStandardVariable && !edit.words.empty()) {
    const std::string number = after(edit.words[0], "++");
    return {{"set " + setting.name + " to " + number}, {"set(" + setting.name + " " + number + ")"}};
  }

  // With several build types, we hold each one's compile flags apart, and cannot give the variable's whole value.
  const bool compiles = edits_compile_flags(edit, request);
  if (compiles && !request.build.configurations.empty()) return instruction;
  Flags flags = compiles ? changed.build.cxxflags : changed.build.ldflags;
  remove_where(flags, [&](const Flag& flag) { return !(flag.setting == setting); });
  assign(instruction, setting.name, shell_join(flag_words(flags)), changed);
  return instruction;
}

Instruction spell_for_directory(const Edit& edit, const Request& request, const Request& changed) {
  const Setting setting = setting_of(edit, request);
  if (!edit.edits_flags()) return spell_cmake_setting(edit, setting, changed);
  // CMake takes the RPATH from the libraries, so it follows from the edit that changes one.
  if (starts_with(edit.old, "-Wl,-rpath")) return {};
  return {plain_sentence(edit, setting)};
}

}  // namespace

BuildSystem cmake_package_build() {
  BuildSystem cmake;
  cmake.usual_setting = usual_package_setting;
  cmake.spell = spell_for_package;
  cmake.can_switch_nvcc_alone = true;
  cmake.finds_programs_in_prefixes = true;
  cmake.offers_targets = true;
  cmake.has_build_types = true;
  cmake.checks_at_every_build = true;
  return cmake;
}

BuildSystem cmake_directory_build() {
  BuildSystem cmake;
  cmake.usual_setting = usual_directory_setting;
  cmake.spell = spell_for_directory;
  cmake.derives_rpath = true;
  cmake.can_switch_nvcc_alone = true;
  cmake.toolkit_variable = "CUDAToolkit_ROOT";
  cmake.checks_at_every_build = true;
  return cmake;
}

}  // namespace csc
