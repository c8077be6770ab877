#include <gtest/gtest.h>

#include "harness/sandbox.h"

namespace csc {
namespace {

class Source : public Sandbox {
 protected:
  void SetUp() override { given("fake_kit kit; remember CUDA_HOME=$PWD/kit"); }
};

TEST_F(Source, TheIncludedComponentsAreCheckedAndTheCallsListed) {
  write("src/blas.cc",
        "#include <cublas_v2.h>\n#ifdef USE_NCCL\n#include <nccl.h>\n#endif\nint f() { return cublasCreate(); }\n");
  expect_quiet("check --source src --verbose",
               {"cublas  97.1.2", "calls cublasCreate_v2 at src/blas.cc:5", "1 component passed"});
  expect_finding("NCCL_ROOT=kit CXXFLAGS=-DUSE_NCCL check --source src", "error[component-not-found]: NCCL",
                 {"nccl.h at src/blas.cc:3"});
}

TEST_F(Source, ARemovedFunctionIsFoundThroughMacrosAndHeaders) {
  write("include/net/pick.h",
        "#include <cudnn.h>\n#define PICK(way) cudnnGetConvolution##way##Algorithm()\ninline int rnn() { return "
        "cudnnSetRNNDescriptor_v6(); }\n");
  write("src/conv.cc", "\xEF\xBB\xBF#include \"net/pick.h\"\r\n\r\nint f() { return PICK(Forward); }\r\n");
  expect_finding(
      "check --source src",
      "error[symbol-missing]: the sources call cudnnGetConvolutionForwardAlgorithm and cudnnSetRNNDescriptor_v6",
      {"at src/conv.cc:3", "include/net/pick.h:3", "removed in cuDNN 8",
       "port the code to cudnnGetConvolutionForwardAlgorithm_v7 and cudnnSetRNNDescriptor_v8"});
}

TEST_F(Source, WhatOnlyLooksLikeACallIsNone) {
  write("src/own.cc", R"x(#include <cudnn.h>
#define UNUSED cudnnSetRNNDescriptor_v6()
#define cudnnGetRNNDescriptor_v6() 0
// cudnnSetRNNDescriptor_v5();
const char* text = R"(" cudnnRNNForwardTraining() )";
static int __attribute__((unused)) cudnnRNNBackwardData() { return 0; }
struct Api { int cudnnRNNForwardInference(); };
template <typename T> int never(T t) { return cudnnGetRNNParamsSize(t); }
int f(Api api) {
#if CUDNN_MAJOR < 8
  return cudnnGetConvolutionForwardAlgorithm();
#endif
  return cudnnRNNBackwardData() + api.cudnnRNNForwardInference() + cudnnGetRNNDescriptor_v6();
}
)x");
  given("g++ -fsyntax-only -Ikit/include src/own.cc");
  expect_quiet("check --source src");
}

TEST_F(Source, AMissingHeaderDoesNotStopTheScanButCastsDoubtOnWhatItMayGuard) {
  write("src/a.cc",
        "#include \"../made/config.h\"\n#include <cudnn.h>\n#ifndef HAVE_NEW_RNN\nint f() { return "
        "cudnnSetRNNDescriptor_v6(); }\n#endif\n");
  expect_finding("check --source src", "warning[symbol-missing]",
                 {"read without ../made/config.h", "src/   -       unknown"});
  write("src/b.cc",
        "#include <boost_of_nowhere.hpp>\n#include <cudnn.h>\nint g() { return cudnnSetRNNDescriptor_v6(); }\n");
  expect_finding("check --source src", "error[symbol-missing]", {"src/b.cc:3"});
}

TEST_F(Source, FewFilesArePreprocessedAndOddOnesCounted) {
  use_script("project/source_test.sh");
  given("like_sources 40 src; add_odd_files src");
  expect_success("check --source src", {"40 files, 1 preprocessed", "4 skipped", "src/binary.cc (binary)",
                                        "src/huge.cc (over 8 MiB)", "src/gone.cc (unreadable)"});
  expect_refusal("check --source nowhere", "--source names 'nowhere', which does not exist");
}

TEST_F(Source, ASingleFileIsCompiledToo) {
  NEEDS("<google/protobuf/message.h>", "protoc", "$cuda126", "nvcc-host");
  write("io.cc",
        "#include <google/protobuf/io/coded_stream.h>\nvoid f(google::protobuf::io::CodedInputStream& in) { "
        "in.SetTotalBytesLimit(1, 2); }\n");
  expect_finding("check --source io.cc", "error[source-incompatible]: io.cc does not compile against protobuf",
                 {"io.cc:2: no matching function"});
  write("k.cu", "__global__ void k() {}\nint f(cudaPointerAttributes a) { return a.memoryType; }\n");
  expect_finding("CUDA_HOME=$cuda126 check --source k.cu",
                 "error[source-incompatible]: k.cu does not compile against CUDA 12.6", {"k.cu:2"});
}

TEST_F(Source, InADirectoryTheFileWithAnUnknownMemberIsCompiled) {
  use_script("project/source_test.sh");
  given("like_sources 40 src; echo 'struct cudnnPlan_t { int width; };' >>kit/include/cudnn.h");
  write("src/plan.cc", "#include <cudnn.h>\nint g(cudnnPlan_t plan) { return plan.height; }\n");
  expect_failure("g++ -Ikit/include -c src/plan.cc", "no member named");
  expect_finding("check --source src", "error[source-incompatible]: plan.cc does not compile against cuDNN 96.4.0",
                 {"src/plan.cc:2", "2 compiled"});
}

TEST_F(Source, ADeclaredFunctionThatTheOlderLibraryLacks) {
  NEEDS("$cuda126", "$cublas120");
  write("src/gemm.c", "#include <cublas_v2.h>\nvoid* f(void) { return (void*)&cublasGemmGroupedBatchedEx; }\n");
  expect_quiet("CUDA_HOME=$cuda126 check --source src");
  expect_failure("CUDA_HOME=$cuda126 LDFLAGS=-L$cublas120/lib check --source src",
                 "error[symbol-missing]: the sources call cublasGemmGroupedBatchedEx, which the library of cuBLAS "
                 "12.0.1 does not export");
}

TEST_F(Source, GeneratedCodeOfAnotherProtocIsStale) {
  NEEDS("<google/protobuf/message.h>", "protoc", "$protobuf425");
  write("note.proto", "syntax = \"proto3\";\nmessage Note { string text = 1; }\n");
  expect_finding("mkdir src; $protobuf425/bin/protoc --cpp_out=src note.proto; check --source src",
                 "error[protoc-mismatch]: note.pb.h was generated by protoc 4.25.3");
  expect_quiet("protoc --cpp_out=src note.proto; check --source src");
}

}  // namespace
}  // namespace csc
