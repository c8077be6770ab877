// No test has a GPU, so the driver is a stand-in that answers as NVIDIA's does.

#include <gtest/gtest.h>

#include "harness/sandbox.h"

namespace csc {
namespace {

class Driver : public Sandbox {
 protected:
  void SetUp() override { given("fake_cuda kit 97.4; remember CUDA_HOME=$PWD/kit LD_LIBRARY_PATH=$PWD/driver"); }
};

TEST_F(Driver, OneOfTheToolkitsMajorWillDo) {
  expect_quiet("fake_driver driver 97.4 86; check cuda", {"driver  97.4  pass", "Test GPU (architecture 86)"});
  expect_quiet("fake_driver driver 97.1 86; check cuda", {"note[driver-too-old]: the driver is for CUDA 97.1"});
}

TEST_F(Driver, OneOfAnOlderMajorIsAnErrorWhereThereIsAGpu) {
  expect_finding("fake_driver driver 96.9 86; check cuda",
                 "error[driver-too-old]: the driver supports CUDA up to 96.9, but the toolkit is CUDA 97.4");
  expect_finding("fake_driver driver 96.9 86 100; check cuda", "warning[driver-too-old]");
}

TEST_F(Driver, TheForwardCompatibleOneIsOfferedAndItsRefusalNamed) {
  expect_finding("fake_driver driver 96.9 80; fake_driver kit/compat 97.4 80; check cuda", "error[driver-too-old]",
                 {"./kit/compat"});
  expect_quiet("LD_LIBRARY_PATH=kit/compat check cuda");
  expect_finding("fake_driver kit/compat 97.4 86 804; LD_LIBRARY_PATH=kit/compat check cuda",
                 "error[driver-too-old]: this GPU does not support the forward-compatible driver");
}

TEST_F(Driver, OnlyOneAnswerMeansThatThereIsNoGpu) {
  expect_quiet("fake_driver driver 97.4 86 100; check cuda", {"no GPU"});
  expect_finding("fake_driver driver 97.4 86 999; check cuda", "warning[driver-not-working]", {"nvidia_uvm"});
  expect_finding("fake_driver driver 97.4 86 802; check cuda", "warning[driver-not-working]", {"fabric"});
  expect_finding("fake_driver driver 97.4 86 804; check cuda", "error[driver-too-old]", {"reboot"});
}

TEST_F(Driver, APartOfItIsMissedOnlyWhereItIsInstalled) {
  given(
      "plugin gone/libnvdla_compiler.so '' -Wl,-soname,libnvdla_compiler.so; program app 'int main() {}' -Lgone "
      "-lnvdla_compiler");
  expect_success("load app", {"normal without a GPU"});
  expect_finding("fake_driver driver 97.4 87; load app", "error[library-not-found]", {"nvidia-l4t-dla-compiler"});
}

TEST_F(Driver, OneThatCrashesOrHangsIsNotChecked) {
  expect_success("library driver cuda 1 'int cuInit() { __builtin_trap(); }'; check cuda",
                 {"note[probe-failed]: the driver was not checked", "driver  -     unknown"});
  expect_success("library driver cuda 1 'int cuInit() { for (;;) pause(); }'; check cuda --timeout 3",
                 {"did not finish within 3 s"});
}

TEST_F(Driver, ALinuxDriverMustNotHideThatOfWsl) {
  NEEDS("namespaces");
  given("fake_driver driver 97.4 86 100; fake_driver layer/wsl/lib 97.4 86");
  expect_finding(
      "unshare -rm sh -c 'mount -t overlay overlay -o lowerdir=layer:/usr/lib /usr/lib && cuda-stack-check check cuda'",
      "warning[duplicate-library]: a Linux driver hides the one that Windows gives to WSL");
}

TEST_F(Driver, TheGpuIsComparedWithTheArchitectures) {
  NEEDS("$cuda126", "nvcc-host");
  given("remember CUDA_HOME=$cuda126; fake_driver driver 12.2 86");
  expect_quiet("CUDAARCHS=80-real check nvcc");
  expect_finding("CUDAARCHS=90 check nvcc",
                 "warning[gpu-arch-unsupported]: none of the requested architectures runs on this machine's GPU");
  expect_finding("CUDAARCHS=75 check nvcc", "warning[driver-too-old]: this GPU would get only PTX of CUDA 12.6");
  expect_finding("NVCC_APPEND_FLAGS=-arch=sm_90 CUDAFLAGS=-arch=sm_86 check nvcc",
                 "warning[gpu-arch-unsupported]: none of the requested", {"add 86 to NVCC_APPEND_FLAGS"});
}

}  // namespace
}  // namespace csc
