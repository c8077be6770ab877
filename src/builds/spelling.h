#pragma once

// What the build systems' ways of spelling an edit have in common.

#include <string>

#include "model/build_system.h"
#include "model/change.h"
#include "model/request.h"
#include "model/setting.h"
#include "util/text.h"

namespace csc {

BuildSystem shell_build();
BuildSystem cmake_package_build();    // find_package, while the project is configured
BuildSystem cmake_directory_build();  // a project that has been configured
BuildSystem other_commands_build();   // of which we have only the commands
BuildSystem caffe_build();
// `line_start` precedes a variable's assignment in an rc file.
BuildSystem tensorflow_build(const std::string& line_start = "build --action_env", bool is_hermetic = false);
BuildSystem setuptools_build();  // through torch.utils.cpp_extension
BuildSystem cuda_configure_build();
BuildSystem cuda_stack_build();
BuildSystem cuda_stack_test_build();

// The edit in plain words, such as "add -DX to CXXFLAGS".
Sentence plain_sentence(const Edit& edit, const Setting& setting);

// The summary of a fix that gives these options of a configured directory new values.
std::string configure_again_with(const Strings& options);

// For an edit that adds flags to a whole build: those of the target that has to take them.
Setting flags_of_target(const Edit& edit, const Request& request);
// The variable to write for a setting. Each option of ours stands in for one.
std::string variable_for(const Edit& edit, const Setting& setting);

// The new value of the setting, for an edit that replaces it whole.
std::string new_value(const Edit& edit, const Request& changed);

// For an edit of flags: whether they are the compiler's and not the linker's.
bool edits_compile_flags(const Edit& edit, const Request& request);

}  // namespace csc
