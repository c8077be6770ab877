// cuDSS 0.7 from conda-forge, and 0.4 from PyPI.

#include <gtest/gtest.h>

#include "harness/sandbox.h"

namespace csc {
namespace {

class Cudss : public Sandbox {
 protected:
  void SetUp() override {
    NEEDS("$cuda126", "$cudss07", "$cudss_wheel");
    use_script("components/real_packages_test.sh");
    given("remember CUDA_HOME=$cuda126 LD_LIBRARY_PATH=$cuda126/lib CUDSS_ROOT=$cudss07");
  }
};

TEST_F(Cudss, EachPackagePasses) {
  expect_quiet("check --symbol cudssExecute", {"cudss  0.7.1  pass"});
  expect_quiet("CUDSS_ROOT=$cudss_wheel check cudss", {"cudss  0.4.0  pass", "nvidia/cu12/lib/libcudss.so.0"});
}

TEST_F(Cudss, ItsCublasIsLinkedFromTheToolkitButMustAlsoLoad) {
  given("unset LD_LIBRARY_PATH; program_calling cudss.h cudssExecute; build_with_target cudss");
  if (sh("unset LD_LIBRARY_PATH; build/app").status == 0)
    GTEST_SKIP() << "skipped: this machine's loader has cuBLAS 12";
  expect_finding("unset LD_LIBRARY_PATH; check cudss",
                 "warning[library-not-found]: at run time the loader would not find libcublas.so.12");
}

TEST_F(Cudss, AnOlderLibraryOfTheSameSoname) {
  given("program_calling cudss.h cudssSetThreadingLayer");
  expect_failure("compile_with_cuda -I$cudss07/include $cudss_wheel/lib/*/*/nvidia/cu12/lib/libcudss.so.0",
                 "undefined reference to `cudssSetThreadingLayer'");
  given("remember CUDSS_ROOT=$cudss_wheel CXXFLAGS=-I$cudss07/include");
  expect_finding("check cudss", "warning[header-library-mismatch]: cuDSS headers are 0.7.1, but the library is 0.4.0");
  expect_finding("check --symbol cudssSetThreadingLayer",
                 "error[symbol-missing]: the library of cuDSS 0.4.0 does not export cudssSetThreadingLayer");
}

TEST_F(Cudss, CMakeLinksItAndTheOtherCommandsKnowIt) {
  given("program_calling cudss.h cudssExecute; build_with_target cudss; build/app");
  expect_quiet("cuda-stack-check load build/app", {"0.7.1", "built for CUDA 12"});
  expect_success("cuda-stack-check list cudss | tr -s ' '", {"cudss 0.7.1 12 - conda yes CUDSS_ROOT"});
  expect_success("cuda-stack-check explain cudssExecute", {"cuDSS 0.7.1"});
}

TEST_F(Cudss, TheTargetOfItsOwnCMakePackageIsWhatWeJudge) {
  expect_quiet(R"(CUDSS_ROOT= configure 'find_package(cudss REQUIRED)
      find_package(CudaStackCheck REQUIRED COMPONENTS cudss)' -Dcudss_DIR=$cudss07/lib/cmake/cudss)",
               {"0.7.1", "(cudss)"});
}

TEST_F(Cudss, TheAdviceNamesItsPackage) {
  expect_failure("check 'cudss>=0.8'", "conda install -c conda-forge 'libcudss-dev>=0.8' cuda-version=12");
}

}  // namespace
}  // namespace csc
