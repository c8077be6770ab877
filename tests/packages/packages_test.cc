// Each package is installed outside the checkout, and then checks a stack as a command and through CMake.

#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"

namespace csc {
namespace {

class Packages : public Sandbox {
 protected:
  Packages() { use_script("packages/packages_test.sh"); }

  void SetUp() override { given("fake_kit kit; remember CUDA_HOME=$PWD/kit PATH=/usr/bin:/bin PRODUCT=/no/where"); }

  void expect_it_works(const std::string& bin) const {
    given("remember \"PATH=$PWD/" + bin + ":/usr/bin:/bin\"; rm -rf build");
    expect_quiet("check cuda cublas cudnn");
    given("cd '" + bin +
          "/../share'; ls doc/cuda-stack-check/NOTICE man/man1/cuda-stack-check.1 "
          "bash-completion/completions/cuda-stack-check");
    expect_quiet("example cuda_app && build/app", {"CUDA 97, cuBLAS 97"});
  }
};

TEST_F(Packages, PipBuildsAWheelFromGit) {
  NEEDS("git", "$scikit_build_core");
  given("build_a_wheel_from_git $scikit_build_core; install_the_wheel $scikit_build_core env");
  expect_it_works("env/bin");
  expect_success(
      "ldd env/bin/cuda-stack-check; env/bin/pip uninstall -qy cuda-stack-check && ! test -e env/bin/cuda-stack-check",
      {"not a dynamic executable"});
}

TEST_F(Packages, TheDebAndTheArchiveWorkWhereverTheyAreUnpacked) {
  NEEDS("dpkg-deb");
  given("pack '" CSC_STAGE "/../..' out; unpack out deb 'any where'");
  expect_success("dpkg-deb -f out/*.deb Package", {"cuda-stack-check"});
  expect_it_works("deb/usr/bin");
  expect_it_works("any where/bin");
}

TEST_F(Packages, TheEngineForAarch64RunsOnAnArm64Root) {
  NEEDS("$arm64", "aarch64-linux-gnu-g++", "qemu-aarch64");
  given("install_for_aarch64 installed; KIT_CC=aarch64-linux-gnu-gcc fake_kit kit");
  const std::string engine = "qemu-aarch64 installed/bin/cuda-stack-check ";
  expect_quiet(engine + "load --sysroot $arm64 /usr/lib/aarch64-linux-gnu/libglog.so.1",
               {"glog", "(predicted for aarch64)"});
  expect_quiet("CUDA_HOME= CXX=aarch64-linux-gnu-g++ " + engine + "check gflags --sysroot $arm64", {"gflags  2.2.2"});
}

}  // namespace
}  // namespace csc
