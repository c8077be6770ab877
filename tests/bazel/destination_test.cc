// The attributes `gpus` and `driver`, with a real toolkit.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "bazel/workspace.h"
#include "harness/sandbox.h"

namespace csc {
namespace {

using testing::HasSubstr;

using BazelDestination = BazelSandbox;

TEST_F(BazelDestination, TheFetchAndTheTestJudgeForTheNamedMachine) {
  NEEDS("$cuda126");
  NEEDS_TO_BUILD();
  given("remember CUDA_HOME=$cuda126");
  project({"cuda_stack(name = 'stack', require = ['cuda'], gpus = ['H100'], driver = '550')",
           "cuda_stack(name = 'old', require = ['cuda'], gpus = ['K80'])"});
  write("ws/main.cc", "#include <cuda_runtime_api.h>\nint main() { return cudaDeviceSynchronize(); }\n");
  write_build(R"(load("@cuda_stack_check//bazel:defs.bzl", "cuda_stack_test")
cc_binary(name = "app", srcs = ["main.cc"], deps = ["@stack//:cuda"])
[cuda_stack_test(name = "under_" + one, stack = "@stack", binaries = [":app"], driver = one) for one in ["470", "550"]])");
  EXPECT_THAT(bazel("test --keep_going --test_output=errors :all").output,
              testing::AllOf(testing::ContainsRegex("under_470 +FAILED"), testing::ContainsRegex("under_550 +PASSED"),
                             HasSubstr("error[driver-too-old]")));
  EXPECT_THAT(bazel("query @old//:all").output, HasSubstr("CUDA 12.6 has no code for K80"));
}

}  // namespace
}  // namespace csc
