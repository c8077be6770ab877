#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"

namespace csc {
namespace {

class TensorFlow : public Sandbox {
 protected:
  void expect_no_finding(const std::string& options) {
    const Shell result = sh("check --tensorflow . -- " + options);
    EXPECT_EQ(result.status, 0) << result.output;
    EXPECT_THAT(result.output, testing::Not(testing::HasSubstr("]: "))) << options;
  }
};

TEST_F(TensorFlow, TheConfigurationIsReadAsBazelReadsIt) {
  NEEDS("$cuda126", "nvcc-host", "$wheels");
  write(".bazelrc",
        "build:cuda --repo_env TF_CUDA_COMPUTE_CAPABILITIES=sm_80\ntry-import "
        "%workspace%/.tf_configure.bazelrc\nbuild:other --action_env TF_CUDA_VERSION=9\n");
  given(
      R"(printf '%s\r\n' "build --action_env TF_CUDA_PATHS=\"$cuda126,$wheels\" # ours" 'build:cuda \' '  --repo_env=TF_CUDA_COMPUTE_CAPABILITIES="3.5,7.0"' >.tf_configure.bazelrc)");
  expect_success("check --tensorflow .", {"skipped  off; --config=cuda turns it on", "unknown  its release"});
  expect_finding("check --tensorflow . -- --config cuda", "error[gpu-arch-unsupported]",
                 {"set TF_CUDA_COMPUTE_CAPABILITIES at .tf_configure.bazelrc:2 to compute_70", "9.1.0"});
}

TEST_F(TensorFlow, TheCheckoutsReleaseBringsItsProfile) {
  given(
      "fake_cuda kit 9.1; fake_cublas kit 9.1.0; echo \"build --action_env CUDA_TOOLKIT_PATH=$PWD/kit --config=cuda\" "
      ">.tf_configure.bazelrc");
  write("tensorflow/core/public/version.h", "#define TF_MAJOR_VERSION 1\n#define TF_MINOR_VERSION 15\n");
  expect_failure("check --tensorflow .", "error[version-out-of-range]: found CUDA 9.1, but cuda>=10 is required");
}

TEST_F(TensorFlow, AHermeticBuildDoesNotUseThisMachinesCuda) {
  write(".tf_configure.bazelrc",
        "build:cuda --repo_env HERMETIC_CUDA_VERSION=12.5.1\nbuild --action_env CUDA_TOOLKIT_PATH=/nowhere "
        "--config=cuda\n");
  expect_success("check --tensorflow .", {"unknown  hermetic: Bazel downloads its own"});
}

TEST_F(TensorFlow, AdviceAgreesWithTheProfile) {
  given(
      "fake_cuda kit 9.2; fake_cublas kit 9.2.0; fake_cudnn kit 7.6.5 9; echo \"build --action_env "
      "TF_CUDA_PATHS=$PWD/kit --config=cuda\" >.tf_configure.bazelrc");
  write("tensorflow/core/public/version.h", "#define TF_MAJOR_VERSION 1\n#define TF_MINOR_VERSION 15\n");
  const std::string report = sh("check --tensorflow .").output;
  EXPECT_THAT(report, testing::HasSubstr("a CUDA that is >=10, best 10.0"));
  EXPECT_THAT(report, testing::HasSubstr("note[version-out-of-range]: found cuDNN 7.6.5"));
  for (const char* other : {"-13-", "-10-2", "-9-2", "=9.2", "=7.4"})
    EXPECT_THAT(report, testing::Not(testing::HasSubstr(other)));
}

TEST_F(TensorFlow, HermeticVersionsMustFitEachOther) {
  write(".tf_configure.bazelrc",
        "build:cuda --repo_env HERMETIC_CUDA_VERSION=13.0.2 --repo_env HERMETIC_CUDNN_VERSION=9.12.0\n"
        "build --action_env HERMETIC_CUDNN_VERSION=8.9.6 --config=cuda\n");
  expect_no_finding("");
  expect_finding("check --tensorflow . -- --repo_env=HERMETIC_CUDNN_VERSION=9.3.0",
                 "error[cuda-major-mismatch]: cuDNN 9.3.0 has no build for CUDA 13", {">=9.12"});
  expect_finding("check --tensorflow . -- --repo_env=HERMETIC_NCCL_VERSION=2.21.5",
                 "error[cuda-major-mismatch]: NCCL 2.21.5 has no build for CUDA 13");
  expect_finding("check --tensorflow . -- --repo_env=HERMETIC_CUDA_VERSION=12.5",
                 "warning[component-not-found]: TensorFlow lists no download of CUDA '12.5'");
  expect_no_finding("--repo_env=HERMETIC_CUDA_VERSION=14.0.0");
  expect_no_finding("--repo_env=HERMETIC_CUDNN_VERSION=10.0.0");
}

TEST_F(TensorFlow, AHermeticToolkitMustKnowTheArchitecturesAndTheFixBeatsTheConfiguration) {
  write(".bazelrc",
        "build:cuda --repo_env HERMETIC_CUDA_VERSION=12.5.1\n"
        "build:cuda --repo_env HERMETIC_CUDA_COMPUTE_CAPABILITIES=sm_60,compute_90,sm_120\n");
  write(".tf_configure.bazelrc", "");
  const std::string line = "build:cuda --repo_env HERMETIC_CUDA_COMPUTE_CAPABILITIES=sm_60,compute_90\n";
  expect_finding("check --tensorflow . -- --config=cuda",
                 "error[gpu-arch-unsupported]: CUDA 12.5.1 does not compile for GPU architecture 120",
                 {"needs CUDA >=12.8", "tried: the check passes", line});
  write(".tf_configure.bazelrc", line);
  expect_no_finding("--config=cuda");
  expect_finding("check --tensorflow . -- --config=cuda --repo_env=HERMETIC_CUDA_VERSION=13.0.2",
                 "error[gpu-arch-unsupported]: CUDA 13.0.2 does not compile for GPU architecture 60");
}

TEST_F(TensorFlow, ALocalPathNeedsTheLayoutThatBazelLinks) {
  given(
      "fake_cuda kit 12.5; LIB=lib64 fake_cudnn dnn 9.3.0 12; fake_cudnn old 9.3.0 11; echo \"build --repo_env "
      "HERMETIC_CUDA_VERSION=12.5.1 --repo_env LOCAL_CUDNN_PATH=$PWD/dnn --config=cuda\" >.tf_configure.bazelrc");
  expect_finding("check --tensorflow .",
                 "error[library-not-found]: Bazel will not find cuDNN: LOCAL_CUDNN_PATH has lib64", {"ln -s lib64 "});
  given("ln -s lib64 dnn/lib");
  expect_no_finding("");
  expect_finding("check --tensorflow . -- --repo_env=LOCAL_CUDNN_PATH=dnn", "error[component-not-found]", {"relative"});
  expect_finding("check --tensorflow . -- --repo_env=LOCAL_CUDNN_PATH=$PWD/old",
                 "warning[cuda-major-mismatch]: cuDNN was built for CUDA 11, but Bazel downloads CUDA 12.5.1");
  expect_failure("check --tensorflow . -- --repo_env=LOCAL_CUDA_PATH=$PWD/kit",
                 "LOCAL_CUDA_PATH has no bin/nvcc or nvvm");
  expect_no_finding("--repo_env=LOCAL_CUDNN_PATH=dnn --repo_env==LOCAL_CUDNN_PATH");
}

TEST_F(TensorFlow, AnImportForSomeReleasesOfBazelFollowsTheCheckouts) {
  write(
      ".tf_configure.bazelrc",
      "build --repo_env HERMETIC_CUDA_VERSION=12.5.1 --config=cuda\n"
      "try-import-if-bazel-version >=8.1.0 %workspace%/new.rc\ntry-import-if-bazel-version ~7.4 %workspace%/old.rc\n");
  write("new.rc", "build --repo_env HERMETIC_CUDA_VERSION=12.9.1\n");
  write("old.rc", "build --repo_env HERMETIC_CUDA_VERSION=12.3.2\n");
  expect_success("check --tensorflow .", {"12.5.1", "only some releases of Bazel import it"});
  write(".bazelversion", "8.5.1\r\n");
  expect_success("check --tensorflow .", {"12.9.1"});
  expect_success("USE_BAZEL_VERSION=7.4.1 check --tensorflow .", {"12.3.2"});
  expect_success("USE_BAZEL_VERSION=7.7.0 check --tensorflow .", {"12.5.1"});
}

TEST_F(TensorFlow, TheCommandLinesAbiFlagMeetsTheSystemsProtobuf) {
  NEEDS("<google/protobuf/message.h>", "protoc");
  write(".tf_configure.bazelrc", "build --action_env TF_SYSTEM_LIBS=com_google_protobuf,zlib\n");
  expect_finding("check --tensorflow . -- --cxxopt=-D_GLIBCXX_USE_CXX11_ABI=0", "error[cxx-abi-mismatch]",
                 {"--cxxopt in Bazel's command line"});
}

TEST_F(TensorFlow, TrapsAndBadInputAreNamed) {
  expect_refusal("check --tensorflow .",
                 "--tensorflow expects .tf_configure.bazelrc, which is not there; run ./configure first");
  write(".tf_configure.bazelrc",
        "\xEF\xBB\xBF"
        "build --copt=-O2\n");
  expect_finding("check --tensorflow .",
                 "warning[build-flag-missing]: Bazel ignores the first line of .tf_configure.bazelrc");
  write(".tf_configure.bazelrc", "build --config=a\nbuild:a --config=a\n");
  expect_refusal("check --tensorflow .", "refer to each other without end");
}

}  // namespace
}  // namespace csc
