#include "cli/help.h"

#include <cstddef>
#include <string>

#include "components/python/package.h"
#include "components/python/registry.h"
#include "components/registry.h"
#include "model/component.h"
#include "util/text.h"

namespace csc {
namespace {

constexpr const char* kHelpPattern =
    R"(Checks that a CUDA, protobuf, gflags or glog stack will build and start, without a GPU.

usage: cuda-stack-check                                     check every component that is installed
       cuda-stack-check check [REQUIREMENT...] [OPTION...]  will a build against these work?
       cuda-stack-check load [PATH...] [OPTION...]          will this program, library or directory find all it needs?
       cuda-stack-check explain LOG|-|CODE|SYMBOL           why did that build or program fail?
       cuda-stack-check list [COMPONENT...]                 what is installed, and which copy wins?
       cuda-stack-check diff A.json B.json                  what differs between two machines?

A requirement is a component and, if you like, a range: cuda, 'cuda==12', 'cudnn>=7.6,<9'.
@COMPONENTS@

check: what to check
  --symbol NAME         a function that must be declared and exported; may be repeated
  --root COMPONENT=DIR  take the component from DIR and nowhere else; may be repeated
  --shared              the libraries go into a shared library
  --timeout SECONDS     the limit for each step of a probe (120; also CUDA_STACK_CHECK_TIMEOUT)

check: a project
  --source PATH         does this file's or directory's code compile against the stack? may be repeated
  --build-dir DIR       the build directory of CMake or Meson, or one with compile_commands.json
  --make DIR            a Makefile; make's arguments may follow --
  --target NAME         with those two, only this target and its libraries; --config NAME chooses a build type
  --budget SECONDS      for compiling the project's files (30); 'all' compiles each that uses the stack
  --caffe DIR           a Caffe checkout with its Makefile.config
  --tensorflow DIR      a TensorFlow checkout after ./configure; Bazel's options may follow --
  --python ENV          an extension for this environment's torch; --cxxflags and --cudaflags are its setup.py's
  --profile NAME        caffe, nvcaffe, tensorflow-X.Y, onnxruntime-X.Y, or a file of your own

check: the build, each in place of the variable of the same name
  --cxx COMMAND       --cxxflags FLAGS       --ldflags FLAGS   --protoc PROGRAM
  --cudacxx PROGRAM   --cudahostcxx PROGRAM  --cudaarchs LIST  --cudaflags FLAGS

load, which never runs what it is given
  --python EXE          @PYTHON_PACKAGES@, and each package that links the stack
  --preload FILE        a library that is loaded already, or a plugin's host program; may be repeated
  --tree                show each library, the rule that found it, and for a miss the places searched

check and load
  --sysroot DIR         the root of the system that the programs are for
  --trials N            try at most N fixes (3)

everywhere
  --format text|json
  --allow CODE          make findings with this code notes; may be repeated
  --strict              make warnings errors
  --verbose             also show headers, every added flag, calls, and the libraries that load
  --cmake-include       print the file for -DCMAKE_PROJECT_INCLUDE, which checks a project before it compiles
  --help   --version

examples
  cuda-stack-check check 'cuda>=12' cudnn --symbol cublasGemmStridedBatchedEx
  CXX=clang++ LDFLAGS=-L/opt/conda/lib cuda-stack-check check protobuf gflags glog
  cuda-stack-check check --caffe ~/caffe
  cuda-stack-check load --python .venv/bin/python
  make 2>&1 | cuda-stack-check explain -

exit status: 0 no error, 1 an error finding or a difference, 2 a bad request, 3 a fault of this program
)";

std::string component_lines() {
  constexpr size_t kWidth = 116;
  const std::string label = "Components:";
  Strings rows = {label};
  for (const Component* component : requirable_components()) {
    if (rows.back().size() + component->name.size() >= kWidth) rows.emplace_back(label.size(), ' ');
    rows.back() += " " + component->name;
  }
  return join(rows, "\n");
}

}  // namespace

std::string help_text() {
  Strings packages;
  for (const PythonPackage& package : python_packages()) packages.push_back(package.name);
  const std::string text = replace_all(kHelpPattern, "@COMPONENTS@", component_lines());
  return replace_all(text, "@PYTHON_PACKAGES@", join(packages, " "));
}

}  // namespace csc
