// The examples, with real CUDA packages.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "bazel/workspace.h"
#include "harness/sandbox.h"
#include "util/text.h"

namespace csc {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

using BazelExamples = BazelSandbox;

class BazelModules : public BazelRelease {};
INSTANTIATE_TEST_SUITE_P(Release, BazelModules, testing::ValuesIn(tested_majors()), testing::PrintToStringParamName());

TEST_F(BazelExamples, TheWorkspaceRunsWithoutALibraryPathAndItsTestSeesCxxopt) {
  NEEDS("$wheels", "protoc", "<glog/logging.h>");
  NEEDS_TO_BUILD();
  if (major() >= 8) GTEST_SKIP() << "skipped: the tests use a WORKSPACE only up to Bazel 7";
  example("bazel_workspace");
  given("remember TF_CUDA_PATHS=$wheels");
  const Shell tested = bazel("test //... --test_output=all");
  EXPECT_EQ(tested.status, 0) << tested.output;
  EXPECT_THAT(tested.output,
              testing::AllOf(HasSubstr("3 components passed"), HasSubstr("built for CUDA 12 and cuDNN 9")));
  expect_success("$HOME/output/execroot/*/bazel-out/*-fastbuild/bin/app", {"CUDA 12.4, cublas: 12 cudnn: 90100"});

  const Shell old_abi = bazel("test :stack_test --test_output=errors --cxxopt=-D_GLIBCXX_USE_CXX11_ABI=0");
  EXPECT_EQ(old_abi.status, 3) << old_abi.output;
  EXPECT_THAT(old_abi.output, testing::AllOf(HasSubstr("error[cxx-abi-mismatch]"), HasSubstr("--cxxopt")));
}

TEST_P(BazelModules, TheModuleCompilesAKernelWithNvcc) {
  NEEDS("$cuda126", "nvcc-host");
  NEEDS_TO_BUILD();
  use_script("bazel/examples_test.sh");
  example("bazel_module");
  given("make_the_example_print_its_macros; require_an_nvcc_outside_the_toolkit");
  // nvcc itself would split this at the comma and hand the rest to a shell.
  const std::string define = R"x( --copt='-DTEXT="a, b; $(touch ran) 100%"')x";
  const std::string toolchain = major() == 6 ? with_crosstool() : "";
  // The sandbox would hide named/, which is in the temporary directory.
  const Shell tested = bazel("test //... -c opt --test_output=all --sandbox_add_mount_pair=$named" + define + toolchain,
                             "TF_CUDA_PATHS=$cuda126 CUDACXX=$named/nvcc TF_CUDA_COMPUTE_CAPABILITIES='8.6, 7.0'");
  EXPECT_EQ(tested.status, 0) << tested.output;
  EXPECT_THAT(tested.output, ContainsRegex("nvcc +12.6 +pass +[^ ]*/named/nvcc"));
  given("remember app=$(echo $HOME/output/execroot/*/bazel-out/*-opt/bin/app)");
  expect_success("$app", {"a, b; $(touch ran) 100% for 700,860\n", "the launch gave cuda"});
}

TEST_F(BazelExamples, ClangCanBeNvccsHostCompiler) {
  NEEDS("$cuda126", "nvcc-host", "clang");
  NEEDS_TO_BUILD();
  example("bazel_module");
  const std::string toolchain = major() == 6 ? with_crosstool() : "";
  EXPECT_THAT(bazel("run :app" + toolchain, "TF_CUDA_PATHS=$cuda126 TF_NVCC_CLANG=1").output,
              HasSubstr("the launch gave cuda"));
  expect_success("readelf -p .comment $HOME/output/execroot/*/bazel-out/*/bin/_objs/kernel/*.o", {"clang"});
}

TEST_F(BazelExamples, ClangCanCompileTheKernel) {
  NEEDS("$cuda126", "$wheels", "clang-19");
  NEEDS_TO_BUILD();
  example("bazel_module");
  // Clang's own headers include one of cuRAND's.
  const Shell result = bazel("run :app" + with_crosstool(),
                             "TF_CUDA_PATHS=$cuda126 CURAND_ROOT=$wheels TF_CUDA_COMPUTE_CAPABILITIES=compute_86 "
                             "TF_CUDA_CLANG=1 CLANG_CUDA_COMPILER_PATH=/usr/bin/clang-19");
  EXPECT_THAT(result.output, HasSubstr("the launch gave cuda"));
  given("remember object=$(echo $HOME/output/execroot/*/bazel-out/*/bin/_objs/kernel/*.o)");
  // Only Clang makes this function.
  expect_success("readelf -sW $object && grep -ao sm_86 $object", {"__cuda_module_ctor", "sm_86"});
}

// The registry's presubmit runs this project, on machines with no CUDA.
TEST_P(BazelModules, WithCudaOffATestCanStillLoadItsBinaries) {
  NEEDS_TO_BUILD();
  use_script("bazel/examples_test.sh");
  example("bazel_optional_cuda");
  given("add_a_program_that_lacks_a_library");
  const Shell result = bazel("test //... --test_output=all");
  EXPECT_THAT(result.output,
              testing::AllOf(ContainsRegex("//:app_test +PASSED"), ContainsRegex("//:lacking_test +FAILED"),
                             ContainsRegex("//:skipped_test +PASSED"), HasSubstr("error[library-not-found]"),
                             HasSubstr("libgone.so.1"), HasSubstr("skipped, as CUDA is off")));
}

TEST_F(BazelExamples, TheReadmesSnippetWorksWhenPasted) {
  NEEDS_TO_BUILD();
  use_script("bazel/examples_test.sh");
  given("fake_kit kit; paste_the_readmes_snippet");
  write("ws/BUILD", "");
  const Shell result = bazel("build @local_config_cuda//cuda:cublas", "TF_CUDA_PATHS=$PWD/../kit");
  EXPECT_EQ(result.status, 0) << result.output;
  expect_success("cat $HOME/output/external/*local_config_cuda/cuda/cuda/cuda_config.py",
                 {R"("cuda_version": "97.1")"});
}

using BazelRegistry = Sandbox;

TEST_F(BazelRegistry, TheModuleAndTheManualHaveThisVersionAndThePresubmitAProject) {
  const std::string version = "version = \"" + trim(after(sh("cuda-stack-check --version").output, " ")) + "\"";
  expect_success("sed -n '/^module(/,/^)/p' $CHECKOUT/MODULE.bazel", {version, "compatibility_level = 1"});
  for (const std::string page : {"README.md", "docs/bazel.md"})
    expect_success("grep '^bazel_dep(name = \"cuda_stack_check\"' $CHECKOUT/" + page, {version});
  expect_success("cd $CHECKOUT; cat $(sed -n 's/^ *module_path: //p' .bcr/presubmit.yml)/MODULE.bazel",
                 {"cuda_stack_check"});
}

// No package has rules_cuda. Without one in CSC_BAZEL_MODULES, an imitation offers the toolkit, and no kernel is built.
TEST_F(BazelExamples, CudaStackGivesCudnnForTheToolkitOfRulesCuda) {
  NEEDS("$cuda126", "$wheels");
  NEEDS_TO_BUILD();
  if (major() == 6) GTEST_SKIP() << "skipped: Bazel 6 has no inject_repo";
  use_script("bazel/examples_test.sh");
  example("bazel_rules_cuda");
  const bool is_real = sh("[[ -n $CSC_BAZEL || -d $BAZEL_MODULES/rules_cuda ]]").status == 0;
  if (!is_real) given("imitate_rules_cuda");
  given("toolkit_for_rules_cuda");
  const Shell result = bazel(std::string("test --test_output=all ") + (is_real ? "//..." : ":stack_test"),
                             "CUDA_PATH=$PWD/../toolkit CUDA_HOME=/nowhere CUDNN_ROOT=$wheels NCCL_ROOT=$wheels");
  EXPECT_EQ(result.status, 0) << result.output;
  expect_success("$HOME/output/execroot/*/bazel-out/*-fastbuild/bin/versions", {"CUDA 12060, cuDNN 90100, NCCL 22105"});
}

}  // namespace
}  // namespace csc
