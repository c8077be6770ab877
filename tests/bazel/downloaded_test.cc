// Labels in `roots`.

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

class BazelDownloads : public BazelRelease {};
INSTANTIATE_TEST_SUITE_P(Release, BazelDownloads, testing::ValuesIn(tested_majors()),
                         testing::PrintToStringParamName());

// Bazel 7 has a WORKSPACE here, and Bazel 8 a module.
TEST_P(BazelDownloads, ArchivesAreCheckedAndBuiltAsOneStack) {
  NEEDS_TO_BUILD();
  use_script("bazel/downloaded_test.sh");
  given("pack_archives");
  // Bazel 6 takes only the label of a file.
  const std::string file = major() == 6 ? "//:BUILD.bazel" : "";
  const std::string cudnn = major() == 6 ? "@cudnn//:BUILD.bazel" : "@cudnn//:files";
  if (major() == 6) given("mkdir flat; tar -xf cudnn.tar -C flat; tar -cf cudnn.tar -C flat/files .");
  const std::string cuda = "'cuda': '@cudart" + file + ", @nvcc" + file + ", @cublas//:BUILD.bazel'";
  project({"cuda_configure(name = 'local_config_cuda', require = ['cudnn'], roots = {" + cuda + ", 'cudnn': '" + cudnn +
               "'})",
           "cuda_stack(name = 'broken', require = ['cudnn'], roots = {" + cuda + ", 'cudnn': '@wrong" + file + "'})"});
  given("declare_archives $(ls ws/MODULE.bazel 2>/dev/null || echo ws/WORKSPACE)");
  write_build(R"(load("@cuda_stack_check//bazel:defs.bzl", "cuda_stack_test")
cc_test(name = "main", srcs = ["main.cc"], deps = ["@local_config_cuda//cuda"])
cc_library(name = "uses_broken", deps = ["@broken//:cudnn"])
cuda_stack_test(name = "stack_test"))");
  write("ws/main.cc", R"(#include <cublas_v2.h>
#include <cudnn.h>
#include <cstdio>
int main() {
  int cublas = 0, cudnn = 0;
  cublasGetProperty(PATCH_LEVEL, &cublas), cudnnGetProperty(MINOR_VERSION, &cudnn);
  std::printf("[%d %d %d]\n", cublas, FROM_NVCC, cudnn);
}
)");
  const Shell result = bazel("test --keep_going --test_output=all :all");
  EXPECT_THAT(result.output, AllOf(HasSubstr("[2 3 4]"), HasSubstr("2 tests pass"), Not(HasSubstr("warning[")),
                                   HasSubstr("cuDNN 96.4.0 was built for CUDA 95, but the toolkit is CUDA 97.1")));
  // nvcc looks for it there.
  expect_success("ls $HOME/output/external/*local_config_cuda/roots/*/lib64/", {"libcudart.so"});
}

}  // namespace
}  // namespace csc
