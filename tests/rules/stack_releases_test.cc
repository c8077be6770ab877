// Whether the releases of a stack fit the request and each other.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "model/change.h"
#include "model/code.h"
#include "model/facts/stack.h"
#include "model/finding.h"
#include "model/setting.h"
#include "rules/stack_builder.h"
#include "util/version.h"

namespace csc::build_tests {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(VersionRangeRule, TheReleaseIsNotTheRequiredOne) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  cudnn.requirement->range = parse_range(">=7.6,<9");
  EXPECT_THAT(stack.findings(), IsEmpty());

  cudnn.requirement->range = parse_range(">=7.6,<8");
  cudnn.requirement->required_by = "caffe";
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kVersionOutOfRange, {"cudnn"}, {"cuDNN 8.9.7", "cudnn>=7.6,<8"}));
  EXPECT_THAT(finding, Mentions("needed by: caffe"));
  EXPECT_THAT(finding, SeeksCopyOf("cudnn", ">=7.6,<8"));
}

TEST(VersionRangeRule, TheLibraryMustBeInRangeToo) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.4.1");
  cudnn.requirement->range = parse_range("<8.9");
  cudnn.library.version = {{8, 6, 0}};
  EXPECT_THAT(stack.findings(), IsEmpty());

  cudnn.library.version = {{8, 9, 7}};
  EXPECT_THAT(only(stack.findings()), IsError(Code::kVersionOutOfRange, {"cudnn"}, {"8.9.7", "cudnn<8.9"}));
}

TEST(VersionRangeRule, OnlyTheFileThatHasTheVersionIsShown) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.4.1");
  cudnn.library.version = {{8, 9, 7}};
  cudnn.requirement->range = parse_range("<8.9");
  EXPECT_THAT(only(stack.findings()), Mentions(cudnn.library.place.path));
  EXPECT_THAT(only(stack.findings()), testing::Not(Mentions(cudnn.header.path)));

  cudnn.requirement->range = parse_range(">=8.6");
  EXPECT_THAT(only(stack.findings()), Mentions(cudnn.header.path));
  EXPECT_THAT(only(stack.findings()), testing::Not(Mentions(cudnn.library.place.path)));
}

TEST(VersionRangeRule, AVersionThatIsNotKnownPreciselyEnoughPasses) {
  StackBuilder stack;
  ComponentFacts& glog = stack.require("glog", "0.6", "libglog.so.1");
  glog.requirement->range = parse_range(">=0.6.1");
  EXPECT_THAT(stack.findings(), IsEmpty());

  glog.library.version = {{0, 6, 0}};
  EXPECT_THAT(only(stack.findings()), IsError(Code::kVersionOutOfRange, {"glog"}, {"0.6.0", "glog>=0.6.1"}));
}

TEST(VersionRangeRule, AnUntestedReleaseOnlyWarns) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  cudnn.requirement->tested_by = "tensorflow-2.15";
  cudnn.requirement->tested = parse_range("==8.9");
  EXPECT_THAT(stack.findings(), IsEmpty());

  // NVIDIA promises that a later release of the same major serves.
  cudnn.requirement->tested = parse_range("==8.6");
  EXPECT_EQ(only(stack.findings()).severity, Severity::kNote);

  cudnn.requirement->tested = parse_range("==7.6");
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsWarning(Code::kVersionOutOfRange, {"cudnn"}, {"8.9.7", "tensorflow-2.15", "cuDNN 7.6"}));
  EXPECT_THAT(finding, SeeksCopyOf("cudnn", "cuDNN 7.6"));

  // The error leaves nothing for the warning to add.
  cudnn.requirement->range = parse_range("<8.7");
  EXPECT_THAT(only(stack.findings()), IsError(Code::kVersionOutOfRange, {"cudnn"}, {"cudnn<8.7"}));
}

TEST(VersionRangeRule, DoesNotExplainAFailedProbe) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  EXPECT_THAT(stack.findings(), IsEmpty());

  cudnn.requirement->range = parse_range("<8");
  fail_compile(cudnn, "cudnn.c:3:1: error: something new\n");
  EXPECT_THAT(stack.findings(), ElementsAre(IsError(Code::kVersionOutOfRange, {"cudnn"}, {"8.9.7"}),
                                            IsError(Code::kProbeFailed, {"cudnn"}, {"compiling"})));
}

