#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/setting.h"
#include "util/text.h"

namespace csc {

struct GpuArch {
  std::string name;  // "75", "90a"; or "all", "all-major" or "native"
  bool real = true;  // machine code
  bool ptx = true;
  Origin origin = {};
};

// How the build compiles its kernels.
struct KernelBuild {
  Place compiler;
  Place default_compiler;      // what the build system finds by itself; a named compiler or toolkit comes first
  Place host;                  // goes before the flags, so a -ccbin among them wins
  std::vector<GpuArch> archs;  // of a list such as CUDAARCHS; those that flags name are not here
  Place cmake_archs;           // the text of that list, if CMake has yet to read it
  Flags flags;                 // as the user wrote them
  bool links = true;
  bool judges_only_flags = false;  // another request has the same compilers compile a kernel
};

// One of the build types that a multi-configuration generator offers.
struct Configuration {
  std::string name;
  Flags cxxflags;
};

// What the build system does for a target that links a library which asks for a newer C++ standard.
struct StandardRaising {
  std::map<int, std::string> flags;  // by the standard that is asked for; it leaves the others alone
  std::vector<Setting> overruled;    // their flags come earlier in the command, so a -std among them loses
};

// One compiler with one set of flags.
struct Build {
  Strings compiler = {"c++"};
  Setting compiler_setting = Setting::variable("CXX");
  Flags cxxflags;
  Flags ldflags;
  std::vector<Configuration> configurations;
  StandardRaising raising;
  std::string sysroot;
  bool whole_command = false;  // the flags are all that the build has, so it uses no library that they do not name
  Strings targets;             // whose flags these are, in a project with several
  std::string linked_target;   // the program or shared library that their code goes into
  bool is_default = true;      // the project builds them without being asked to
  Strings also_uses;           // the components that they include and link, and that are checked only on request
  Strings called_companions;   // the libraries, such as cublasLt, whose functions their sources name
  std::string generated_dir;   // where a project that is being configured will make files
  Strings set_by_project;      // variables to which the project gives its own value, whatever the user passes
  KernelBuild kernels;
  Place protoc;
  bool c_only = false;  // `compiler` is the C compiler of a project without C++
  bool shared = false;
  bool protoc_unknown = false;  // the build may run any, so that of the headers is used
};

}  // namespace csc
