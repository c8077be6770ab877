// cuSPARSELt 0.5 from conda-forge, and 0.10 for CUDA 13 from PyPI. The wheels of CUDA 12.4 supply cusparse.h.

#include <gtest/gtest.h>

#include "components/library_names.h"
#include "components/ownership.h"
#include "components/registry.h"
#include "harness/sandbox.h"
#include "model/component.h"

namespace csc {
namespace {

TEST(LongestPrefix, CusparseLtIsNotCusparse) {
  const Component& cusparse = component_named("cusparse");
  const Component& cusparselt = component_named("cusparselt");
  EXPECT_EQ(owner_of_symbol("cusparseLtInit"), &cusparselt);
  EXPECT_EQ(component_of_function("cusparseLtInit"), &cusparselt);
  EXPECT_FALSE(owns_symbol(cusparse, "cusparseLtInit"));
  EXPECT_EQ(owner_of_symbol("cusparseLoggerSetLevel"), &cusparse);
  EXPECT_EQ(component_of_library("libcusparseLt.so.0"), &cusparselt);
  EXPECT_EQ(component_of_error("'CUSPARSELT_SPARSITY_50_PERCENT' was not declared", "a.cc"), &cusparselt);
}

class Cusparselt : public Sandbox {
 protected:
  void SetUp() override {
    NEEDS("$wheels", "$cusparselt05", "$cusparselt_wheel");
    use_script("components/real_packages_test.sh");
    given("remember CUDA_HOME=$wheels CUSPARSELT_ROOT=$cusparselt05");
  }
};

TEST_F(Cusparselt, PassesWithAHeaderThatOnlyCxxCompiles) {
  expect_quiet("check --symbol cusparseLtMatmul", {"cusparselt  0.5.0  pass"});
}

TEST_F(Cusparselt, ABuildForAnotherCudaNamesItsNvrtc) {
  expect_finding("CUSPARSELT_ROOT=$cusparselt_wheel check cusparselt",
                 "warning[cuda-major-mismatch]: cuSPARSELt 0.10.0 was built for CUDA 13, but the toolkit is CUDA 12.4",
                 {"can open libnvrtc.so.13", "pip install 'nvidia-cusparselt-cu12==0.*'"});
}

TEST_F(Cusparselt, HeadersOfANewerRelease) {
  given("program_calling cusparseLt.h cusparseLtGetErrorString");
  given("remember CXXFLAGS=-I$(echo $cusparselt_wheel/lib/*/*/nvidia/cu13/include)");
  expect_failure("compile_with_cuda $CXXFLAGS $cusparselt05/lib/libcusparseLt.so",
                 "undefined reference to `cusparseLtGetErrorString'");
  expect_finding("check --symbol cusparseLtGetErrorString",
                 "error[symbol-missing]: the library of cuSPARSELt 0.5.0 does not export cusparseLtGetErrorString");
}

TEST_F(Cusparselt, CMakeLinksItAndTheOtherCommandsKnowIt) {
  given("program_calling cusparseLt.h cusparseLtInit; build_with_target cusparselt; build/app");
  expect_quiet("cuda-stack-check load build/app", {"0.5.0"});
  expect_success("cuda-stack-check list cusparselt | tr -s ' '", {"cusparselt 0.5.0 - - conda yes CUSPARSELT_ROOT"});
  expect_success("compile_with_cuda -I$cusparselt05/include 2>&1 | cuda-stack-check explain -",
                 {"note[build-flag-missing]: the link line lacks libcusparseLt"});
}

}  // namespace
}  // namespace csc
