// --build-dir and cuda_stack_check(TARGET), with each generator.

#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"
#include "util/text.h"

namespace csc {
namespace {

class BuildDir : public Sandbox, public testing::WithParamInterface<const char*> {
 protected:
  BuildDir() { use_script("project/build_dir_test.sh"); }

  void SetUp() override {
    NEEDS("<gflags/gflags.h>", "ninja", "make");
    given(std::string("remember CMAKE_GENERATOR='") + GetParam() + "'");
    write("flags.cc", "#include <gflags/gflags.h>\nvoid set_usage() { gflags::SetUsageMessage(\"x\"); }\n");
    write("main.cc", "void set_usage();\nint main() { set_usage(); }\n");
  }
};

TEST_P(BuildDir, AnArchivesFlagsMeetItsUsersLinkLine) {
  given("configure_an_app_with_an_archive -DCORE=1");
  expect_quiet("check --build-dir build", {"4 targets; 2 sets of flags"});
  given("$CMAKE --build build; configure_an_app_with_an_archive -DCORE=0");
  expect_finding("check --build-dir build", "error[cxx-abi-mismatch]", {"target   core"});
  expect_failure("$CMAKE --build build", "undefined reference");
}

TEST_P(BuildDir, ATargetIsCheckedBeforeItCompilesAndAfterItLinks) {
  NEEDS("$gflags_old_abi");
  given("configure_a_checked_app -DOLD=1");
  expect_failure("$CMAKE --build build", "error[cxx-abi-mismatch]");
  given("test -z \"$(find build -name 'flags.cc.o')\"; configure_a_checked_app -DOLD=0");
  expect_quiet("$CMAKE --build build");
  expect_failure("touch main.cc; LD_LIBRARY_PATH=$gflags_old_abi/lib $CMAKE --build build",
                 "was built with the old std::string ABI");
  expect_success(
      "configure_a_checked_app -DCudaStackCheck_MODE=WARN; touch main.cc; LD_LIBRARY_PATH=$gflags_old_abi/lib $CMAKE "
      "--build build",
      {"warning[cxx-abi-mismatch]"});
}

TEST_P(BuildDir, AnUnmodifiedProjectIsCheckedBeforeItCompiles) {
  given("configure_a_plain_app -DCMAKE_PROJECT_INCLUDE=\"$(cuda-stack-check --cmake-include)\" -DABI=0");
  expect_failure("$CMAKE --build build", "error[cxx-abi-mismatch]");
  given("test -z \"$(find build -name '*.cc.o')\"; $CMAKE build -DABI=1");
  expect_quiet("$CMAKE --build build");
}

TEST_P(BuildDir, AFaultOutsideTheDefaultBuildWarnsUntilItsTargetIsNamed) {
  given("configure_an_excluded_demo; $CMAKE --build build");
  expect_finding("check --build-dir build", "warning[cxx-abi-mismatch]",
                 {"target    old", "the default build does not make"});
  expect_quiet("check --build-dir build --target app");
  expect_finding("check --build-dir build --target demo", "error[cxx-abi-mismatch]");
  expect_failure("$CMAKE --build build --target demo", "undefined reference");
  expect_refusal("check --build-dir build --target dem", "the build has no target 'dem'");
}

INSTANTIATE_TEST_SUITE_P(Generators, BuildDir, testing::Values("Unix Makefiles", "Ninja", "Ninja Multi-Config"),
                         [](const auto& generator) { return join(split(generator.param, " -"), ""); });

class BuildDirectory : public Sandbox {
 protected:
  BuildDirectory() { use_script("project/build_dir_test.sh"); }
};

TEST_F(BuildDirectory, KernelsAreCheckedWithTheirTargetsArchitectures) {
  NEEDS("$cuda126", "nvcc-host");
  write("k.cu", "__global__ void k() {}\nint main() { return cudaDeviceSynchronize(); }\n");
  given("remember CUDACXX=$cuda126/bin/nvcc; configure_a_kernel -DARCH=35 -DCMAKE_CUDA_ARCHITECTURES=70");
  expect_finding("check --build-dir build", "error[gpu-arch-unsupported]",
                 {"the CUDA_ARCHITECTURES of app", "libcudart_static.a", "-DARCH=50"});
  given("paste_fix check --build-dir build; $CMAKE --build build");
}

TEST_F(BuildDirectory, ALibraryIsNamedByTheVariableThatMovesIt) {
  NEEDS("<google/protobuf/message.h>", "protoc");
  write("main.cc", "#include <google/protobuf/stubs/common.h>\nint main() {}\n");
  given(R"(configure 'find_package(Protobuf REQUIRED)
add_executable(app main.cc)
target_link_libraries(app protobuf::libprotobuf)')");
  expect_quiet("check --build-dir build", {"(Protobuf_LIBRARY)"});
}

TEST_F(BuildDirectory, WhatIsNoneIsRefused) {
  expect_refusal("check --build-dir .", "--build-dir expects CMakeCache.txt, build.ninja or compile_commands.json");
  expect_failure("configure 'find_package(CudaStackCheck)\ncuda_stack_check(TARGET nothing)'",
                 "'nothing' is not a target");
}

}  // namespace
}  // namespace csc