TEST(MissingSymbolRule, TheHeadersDoNotDeclareIt) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  stack.request.symbols = {"cudnnGetConvolutionForwardAlgorithm"};
  EXPECT_THAT(stack.findings(), IsEmpty());

  cudnn.undeclared = stack.request.symbols;
  fail_step(cudnn.symbol_compile, "symbols:1:15: error: 'cudnnGetConvolutionForwardAlgorithm' undeclared\n");
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kSymbolMissing, {"cudnn"}, {"headers", "8.9.7", stack.request.symbols[0]}));
  EXPECT_THAT(finding, Mentions("removed in cuDNN 8"));
  EXPECT_THAT(finding, Mentions("cudnnGetConvolutionForwardAlgorithm_v7"));
  EXPECT_THAT(finding, SeeksCopyOf("cudnn", "release that has it"));
  EXPECT_EQ(finding.grounds.symbols, stack.request.symbols);
  EXPECT_EQ(finding.grounds.attempt, Attempt::kWithAllSymbols);
}

TEST(MissingSymbolRule, TheLibraryDoesNotExportIt) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  stack.request.symbols = {"cudnnBackendExecute"};
  EXPECT_THAT(stack.findings(), IsEmpty());

  fail_link(cudnn, undefined_reference("cudnnBackendExecute"));
  cudnn.unexported = stack.request.symbols;
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kSymbolMissing, {"cudnn"}, {"library", "8.9.7", "cudnnBackendExecute"}));
  EXPECT_THAT(finding, SeeksCopyOf("cudnn", "release that has it"));
}

TEST(MissingSymbolRule, WinsOverTheSkewThatCausedIt) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  stack.request.symbols = {"cudnnBackendExecute"};
  EXPECT_THAT(stack.findings(), IsEmpty());

  cudnn.library.version = {{7, 6, 5}};
  fail_link(cudnn, undefined_reference("cudnnBackendExecute"));
  cudnn.unexported = stack.request.symbols;
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kSymbolMissing, {"cudnn"}, {"7.6.5", "cudnnBackendExecute", "8.9.7"}));
  EXPECT_THAT(finding, SeeksCopyOf("cudnn", "the library of cuDNN 8.9.7"));

  cudnn.own_library = "/opt/cudnn8/lib/libcudnn.so";
  EXPECT_THAT(only(stack.findings()), Advises({{Edit::Kind::kLinkLast, {"-L/opt/cudnn8/lib"}}}));
}

TEST(ReleaseSkewRule, AnotherMajorIsAnErrorEvenIfItLinks) {
  StackBuilder stack;
  ComponentFacts& cublas = stack.require("cublas", "12.6.4");
  EXPECT_THAT(stack.findings(), IsEmpty());

  cublas.library.version = {{13, 0, 0}};
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kHeaderLibraryMismatch, {"cublas"}, {"cuBLAS", "12.6.4", "13.0.0"}));
  EXPECT_THAT(finding, SeeksCopyOf("cublas", "cuBLAS 12.6.4"));
}

TEST(ReleaseSkewRule, AnOlderMinorOnlyWarnsUntilTheProbeFails) {
  StackBuilder stack;
  ComponentFacts& cublas = stack.require("cublas", "12.6.4");
  cublas.library.version = {{12, 8, 3}};
  EXPECT_THAT(stack.findings(), IsEmpty());

  cublas.library.version = {{12, 1, 3}};
  EXPECT_THAT(only(stack.findings()), IsWarning(Code::kHeaderLibraryMismatch, {"cublas"}, {"12.6.4", "12.1.3"}));

  fail_link(cublas, undefined_reference("cublasCreate_v2"));
  EXPECT_THAT(only(stack.findings()), IsError(Code::kHeaderLibraryMismatch, {"cublas"}, {"12.6.4", "12.1.3"}));
}

