#include "cli/public_options.h"

#include <string>
#include <vector>

#include "components/python/package.h"
#include "components/python/registry.h"
#include "components/registry.h"
#include "model/code.h"
#include "model/component.h"
#include "util/text.h"

namespace csc {
namespace {

PublicOption repeatable(PublicOption option) {
  option.repeats = true;
  return option;
}

PublicOption with_choices(PublicOption option, const Strings& choices) {
  option.choices = choices;
  return option;
}

OptionGroup stack_options() {
  return {
      "Options of check",
      {"check"},
      {repeatable({"symbol", "NAME", "Require this function to be declared and exported"}),
       {"shared", "", "Check that the libraries can be linked into a shared library"},
       repeatable({"source", "PATH", "Compile the code in this file or directory", Completion::kFile}),
       {"build-dir", "DIR", "Check a build directory of CMake or Meson, or one with compile_commands.json",
        Completion::kDirectory},
       {"make", "DIR", "Check a Makefile. Arguments for make may follow a double dash", Completion::kDirectory},
       {"caffe", "DIR", "Check a Caffe checkout with its Makefile.config", Completion::kDirectory},
       {"tensorflow", "DIR", "Check a configured TensorFlow checkout. Bazel's options may follow a double dash",
        Completion::kDirectory},
       {"target", "NAME", "Check only this target of the build, and its libraries"},
       {"config", "NAME", "Check this build type of a multi-configuration build"},
       {"budget", "SECONDS",
        "Compile the project's files for this long. The default is 30, and 'all' compiles every file that uses a "
        "component"},
       repeatable({"profile", "NAME",
                   "Require what a known project does. NAME is caffe, nvcaffe, tensorflow-X.Y, onnxruntime-X.Y, or a "
                   "file of your own",
                   Completion::kFile})}};
}

OptionGroup build_options() {
  return {"Options that describe the build, for check, explain and list",
          {"check", "explain", "list"},
          {{"cxx", "COMMAND", "Use this C++ compiler in place of CXX", Completion::kFile},
           {"cxxflags", "FLAGS", "Use these compiler flags in place of CXXFLAGS"},
           {"ldflags", "FLAGS", "Use these linker flags in place of LDFLAGS"},
           {"protoc", "PROGRAM", "Use this protobuf compiler in place of PROTOC", Completion::kFile},
           {"cudacxx", "PROGRAM", "Use this CUDA compiler in place of CUDACXX", Completion::kFile},
           {"cudahostcxx", "PROGRAM", "Use this host compiler in place of CUDAHOSTCXX", Completion::kFile},
           {"cudaarchs", "LIST", "Use these GPU architectures in place of CUDAARCHS"},
           {"cudaflags", "FLAGS", "Use these flags for the CUDA compiler in place of CUDAFLAGS"},
           {"timeout", "SECONDS",
            "Limit each run of the compiler or a test program. The default is CUDA_STACK_CHECK_TIMEOUT, or else 120"}}};
}

OptionGroup load_options() {
  return {"Options of load",
          {"load"},
          {repeatable({"preload", "FILE", "Assume that this library, or a plugin's host program, is loaded already",
                       Completion::kFile}),
           {"tree", "", "Show each library, how it is found, and where a missing one is looked for"}}};
}

OptionGroup check_and_load_options() {
  Strings packages;
  for (const PythonPackage& package : python_packages()) packages.push_back(package.name);
  return {
      "Options of check and load",
      {"check", "load"},
      {{"python", "ENV",
        "Check a Python environment, given as its directory or interpreter. Under check, the question is whether an "
        "extension can be built for its torch. Under load, it is whether " +
            join(packages, ", ") + " and every other package that links a component will load",
        Completion::kFile},
       repeatable({"gpu", "GPU", "Check that the programs run on this GPU. Examples are 8.6, sm_86 and H100"}),
       {"driver", "RELEASE", "Check that the programs run under this driver. Examples are 550 and 550.54.15"},
       {"trials", "N", "Try at most this many fixes. The default is 3"}}};
}

OptionGroup common_options() {
  return {
      "Options of every command",
      {},
      {repeatable({"root", "COMPONENT=DIR", "Take the component from this directory and nowhere else"}),
       {"sysroot", "DIR", "Look at the system in this directory, such as a container image", Completion::kDirectory},
       with_choices({"format", "FORMAT", "Write the report as text, json, markdown or github"},
                    {"text", "json", "markdown", "github"}),
       repeatable(with_choices({"allow", "CODE", "Turn findings with this code into notes"}, code_names())),
       {"strict", "", "Turn warnings into errors"},
       {"verbose", "", "Also show headers, added flags, calls, the libraries that load, and their GPU code"}}};
}

OptionGroup page_options() {
  return {"Options that print something in place of running a command",
          {},
          {{"cmake-include", "", "Print the file for -DCMAKE_PROJECT_INCLUDE, which checks an unmodified project"},
           {"help", "", "Print the commands and options"},
           {"version", "", "Print the version"}}};
}

}  // namespace

std::vector<PublicCommand> public_commands() {
  return {{"check", "[REQUIREMENT...]",
           "Check that a build will work. With no arguments at all, the program checks every installed component"},
          {"load", "[PATH...]", "Check that a program, library or directory will load, without running it"},
          {"explain", "LOG|-|CODE|SYMBOL", "Explain a failed build or run, a finding's code, or a symbol"},
          {"list", "[COMPONENT...]", "List the installed copies, and which one a build would use"},
          {"diff", "A.json B.json", "Compare the JSON reports of two machines"}};
}

std::vector<OptionGroup> option_groups() {
  return {stack_options(), build_options(), load_options(), check_and_load_options(), common_options(), page_options()};
}

std::string option_usage(const PublicOption& option) { return trim("--" + option.name + " " + option.value); }

std::string option_description(const PublicOption& option) {
  return option.meaning + (option.repeats ? ". It may be repeated." : ".");
}

Strings public_component_names() {
  Strings names;
  for (const Component* component : requirable_components()) names.push_back(component->name);
  return names;
}

Strings example_commands() {
  return {"cuda-stack-check check 'cuda>=12' cudnn --symbol cudnnCreate",
          "CXX=clang++ LDFLAGS=-L/opt/conda/lib cuda-stack-check check protobuf glog",
          "cuda-stack-check check --build-dir build", "cuda-stack-check load --python .venv/bin/python",
          "make 2>&1 | cuda-stack-check explain -"};
}

}  // namespace csc
