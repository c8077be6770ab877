// The real nvcc of CUDA 12.6, and Clang as a CUDA compiler.

#include <gtest/gtest.h>

#include "harness/sandbox.h"

namespace csc {
namespace {

using Nvcc = Sandbox;

TEST_F(Nvcc, BuildsAKernelForTheRequestedArchitectures) {
  NEEDS("$cuda126", "nvcc-host");
  expect_quiet("CUDA_HOME=$cuda126 CUDAARCHS='70-real;90a' CUDAFLAGS='-Werror all-warnings -O2' check cuda 'nvcc>=12'",
               {"nvcc  12.6  pass  $cuda126/bin/nvcc  (CUDA_HOME); with GCC", "for 70-real;90a",
                "note[library-not-found]: no NVIDIA driver"});
}

TEST_F(Nvcc, NamesEachArchitectureThatIsDroppedOrNotYetKnown) {
  NEEDS("$cuda126", "nvcc-host");
  given("remember CUDACXX=$cuda126/bin/nvcc; echo >empty.cu");
  expect_failure("$CUDACXX -arch=sm_35 -c empty.cu", "nvcc fatal");
  expect_finding("CUDAARCHS='35;120' CUDAFLAGS='-gencode arch=compute_80,code=sm_80' check nvcc",
                 "error[gpu-arch-unsupported]: nvcc 12.6 no longer compiles for GPU architecture 35, and does not yet "
                 "know GPU architecture 120",
                 {"it knows   50 52", "(CUDAARCHS and CUDAFLAGS)"});
}

TEST_F(Nvcc, TakesTheHostCompilersLimitFromTheToolkit) {
  NEEDS("$cuda126");
  given("posing_as_gcc new-g++ 14; remember CUDACXX=$cuda126/bin/nvcc");
  expect_finding("CUDAHOSTCXX=$PWD/new-g++ check nvcc",
                 "error[host-compiler-unsupported]: nvcc 12.6 does not support GCC 14", {"it takes GCC 13 or older"});
  expect_finding("NVCC_PREPEND_FLAGS=-ccbin=$PWD/new-g++ check nvcc", "error[host-compiler-unsupported]",
                 {"in NVCC_PREPEND_FLAGS)"});
  expect_finding("CUDAHOSTCXX=/no/g++ check nvcc",
                 "error[host-compiler-unsupported]: the host compiler '/no/g++' does not run");
}

TEST_F(Nvcc, NamesTheClashWithANewGlibc) {
  NEEDS("$cuda126", "nvcc-host");
  // What glibc 2.41 added.
  write("glibc/bits/mathcalls.h", "#include_next <bits/mathcalls.h>\nextern double cospi(double) noexcept(true);\n");
  expect_finding("CUDACXX=$cuda126/bin/nvcc CUDAFLAGS=-Iglibc check nvcc",
                 "error[host-compiler-unsupported]: the headers of CUDA 12.6 clash with those of glibc", {"cospi"});
}

TEST_F(Nvcc, NamesHeadersOfAnotherToolkit) {
  NEEDS("$cuda126", "nvcc-host", "$wheels");
  given(
      "remember CUDACXX=$cuda126/bin/nvcc; fake_cuda other 97.1; echo '#error of another toolkit' "
      ">other/include/cuda_runtime.h");
  expect_finding("CXXFLAGS=-Iother/include check nvcc",
                 "error[mixed-releases]: nvcc 12.6 would compile with the headers of CUDA 97.1",
                 {"-Iother/include in CXXFLAGS"});
  expect_finding("CUDAFLAGS=-I$(echo $wheels/lib/*/site-packages/nvidia/cuda_runtime/include) check nvcc",
                 "warning[mixed-releases]: nvcc 12.6 would compile with the headers of CUDA 12.4");
}

TEST_F(Nvcc, ClangIsJudgedAsACudaCompiler) {
  NEEDS("$cuda126", "clang++-14", "clang++-19");
  given("remember CUDA_HOME=$cuda126");
  expect_finding("CUDACXX=clang++-14 check nvcc", "error[host-compiler-unsupported]: Clang 14",
                 {"is too old for CUDA 12.6"});
  expect_quiet("CUDACXX=clang++-19 CUDAARCHS=80 check nvcc --verbose", {"Clang 19", "--cuda-path="});
  expect_finding("CUDACXX=clang++-19 CUDAARCHS=120 check nvcc", "error[gpu-arch-unsupported]: Clang 19");
}

TEST_F(Nvcc, AnAbsentOneIsAFindingAndABadSettingARefusal) {
  given("fake_kit kit");
  expect_finding("CUDA_HOME=kit check nvcc", "error[component-not-found]: nvcc was not found",
                 {"CUDA_HOME, which rules out other places"});
  expect_refusal("CUDACXX=/no/nvcc check nvcc", "CUDACXX names '/no/nvcc', which is not a program");
  expect_refusal("CUDACXX=true check nvcc", "does not answer as nvcc and Clang do");
  expect_refusal("CUDAARCHS=Volta check nvcc", "CUDAARCHS has 'Volta', which is not a GPU architecture");
  expect_quiet("CUDAARCHS=Volta CUDA_HOME=kit check cuda");
}

TEST_F(Nvcc, CMakeChecksItBeforeTheLanguageIsEnabled) {
  NEEDS("$cuda126", "nvcc-host");
  given(
      "remember CUDAToolkit_ROOT=$cuda126 LANGUAGES=NONE; remember CODE='find_package(CudaStackCheck REQUIRED "
      "COMPONENTS "
      "nvcc)\nenable_language(CUDA)'");
  expect_finding("configure \"$CODE\" -DCMAKE_CUDA_ARCHITECTURES='35;70'", "error[gpu-arch-unsupported]",
                 {"(CMAKE_CUDA_ARCHITECTURES)"});
  expect_quiet("configure \"$CODE\" -DCMAKE_CUDA_ARCHITECTURES=70",
               {"The CUDA compiler identification is NVIDIA 12.6"});
}

}  // namespace
}  // namespace csc
