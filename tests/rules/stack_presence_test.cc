// Whether each component is there at all, can be read, and is for the right machine.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <string>

#include "model/change.h"
#include "model/code.h"
#include "model/command.h"
#include "model/facts/plan.h"
#include "model/facts/stack.h"
#include "model/finding.h"
#include "model/load_result.h"
#include "model/setting.h"
#include "rules/stack_builder.h"

namespace csc::build_tests {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

std::string no_such_header(const std::string& header) {
  return "/work/probe.c:1:10: fatal error: " + header + ": No such file or directory\ncompilation terminated.\n";
}

TEST(MissingComponentRule, NothingOfItIsInstalled) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  EXPECT_THAT(stack.findings(), IsEmpty());

  uninstall(cudnn);
  fail_step(cudnn.header_query, no_such_header("cudnn.h"));
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kComponentNotFound, {"cudnn"}, {"cuDNN was not found"}));
  EXPECT_THAT(finding, Mentions("/usr/local"));
  EXPECT_THAT(finding, Seeks(Edit::Kind::kRoot, "an installed cuDNN"));
}

TEST(MissingComponentRule, ASkippedComponentMayBeAbsent) {
  StackBuilder stack;
  ComponentFacts& nccl = stack.require("nccl", "2.21.5");
  uninstall(nccl);
  EXPECT_THAT(only(stack.findings()), IsError(Code::kComponentNotFound, {"nccl"}, {"NCCL"}));

  nccl.requirement->optional = true;
  nccl.skipped = "not installed";
  EXPECT_THAT(stack.findings(), IsEmpty());
}

TEST(MissingComponentRule, ARootRulesOutOtherPlacesAndIsTheSettingToChange) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  const Place root{"/opt/cudnn", Origin::named_in(Setting::variable("CUDNN_ROOT"))};
  cudnn.part.placement.bound_to = root;
  EXPECT_THAT(stack.findings(), IsEmpty());

  uninstall(cudnn);
  cudnn.part.placement.bound_to = root;
  cudnn.part.placement.passed_over = {{{"/opt/cudnn/lib/libcudnn.so", root.origin}, ""}};
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kComponentNotFound, {"cudnn"}, {"cuDNN was not found"}));
  EXPECT_THAT(finding, Mentions("CUDNN_ROOT, which rules out other places"));
  EXPECT_THAT(finding, Mentions("a symlink that leads nowhere"));
  EXPECT_THAT(finding, Seeks(Edit::Kind::kRoot, "cuDNN", Setting::variable("CUDNN_ROOT")));
}

TEST(MissingComponentRule, OnlyItsHeadersAreInstalled) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  EXPECT_THAT(stack.findings(), IsEmpty());

  const Place header = cudnn.header;
  uninstall(cudnn);
  cudnn.part.placement.header = cudnn.header = header;
  EXPECT_THAT(only(stack.findings()), IsError(Code::kComponentNotFound, {"cudnn"}, {"not its library libcudnn"}));
}

TEST(MissingComponentRule, OnlyItsLibraryIsInstalled) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  EXPECT_THAT(stack.findings(), IsEmpty());

  const Place library = cudnn.library.place;
  uninstall(cudnn);
  set_library(cudnn, library);
  fail_step(cudnn.header_query, no_such_header("cudnn.h"));
  EXPECT_THAT(only(stack.findings()), IsError(Code::kComponentNotFound, {"cudnn"}, {"not its header cudnn.h"}));
}

TEST(MissingComponentRule, AllThatNeedAnAbsentToolkitShareOneFinding) {
  StackBuilder stack;
  ComponentFacts& cublas = stack.require("cublas", "12.6.4");
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  EXPECT_THAT(stack.findings(), IsEmpty());

  uninstall(stack.part("cuda"));
  fail_headers(cublas, no_such_header("driver_types.h"));
  fail_headers(cudnn, no_such_header("cuda_runtime.h"));
  EXPECT_THAT(only(stack.findings()),
              IsError(Code::kComponentNotFound, {"cublas", "cudnn"}, {"CUDA was not found", "cublas and cudnn"}));
}

