// Findings on stand-ins, each beside its healthy twin. They need nothing but GCC.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"

namespace csc {
namespace {

class Verdicts : public Sandbox {
 protected:
  Verdicts() { use_script("command/findings_test.sh"); }

  void SetUp() override { given("fake_kit kit cublasNew; remember CUDA_HOME=$PWD/kit"); }
};

TEST_F(Verdicts, VersionOutOfRange) {
  expect_finding("check 'CUDNN>=7.6,<9'",
                 "error[version-out-of-range]: found cuDNN 96.4.0, but cudnn>=7.6,<9 is required", {"(CUDA_HOME)"});
  expect_quiet("check 'cudnn>=7.6,<97' 'cuda==97'");
}

TEST_F(Verdicts, SymbolsThatAreNotDeclared) {
  expect_finding("check --symbol cublasOne --symbol cublasCreate --symbol cublasTwo",
                 "error[symbol-missing]: the headers of cuBLAS 97.1.2 do not declare cublasOne and cublasTwo");
  expect_quiet("check --symbol cublasCreate --symbol cublasNew");
}

TEST_F(Verdicts, ASymbolThatIsNotExportedWinsOverTheSkew) {
  given("fake_cublas old 97.0.1");
  expect_finding(
      "LDFLAGS=-Lold/lib check --symbol cublasNew --symbol cublasCreate",
      "error[symbol-missing]: the library of cuBLAS 97.0.1 does not export cublasNew, which the 97.1.2 headers declare",
      {"(-Lold/lib in LDFLAGS)", "undefined reference to `cublasNew'"});
}

TEST_F(Verdicts, ASymbolInAnotherOfTheLibrarysHeadersIsFine) {
  given("sed -i 's/int cublasNew(void);//' kit/include/cublas_v2.h");
  expect_finding("check --symbol cublasNew",
                 "error[symbol-missing]: the headers of cuBLAS 97.1.2 do not declare cublasNew");
  given("header kit cublas_extra.h 'int cublasNew(void);'");
  expect_quiet("check --symbol cublasNew");
}

TEST_F(Verdicts, EveryCauseInOneRun) {
  given("fake_cudnn other 96.4.0 96");
  const Shell result = sh("CUDNN_ROOT=other check 'cuda<9' cudnn tensorrt --root tensorrt=other --symbol cublasOne");
  for (const char* code : {"version-out-of-range", "symbol-missing", "cuda-major-mismatch", "component-not-found"}) {
    EXPECT_THAT(result.output, testing::HasSubstr(std::string("error[") + code + "]"));
  }
  EXPECT_THAT(result.output, testing::HasSubstr("4 errors, 0 components passed"));
}

TEST_F(Verdicts, HeadersAndLibraryOfDifferentReleases) {
  given("fake_cublas major 96.9.0; fake_cublas older 97.0.1; fake_cublas newer 97.2.0");
  expect_finding("LDFLAGS=-Lmajor/lib check cublas",
                 "error[header-library-mismatch]: cuBLAS headers are 97.1.2, but the library is 96.9.0");
  expect_finding("LDFLAGS=-Lolder/lib check cublas",
                 "warning[header-library-mismatch]: cuBLAS headers are 97.1.2, but the library is 97.0.1");
  expect_quiet("LDFLAGS=-Lnewer/lib check cublas");
}

TEST_F(Verdicts, CudnnMayBeNewerThanItsHeadersButNeverOlder) {
  given("fake_cudnn older 96.3.0 97; fake_cudnn newer 96.5.0 97");
  expect_finding("LDFLAGS=-Lolder/lib check cublas cudnn",
                 "error[header-library-mismatch]: cuDNN headers are 96.4.0, but the library is 96.3.0",
                 {"NVIDIA requires"});
  expect_quiet("LDFLAGS=-Lnewer/lib check cublas cudnn");
}

TEST_F(Verdicts, CudnnBuiltForAnotherCudaFailsUnlessThatWouldLoadToo) {
  given("fake_cudnn other 96.4.0 96; fake_cublas previous 96.0.0; remember CUDNN_ROOT=$PWD/other");
  expect_finding("check cudnn",
                 "error[cuda-major-mismatch]: cuDNN 96.4.0 was built for CUDA 96, but the toolkit is CUDA 97.1",
                 {"libcudnn_graph.so.96 opens libcublas.so.96, which the loader would not find"});
  expect_finding("LD_LIBRARY_PATH=previous/lib check cudnn", "warning[cuda-major-mismatch]",
                 {"previous/lib/libcublas.so.96 would load too"});
}

TEST_F(Verdicts, HeadersThatNeedAnotherToolkit) {
  given("fake_cublas next 98.0.0; echo 'cudaFutureType cublasFuture(void);' >>next/include/cublas_v2.h");
  expect_finding("CUBLAS_ROOT=next check cublas", "error[cuda-major-mismatch]: cuBLAS 98.0.0 was built for CUDA 98",
                 {"cudaFutureType"});
}

TEST_F(Verdicts, TensorRtBuiltForAnotherCuda) {
  given(
      "fake_cublas gone 96.0.0; fake_tensorrt bad 10.11.0 gone/lib/libcublas.so; rm -r gone; fake_tensorrt good "
      "10.11.0 kit/lib/libcublas.so");
  expect_finding("TensorRT_ROOT=bad check tensorrt",
                 "error[cuda-major-mismatch]: TensorRT 10.11.0 was built for CUDA 96, but the toolkit is CUDA 97.1");
  expect_quiet("TensorRT_ROOT=good check cublas 'tensorrt==10.11'");
}

TEST_F(Verdicts, NcclWithAnotherCudaInsideOnlyWarns) {
  given("fake_nccl other 2.3.4 96.8; fake_nccl same 2.3.4 97.0");
  expect_finding("NCCL_ROOT=other check nccl", "warning[cuda-major-mismatch]: NCCL 2.3.4 was built for CUDA 96");
  expect_quiet("NCCL_ROOT=same check nccl");
}

TEST_F(Verdicts, HalfAnInstallation) {
  given("rm kit/lib/libcudart.so.97.1.0");
  expect_finding("check cuda", "error[component-not-found]: CUDA's headers were found, but not its library libcudart",
                 {"a symlink that leads nowhere"});
  given("rm kit/include/cuda_runtime_api.h");
  expect_finding("check cublas", "error[component-not-found]: CUDA was not found, and cublas cannot do without it");
}

TEST_F(Verdicts, IncompleteHeaders) {
  given("echo '#include <crt/absent.h>' >>kit/include/cuda_runtime_api.h");
  expect_finding("check cuda cublas",
                 "error[component-not-found]: CUDA's headers are incomplete: crt/absent.h is missing",
                 {"nvidia-cuda-nvcc wheel"});
}

TEST_F(Verdicts, ABuildThatNamesALibraryMustAlsoLeadToIt) {
  given("fake_tensorrt trt 10.1.0; remember TensorRT_ROOT=$PWD/trt CXXFLAGS=-Ikit/include");
  expect_finding("LDFLAGS=-lnvinfer check tensorrt",
                 "error[build-flag-missing]: the build names TensorRT itself (-lnvinfer in LDFLAGS), but the compiler "
                 "cannot find NvInfer.h",
                 {"put -I./trt/include first in CXXFLAGS; put -L./trt/lib and"});
  expect_quiet("CXXFLAGS+=' -Itrt/include' LDFLAGS=\"-Ltrt/lib -lnvinfer -Wl,-rpath,$PWD/trt/lib\" check tensorrt");
}

TEST_F(Verdicts, ANamedLibraryBesideOneOfOursIsNotMismatchedByUs) {
  expect_quiet("LDFLAGS=-lcublas check cuda cublas", {"kit/lib/libcublas.so"});
}

TEST_F(Verdicts, ALibraryOffTheRunTimePathOnlyWarns) {
  given("remember CXXFLAGS=-Ikit/include 'LDFLAGS=-Lkit/lib -lcudart'");
  expect_finding("check cuda", "warning[library-not-found]: at run time the loader would not find libcudart.so.97",
                 {"add -Wl,-rpath,./kit/lib to LDFLAGS"});
  expect_quiet("LD_LIBRARY_PATH=kit/lib check cuda");
}

TEST_F(Verdicts, ADependencyThatIsNowhereFails) {
  given(
      "library gone helper 1 'int helper() {}'; fake_tensorrt trt 10.1.0 gone/libhelper.so; remember "
      "TensorRT_ROOT=$PWD/trt");
  expect_quiet("LD_LIBRARY_PATH=gone check tensorrt");
  expect_finding("check tensorrt", "error[library-not-found]: found no libhelper.so.1 on the loader's path",
                 {"trt/lib/libnvinfer.so.10"});
}

TEST_F(Verdicts, ALibraryShadowedByTodaysPathOnlyWarns) {
  given("other_copies_of_cublas; remember LDFLAGS=-Wl,--enable-new-dtags");
  expect_finding("LD_LIBRARY_PATH=old/lib check --symbol cublasNew",
                 "warning[symbol-missing]: at run time another libcublas.so.97 would load, which lacks symbols",
                 {"remove old/lib from LD_LIBRARY_PATH"});
  expect_finding("LD_LIBRARY_PATH=old/lib check cublas",
                 "warning[header-library-mismatch]: at run time another libcublas.so.97 would load: 97.0.1, older than "
                 "the 97.1.2");
  expect_finding(
      "LD_LIBRARY_PATH=major/lib check cublas",
      "warning[soname-mismatch]: at run time another libcublas.so.97 would load, which is really libcublas.so.98");
  expect_finding("LD_LIBRARY_PATH=stubs check cublas",
                 "warning[stub-library]: at run time a link-time stub would load as libcublas.so.97");
  expect_quiet("LD_LIBRARY_PATH=new/lib check --symbol cublasNew");
}

TEST_F(Verdicts, ALibraryBuiltForANewerLibstdcxxThanTheCompilers) {
  given("tensorrt_that_needs GLIBCXX_3.4.999 trt; remember TensorRT_ROOT=$PWD/trt");
  expect_finding("check tensorrt",
                 "error[system-library-too-old]: libstdc++.so.6 is too old: GLIBCXX_3.4.999 is needed",
                 {"build with a newer GCC", "use a build of libnvinfer.so for this libstdc++.so.6"});
}

TEST_F(Verdicts, ADamagedLibrary) {
  expect_finding("truncate -s 900 kit/lib/libcublas.so; check cuda cublas",
                 "error[library-unreadable]: libcublas.so is not a usable library: it is truncated",
                 {"cuda    97.1    pass"});
  expect_finding("truncate -s 0 kit/lib/libcublas.so; check --symbol cublasNew",
                 "error[library-unreadable]: libcublas.so is not a usable library: it is empty");
}

TEST_F(Verdicts, AnotherProcessor) {
  NEEDS("aarch64-linux-gnu-g++");
  given("KIT_CC=aarch64-linux-gnu-gcc fake_kit arm; remember CXX=aarch64-linux-gnu-g++");
  expect_finding("check cuda",
                 "error[wrong-architecture]: CUDA is built for x86-64, but the compiler builds for aarch64",
                 {"  proof ", "  replay "});
  expect_quiet("CUDA_HOME=arm check cuda cublas cudnn", {"linked, not run: it is for aarch64"});
  expect_quiet("CXX=g++ LDFLAGS=-Larm/lib check cuda", {"kit/lib/libcudart.so"});
}

TEST_F(Verdicts, AFailureThatWeCannotClassifyKeepsTheToolsWords) {
  given("echo '#error a surprise' >>kit/include/cublas_v2.h");
  expect_finding("check cublas", "error[probe-failed]: reading the headers of cuBLAS failed", {"#error a surprise"});
}

TEST_F(Verdicts, ACompilerThatIsKilledProvesNothing) {
  given("as_program cxx gxx_that is_killed");
  expect_finding("CXX=./cxx check cuda", "warning[probe-failed]: compiling a probe for CUDA was killed by signal 9",
                 {"unknown"});
}

TEST_F(Verdicts, AProbeThatHangsProvesNothing) {
  given(
      "fake_tensorrt kit 10.1.0; library kit/lib nvinfer 10.1.0 'int pause(); int getInferLibVersion() { pause(); }'");
  expect_finding("check tensorrt --timeout 5", "warning[probe-failed]: running the probe did not finish within 5 s",
                 {"unknown"});
}

}  // namespace
}  // namespace csc
