// Packages that are built against torch or NVIDIA's libraries, and that we do not know by name.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"

namespace csc {
namespace {

using testing::HasSubstr;
using testing::Not;

class Extensions : public Sandbox {
 protected:
  Extensions() { use_script("load/extensions_test.sh"); }

  void SetUp() override {
    NEEDS("python3");
    given("environment_with_torch");
  }
};

TEST_F(Extensions, AHealthyOnePassesHoweverItIsNamed) {
  given(
      "fitting_extension vision _C.so; requires vision 1.0 torch==2.9; add_files_that_it_can_do_without; imports "
      "vision");
  for (const char* what :
       {"--python env", "env", "$site", "$site/vision", "$site/vision/_C.so", "$site/vision/above.so"})
    expect_quiet(std::string("load ") + what);
  expect_quiet("load --python env", {"addon_torch27.so, addon_torch28.so and video.so"});
  expect_finding("load $site/vision/addon_torch27.so", "error[symbol-missing]");
}

TEST_F(Extensions, OneForAnotherReleaseNamesBothAndTheReleaseThatFits) {
  given("unfit_extension vision _C.so; requires vision 1.0 'torch==2.10.0' 'torch==1.0; extra == \"old\"'");
  expect_failure("imports vision", "undefined symbol: _ZN3c104sizeEib");
  for (const char* what : {"--python env", "$site", "$site/vision"}) {
    expect_finding(std::string("load ") + what,
                   "error[symbol-missing]: vision 1.0 is for torch 2.10.0, but torch 2.9.0 is installed",
                   {"pip install torch==2.10.0"});
  }
}

TEST_F(Extensions, TorchStaysWhereAnotherPackageNeedsIt) {
  given(
      "unfit_extension torchvision _C.so; requires torchvision 0.25.0 torch==2.10.0; requires server 3.0 'torch<2.10'");
  expect_finding("load --python env", "error[symbol-missing]",
                 {"server 3.0 requires torch<2.10", "cannot share", "pip install 'torchvision==0.24.*' torch==2.9.0"});
  expect_finding("requires torch 2.9.0+cu126; load --python env", "error[symbol-missing]",
                 {"torch==2.9.0+cu126", "--extra-index-url https://download.pytorch.org/whl/cu126"});
}

TEST_F(Extensions, TheOtherStringAbiIsToldFromAnotherRelease) {
  given("extension ops _C.so 'fail(std::string)' 'fail(\"\")' -D_GLIBCXX_USE_CXX11_ABI=1; requires ops 1.0 torch");
  expect_failure("imports ops", "undefined symbol");
  expect_finding("load --python env", "error[cxx-abi-mismatch]: torch 2.9.0 was built with the old std::string ABI",
                 {"ops 1.0 uses", "--no-binary :all: ops==1.0"});
}

TEST_F(Extensions, OneForAnotherCudaIsNamedAsThat) {
  given("fake_cuda other 96.1; fitting_extension ops _C.so -Lother/lib -lcudart; requires ops 1.0 torch");
  expect_failure("imports ops", "libcudart.so.96");
  expect_finding("load --python env",
                 "error[cuda-major-mismatch]: ops 1.0 was built for CUDA 96, but torch 2.9.0 for CUDA 97");
}

TEST_F(Extensions, ABrokenPinAloneIsAWarning) {
  given("fitting_extension ops _C.so; requires ops 1.0 'torch~=2.8.0'; imports ops");
  expect_finding("load --python env", "warning[version-out-of-range]");
  expect_quiet("requires ops 1.0 'torch>2.9.0a0,!=2.9.1'; load --python env");
}

TEST_F(Extensions, OneThatUsesOnlyNvidiasLibrariesMustFindThemOrLoadThemByHand) {
  given("package fast; cxx_library fast/core.so '' -L$site/nvidia/cuda_runtime/lib -lcudart; requires fast 1.0");
  expect_failure("opens $site/fast/core.so", "libcudart.so.97");
  expect_finding("load --python env", "error[library-not-found]: fast 1.0 needs libcudart.so.97", {"tried"});
  given(
      "package fast 'ctypes.CDLL(runtime)'; distribution nvidia-cuda-runtime 97 "
      "nvidia/cuda_runtime/lib/libcudart.so.97");
  expect_quiet("load --python env");
}

TEST_F(Extensions, AWheelThatAnotherPackagePinsIsNotReplaced) {
  NEEDS("namespaces");
  given("add_onnxruntime_for_another_cudnn");
  const std::string load = "without_cuda cuda-stack-check load --python env";
  expect_finding(load, "error[library-not-found]",
                 {"torch 2.3.1 requires nvidia-cudnn-cu12 8.9.2.26", "pip install --no-deps --target ",
                  "wheels-for-onnxruntime/nvidia/cudnn/lib", "onnxruntime-gpu==1.18.0"});
  EXPECT_THAT(sh("requires app 1.0 'onnxruntime-gpu>=1.20'; " + load).output, Not(HasSubstr("1.18.0")));
}

using RealExtensions = Sandbox;

TEST_F(RealExtensions, TorchvisionForTheNextTorch) {
  NEEDS("$torch25", "$torchvision20", "$torchvision21", "$wheels");
  const std::string import =
      "env/bin/python -B -c 'import torch; torch.ops.load_library(\"'$site/torchvision/_C.so'\")'";
  given("environment env $torch25 $wheels $torchvision20; " + import);
  expect_quiet("load --python env", {"torchvision"});
  given("rm -r env; environment env $torch25 $wheels $torchvision21");
  expect_failure(import, "undefined symbol");
  expect_finding("load --python env", "error[symbol-missing]: torchvision 0.21.0 is for torch 2.6.0, but torch 2.5.1");
}

}  // namespace
}  // namespace csc