TEST(MissingComponentRule, AnAbsentDependencyMattersOnlyIfItsUserFails) {
  StackBuilder stack;
  ComponentFacts& glog = stack.require("glog", "0.6.0", "libglog.so.1");
  uninstall(stack.add_need(glog, "gflags", "2.2.2"));
  program_of(glog).inputs.pop_back();
  EXPECT_THAT(stack.findings(), IsEmpty());

  fail_link(glog, undefined_reference("_ZN6google14FlagRegistererC1IbEEPKcS3_S3_PT_S5_"));
  EXPECT_THAT(only(stack.findings()), IsError(Code::kComponentNotFound, {"glog"}, {"gflags was not found", "glog"}));
}

TEST(MissingComponentRule, NamesTheAbseilThatProtobufWasBuiltAgainst) {
  StackBuilder stack;
  ComponentFacts& protobuf = stack.require("protobuf", "4.25.3");
  ComponentFacts& abseil = stack.add_need(protobuf, "abseil", "20240116");
  protobuf.library.namespaces[&abseil.component()] = "lts_20240116";
  EXPECT_THAT(stack.findings(), IsEmpty());

  uninstall(abseil);
  fail_headers(protobuf, no_such_header("absl/strings/string_view.h"));
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kComponentNotFound, {"protobuf"}, {"Abseil was not found"}));
  EXPECT_THAT(finding, Mentions("install Abseil 20240116"));
}

TEST(MissingComponentRule, ItsHeadersAreIncomplete) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  ComponentFacts& glog = stack.require("glog", "0.6.0", "libglog.so.1");
  EXPECT_THAT(stack.findings(), IsEmpty());

  fail_headers(glog, no_such_header("glog/export.h"));
  EXPECT_THAT(only(stack.findings()), IsError(Code::kComponentNotFound, {"glog"}, {"incomplete", "glog/export.h"}));

  // The runtime's wheel lacks these, and the compiler's wheel has them.
  fail_headers(cudnn, no_such_header("crt/host_defines.h"));
  const Findings findings = stack.findings();
  ASSERT_THAT(findings, SizeIs(2));
  EXPECT_THAT(findings[0], IsError(Code::kComponentNotFound, {"cudnn"}, {"CUDA's headers", "crt/host_defines.h"}));
  EXPECT_THAT(findings[0], Mentions("cuda-crt"));
}

TEST(MissingComponentRule, TheBuildNamesItButNotItsHeaders) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  stack.name_in_build(cudnn);
  EXPECT_THAT(stack.findings(), IsEmpty());

  stack.request.build.cxxflags.clear();
  cudnn.part.placement.header = cudnn.header = {};
  cudnn.header_version = {};
  fail_headers(cudnn, no_such_header("cudnn.h"));
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kBuildFlagMissing, {"cudnn"}, {"-lcudnn in LDFLAGS", "cannot find cudnn.h"}));
  EXPECT_THAT(finding, Advises({{Edit::Kind::kCompileLast, {"-I/opt/cudnn/include"}}}));
}

TEST(MissingComponentRule, TheBuildNamesItButTheLinkerCannotReachIt) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  Placement& placement = cudnn.part.placement;
  stack.name_in_build(cudnn);
  EXPECT_THAT(stack.findings(), IsEmpty());

  set_library(cudnn, {});
  cudnn.library = {};
  fail_link(cudnn, "/usr/bin/ld: cannot find -lcudnn: No such file or directory\n");
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kBuildFlagMissing, {"cudnn"}, {"-lcudnn", "the linker cannot find it"}));
  EXPECT_THAT(finding, Advises({{Edit::Kind::kLinkFirst, {"-L/opt/cudnn/lib"}}}));

  // No -L leads -lcudnn to the file in a wheel.
  placement.offered_library.path = "/wheel/libcudnn.so.8";
  EXPECT_THAT(only(stack.findings()), Advises({replace_flag(placement.named_by, {"/wheel/libcudnn.so.8"})}));

  placement.offered_library = {};
  EXPECT_THAT(only(stack.findings()), IsError(Code::kComponentNotFound, {"cudnn"}, {"not its library libcudnn"}));
}

