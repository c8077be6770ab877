#include "builds/profile.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "components/registry.h"
#include "harness/sandbox.h"
#include "model/request.h"

namespace csc {
namespace {

using Profiles = Sandbox;

TEST_F(Profiles, EachBuiltInOneReadsAndNamesItsSource) {
  for (const Profile& profile : built_in_profiles()) {
    Request request;
    apply_profile(profile, request);
    EXPECT_NE(request.requirement(component_named("cuda")), nullptr) << profile.name;
    EXPECT_THAT(profile.text, testing::HasSubstr("\nsource ")) << profile.name;
  }
}

TEST_F(Profiles, ARequirementIsAnErrorAndATestedReleaseAWarning) {
  given("fake_cuda old 9.1; fake_cublas old 9.1.0; fake_kit kit");
  expect_failure("CUDA_HOME=old check --profile tensorflow-1.15.5", "found CUDA 9.1, but cuda>=10 is required");
  write("mine.txt",
        "\xEF\xBB\xBFtitle My net\r\n# notes\r\nsource\tmy README\r\n require cuda>=10 # hard\r\ntested "
        "cuda==12\r\nsymbol cublasCreate\r\n");
  expect_finding("CUDA_HOME=kit check --profile mine.txt",
                 "warning[version-out-of-range]: found CUDA 97.1, but My net was tested with CUDA 12",
                 {"My net (my README)", "cublas  97.1.2  pass"});
}

TEST_F(Profiles, TheNewestReleasesHaveTheRangesOfTheirPackages) {
  given("fake_cuda kit 12.6; fake_cublas kit 12.6.4; fake_cudnn kit 9.3.0 12; remember CUDA_HOME=kit");
  expect_finding("check --profile tensorflow-2.22.1", "warning[version-out-of-range]: found cuDNN 9.3.0",
                 {"tensorflow[and-cuda]"});
  expect_finding("check --profile onnxruntime-1.32", "warning[version-out-of-range]: found CUDA 12.6");
  given("fake_cudnn kit 9.12.0 12");
  expect_quiet("check --profile tensorflow-2.22");
}

TEST_F(Profiles, ANewerReleaseIsUnknownAndItsLibrariesAreStillChecked) {
  given("fake_kit kit; fake_cuda old 9.1; fake_cublas old 9.1.0");
  expect_success("CUDA_HOME=kit check --strict --profile tensorflow-2.99",
                 {"TensorFlow  2.99    unknown  our newest profile is of 2.22", "3 components passed, 1 not fully"});
  expect_success("CUDA_HOME=kit check --profile onnxruntime-2.0.1", {"onnxruntime  2.0     unknown"});
  expect_failure("CUDA_HOME=old check --profile tensorflow-3.0", "cuda>=10 is required");
  // These are not newer than what we know, or name no release.
  for (const std::string name : {"tensorflow-1.16", "tensorflow-3", "tensorflo-2.99", "caffe-2.0"})
    expect_refusal("check --profile " + name, "unknown profile");
}

TEST_F(Profiles, ABadOneIsRefusedWithItsLine) {
  expect_refusal("check --profile cafe", "unknown profile 'cafe'; did you mean 'caffe'?");
  expect_refusal("printf 'require cuda\\nneeds cudnn\\n' >p; check --profile p",
                 "p:2: 'needs' is none of title, source");
  expect_refusal(": >p; check --profile p", "the profile p requires nothing");
}

}  // namespace
}  // namespace csc
