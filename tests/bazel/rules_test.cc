// The repository rules, on stand-ins. A call of Bazel takes many seconds, so each shows several things.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <string>

#include "bazel/workspace.h"
#include "harness/sandbox.h"
#include "harness/this_machine.h"
#include "platform/scratch.h"
#include "util/text.h"

namespace csc {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

const std::string kLabels =
    "cuda_headers cublas_headers cusolver_headers cufft_headers cusparse_headers curand_headers cudnn_header "
    "cub_headers "
    "cupti_headers nvml_headers cudart cudart_static cuda_driver cublas cublasLt cusolver cusparse cudnn cufft curand "
    "cuda "
    "cupti_dsos cuda_libs libdevice_root build_defs_bzl cuda_config_py cuda-include cuda-nvvm cuda-extras nvml "
    "cuda-lib cuda-bin "
    "cublas-include cudnn-include using_nvcc using_clang using_clang_opt darwin freebsd "
    "cccl_headers crt_headers cudart_headers nvcc_headers nvjitlink_headers nvtx_headers profiler_api_headers "
    "cuda_root cuda_runtime cuda_tools cuda_tools_and_libs include_cuda_libs override_include_cuda_libs nvidia_ml "
    "nvjitlink nvptxcompiler runtime_fatbinary runtime_nvdisasm runtime_nvlink runtime_ptxas";
const std::string kAddonLabels =
    "@local_config_nccl//:{LICENSE,nccl,nccl_config,nccl_headers} "
    "@local_config_tensorrt//"
    ":{LICENSE,build_defs_bzl,tensorrt,tensorrt_config_py,tensorrt_headers,use_static_tensorrt}";

size_t count_of(const std::string& text, const std::string& part) {
  return (text.size() - replace_all(text, part, "").size()) / part.size();
}

class BazelRules : public BazelSandbox {
 protected:
  // A program that prints what the macros choose.
  void write_macro_user() const {
    write("ws/main.cc", R"(#include <cstdio>
#include "third_party/gpus/cuda/cuda_config.h"
#define SPELL(...) #__VA_ARGS__
#define TEXT(...) SPELL(__VA_ARGS__)
int main() { std::printf("[%s|%s|%s|%s]\n", CHOICES, TF_CUDA_VERSION, TF_CUDNN_VERSION, TEXT(TF_CUDA_COMPUTE_CAPABILITIES)); }
)");
    write("ws/BUILD",
          R"(load("@local_config_cuda//cuda:build_defs.bzl", "cuda_cc_test", "cuda_compiler", "cuda_gpu_architectures",
    "cuda_header_library", "cuda_is_configured", "enable_cuda_flag", "if_cuda", "if_cuda_clang", "if_cuda_exec",
    "if_cuda_is_configured", "if_cuda_newer_than")
enable_cuda_flag(name = "flag", build_setting_default = False)
genrule(name = "choose", outs = ["choices.h"], cmd = "echo '#define CHOICES \"'" + if_cuda("on", "off") + if_cuda_clang(",clang", "") +
    cuda_compiler(",C", ",N", ",-") + if_cuda_is_configured(",configured", "") + if_cuda_exec(",exec", "") +
    if_cuda_newer_than("97_1", ",97.1", "") + if_cuda_newer_than("97_2", ",97.2", "") +
    "".join(["," + name for name in cuda_gpu_architectures()]) + ",%s'\"' >$@" % cuda_is_configured())
cuda_header_library(name = "choices", hdrs = ["choices.h"], include_prefix = "ours")
cuda_cc_test(name = "main", srcs = ["main.cc"], copts = ["-include", "ours/choices.h"], deps = [":choices", "@local_config_cuda//cuda"])
)");
  }
};