TEST(MissingComponentRule, TheBuildNamesItButNotTheHeadersThatItNeeds) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  stack.name_in_build(cudnn);
  stack.part("cuda").part.added = {};
  EXPECT_THAT(stack.findings(), IsEmpty());

  fail_headers(cudnn, no_such_header("cuda_runtime.h"));
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kBuildFlagMissing, {"cudnn"}, {"cuDNN needs the headers of CUDA"}));
  EXPECT_THAT(finding, Proposes({{Edit::Kind::kCompileLast, {"-I/opt/cuda/include"}}}));
}

TEST(ArchitectureRule, TheLibraryIsForAnotherMachine) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  EXPECT_THAT(stack.findings(), IsEmpty());

  cudnn.library.elf.machine = "aarch64";
  fail_link(cudnn, "/usr/bin/ld: /opt/cudnn/lib/libcudnn.so: error adding symbols: file in wrong format\n");
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kWrongArchitecture, {"cudnn"}, {"cuDNN", "aarch64", "x86-64"}));
  EXPECT_THAT(finding, Mentions("file in wrong format"));
  EXPECT_THAT(finding, SeeksCopyOf("cudnn", "built for x86-64"));
}

TEST(ArchitectureRule, AForeignFileOnThePathMattersOnlyToALinkerThatStopsAtIt) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  const Origin flag = stack.add_ldflag("-L/opt/arm/lib");
  cudnn.part.placement.passed_over = {{{"/opt/arm/lib/libcudnn.so", flag}, "aarch64"}};
  EXPECT_THAT(stack.findings(), IsEmpty());

  fail_link(cudnn, "ld.lld: error: /opt/arm/lib/libcudnn.so is incompatible with elf64-x86-64\n");
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kWrongArchitecture, {"cudnn"}, {"aarch64", "x86-64"}));
  EXPECT_THAT(finding, Seeks(Edit::Kind::kReplaceFlag, "x86-64", flag.setting));
}

TEST(ArchitectureRule, WinsOverALibraryThatTheLinkerDidNotFind) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  stack.name_in_build(cudnn);
  EXPECT_THAT(stack.findings(), IsEmpty());

  cudnn.part.placement.passed_over = {{cudnn.library.place, "aarch64"}};
  set_library(cudnn, {});
  cudnn.library = {};
  fail_link(cudnn, "ld.lld: error: /opt/cudnn/lib/libcudnn.so is incompatible with elf64-x86-64\n");
  EXPECT_THAT(only(stack.findings()), IsError(Code::kWrongArchitecture, {"cudnn"}, {"aarch64"}));
}

TEST(UnreadableRule, TheLinkedLibraryIsCutShort) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  EXPECT_THAT(stack.findings(), IsEmpty());

  cudnn.library.elf = {};
  cudnn.library.version = {};
  cudnn.library.damage = "it is truncated";
  // Our reader's opinion alone is no proof.
  EXPECT_THAT(stack.findings(), IsEmpty());

  fail_link(cudnn, "/usr/bin/ld: /opt/cudnn/lib/libcudnn.so: file not recognized: file truncated\n");
  EXPECT_THAT(only(stack.findings()), IsError(Code::kLibraryUnreadable, {"cudnn"}, {"libcudnn.so", "truncated"}));
}

