// cuTENSOR 1.7 from conda-forge, and 2.0 from PyPI.

#include <gtest/gtest.h>

#include "harness/sandbox.h"

namespace csc {
namespace {

class Cutensor : public Sandbox {
 protected:
  void SetUp() override {
    NEEDS("$cuda126", "$cutensor17", "$cutensor_wheel");
    use_script("components/real_packages_test.sh");
    given("remember CUDA_HOME=$cuda126 LD_LIBRARY_PATH=$cuda126/lib CUTENSOR_ROOT=$cutensor_wheel");
  }
};

TEST_F(Cutensor, EachReleasePassesWithItsOwnFunctions) {
  expect_quiet("check 'cutensor>=2' --symbol cutensorContract --symbol cutensorMgCreate",
               {"cutensor  2.0.2  pass", "libcutensorMg.so.2"});
  // Its header includes <cstdint>, and its library needs the driver.
  expect_quiet("CUTENSOR_ROOT=$cutensor17 check --symbol cutensorInit", {"cutensor  1.7.0  pass"});
}

TEST_F(Cutensor, AFunctionThatRelease2Dropped) {
  given("program_calling cutensor.h cutensorInit");
  expect_failure("compile_with_cuda -c -I $cutensor_wheel/lib/*/*/cutensor/include", "declared");
  expect_finding("check --symbol cutensorInit",
                 "error[symbol-missing]: the headers of cuTENSOR 2.0.2 do not declare cutensorInit");
}

TEST_F(Cutensor, HeadersOfAnotherMajor) {
  given("program_calling cutensor.h cutensorInit");
  expect_failure("compile_with_cuda -I$cutensor17/include $cutensor_wheel/lib/*/*/cutensor/lib/libcutensor.so.2",
                 "undefined reference to `cutensorInit'");
  expect_finding("CXXFLAGS=-I$cutensor17/include check cutensor",
                 "error[header-library-mismatch]: cuTENSOR headers are 1.7.0, but the library is 2.0.2");
}

TEST_F(Cutensor, CMakeLinksItAndTheOtherCommandsKnowIt) {
  given("program_calling cutensor.h cutensorContract; build_with_target cutensor; build/app");
  expect_quiet("cuda-stack-check load build/app", {"2.0.2", "built for CUDA 12"});
  expect_success("cuda-stack-check list cutensor | tr -s ' '", {"cutensor 2.0.2 12 - pip yes CUTENSOR_ROOT"});
  expect_success("cuda-stack-check explain cutensorContract", {"cuTENSOR 2.0.2"});
}

TEST_F(Cutensor, TheAdviceNamesItsPackage) {
  expect_failure("check 'cutensor>=2.1'", "pip install 'cutensor-cu12>=2.1'");
}

}  // namespace
}  // namespace csc
