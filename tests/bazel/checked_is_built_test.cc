// What the rules checked is what Bazel then compiles and links.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "bazel/workspace.h"
#include "harness/sandbox.h"

namespace csc {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class BazelBuilds : public BazelRelease {
 protected:
  // :main gets one number each from a kernel and from two shared libraries, of which one needs the other.
  void write_sources() const {
    write_build(R"(load("@local_config_cuda//cuda:build_defs.bzl", "cuda_library")
CUBLAS = ["@local_config_cuda//cuda:cublas", "@local_config_cuda//cuda:cublas_headers"]
cuda_library(name = "kernel", srcs = ["kernel.cu.cc"], deps = ["@local_config_cuda//cuda:cudart"])
cuda_library(name = "no_sources")
cc_library(name = "major", srcs = ["major.cc"], deps = CUBLAS, copts = ["-Wold-style-cast", "-Werror"])
cc_library(name = "minor", srcs = ["minor.cc"], deps = [":major", "@stack//:cudnn"] + CUBLAS)
cc_library(name = "toolkit", hdrs = ["toolkit/cudnn.h"], strip_include_prefix = "toolkit")
cc_library(name = "beside_toolkit", srcs = ["beside_toolkit.cc"], deps = ["@stack//:cudnn", ":toolkit"])
cc_shared_library(name = "first", deps = [":major"])
cc_shared_library(name = "second", deps = [":minor"], dynamic_deps = [":first"], user_link_flags = ["-Wl,-z,defs"])
cc_binary(name = "main", srcs = ["main.cc"], deps = [":kernel", ":minor"], dynamic_deps = [":second"])
cc_binary(name = "plain", srcs = ["plain.cc"]))");
    write("ws/kernel.cu.cc", R"(#include <cudnn.h>
__global__ void nothing() {}
int kernels_cudnn() { nothing<<<1, 1>>>(); return CUDNN_MINOR; }
)");
    write("ws/major.cc", R"(#include <cublas_v2.h>
#include <cuda_fp16.h>
int cublas_major() { int value = 0; cublasGetProperty(MAJOR_VERSION, &value); return value; }
)");
    write("ws/minor.cc", R"(#include <cublas_v2.h>
#include <cudnn.h>
int cublas_major();
int minors() {
  int cublas = 0, cudnn = 0;
  cublasGetProperty(MINOR_VERSION, &cublas), cudnnGetProperty(MINOR_VERSION, &cudnn);
  return cublas_major() * 100 + cublas * 10 + cudnn;
}
)");
    write("ws/main.cc", R"(#include <cstdio>
int kernels_cudnn(), minors();
int main() { std::printf("[%d %d]\n", kernels_cudnn(), minors()); }
)");
    // As rules_cuda does, :toolkit adds a directory with -I.
    write("ws/toolkit/cudnn.h", "#error the toolkit's copy\n");
    write("ws/beside_toolkit.cc", "#include <cudnn.h>\nstatic_assert(CUDNN_MINOR == 2);\n");
    write("ws/plain.cc", "int main() {}\n");
  }
};
INSTANTIATE_TEST_SUITE_P(Release, BazelBuilds, testing::ValuesIn(tested_majors()), testing::PrintToStringParamName());

TEST_P(BazelBuilds, KernelsAndSharedLibrariesGetTheCheckedCopiesWithBazelsOwnFlags) {
  NEEDS("$cuda126", "nvcc-host");
  NEEDS_TO_BUILD();
  if (major() == 6) GTEST_SKIP() << "skipped: cc_shared_library is experimental in Bazel 6";
  use_script("bazel/checked_is_built_test.sh");
  given("a_toolkit_with_another_cudnn");
  project({"cuda_configure(name = 'local_config_cuda', require = ['cudnn'])",
           "cuda_stack(name = 'stack', require = ['cudnn'])"},
          true);
  write_sources();
  const std::string build = "build --keep_going --subcommands -c opt --@local_config_cuda//:enable_cuda ";

  const Shell forgotten = bazel(build + ":kernel :no_sources :plain");
  EXPECT_THAT(forgotten.output, AllOf(HasSubstr("CudaStackCheck: this C++ toolchain cannot compile CUDA; register"),
                                      Not(HasSubstr("--cuda-gpu-arch")), HasSubstr("2 of 3 top-level targets")));
  write("bazels", forgotten.output);
  given("keep_link_options bazels");

  const Shell built = bazel(build + ":main :plain :beside_toolkit" + with_crosstool());
  ASSERT_EQ(built.status, 0) << built.output;
  expect_success("$HOME/output/execroot/*/bazel-out/*-opt/bin/main", {"[2 1262]"});
  write("ours", built.output);
  given("keep_link_options ours");
  expect_success("flags_of bazels", {"-std=c++17\n", "-Wall\n", "-Wl,-no-as-needed\n"});
  EXPECT_EQ(sh("comm -23 <(flags_of bazels) <(flags_of ours)").output, "");
}

using BazelMistakes = BazelSandbox;

TEST_F(BazelMistakes, CudaThatIsConfiguredOrEnabledButNotBothIsExplained) {
  NEEDS_TO_BUILD();
  given("fake_kit kit; remember TF_CUDA_PATHS=$PWD/kit");
  project({"cuda_configure(name = 'local_config_cuda')"});
  write_build(R"(load("@local_config_cuda//cuda:build_defs.bzl", "cuda_library")
cuda_library(name = "kernel", srcs = ["kernel.cu.cc"]))");
  write("ws/kernel.cu.cc", "__global__ void nothing() {}\n");
  EXPECT_THAT(bazel("build :kernel", "TF_NEED_CUDA=1").output,
              HasSubstr("compiles its kernels as plain C++; pass --@local_config_cuda//:enable_cuda"));
  EXPECT_THAT(bazel("build :kernel --@local_config_cuda//:enable_cuda").output,
              HasSubstr("CUDA is enabled but not configured; pass TF_NEED_CUDA=1 with --repo_env"));
}

}  // namespace
}  // namespace csc