TEST(ReleaseSkewRule, AnOlderMinorOfCudnnBreaksNvidiasRule) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  cudnn.library.version = {{8, 9, 2}};
  EXPECT_THAT(stack.findings(), IsEmpty());

  cudnn.library.version = {{8, 4, 1}};
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kHeaderLibraryMismatch, {"cudnn"}, {"8.9.7", "8.4.1"}));
  EXPECT_THAT(finding, Mentions("NVIDIA requires"));
}

TEST(ReleaseSkewRule, ANewerCxxLibraryIsSuspectAndACrashProvesIt) {
  StackBuilder stack;
  ComponentFacts& glog = stack.require("glog", "0.6", "libglog.so.1");
  EXPECT_THAT(stack.findings(), IsEmpty());

  glog.library.version = {{0, 7, 1}};
  const FindingMatcher is_suspect = IsWarning(Code::kHeaderLibraryMismatch, {"glog"}, {"0.6", "0.7.1"});
  EXPECT_THAT(only(stack.findings()), is_suspect);

  fail_run(glog, "*** stack smashing detected ***: terminated\n");
  EXPECT_THAT(only(stack.findings()), IsError(Code::kHeaderLibraryMismatch, {"glog"}, {"0.6", "0.7.1"}));

  time_out(program_of(glog).run);
  EXPECT_THAT(stack.findings(), ElementsAre(is_suspect, IsWarning(Code::kProbeFailed, {"glog"}, {"running"})));
}

TEST(ReleaseSkewRule, ChangesTheFlagThatChoseEitherHalf) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  stack.name_in_build(cudnn);
  EXPECT_THAT(stack.findings(), IsEmpty());

  cudnn.library.version = {{7, 6, 5}};
  cudnn.own_library = "/opt/cudnn8/lib/libcudnn.so";
  cudnn.library.own_headers = "/opt/cudnn7/include";
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, Advises({replace_flag(cudnn.library.place.origin, {"-L/opt/cudnn8/lib"})}));
  EXPECT_THAT(finding, Advises({replace_flag(cudnn.header.origin, {"-I/opt/cudnn7/include"})}));

  // Where the compiler found the headers by itself, the -L only has to go.
  cudnn.header.origin = Origin::by_toolchain(Setting::fixed("the compiler's default"));
  EXPECT_THAT(only(stack.findings()), Advises({replace_flag(cudnn.library.place.origin)}));
}

TEST(ReleaseSkewRule, ChangesTheVariableThatNamedEitherHalf) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  cudnn.header.origin = Origin::named_in(Setting::variable("CUDNN_INCLUDE_DIR"));
  set_library(cudnn, {cudnn.library.place.path, Origin::named_in(Setting::variable("CUDNN_LIBRARY"))});
  EXPECT_THAT(stack.findings(), IsEmpty());

  cudnn.library.version = {{7, 6, 5}};
  cudnn.own_library = "/opt/cudnn8/lib/libcudnn.so";
  cudnn.library.own_headers = "/opt/cudnn7/include";
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, Seeks(Edit::Kind::kLibrary, cudnn.own_library, Setting::variable("CUDNN_LIBRARY")));
  EXPECT_THAT(finding, Seeks(Edit::Kind::kHeaderDir, "/opt/cudnn7/include", Setting::variable("CUDNN_INCLUDE_DIR")));
}

// protobuf 25.3 with the Abseil that it was built against.
ComponentFacts& require_protobuf_with_abseil(StackBuilder& stack) {
  ComponentFacts& protobuf = stack.require("protobuf", "4.25.3", "libprotobuf.so.25.3.0");
  ComponentFacts& abseil = stack.add_need(protobuf, "abseil", "20240116");
  abseil.library.version = {};
  abseil.macros["ABSL_OPTION_INLINE_NAMESPACE_NAME"] = "lts_20240116";
  abseil.library.namespaces[&abseil.component()] = "lts_20240116";
  protobuf.library.namespaces[&abseil.component()] = "lts_20240116";
  return protobuf;
}

