#pragma once

// What the stages need to know of the user's build system. Each directory of src/builds fills in its own. Other code
// asks for a habit, never for which system it is.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "model/setting.h"
#include "util/text.h"

namespace csc {

struct Edit;
struct Request;

// Sentences that differ only in their object are joined into one: "remove -La and -Lb from LDFLAGS".
struct Sentence {
  std::string start;  // empty if there is nothing to say
  Strings object = {};
  std::string end = {};
};

// One edit in the words of a build system.
struct Instruction {
  Sentence sentence = {};
  Strings lines = {};        // to paste into its files or its command line
  Variables variables = {};  // of the environment: the whole new value of each
  Strings args = {};         // those of the lines that are arguments of the build tool
};

// A whole change as arguments of the build tool.
struct Reconfiguration {
  Strings args;
  Variables env;
  std::string summary;
  std::string command;  // to paste
};

struct BuildSystem {
  // The setting that takes an edit which names none of its own. It is empty if there is no such setting.
  Setting (*usual_setting)(const Edit& edit, const Request& request) = nullptr;
  // `changed` is the request after the whole change that the edit is a part of.
  std::function<Instruction(const Edit& edit, const Request& request, const Request& changed)> spell;

  // For a project that we do not get to edit, this takes the place of `spell` in a fix that is tried. It gets no edit
  // of the environment, and has no answer for a change that no argument can make.
  std::function<std::optional<Reconfiguration>(const std::vector<Edit>& change)> arguments_for;

  // How it builds.
  bool has_only_its_flags = false;              // it never sees the flags that we add, so a fix must spell them out
  bool adds_system_includes = true;             // it passes a library's directories as -isystem, not as -I
  bool gives_nvcc_preprocessor_flags = false;   // those of the C++ compiler, which the request does not repeat
  bool shares_flag_settings_with_nvcc = false;  // so a flag that a fix adds reaches both
  bool has_one_compiler = false;                // which is also nvcc's host compiler
  bool can_switch_nvcc_alone = false;           // elsewhere the compiler comes with the libraries
  bool derives_rpath = false;                   // from the libraries that it links
  bool finds_programs_in_prefixes = false;
  bool runs_protoc_from_path = false;
  std::string toolkit_variable;  // if one variable moves CUDA's compiler, headers and libraries together

  // How it uses us.
  bool offers_targets = false;         // the project can link CudaStack::NAME
  bool has_build_types = false;        // which decide about NDEBUG
  bool offers_every_library = false;   // as optional, and never nvcc unless it is asked for
  bool checks_at_every_build = false;  // so no time goes into fixes for warnings that a project lives with
  bool can_try_fixes = true;
  bool speaks_dockerfile = false;  // so a variable is set with ENV
};

}  // namespace csc
