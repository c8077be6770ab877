// From the text of a log to its findings, with nothing of this machine. The lines are written here, in each tool's
// form.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "diagnose/log/diagnose_log.h"
#include "gather/logs/log_facts.h"
#include "gather/logs/log_reader.h"
#include "gather/logs/signs.h"
#include "model/code.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "util/text.h"

namespace csc {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string explanation_of(std::string_view log) {
  std::string text;
  for (const Finding& finding : diagnose_log(facts_in_log(read_log_text(log, signs_with(known_message_patterns()))))) {
    text += concat({severity_name(finding.severity), "[", code_name(finding.code), "]: ", finding.summary, "\n"});
    for (const Evidence& row : finding.evidence) text += concat({row.label, ": ", row.text, "\n"});
    for (const Advice& fix : finding.fixes) text += "fix: " + fix.text + "\n";
  }
  return text;
}

void expect_explained(const std::string& log, const Strings& says) {
  const std::string text = explanation_of(log);
  for (const std::string& words : says) EXPECT_THAT(text, HasSubstr(words)) << log;
}

void expect_no_error(const std::string& log) { EXPECT_THAT(explanation_of(log), Not(HasSubstr("error["))) << log; }

void expect_only_a_note(const std::string& log) {
  EXPECT_THAT(explanation_of(log),
              testing::AllOf(HasSubstr("note["), Not(HasSubstr("error[")), Not(HasSubstr("warning["))))
      << log;
}

TEST(LogKinds, EveryPatternStartsWithEightPlainBytes) {
  for (const Sign& sign : signs_with(known_message_patterns())) {
    const std::string key = replace_all(sign.pattern, " ", "").substr(0, 8);
    EXPECT_TRUE(key.size() == 8 && key.find_first_of("{*'") == std::string::npos) << sign.pattern;
  }
}

TEST(LogKinds, TheLibraryThatIsThereTwiceIsNamed) {
  expect_explained(
      "ERROR: something wrong with flag 'v' in file 'src/vlog_is_on.cc'.  One possibility: file "
      "'src/vlog_is_on.cc' is being linked both statically and dynamically into this executable.\n",
      {"glog is in the process twice"});
  expect_explained(
      "a.lib(b.obj) : error LNK2005: \"void __cdecl absl::lts_20240116::Now(void)\" already defined in c.lib\n",
      {"two copies of Abseil"});
  expect_no_error("main.cc:(.text+0x0): multiple definition of `wren::start()'\n");
}

TEST(LogKinds, AFunctionThatThisReleaseLacksOrDeclaresOtherwise) {
  expect_explained("wren.cu(7): error: identifier \"ncclGroupEnd\" is undefined\n", {"this release of NCCL"});
  expect_no_error("wren.cu(7): error: identifier \"cublasOurHelper\" is undefined\n");
  expect_explained("wren.cpp(3): error C2660: \"google::protobuf::io::CodedInputStream::Skip\": ...\n",
                   {"this release of protobuf"});
}

TEST(LogKinds, AnAbseilThatAnExtensionWasNotLinkedToIsNoAbiFault) {
  expect_explained(
      "/opt/wren.so: undefined symbol: _ZN4absl12lts_202401169StrAppendEPNSt7__cxx1112basic_stringIcSt11char_"
      "traitsIcESaIcEEE\n",
      {"Abseil", "or none was linked"});
}

TEST(LogKinds, ABuildSystemDoesNotFindAPart) {
  const std::string lost = "error[component-not-found]: the build did not find ";
  expect_explained("  No CMAKE_CUDA_COMPILER could be found.\n", {lost + "nvcc", "-DCMAKE_CUDA_COMPILER"});
  expect_explained("  Could NOT find CUDNN (missing: CUDNN_LIBRARY)\n", {lost + "cuDNN"});
  expect_explained("  Target \"wren\" links to:\n\n    CUDA::cufft\n\n  but the target was not found.\n",
                   {lost + "cuFFT"});
  expect_explained("  Could not find a package configuration file provided by \"Protobuf\" with any\n",
                   {"did not find the package configuration file of protobuf", "a build that does"});
  expect_explained("  Target \"wren\" links to:\n\n    CUDA::cufft_static\n\n  but the target was not found.\n",
                   {lost + "cuFFT", "install its static library"});
  expect_explained("CUDA_curand_LIBRARY (ADVANCED)\n    linked by target \"wren\"\n", {lost + "cuRAND"});
  expect_explained("CUDA_CUDA_LIBRARY (ADVANCED)\n", {lost + "CUDA driver API", "stubs"});
  expect_explained("CUDA_cublas_device_LIBRARY (ADVANCED)\n", {"CUDA 10 removed", "CMake 3.12.2"});
  expect_explained("meson.build:4:0: ERROR: Dependency \"protobuf\" not found, tried pkgconfig\n", {lost + "protobuf"});
  expect_explained("Could not find any NvInferVersion.h matching version '' in any subdirectory:\n",
                   {lost + "TensorRT"});
  expect_explained("OSError: CUDA_HOME environment variable is not set.\n", {lost + "nvcc", "set CUDA_HOME"});
  expect_explained("sh: 1: cicc: not found\n", {lost + "nvcc (cicc)"});
  expect_explained("make: /opt/kit/bin/nvcc: No such file or directory\n", {lost + "nvcc"});
  expect_explained("error: [Errno 2] No such file or directory: '/opt/kit/bin/nvcc'\n", {lost + "nvcc"});
  expect_explained("  Could NOT find CUDA: Found unsuitable version \"11.2\", but required is at least \"12\"\n",
                   {"error[version-out-of-range]", "it is 11.2"});
  expect_no_error("  Could NOT find Boost (missing: Boost_INCLUDE_DIR)\nsh: 1: ninja: not found\n");
}

TEST(LogKinds, AnOptionalPartIsNoError) {
  expect_only_a_note("-- Could NOT find NCCL (missing: NCCL_LIBRARY)\n-- Configuring done\n");
  expect_no_error(
      "CMake Warning at a.cmake:3 (find_package):\n  Could not find a package configuration file provided by "
      "\"gflags\"\n");
}

TEST(LogKinds, RemovedAndChangedNames) {
  expect_explained("a.cu(3): error: namespace \"cub\" has no member \"Sum\"\n",
                   {"error[source-incompatible]", "CCCL 3 removed", "cuda::std::plus"});
  expect_explained("a.cu(3): error: namespace \"thrust\" has no member class \"unary_function\"\n", {"CCCL 3 removed"});
  expect_explained("a.cc:3:9: error: 'identity' is not a member of 'thrust'\n", {"cuda::std::identity"});
  expect_explained("a.cpp(3): error C2039: 'enqueueV2': is not a member of 'nvinfer1::IExecutionContext'\n",
                   {"TensorRT 10 removed", "enqueueV3"});
  expect_explained("a.cc:3:9: error: too few arguments to function 'CUresult cuCtxCreate_v4(CUctx_st**)'\n",
                   {"cuCtxCreate, which CUDA 13 changed"});
  expect_explained("a.cc:1:10: fatal error: nvToolsExt.h: No such file or directory\n", {"include nvtx3/nvToolsExt.h"});
  expect_explained("a.cc:3:9: error: 'class nvinfer1::IRuntime' has no member named 'destroy'\n",
                   {"error[source-incompatible]", "destroy", "TensorRT"});
  expect_no_error("a.cc:3:9: error: 'class Pool' has no member named 'enqueueV2'\n");
  expect_no_error("a.cc:3:9: error: 'cudaMalloc' was not declared in this scope\n");
  expect_no_error("a.cc:1:10: fatal error: cuda/wren_kernels.h: No such file or directory\n");
  expect_no_error("a.o: undefined reference to `cudaWrenResize'\n");
}

TEST(LogKinds, ErrorsInsideTheHeadersOfTheStack) {
  expect_explained("/opt/include/absl/types/any.h:5:1: error: 'any' is not a member of 'std'\n", {"needs C++17"});
  expect_no_error("wren.h:5:1: error: 'any' is not a member of 'std'\n");
  expect_explained("wren.pb.h:5:1: error: 'AuxTable' in namespace 'google::protobuf::internal' does not name a type\n",
                   {"error[protoc-mismatch]"});
  expect_explained("/usr/include/c++/14/tuple(9): error: expected a \">\"\n", {"warning[host-compiler-unsupported]"});
  expect_explained("a.cc:2:3: error: 'InstallPrefixFormatter' is not a member of 'google'\n", {"this release of glog"});
}

TEST(LogKinds, AProjectsOwnWordsAreOnlyAWarning) {
  expect_explained("RuntimeError: cuDNN not found\n", {"warning[component-not-found]", "cuDNN"});
  EXPECT_EQ(explanation_of("RuntimeError: weights not found\n"), "");
  expect_only_a_note("TF-TRT Warning: Could not find TensorRT\n");
}

TEST(LogKinds, CompilersAndTheirParts) {
  expect_explained("ptxas k.ptx, line 9; fatal : Unsupported .version 8.4; current version is '7.8'\n",
                   {"error[mixed-releases]", "CUDA 12.4", "CUDA 11.8"});
  expect_explained("nvcc fatal : Unsupported gpu architecture 'compute_101'\n", {"is called sm_110 from CUDA 13"});
  expect_explained(
      "Cuda compilation tools, release 11.0, V11.0.1\nnvcc fatal : Unsupported gpu architecture 'compute_86'\n",
      {"needs CUDA 11.1 or later", "the toolkit is CUDA 11.0"});
  expect_explained(
      "/usr/lib/gcc/x86_64-linux-gnu/13/include/amxtileintrin.h(4): error: identifier \"__builtin_ia32_ldtilecfg\" is "
      "undefined\n",
      {"error[host-compiler-unsupported]"});
  expect_explained("k.cu(4): error: identifier \"__dp4a\" is undefined\n", {"error[gpu-arch-unsupported]"});
}

TEST(LogKinds, WhoAskedForALibrary) {
  const std::string lost = "libcublasLt.so.11: cannot open shared object file: No such file or directory\n";
  expect_explained(lost, {"the program was built for CUDA 11"});
  expect_explained(lost + "#4  0x00007f00 in ?? () from /opt/wren/libcudnn_ops_infer.so.8\n",
                   {"cuDNN was built for CUDA 11", "install the build of cuDNN"});
  expect_explained("Could not load library libcudnn_cnn_infer.so.8. Error: " + lost,
                   {"did not find libcublasLt.so.11; cuDNN was built"});
  expect_explained(
      "  File \"/opt/env/site-packages/wren/ops.py\", line 2, in <module>\n    import _C\nImportError: " + lost,
      {"wren was built for CUDA 11"});
  expect_explained("Failed to load library libonnxruntime_providers_cuda.so with error: " + lost,
                   {"onnxruntime-gpu>=1.19,<1.27'  # for CUDA 12"});
}

TEST(LogKinds, WhatTheRunSurvivedIsNoError) {
  expect_only_a_note("h:1:1 [0] NCCL INFO NET/Plugin: libnccl-net.so: cannot open shared object file: No such file\n");
  expect_only_a_note(
      "W loader.cc:6] Could not load dynamic library 'libnvinfer.so.8'; dlerror: libnvinfer.so.8: cannot open shared "
      "object file\n");
  expect_only_a_note(
      "The detected CUDA version (12.1) has a minor version mismatch with the version that was used to compile PyTorch "
      "(12.4).\n");
  const std::string notice = "io.py:3: UserWarning: no codec: libnvjpeg.so.12: cannot open shared object file\n";
  expect_explained(notice, {"error[library-not-found]"});
  expect_no_error(notice + "Traceback (most recent call last):\nKeyError: 'size'\n");
  expect_no_error(
      "Could not find cuda drivers on your machine, GPU will not be used.\nCannot dlopen some GPU libraries.\n");
}

TEST(LogKinds, OtherSoftwaresFaultsAreNoErrors) {
  expect_no_error("ImportError: libGL.so.1: cannot open shared object file: No such file or directory\n");
  expect_no_error("ld: libwren.a(a.o): relocation R_X86_64_32 can not be used; recompile with -fPIC\n");
  expect_explained("ld: libglog.a(a.o): relocation R_X86_64_32 can not be used; recompile with -fPIC\n",
                   {"error[not-position-independent]"});
  expect_no_error("RuntimeError: CUDA error: an illegal memory access was encountered\nCUDA out of memory.\n");
}

TEST(LogKinds, AnInstalledPackageHasNoLinkLine) {
  const std::string text =
      explanation_of("ImportError: /opt/env/site-packages/wren/_C.so: undefined symbol: ncclCommSplit\n");
  EXPECT_THAT(text, testing::AllOf(HasSubstr("the NCCL that was loaded lacks"), Not(HasSubstr("link"))));
}

TEST(LogKinds, AStringViewSaysNothingOfTheAbi) {
  EXPECT_THAT(explanation_of("ext.so: undefined symbol: _ZN2at4wrenESt17basic_string_viewIcSt11char_traitsIcEE\n"),
              testing::AllOf(HasSubstr("error[symbol-missing]"), Not(HasSubstr("ABI"))));
  expect_explained("ext.so: undefined symbol: _ZN2at4wrenESs\n", {"error[cxx-abi-mismatch]", "or of another release"});
}

TEST(LogKinds, TheLoaderAndTheDriver) {
  expect_explained(
      "ImportError: libwren.so.4: cannot enable executable stack as shared object requires: Invalid argument\n",
      {"error[library-refused]: libwren.so.4 asks"});
  expect_explained("Error 802: system not yet initialized\n", {"error[driver-not-working]", "fabricmanager"});
  expect_explained("INTERNAL: libdevice not found at ./libdevice.10.bc\n", {"xla_gpu_cuda_data_dir"});
}

TEST(LogKinds, TheNumberOfACudaError) {
  expect_explained("wren: CUDA error 803 at start\n", {"error[mixed-releases]", "kernel module"});
  expect_explained("cudaGetDeviceCount returned 35\n", {"error[driver-too-old]"});
  EXPECT_EQ(explanation_of("wren: CUDA error 700 at start\ncurl: error code 35\n"), "");
  expect_explained("ptxas application ptx input, line 5; fatal : Unsupported .version 8.4; current version is '8.2'\n",
                   {"error[driver-too-old]", "only up to CUDA 12.2"});
}

TEST(LogKinds, APrebuiltFileForAnotherCudaOrFramework) {
  expect_explained("/opt/wren/libnvinfer.so: undefined reference to `cudaFree@libcudart.so.10.2'\n",
                   {"error[cuda-major-mismatch]: TensorRT was built for CUDA 10"});
  expect_explained("/opt/wren/libcublas.so: undefined reference to `cublasLtGetStatusName@libcublasLt.so.11'\n",
                   {"error[mixed-releases]"});
  expect_explained("ImportError: libc10_cuda.so: cannot open shared object file\n",
                   {"another release or build of PyTorch"});
  expect_explained("ValueError: wren was built without CUDA\n", {"a build without CUDA"});
}

TEST(LogKinds, AToolkitThatCannotBuildTheCode) {
  expect_explained("meson.build:1:0: ERROR: Compiler nvcc cannot compile programs.\n",
                   {"error[host-compiler-unsupported]"});
  expect_explained("ld: cannot find -lCUDA_cufft_LIBRARY-NOTFOUND\n", {"did not find cuFFT"});
  expect_explained("k.cu(4): error: identifier \"cudaStreamAttrWren\" is undefined\n",
                   {"warning[source-incompatible]", "this release of CUDA"});
  expect_explained("a.cc:4:1: error: too few arguments to function 'cudnnStatus_t cudnnSetPooling2dDescriptor(int)'\n",
                   {"warning[source-incompatible]", "this release of cuDNN"});
}

TEST(LogKinds, AFragmentOfAMessageIsEnough) {
  expect_explained("  The flag '-allow-unsupported-compiler' can be used to override this version check\n",
                   {"error[host-compiler-unsupported]"});
  expect_explained("/opt/kit/libcublas_static.a(wren.o): in function `f':\nwren.cc: undefined reference to `g'\n",
                   {"-lcublasLt_static"});
  expect_explained("a.cc:3:9: error: 'IWren' in namespace 'nvinfer1' does not name a type\n", {"the code uses IWren,"});
  EXPECT_EQ(explanation_of("KeyError: device cuda:1 not found\n"), "");
}

TEST(LogKinds, Windows) {
  expect_explained("a.cpp(2): error C2039: \"getNbBindings\" ist kein Member von \"nvinfer1::ICudaEngine\"\n",
                   {"TensorRT 10 removed"});
  expect_explained("RuntimeError: Library cublas64_12.dll is not found or cannot be loaded\n",
                   {"error[library-not-found]", "built for CUDA 12", "on PATH"});
  expect_explained("Could not locate zlibwapi.dll. Please make sure it is in your library path!\n",
                   {"which cuDNN 8 needs"});
  expect_explained("a.cpp(1): fatal error C1083: Cannot open include file: 'cudnn.h': No such file or directory\n",
                   {"did not find cudnn.h of cuDNN"});
  expect_explained("LINK : fatal error LNK1181: cannot open input file 'cublas.lib'\n", {"of cuBLAS"});
  expect_explained("yvals_core.h(9): error: STL1002: Unexpected compiler version, expected CUDA 12.4 or newer.\n",
                   {"needs CUDA 12.4 or later"});
}

TEST(LogKinds, SeparateLinesAreNotGlued) {
  expect_explained("/usr/bin/ld: cannot find -lcudart: No such file or directory\ncollect2: error: ld returned 1\n",
                   {"or directory\n"});
  expect_explained("50% done\rlibcudnn.so.9: cannot open shared object file\r60% done\n",
                   {"log: libcudnn.so.9: cannot open shared object file\n"});
}

}  // namespace
}  // namespace csc