TEST_F(BazelRules, ABrokenStackFailsTheFetchWithOneReportWordedForBazel) {
  given("fake_cuda kit 97.1; fake_cublas kit 97.1.2; fake_cudnn other 96.4.0 95");
  project({"cuda_configure(name = 'local_config_cuda', require = ['cudnn'], symbols = ['cublasNew'])"}, true);
  const std::string query = "query @local_config_cuda//cuda:cublas --repo_env=TF_CUDA_PATHS=$PWD/../kit,$PWD/../oth*";
  const Shell result = bazel(query);
  EXPECT_NE(result.status, 0);
  EXPECT_EQ(count_of(result.output, "\nerror[symbol-missing]"), 1U) << result.output;
  EXPECT_EQ(count_of(result.output, "\nerror[cuda-major-mismatch]"), 1U) << result.output;
  EXPECT_THAT(result.output,
              HasSubstr("put <the directory of a cuDNN built for CUDA 97> first in --repo_env=TF_CUDA_PATHS"));

  project({"cuda_configure(name = 'local_config_cuda', require = ['cudnn'], allow = ['cuda-major-mismatch'])"}, true);
  const Shell allowed = bazel(query);
  EXPECT_EQ(allowed.status, 0) << allowed.output;
  EXPECT_THAT(allowed.output, Not(HasSubstr("cuda-major-mismatch")));
}

TEST_F(BazelRules, WithCudaOffTheLabelsExistAndNoEngineIsAsked) {
  project({"cuda_configure(name = 'local_config_cuda', require = ['cuda'])",
           "nccl_configure(name = 'local_config_nccl')",
           "tensorrt_configure(name = 'local_config_tensorrt', require = ['tensorrt'])"});
  given("remember TF_NEED_CUDA=0 TF_CUDA_PATHS=nowhere CUDA_STACK_CHECK=/bin/false");
  const std::string labels = "$(printf '@local_config_cuda//cuda:%s ' " + kLabels + "; echo " + kAddonLabels + ")";
  write_macro_user();
  const Shell result = bazel(can_build() ? "test --test_output=all :main " + labels : "query \"set(" + labels + ")\"");
  EXPECT_EQ(result.status, 0) << result.output;
  if (!can_build()) return;
  EXPECT_THAT(result.output, HasSubstr("[off,-,False|||]"));
}

TEST_F(BazelRules, AnAbsentOrBrokenLibraryFailsOnlyItsUsers) {
  NEEDS_TO_BUILD();
  given("fake_cuda kit 97.1; fake_cublas kit 97.1.2; fake_cudnn kit 96.4.0 95");
  project({"cuda_configure(name = 'local_config_cuda')"});
  write_macro_user();
  given("remember TF_NEED_CUDA=1 TF_CUDA_PATHS=$PWD/kit TF_CUDA_COMPUTE_CAPABILITIES=sm_90a,compute_100");
  const Shell result = bazel(
      "test --keep_going --test_output=all --define=using_cuda_nvcc=true :main "
      "@local_config_cuda//cuda:{cufft,cudnn_header}");
  EXPECT_THAT(result.output,
              AllOf(HasSubstr("warning[cuda-major-mismatch]"), HasSubstr("cufft cannot be used: not installed"),
                    HasSubstr("cudnn cannot be used: cuDNN 96.4.0 was built for CUDA 95"),
                    HasSubstr("[on,N,configured,exec,97.1,sm_90a,compute_100,True|97.1||90, 100]")));
}

TEST_F(BazelRules, AnyPathStaysTextAndAChangeCausesANewFetch) {
  NEEDS_TO_BUILD();
  // Bazel 6 itself garbles a variable that is not ASCII.
  const std::string name = std::string(R"x(a b's "$(touch ran)" )x") + (major() == 6 ? "e" : "é");
  ASSERT_TRUE(make_dirs(path(name)));
  given(R"x(cd a*; fake_kit one; fake_kit two; fake_cuda two 97.2; ln -s one cuda
            remember CUDA_TOOLKIT_PATH="$PWD/cuda" TF_CUDA_PATHS="$PWD/cuda")x");
  project({"cuda_configure(name = 'local_config_cuda', require = ['cuda'])"});
  write_build("cc_binary(name = 'main', srcs = ['main.cc'], deps = ['@local_config_cuda//cuda'])");
  write("ws/main.cc", R"(#include <cstdio>
#include "cuda/cuda_config.h"
#include "cuda/include/cuda_runtime_api.h"
#include <cudnn.h>
int main() { int n; cudaRuntimeGetVersion(&n); std::printf("[%d %s %s]", n, TF_CUDA_VERSION, TF_CUDA_TOOLKIT_PATH); }
)");
  EXPECT_THAT(bazel("run :main").output, HasSubstr("[97010 97.1 ./" + name + "/cuda]"));
  EXPECT_EQ(sh("find . -name ran").output, "");
  if (major() == 6) return;  // it watches only variables
  given("ln -sfn two \"$CUDA_TOOLKIT_PATH\"");
  EXPECT_THAT(bazel("run :main").output, HasSubstr("[97020 97.2 "));
  given("sed -i 's/CUDNN_MINOR 4/CUDNN_MINOR 9/' a*/two/include/cudnn.h");
  EXPECT_THAT(bazel("query @local_config_cuda//cuda").output, HasSubstr("warning[header-library-mismatch]"));
}

