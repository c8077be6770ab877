// Libraries that the loader finds, and that will not do.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <optional>
#include <vector>

#include "components/other_packages.h"
#include "components/registry.h"
#include "diagnose/load/diagnose_process.h"
#include "model/code.h"
#include "model/facts/installed_copy.h"
#include "model/facts/process.h"
#include "model/finding.h"
#include "model/load_result.h"
#include "model/remedy.h"
#include "rules/load_process.h"
#include "rules/matchers.h"
#include "util/version.h"

namespace csc {
namespace {

using testing::IsEmpty;

TEST_F(LoadRules, ADamagedFile) {
  const size_t leaf = loads("/usr/lib/libleaf.so.1");
  EXPECT_THAT(findings(), IsEmpty());
  object(leaf).damage = "it is empty";
  EXPECT_THAT(findings(), IsOneError(Code::kLibraryUnreadable,
                                     {"libleaf.so.1 cannot be loaded: it is empty", "install its package again"}));
}

TEST_F(LoadRules, ALibraryThatDlopenRefuses) {
  const size_t library = judge_library("/opt/libnet.so.1");
  EXPECT_THAT(findings(), IsEmpty());
  object(library).refusal = Refusal::kExecutableStack;
  EXPECT_THAT(findings(), IsOneError(Code::kLibraryRefused, {"libnet.so.1 asks for an executable stack",
                                                             "a program that links libnet.so.1 is not affected"}));
}

TEST_F(LoadRules, AFileThatPosesAsAnotherMajorOfNvidias) {
  const size_t cublas = loads("/usr/lib/libcublas.so.11");
  EXPECT_THAT(findings(), IsEmpty());
  elf(cublas).soname = "libcublas.so.12";
  EXPECT_THAT(findings(), IsOneError(Code::kSonameMismatch, {"libcublas.so.11 is really libcublas.so.12",
                                                             "install the real libcublas.so.11"}));
}

TEST_F(LoadRules, AnotherImpostorIsAnErrorOnlyIfItLacksSomething) {
  const size_t leaf = loads("/usr/lib/libleaf.so.1");
  EXPECT_THAT(findings(), IsEmpty());
  elf(leaf).soname = "libleaf.so.2";
  EXPECT_THAT(findings(), IsOneWarning(Code::kSonameMismatch, {"libleaf.so.1 is really libleaf.so.2"}));
  lacks_symbol(leaf, "leaf_open");
  EXPECT_THAT(findings(), IsOneError(Code::kSonameMismatch, {"undefined symbol: leaf_open"}));
}

TEST_F(LoadRules, WhatIsCheckedOnlyOnRequestIsJudgedMoreMildly) {
  loads("/usr/lib/libcudart.so.12", "12.4");
  const size_t cutensor = loads("/usr/lib/libcutensor.so.2", "2.0.2");
  EXPECT_THAT(findings(), IsEmpty());
  facts.identities[cutensor].cuda = {{11}};
  facts.clashes = {{kApp, cutensor, std::nullopt}};
  EXPECT_THAT(findings(), IsOneNote(Code::kCudaMajorMismatch, {"for CUDA 11"}));
  elf(cutensor).soname = "libcutensor.so.1";
  EXPECT_THAT(findings(), IsOneWarning(Code::kSonameMismatch, {"is really libcutensor.so.1"}));
}

TEST_F(LoadRules, TheStubsOfOneDirectoryAreOneCause) {
  const size_t driver = loads("/cuda/stubs/libcuda.so.1");
  const size_t cublas = loads("/cuda/stubs/libcublas.so.12");
  EXPECT_THAT(findings(), IsEmpty());
  for (const size_t stub : {driver, cublas}) {
    put_on_library_path(stub);
    facts.identities[stub].stub = true;
  }
  EXPECT_THAT(findings(),
              IsOneError(Code::kStubLibrary, {"a link-time stub would load as libcuda.so.1", "stubs/libcublas.so.12",
                                              "remove /cuda/stubs from LD_LIBRARY_PATH"}));
}

TEST_F(LoadRules, ALibraryThatLacksAFunction) {
  const size_t cublas = loads("/old/libcublas.so.12", "12.0.1");
  EXPECT_THAT(findings(), IsEmpty());
  lacks_symbol(cublas, "cublasGemmGroupedBatchedEx");
  EXPECT_THAT(findings(), IsOneError(Code::kSymbolMissing, {"the libcublas.so.12 that would load lacks what app needs",
                                                            "undefined symbol: cublasGemmGroupedBatchedEx",
                                                            "update libcublas.so.12 in /old"}));
}

TEST_F(LoadRules, TheAdviceForABetterCopyDependsOnWhatHidesIt) {
  const size_t cublas = loads("/old/libcublas.so.12", "12.0.1");
  InstalledCopy better = installed("/new/libcublas.so.12", "12.6.4");
  better.rule = FoundBy::kRunpath;
  lacks_symbol(cublas, "cublasGemmGroupedBatchedEx").better = better;
  EXPECT_THAT(findings(), IsOneError(Code::kSymbolMissing, {"right copy: /new/", "LD_LIBRARY_PATH=/new"}));
  put_on_library_path(cublas);
  EXPECT_THAT(findings(), IsOneError(Code::kSymbolMissing, {"remove /old from LD_LIBRARY_PATH"}));
  object(cublas).found_by = FoundBy::kRpath;
  EXPECT_THAT(findings(), IsOneError(Code::kSymbolMissing, {"export LD_PRELOAD=/new/libcublas.so.12"}));
}

TEST_F(LoadRules, AnOldLibstdcxxIsOneCauseForAllItsUsers) {
  const size_t runtime = loads("/conda/lib/libstdc++.so.6");
  const size_t leaf = loads("/usr/lib/libleaf.so.1");
  elf(runtime).defined_versions = {"GLIBCXX_3.4.9", "GLIBCXX_3.4.28", "CXXABI_1.3.12"};
  EXPECT_THAT(findings(), IsEmpty());
  lacks_version(runtime, "CXXABI_1.3.13");
  lacks_version(runtime, "GLIBCXX_3.4.30", leaf);
  ASSERT_THAT(findings(),
              IsOneError(Code::kSystemLibraryTooOld, {"GLIBCXX_3.4.30 is needed, and it has only up to GLIBCXX_3.4.28",
                                                      "and by: app", "update the libstdc++.so.6 in /conda/lib"}));
  const std::vector<Wanted> wanted = findings()[0].remedies.wanted;
  ASSERT_THAT(wanted, testing::SizeIs(1));
  EXPECT_EQ(wanted[0].package, &libstdcxx_package());
  EXPECT_EQ(range_text(wanted[0].range), ">=12");
}

TEST_F(LoadRules, AnOldGlibcTakesAnotherSystem) {
  const size_t libc = loads("/usr/lib/libc.so.6");
  elf(libc).defined_versions = {"GLIBC_2.31"};
  EXPECT_THAT(findings(), IsEmpty());
  lacks_version(libc, "GLIBC_2.34");
  ASSERT_THAT(findings(), IsOneError(Code::kSystemLibraryTooOld, {"in a container, with glibc 2.34 or later"}));
  EXPECT_THAT(findings()[0].remedies.wanted, IsEmpty());
}

TEST_F(LoadRules, ALibraryWithTheOtherString) {
  const size_t gflags = loads("/old/libgflags.so.2.2");
  EXPECT_THAT(findings(), IsEmpty());
  Shortfall& shortfall =
      lacks_symbol(gflags, "_ZN6google15SetUsageMessageERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE");
  shortfall.twin = "_ZN6google15SetUsageMessageERKSs";
  shortfall.other_abi = true;
  EXPECT_THAT(findings(), IsOneError(Code::kCxxAbiMismatch, {"libgflags.so.2.2 was built with the old std::string ABI",
                                                             "app uses the C++11 std::string ABI",
                                                             "build app with -D_GLIBCXX_USE_CXX11_ABI=0"}));
}

TEST_F(LoadRules, PartsOfTwoReleasesAreARiskUntilOneLacksSomething) {
  const size_t cublas = loads("/new/libcublas.so.12", "12.6.4");
  const size_t light = loads("/old/libcublasLt.so.12", "12.6.4", cublas);
  put_on_library_path(light);
  EXPECT_THAT(findings(), IsEmpty());
  facts.identities[light].release = leading_version("12.0.1");
  EXPECT_THAT(findings(), IsOneWarning(Code::kMixedReleases,
                                       {"libcublas.so.12 is from cuBLAS 12.6.4, but libcublasLt.so.12 is from 12.0.1",
                                        "remove /old from LD_LIBRARY_PATH"}));
  lacks_symbol(light, "cublasLtGetEnvironmentMode", cublas);
  EXPECT_THAT(findings(), IsOneError(Code::kMixedReleases, {"undefined symbol: cublasLtGetEnvironmentMode"}));
}

TEST_F(LoadRules, SublibrariesOfTwoReleasesAreAnError) {
  loads("/a/libcudnn_ops.so.9", "9.1.0");
  const size_t graph = loads("/b/libcudnn_graph.so.9", "9.1.0");
  EXPECT_THAT(findings(), IsEmpty());
  facts.identities[graph].release = leading_version("9.5.1");
  EXPECT_THAT(findings(), IsOneError(Code::kMixedReleases, {"cuDNN's sub-libraries must all be of one release"}));
}

TEST_F(LoadRules, ACudnnOlderThanThePackageAsksFor) {
  facts.target.package = "torch";
  facts.target.title = "torch 2.5.1";
  facts.target.oldest_cudnn = leading_version("9.1");
  loads("/usr/lib/libcudart.so.12", "12.4");
  const size_t cudnn = loads("/usr/lib/libcudnn.so.9", "9.1.0");
  EXPECT_THAT(findings(), IsEmpty());
  facts.identities[cudnn].release = leading_version("9.0.0");
  facts.old_cudnn = Clash{kApp, cudnn, std::nullopt};
  EXPECT_THAT(findings(),
              IsOneWarning(Code::kVersionOutOfRange, {"torch 2.5.1 asks for cuDNN 9.1, but would load 9.0.0",
                                                      "pip install 'nvidia-cudnn-cu12~=9.1'"}));
}

TEST_F(LoadRules, ASymbolThatNoLibraryHasFailsAProgram) {
  loads("/usr/lib/libleaf.so.1");
  EXPECT_THAT(findings(), IsEmpty());
  lacks_symbol(kApp, "twig_open");
  EXPECT_THAT(findings(), IsOneError(Code::kSymbolMissing, {"app needs symbols that none of the libraries has"}));
}

TEST_F(LoadRules, APluginMayGetASymbolFromItsHost) {
  const size_t plugin = judge_library("/opt/plugin.so");
  EXPECT_THAT(findings(), IsEmpty());
  lacks_symbol(kApp, "host_register", plugin);
  EXPECT_THAT(findings(), IsOneNote(Code::kSymbolMissing, {"loads only into a program that supplies", "--preload"}));
  // A library without symbol versions might have had it.
  loads("/usr/lib/libleaf.so.1", "", plugin);
  EXPECT_THAT(findings(), IsOneWarning(Code::kSymbolMissing));
  facts.shortfalls[0].symbols = {{"cudaMalloc"}};
  EXPECT_THAT(findings(), IsOneError(Code::kSymbolMissing, {"undefined symbol: cudaMalloc"}));
}

TEST_F(LoadRules, TwoCopiesOfGflagsThatSeeEachOther) {
  const size_t shared = loads("/usr/lib/libgflags.so.2.2");
  const size_t net = loads("/opt/libnet.so.1");
  facts.identities[shared].holds = {&component_named("gflags")};
  EXPECT_THAT(findings(), IsEmpty());
  facts.identities[net].holds = facts.identities[shared].holds;
  EXPECT_THAT(findings(),
              IsOneWarning(Code::kDuplicateLibrary, {"two copies of gflags", "has one linked into it",
                                                     "build app and libnet.so.1 against one shared gflags"}));
  facts.loads.scopes = {{kApp, shared}, {kApp, net}};
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(LoadRules, ProtobufsLiteLibraryIsNoSecondCopyOfItsRelease) {
  const size_t whole = loads("/usr/lib/libprotobuf.so.32");
  const size_t lite = loads("/usr/lib/libprotobuf-lite.so.32");
  facts.identities[whole].holds = facts.identities[lite].holds = {&protoc_component()};
  EXPECT_THAT(findings(), IsEmpty());
  object(lite).name = elf(lite).soname = "libprotobuf-lite.so.23";
  EXPECT_THAT(findings(), IsOneWarning(Code::kDuplicateLibrary, {"two copies of protobuf"}));
}

TEST_F(LoadRules, ATargetForAnotherProcessor) {
  EXPECT_THAT(diagnose_other_machine(facts.target, "aarch64", "x86-64", ""),
              IsFinding(Code::kWrongArchitecture, Severity::kError,
                        {"app is for aarch64, but this machine is x86-64", "--sysroot"}));
}

}  // namespace
}  // namespace csc