TEST(VersionedNamespaceRule, AbseilsLibrariesAreOfAnotherRelease) {
  StackBuilder stack;
  ComponentFacts& protobuf = require_protobuf_with_abseil(stack);
  EXPECT_THAT(stack.findings(), IsEmpty());

  ComponentFacts& abseil = stack.part("abseil");
  abseil.library.namespaces[&abseil.component()] = "lts_20230802";
  fail_link(protobuf, undefined_reference("_ZN4absl12lts_202401165Mutex4LockEv"));
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding,
              IsError(Code::kHeaderLibraryMismatch, {"protobuf"}, {"Abseil 20240116", "libraries are 20230802"}));
  EXPECT_THAT(finding, SeeksCopyOf("abseil", "Abseil 20240116"));
}

TEST(VersionedNamespaceRule, WinsOverAHeaderThatTheOlderAbseilLacks) {
  StackBuilder stack;
  ComponentFacts& protobuf = require_protobuf_with_abseil(stack);
  EXPECT_THAT(stack.findings(), IsEmpty());

  fail_compile(protobuf, "arena.h:9:10: fatal error: absl/log/absl_check.h: No such file or directory\n");
  EXPECT_THAT(only(stack.findings()), IsError(Code::kComponentNotFound, {"protobuf"}, {"absl/log/absl_check.h"}));

  ComponentFacts& abseil = stack.part("abseil");
  abseil.macros["ABSL_OPTION_INLINE_NAMESPACE_NAME"] = "debian3";
  abseil.header_version = {{20220623}};
  EXPECT_THAT(only(stack.findings()),
              IsError(Code::kHeaderLibraryMismatch, {"protobuf"}, {"Abseil 20240116", "headers are 20220623"}));
}

TEST(ProtocRule, ItsOutputDoesNotCompile) {
  StackBuilder stack;
  ComponentFacts& protobuf = stack.require("protobuf", "3.21.12");
  EXPECT_THAT(stack.findings(), IsEmpty());

  protobuf.protoc.version = {{4, 25, 3}};
  fail_step(protobuf.protoc.rejected_compile, "csc_note.pb.h:15:2: error: #error This file was generated by a newer\n");
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kProtocMismatch, {"protobuf"}, {"protoc", "4.25.3", "3.21.12"}));
  EXPECT_THAT(finding, Seeks(Edit::Kind::kProtoc, "protoc 3.21.12"));
  EXPECT_EQ(finding.grounds.attempt, Attempt::kWithGeneratedCode);

  protobuf.protoc.of_headers = "/usr/bin/protoc";
  EXPECT_THAT(only(stack.findings()), Advises({{Edit::Kind::kProtoc, {"/usr/bin/protoc"}}}));
}

TEST(ProtocRule, AnotherReleaseWhoseOutputCompilesIsOnlyARisk) {
  StackBuilder stack;
  ComponentFacts& protobuf = stack.require("protobuf", "3.21.12");
  EXPECT_THAT(stack.findings(), IsEmpty());

  protobuf.protoc.version = {{3, 21, 5}};
  EXPECT_THAT(only(stack.findings()), IsNote(Code::kProtocMismatch, {"protobuf"}, {"3.21.5", "3.21.12"}));
  protobuf.protoc.version = {{3, 20, 3}};
  EXPECT_THAT(only(stack.findings()), IsWarning(Code::kProtocMismatch, {"protobuf"}, {"3.20.3", "3.21.12"}));
}

TEST(ProtocRule, IsNotBlamedWhereTheHeadersFailWithoutItsOutputToo) {
  StackBuilder stack;
  ComponentFacts& protobuf = stack.require("protobuf", "3.21.12");
  EXPECT_THAT(stack.findings(), IsEmpty());

  protobuf.protoc.version = {{3, 20, 3}};
  fail_compile(protobuf, "arena.h:3:1: error: something new\n");
  protobuf.protoc.rejected_compile = protobuf.compile;
  EXPECT_THAT(stack.findings(), ElementsAre(IsWarning(Code::kProtocMismatch, {"protobuf"}, {"3.20.3"}),
                                            IsError(Code::kProbeFailed, {"protobuf"}, {"compiling"})));
}