TEST_F(BazelRules, AVersionChoosesAmongThePathsAndAMalformedVariableIsNamed) {
  given("fake_kit cuda-97.1; fake_cuda cuda-98.0 98.0; remember TF_CUDA_PATHS=\"/nowhere, $PWD/cuda-*\"");
  project({"cuda_configure(name = 'local_config_cuda', require = ['cuda'])"});
  const std::string query = "query @local_config_cuda//cuda";
  expect_success("cd ws; TF_CUDA_VERSION=97 bazel " + query +
                     " && cat $HOME/output/external/*local_config_cuda/cuda/cuda/cuda_config.py",
                 {R"("cuda_version": "97.1")", R"("cudnn_version": "96")"});
  EXPECT_THAT(bazel(query, "TF_CUDA_VERSION=twelve").output,
              HasSubstr(R"(TF_CUDA_VERSION is a version such as 12 or 12.6, not "twelve")"));
  EXPECT_THAT(bazel(query, "TF_CUDA_COMPUTE_CAPABILITIES='7.0;8.6'").output,
              HasSubstr(R"(TF_CUDA_COMPUTE_CAPABILITIES has "7.0;8.6")"));
}

TEST_F(BazelRules, AReadyMadeRepositoryIsTakenUnchecked) {
  if (major() >= 8) GTEST_SKIP() << "skipped: the tests use a WORKSPACE only up to Bazel 7";
  project({"cuda_configure(name = 'local_config_cuda')", "local_repository(name = 'remote', path = '../remote')"});
  given(
      "mkdir -p remote/cuda; touch remote/{WORKSPACE,cuda/build_defs.bzl}; echo 'filegroup(name = \"theirs\")' "
      ">remote/cuda/BUILD");
  EXPECT_THAT(bazel("query @local_config_cuda//cuda:all", "TF_NEED_CUDA=1 TF_CUDA_CONFIG_REPO=@remote").output,
              AllOf(HasSubstr("nothing was checked"), HasSubstr("//cuda:theirs")));
}

TEST_F(BazelRules, CudaStackGivesNcclAndTensorRtAndNamesABadAttribute) {
  given("fake_cuda kit 97.1; fake_nccl nccl 92.1.0 97.1; fake_tensorrt trt 95.1.0");
  const std::string here = this_machine().real_path(path("."));
  project({replace_all("cuda_stack(name = 'stack', require = ['nccl', 'TensorRT>=95'], roots = {'cuda': '@/kit', "
                       "'nccl': '@/nccl', 'tensorrt': '@/trt'})",
                       "@", here),
           "cuda_stack(name = 'relative', require = ['gflags'], roots = {'gflags': 'opt'})",
           "cuda_stack(name = 'absent', require = ['gflags'], roots = {'gflags': '/nowhere'})",
           "cuda_stack(name = 'range', require = ['gflags>two'])"},
          true);
  EXPECT_THAT(bazel("query --keep_going '@relative//:all + @absent//:all + @range//:all + @stack//:all'").output,
              AllOf(HasSubstr(R"(roots["gflags"] must be an absolute path)"),
                    HasSubstr(R"(roots["gflags"] names '/nowhere', which does not exist)"),
                    HasSubstr("malformed range in 'gflags>two'"), HasSubstr("//:tensorrt\n")));
  if (!can_build()) return;
  write_build("cc_binary(name = 'main', srcs = ['main.cc'], deps = ['@stack//:nccl', '@stack//:tensorrt'])");
  write("ws/main.cc",
        "#include <nccl.h>\n#include <NvInfer.h>\n#include <cstdio>\nint main() { std::printf(\"[%d %d]\", NCCL_MAJOR, "
        "getInferLibVersion()); }\n");
  EXPECT_THAT(bazel("run :main").output, HasSubstr("[92 950100]"));
}

