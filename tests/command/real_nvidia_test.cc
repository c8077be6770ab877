// NVIDIA's real packages from conda-forge and PyPI.

#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"

namespace csc {
namespace {

using RealNvidia = Sandbox;

TEST_F(RealNvidia, OverloadedAndRenamedSymbolsAreFound) {
  NEEDS("$cuda126");
  expect_quiet(
      "CUDA_HOME=$cuda126 check 'cuda==12.6' "
      "--symbol={cublas{GemmStridedBatchedEx,Create,LtMatmul,Init},cudaMemcpy,cuInit}",
      {"cublas  12.6.4"});
}

TEST_F(RealNvidia, ASymbolNewerThanTheLibrary) {
  NEEDS("$cuda126", "$cublas120");
  expect_finding("CUDA_HOME=$cuda126 LDFLAGS=-L$cublas120/lib check --symbol cublasGemmGroupedBatchedEx",
                 "error[symbol-missing]: the library of cuBLAS 12.0.1 does not export cublasGemmGroupedBatchedEx",
                 {"$cublas120/lib/libcublas.so"});
}

TEST_F(RealNvidia, ABuildInChargeLacksCublasLt) {
  NEEDS("$cuda126");
  given(
      "remember CXXFLAGS=-I$cuda126/targets/x86_64-linux/include \"LDFLAGS=-L$cuda126/lib -Wl,-rpath,$cuda126/lib "
      "-lcublas\"");
  expect_finding("check --symbol cublasLtMatmul",
                 "error[build-flag-missing]: cuBLAS 12.6.4 needs libcublasLt, which the link line lacks",
                 {"add -lcublasLt to LDFLAGS"});
  expect_quiet("LDFLAGS+=' -lcublasLt' check --symbol cublasLtMatmul");
}

TEST_F(RealNvidia, TheStaticRuntime) {
  NEEDS("$cuda126");
  expect_quiet("CUDA_HOME=$cuda126 LDFLAGS=-static check cuda", {"12.6", "libcudart_static.a"});
}

TEST_F(RealNvidia, AnArchiveThatNeedsADeviceLinkIsNoFault) {
  NEEDS("$cuda126", "nvcc-host");
  write("fft/include/cufft.h", R"(#include <library_types.h>
#define CUFFT_VER_MAJOR 11
#define CUFFT_VER_MINOR 3
#define CUFFT_VER_PATCH 0
#ifdef __cplusplus
extern "C"
#endif
int cufftGetProperty(libraryPropertyType type, int* value);
)");
  write("fft.cu", R"(#include <cufft.h>
__global__ void transform() {}
int cufftGetProperty(libraryPropertyType, int* value) { return *value = EXTRA; }
)");
  write("main.cc", "#include <cufft.h>\nint main() { int major; return cufftGetProperty(MAJOR_VERSION, &major); }\n");
  const std::string archive =
      "mkdir -p fft/lib; $cuda126/bin/nvcc -rdc=true -lib -Ifft/include fft.cu -o fft/lib/libcufft_static.a ";
  const std::string check = "CUDA_HOME=$cuda126 CUFFT_ROOT=fft check cuda_static cufft_static";
  given(archive + "-DEXTRA=0; $cuda126/bin/nvcc -rdc=true -Ifft/include main.cc -Lfft/lib -lcufft_static");
  expect_quiet(check, {"linked, not run: a static library needs a device link"});

  given(archive + "'-DEXTRA=({ extern int absent; absent; })'");
  expect_finding(check, "error[", {"absent"});
}

TEST_F(RealNvidia, CudnnForCuda11BesideCuda12) {
  NEEDS("$cuda126", "$cudnn89_cuda11");
  expect_finding("CUDA_HOME=$cuda126 CUDNN_ROOT=$cudnn89_cuda11 check cuda cublas cudnn",
                 "error[cuda-major-mismatch]: cuDNN 8.9.7 was built for CUDA 11, but the toolkit is CUDA 12.6",
                 {"opens libcublasLt.so.11"});
}

TEST_F(RealNvidia, Cudnn7ShowsItsCudaOnlyInCode) {
  NEEDS("$cuda126", "$cudnn76_cuda10");
  expect_finding("CUDA_HOME=$cuda126 CUDNN_ROOT=$cudnn76_cuda10 check --symbol cudnnGetConvolutionForwardAlgorithm",
                 "warning[cuda-major-mismatch]: cuDNN 7.6.5 was built for CUDA 10");
}

TEST_F(RealNvidia, PipsWheels) {
  NEEDS("$wheels");
  expect_quiet("CUDA_HOME=$wheels check cuda cublas cudnn cufft curand cusolver cusparse nvrtc nccl",
               {"cuda      12.4 ", "cublas    12.4.5", "cudnn     9.1.0", "nvidia/nccl/lib/libnccl.so.2",
                "9 components passed"});
  expect_finding(
      "CUDA_HOME=$(echo $wheels/lib/*/site-packages/nvidia/cuda_runtime) check cublas --symbol "
      "cudnnGetConvolutionForwardAlgorithm",
      "error[symbol-missing]: the headers of cuDNN 9.1.0 do not declare cudnnGetConvolutionForwardAlgorithm");
}

TEST_F(RealNvidia, AWheelOlderThanTheHeadersIsKnownByItsRecord) {
  NEEDS("$wheels", "$cuda126");
  expect_finding(
      "CUDA_HOME=$cuda126 CUBLAS_LIBRARY=$(echo $wheels/lib/*/site-packages/nvidia/cublas/lib) "
      "CXXFLAGS=-I$cuda126/targets/x86_64-linux/include check --symbol cublasGemmGroupedBatchedEx",
      "error[symbol-missing]: the library of cuBLAS 12.4.5 does not export");
}

}  // namespace
}  // namespace csc