TEST(ProtocRule, ItsAbsenceIsANote) {
  StackBuilder stack;
  ComponentFacts& protobuf = stack.require("protobuf", "3.21.12");
  EXPECT_THAT(stack.findings(), IsEmpty());

  protobuf.protoc = {};
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsNote(Code::kComponentNotFound, {"protobuf"}, {"protoc was not found"}));
  EXPECT_THAT(finding, Seeks(Edit::Kind::kProtoc, "protoc 3.21.12"));
}

// A cuDNN that opens the cuBLAS of a CUDA major. `cublas` is where the loader would find that, if anywhere.
ComponentFacts& require_cudnn_for_cuda(StackBuilder& stack, int major, const std::string& cublas) {
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  const std::string soname = "libcublas.so." + std::to_string(major);
  cudnn.library.built_for = {{{major}}, "/opt/cudnn/lib/libcudnn_ops_infer.so.8", "opens " + soname, {soname}};
  add_late_dependency(cudnn, soname, cublas);
  return cudnn;
}

TEST(OtherCudaRule, WinsOverTheLibraryThatWouldBeMissing) {
  StackBuilder healthy;
  require_cudnn_for_cuda(healthy, 12, "/opt/cuda/lib/libcublas.so.12");
  EXPECT_THAT(healthy.findings(), IsEmpty());

  StackBuilder stack;
  require_cudnn_for_cuda(stack, 11, "");
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kCudaMajorMismatch, {"cudnn"}, {"cuDNN 8.9.7", "CUDA 11", "CUDA 12.6"}));
  EXPECT_THAT(finding, Mentions("libcublas.so.11"));
  EXPECT_THAT(finding, SeeksCopyOf("cudnn", "built for CUDA 12"));
  EXPECT_THAT(finding, SeeksCopyOf("cuda", "CUDA 11"));
}

TEST(OtherCudaRule, OnlyWarnsIfTheOtherCudaWouldLoad) {
  StackBuilder stack;
  require_cudnn_for_cuda(stack, 11, "/opt/cuda-11/lib/libcublas.so.11");
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsWarning(Code::kCudaMajorMismatch, {"cudnn"}, {"CUDA 11", "CUDA 12.6"}));
  EXPECT_THAT(finding, Mentions("/opt/cuda-11/lib/libcublas.so.11"));

  stack.part("cuda").header_version = {{11, 8}};
  EXPECT_THAT(stack.findings(), IsEmpty());
}

TEST(OtherCudaRule, ALibraryThatBringsItsCudaAlongOnlyWarnsAndGivesWayToSkew) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "7.6.5");
  cudnn.library.built_for = {{{10, 2}}, cudnn.library.place.path, "reports CUDA 10.2 in cudnnGetCudartVersion", {}};
  stack.part("cuda").header_version = {{10, 2}};
  EXPECT_THAT(stack.findings(), IsEmpty());

  stack.part("cuda").header_version = {{11, 8}};
  EXPECT_THAT(only(stack.findings()), IsWarning(Code::kCudaMajorMismatch, {"cudnn"}, {"CUDA 10.2", "CUDA 11.8"}));

  cudnn.header_version = {{8, 9, 7}};
  EXPECT_THAT(only(stack.findings()), IsError(Code::kHeaderLibraryMismatch, {"cudnn"}, {"8.9.7", "7.6.5"}));
}

TEST(OtherCudaRule, ExplainsHeadersThatDoNotCompileWithThisToolkit) {
  StackBuilder stack;
  ComponentFacts& cudnn = require_cudnn_for_cuda(stack, 12, "/opt/cuda-12/lib/libcublas.so.12");
  EXPECT_THAT(stack.findings(), IsEmpty());

  stack.part("cuda").header_version = {{9, 2}};
  fail_compile(cudnn, "cudnn_backend.h:90:1: error: unknown type name 'cudaGraph_t'\n");
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kCudaMajorMismatch, {"cudnn"}, {"CUDA 12", "CUDA 9.2"}));
  EXPECT_THAT(finding, Mentions("cudaGraph_t"));
}

}  // namespace
}  // namespace csc::build_tests
