#include <gtest/gtest.h>

#include "harness/sandbox.h"

namespace csc {
namespace {

using BadInput = Sandbox;

TEST_F(BadInput, AnUnknownNameGetsItsNearestMatch) {
  expect_refusal("check cubals", "unknown component 'cubals'; did you mean 'cublas'?");
  expect_refusal("check openssl", "unknown component 'openssl'; choose from cuda, nvcc, cublas");
  expect_refusal("check --stric", "unknown option '--stric'; did you mean '--strict'?");
  expect_refusal("check -z", "unknown option '-z'");
  expect_refusal("check --allow symbol-mising", "unknown finding code 'symbol-mising'; did you mean 'symbol-missing'?");
  expect_refusal("cuda-stack-check chek", "unknown command 'chek'; did you mean 'check'?");
  expect_refusal("check --symbol cubalsSgemm", "did you mean 'cublasSgemm'?");
}

TEST_F(BadInput, AMalformedValueIsNamed) {
  expect_refusal("check 'cuda>=ten'", "malformed range in 'cuda>=ten'");
  expect_refusal("check '>=10'", "does not start with a component");
  expect_refusal("check --root", "--root needs a value");
  expect_refusal("check --root /usr", "--root takes COMPONENT=DIR, not '/usr'");
  expect_refusal("check --strict=1", "--strict takes no value");
  expect_refusal("check --format xml", "--format is one of text, json, markdown, github, not 'xml'");
  expect_refusal("check --timeout soon", "--timeout takes a number of seconds above 0, not 'soon'");
  expect_refusal("check --sysroot nowhere", "the sysroot 'nowhere' does not exist");
  expect_refusal("CXXFLAGS=\"-I'x\" check cuda", "CXXFLAGS has a ' that is never closed");
}

TEST_F(BadInput, ASymbolMustBeAnIdentifier) {
  expect_refusal("check --symbol 'cublasX);system(0'", "the symbol 'cublasX);system(0' is not a C identifier");
  expect_refusal("check --symbol ''", "the symbol '' is not a C identifier");
}

TEST_F(BadInput, ARootIsValidatedOnlyWhenItIsNeeded) {
  given("fake_kit kit; touch file");
  expect_refusal("CUDA_HOME=/no/where check cuda", "CUDA_HOME names '/no/where', which does not exist");
  expect_refusal("check cuda --root cuda=file", "--root cuda names 'file', which is not a directory");
  expect_quiet("CUDNN_ROOT=/no/where check cuda --root cuda=kit");
  expect_quiet("CUDA_HOME=/no/where CXXFLAGS=-Ikit/include LDFLAGS=-Lkit/lib check cuda");
}

TEST_F(BadInput, AMissingOrBrokenCompilerIsNotTheStacksFault) {
  given("fake_kit kit; remember CUDA_HOME=$PWD/kit");
  expect_refusal("CXX=g+++ check cuda",
                 "the compiler 'g+++' was not found or is not executable; install it, or set CXX");
  expect_refusal("CXX=false check cuda", "the compiler 'false' cannot compile an empty file: it exited with status 1");
  expect_refusal("CXX=true check cuda", "the compiler 'true' does not answer as GCC and Clang do");
  expect_refusal("CXXFLAGS=-fno-such check cuda", "-fno-such");
  expect_refusal("LDFLAGS=-lnosuch check cuda", "cannot link an empty program with the build's flags: ");
}

TEST_F(BadInput, OddCharactersStayTextInTheProbeAndItsReplay) {
  given(
      R"sh(remember CUDA_HOME="$PWD/a b'c\"d;e,f \$(touch run) \`touch run\`"; fake_kit plain; mv plain "$CUDA_HOME")sh");
  expect_quiet("check cuda cublas cudnn", {"a b'c\"d;e,f $(touch run) `touch run`/lib/libcudart.so"});
  expect_success("check 'cuda<9'; sh home/.cache/cuda-stack-check/probes/*/replay.sh && ! test -e run",
                 {"running the probe\nversion cuda 97.1.0"});
}

}  // namespace
}  // namespace csc
