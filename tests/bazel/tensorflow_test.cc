// The three repositories of TensorFlow, as it, XLA, JAX and Apollo use them.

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

using BazelTensorFlow = BazelSandbox;

// The toolkit has an NCCL of its own, and cuDNN comes from a second toolkit with other headers for all the rest.
TEST_F(BazelTensorFlow, EachRepositoryGivesItsOwnCopyUnderTensorFlowsNames) {
  NEEDS_TO_BUILD();
  given(R"(fake_kit kit; fake_nccl kit 92.9.0 97.1; fake_nccl nccl 92.1.0 97.1; touch kit/include/cudnn_stale.h
           fake_cuda second 98.0; fake_cudnn second 95.7.0 97; fake_tensorrt trt 95.1.0
           library trt/lib nvinfer_plugin 95.1.0 'int initLibNvInferPlugins() { return 5; }'
           library trt/lib nvonnxparser 95.1.0 ''; library kit/lib nvJitLink 97.1 'int jit() { return 6; }'
           library kit/lib/stubs nvidia-ml 1 ''
           remember TF_NEED_CUDA=1 TF_NEED_TENSORRT=1 TF_CUDA_VERSION=97 TF_CUDA_PATHS=$PWD/kit,$PWD/trt
           remember NCCL_INSTALL_PATH=$PWD/nccl CUDNN_INSTALL_PATH=$PWD/second)");
  project({"cuda_configure(name = 'local_config_cuda', plain_values = True)",
           "nccl_configure(name = 'local_config_nccl')", "tensorrt_configure(name = 'local_config_tensorrt')"});
  write_build(R"(load("@cuda_stack_check//bazel:defs.bzl", "cuda_stack_test")
load("@local_config_cuda//cuda:build_defs.bzl", "if_cuda_is_configured", "if_static_cuda", "if_version_equal_or_greater_than",
    "is_cuda_configured")
load("@local_config_tensorrt//:build_defs.bzl", "if_tensorrt", "if_tensorrt_exec")
cc_test(name = "main", srcs = ["main.cc"], copts = if_static_cuda(["-no-such-flag"]),
    deps = select({"//conditions:default": if_cuda_is_configured(["@local_config_cuda//cuda:cudnn_header"])}) +
        if_tensorrt(if_tensorrt_exec(["@local_config_tensorrt//:tensorrt"])) +
        if_version_equal_or_greater_than("12.10", "12.9", ["@local_config_cuda//cuda:nvjitlink"]) +
        (["@local_config_nccl//:nccl"] if is_cuda_configured() else []))
cc_binary(name = "monitor", srcs = ["monitor.cc"], deps = ["@local_config_cuda//cuda:nvidia_ml"])
[cuda_stack_test(name = name, stack = "@local_config_" + name) for name in ["cuda", "nccl", "tensorrt"]]
PYTHON = ["@local_config_cuda//cuda:cuda_config_py", "@local_config_tensorrt//:tensorrt_config_py"]
genquery(name = "python", expression = "kind(py_library, %s + %s) " % tuple(PYTHON), scope = PYTHON))");
  write("ws/monitor.cc", "int main() {}\n");
  write("ws/main.cc", R"(#include <nccl.h>
#include <cstdio>
#include "third_party/gpus/cudnn/cudnn.h"
#include "third_party/nccl/nccl_config.h"
#include "third_party/tensorrt/NvInfer.h"
#include "third_party/tensorrt/tensorrt_config.h"
#if !__has_include("third_party/nccl/nccl.h") || __has_include("third_party/gpus/cudnn/cudnn_stale.h")
#error wrong headers
#endif
extern "C" int initLibNvInferPlugins(), jit();
int main() {
  std::printf("[%d %d|%d %s|%d %s %d %d]\n", CUDART_VERSION, CUDNN_MINOR, NCCL_MINOR, TF_NCCL_VERSION, getInferLibVersion(),
              TF_TENSORRT_VERSION, initLibNvInferPlugins(), jit());
}
)");
  const Shell result = bazel("test --keep_going --test_output=all :all");
  EXPECT_EQ(result.status, 0) << result.output;
  EXPECT_THAT(result.output,
              AllOf(HasSubstr("[97010 7|1 92|950100 95 5 6]"), Not(HasSubstr("98.0")), Not(HasSubstr("warning["))));
  given("remember bin=$(echo $HOME/output/execroot/*/bazel-out/*-fastbuild/bin)");
  EXPECT_THAT(sh("readelf -d $bin/main $bin/monitor").output,
              AllOf(HasSubstr("[libnvidia-ml.so.1]"), Not(HasSubstr("stubs")), Not(HasSubstr("nvonnxparser"))));
  expect_success("cat $HOME/output/external/*local_config_tensorrt/tensorrt/tensorrt_config.py",
                 {R"("tensorrt_version": "95")"});
  // From Bazel 8, py_library is that of rules_python, for which the tests have a stand-in.
  if (major() < 8) expect_success("cat $bin/python", {":cuda_config_py\n", ":tensorrt_config_py\n"});
}

TEST_F(BazelTensorFlow, NcclAndTensorRtAreJudgedAgainstTheCudaThatWasChosen) {
  NEEDS_TO_BUILD();
  given(
      R"(fake_kit kit; fake_cuda other 95.0; fake_tensorrt other 95.1.0 -Wl,-rpath,$PWD/other/lib other/lib/libcudart.so
           remember TF_NEED_TENSORRT=1 TF_CUDA_PATHS=$PWD/other)");
  project({"cuda_configure(name = 'local_config_cuda', require = ['cuda'], roots = {'cuda': '" + path("kit") + "'})",
           "nccl_configure(name = 'local_config_nccl')", "tensorrt_configure(name = 'local_config_tensorrt')"},
          true);
  EXPECT_THAT(
      bazel("build --keep_going @local_config_nccl//:{nccl,nccl_config} @local_config_tensorrt//:tensorrt").output,
      AllOf(HasSubstr("nccl cannot be used: not installed"),
            HasSubstr("TensorRT 95.1.0 was built for CUDA 95, but the toolkit is CUDA 97.1")));
}

}  // namespace
}  // namespace csc