TEST(UnreadableRule, ALibraryThatItNeedsIsCutShort) {
  StackBuilder stack;
  ComponentFacts& cublas = stack.require("cublas", "12.6.4");
  add_dependency(cublas, "libcublasLt.so.12", "/opt/cublas/lib/libcublasLt.so.12");
  EXPECT_THAT(stack.findings(), IsEmpty());

  program_of(cublas).as_linked.objects.back().damage = "it is truncated";
  loaded_today(cublas, "libcublasLt.so.12").damage = "it is truncated";
  const FindingMatcher is_blamed = IsError(Code::kLibraryUnreadable, {"cublas"}, {"libcublasLt.so.12", "truncated"});
  fail_run(cublas, "probe: error while loading shared libraries: libcublasLt.so.12: file too short\n");
  EXPECT_THAT(only(stack.findings()), is_blamed);

  fail_link(cublas, undefined_reference("cublasLtGetVersion"));
  EXPECT_THAT(only(stack.findings()), is_blamed);
}

TEST(UnreadableRule, OnlyWarnsOfAFileThatTheLibraryPathBringsIn) {
  StackBuilder stack;
  ComponentFacts& cublas = stack.require("cublas", "12.6.4");
  add_dependency(cublas, "libcublasLt.so.12", "/opt/cublas/lib/libcublasLt.so.12");
  LoadedObject& other = loaded_today(cublas, "libcublasLt.so.12");
  load_from_library_path(other, "/home/me/lib");
  EXPECT_THAT(stack.findings(), IsEmpty());

  other.damage = "it is truncated";
  fail_step(program_of(cublas).run_today, "probe: error while loading shared libraries: file too short\n");
  EXPECT_THAT(only(stack.findings()), IsWarning(Code::kLibraryUnreadable, {"cublas"}, {"libcublasLt.so.12"}));
}

TEST(UnexplainedRule, QuotesAFailureThatNoRuleKnows) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  EXPECT_THAT(stack.findings(), IsEmpty());

  fail_compile(cudnn, "/work/cudnn.c:3:1: error: something new\n");
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kProbeFailed, {"cudnn"}, {"compiling a probe for cuDNN"}));
  EXPECT_THAT(finding, Mentions("proof: cudnn.c:3:1: error: something new"));
  EXPECT_TRUE(finding.grounds.last_resort);
}

TEST(UnexplainedRule, RunningOutOfTimeOrMemoryOnlyWarns) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  EXPECT_THAT(stack.findings(), IsEmpty());

  fail_compile(cudnn, "gcc: fatal error: Killed signal terminated program cc1\n");
  EXPECT_THAT(only(stack.findings()), IsWarning(Code::kProbeFailed, {"cudnn"}, {"compiling a probe for cuDNN"}));
  cudnn.compile.outcome = {Outcome::End::kSignalled, SIGKILL, ""};
  EXPECT_THAT(only(stack.findings()), IsWarning(Code::kProbeFailed, {"cudnn"}, {"signal 9"}));
  time_out(cudnn.compile);
  EXPECT_THAT(only(stack.findings()), IsWarning(Code::kProbeFailed, {"cudnn"}, {"120 s"}));
}

TEST(UnexplainedRule, FlagsThatLinkNoProgramAreNoComponentsFault) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  const std::string complaint = "/usr/bin/ld: unrecognized option '--no-such'\n";
  fail_link(cudnn, complaint);
  stack.control_link = passed_step("linking an empty program");
  EXPECT_THAT(only(stack.findings()), IsError(Code::kProbeFailed, {"cudnn"}, {"linking with cudnn"}));

  fail_step(stack.control_link, complaint);
  EXPECT_THAT(stack.findings(), IsEmpty());
}

TEST(UnexplainedRule, HalvesOfTwoInstallationsThatDoNotLinkAreAMismatch) {
  StackBuilder stack;
  ComponentFacts& glog = stack.require("glog", "0.4", "libglog.so.0");
  glog.library.version = {};
  glog.library.own_headers = "/opt/other/include";
  EXPECT_THAT(stack.findings(), IsEmpty());

  fail_link(glog, undefined_reference("_ZN6google10LogMessage6streamEv"));
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kHeaderLibraryMismatch, {"glog"}, {"different installations"}));
  EXPECT_THAT(finding, Advises({{Edit::Kind::kCompileFirst, {"-I/opt/other/include"}}}));
}

}  // namespace
}  // namespace csc::build_tests