TEST_F(BazelRules, CudaStackGivesArchivesHeadersAndStubs) {
  NEEDS_TO_BUILD();
  NEEDS("$cuda126");
  given("remember CUDA_HOME=$cuda126");
  project({"cuda_stack(name = 'stack', require = ['cuda_static>=12', 'cccl', 'cuda_driver'])"});
  write_build(R"(cc_binary(name = 'main', srcs = ['main.cc'], deps = ['@stack//:cuda_static', '@stack//:cccl'])
cc_binary(name = 'driver', srcs = ['driver.cc'], deps = ['@stack//:cuda_driver']))");
  write("ws/main.cc", R"(#include <cuda_runtime_api.h>
#include <thrust/version.h>
#include <cstdio>
int main() { int runtime = 0; cudaRuntimeGetVersion(&runtime); std::printf("[%d]", THRUST_VERSION); }
)");
  write("ws/driver.cc", "#include <cuda.h>\nint main() { return cuInit(0); }\n");
  EXPECT_THAT(bazel("run --run_under='sh -c \"readelf -d \\$0 && \\$0\"' :main").output,
              AllOf(HasSubstr("[200500]"), HasSubstr("[libc.so.6]"), Not(HasSubstr("libcudart.so"))));
  EXPECT_THAT(bazel("run --run_under='readelf -d' :driver").output,
              AllOf(HasSubstr("[libcuda.so.1]"), Not(HasSubstr("stubs"))));
}

TEST_F(BazelRules, AnEngineThatDoesNotCompileShowsTheFirstErrorAndHowToGoOn) {
  given("only_an_old_compiler; remember PATH=$PWD/tools:$PATH");
  project({"cuda_stack(name = 'stack', require = ['cuda'])"});
  const Shell result = bazel("query @stack//...");
  EXPECT_NE(result.status, 0);
  EXPECT_THAT(result.output, AllOf(HasSubstr("the engine could not be compiled"), HasSubstr(": error: "),
                                   HasSubstr("install the command")));
}

using BazelEngine = Sandbox;

TEST_F(BazelEngine, IsTheVariablesThenAnInstalledOneThenTheOneThatCMakeWouldCompile) {
  const std::string find = "sh $CHECKOUT/bazel/private/find_engine.sh $CHECKOUT $PWD/fallback";
  expect_success(find, {"stage/bin/cuda-stack-check"});
  expect_failure("CUDA_STACK_CHECK=/bin/true " + find, "CUDA_STACK_CHECK names '/bin/true'");
  // The real compilation has its own test, with the CMake package.
  write("tools/clang++", "#!/bin/bash\necho >>$HOME/compiled; cp $PRODUCT/bin/cuda-stack-check \"${@: -1}\"\n");
  given("remember PATH=$PWD/tools:/usr/bin:/bin");
  EXPECT_EQ(sh(find).status, 3);
  expect_success(find + " --compile && rm $HOME/compiled && " + find, {"/.cache/cuda-stack-check/engines/"});
  given(
      R"x(fake_cuda kit 97.1; CUDA_HOME=$PWD/kit CXX=g++ configure 'find_package(CudaStackCheck REQUIRED COMPONENTS cuda)' -DCudaStackCheck_DIR=$CHECKOUT/cmake)x");
  EXPECT_FALSE(this_machine().exists(path("home/compiled")));
}

}  // namespace
}  // namespace csc
