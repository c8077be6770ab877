// Libraries that the loader would not find, and builds for another CUDA.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <optional>
#include <vector>

#include "components/registry.h"
#include "diagnose/load/diagnose_process.h"
#include "model/code.h"
#include "model/facts/installed_copy.h"
#include "model/load_result.h"
#include "model/remedy.h"
#include "rules/load_process.h"
#include "rules/matchers.h"
#include "util/version.h"

namespace csc {
namespace {

using testing::IsEmpty;

TEST_F(LoadRules, ALibraryThatIsNowhere) {
  const size_t leaf = loads("/usr/lib/libleaf.so.1");
  EXPECT_THAT(findings(), IsEmpty());
  lose(leaf);
  EXPECT_THAT(findings(), IsOneError(Code::kLibraryNotFound, {"app needs libleaf.so.1, which was not found anywhere",
                                                              "install the package that has libleaf.so.1"}));
}

TEST_F(LoadRules, ALibraryThatIsOnlyExpectedIsAWarning) {
  const size_t leaf = loads("/usr/lib/libleaf.so.1");
  object(leaf).need = Need::kExpected;
  EXPECT_THAT(findings(), IsEmpty());
  lose(leaf);
  EXPECT_THAT(findings(), IsOneWarning(Code::kLibraryNotFound, {"it fails once it uses what they provide"}));
}

TEST_F(LoadRules, ALibraryOffThePathGetsItsDirectoryAsAChange) {
  const size_t leaf = loads("/opt/leaf/libleaf.so.1");
  EXPECT_THAT(findings(), IsEmpty());
  lose(leaf).copy = installed("/opt/leaf/libleaf.so.1");
  facts.repair_path = {"/opt/leaf"};
  ASSERT_THAT(findings(), IsOneError(Code::kLibraryNotFound, {"off the loader's path", "LD_LIBRARY_PATH=/opt/leaf"}));
  EXPECT_THAT(findings()[0].remedies.changes, testing::SizeIs(1));
}

TEST_F(LoadRules, ALibraryThatTheCacheDoesNotKnowYet) {
  const size_t leaf = loads("/opt/leaf/libleaf.so.1");
  EXPECT_THAT(findings(), IsEmpty());
  InstalledCopy copy = installed("/opt/leaf/libleaf.so.1");
  copy.conf_file = "/etc/ld.so.conf.d/leaf.conf";
  lose(leaf).copy = copy;
  EXPECT_THAT(findings(),
              IsOneError(Code::kLibraryNotFound, {"not yet in the loader's cache", "run ldconfig as root"}));
}

TEST_F(LoadRules, ALibraryThatIsThereOnlyForAnotherProcessor) {
  const size_t leaf = loads("/usr/lib/libleaf.so.1");
  EXPECT_THAT(findings(), IsEmpty());
  lose(leaf);
  SearchStep& step = object(leaf).searched.emplace_back();
  step.dir = "/usr/lib";
  step.passed = "/usr/lib/libleaf.so.1";
  step.obstacle = Obstacle::kOtherMachine;
  step.machine = "aarch64";
  EXPECT_THAT(findings(), IsOneError(Code::kWrongArchitecture, {"needs libleaf.so.1 for x86-64", "(for aarch64)"}));
}

TEST_F(LoadRules, APreloadThatIsNotThereWantsNothingInstalled) {
  const size_t preload = loads("/usr/lib/libglog.so.1");
  object(preload).need = Need::kExpected;
  EXPECT_THAT(findings(), IsEmpty());
  lose(preload);
  object(preload).found_by = FoundBy::kPreloadVariable;
  ASSERT_THAT(findings(), IsOneWarning(Code::kLibraryNotFound, {"LD_PRELOAD names libglog.so.1"}));
  EXPECT_THAT(findings()[0].remedies.wanted, IsEmpty());
}

TEST_F(LoadRules, AnAbsentLoaderHidesTheOtherNeeds) {
  const size_t loader = loads("/lib/ld-linux.so.2");
  elf(kApp).interpreter = object(loader).name = "/lib/ld-linux.so.2";
  EXPECT_THAT(findings(), IsEmpty());
  lose(loader);
  misses("libleaf.so.1");
  EXPECT_THAT(findings(), IsOneError(Code::kLibraryNotFound, {"names a loader that is not here: /lib/ld-linux.so.2"}));
}

TEST_F(LoadRules, AnotherMajorOfCudnnIsNamed) {
  const size_t cudnn = loads("/usr/lib/libcudnn.so.9", "9.1.0");
  EXPECT_THAT(findings(), IsEmpty());
  lose(cudnn).others = {installed("/usr/lib/libcudnn.so.8", "8.9.7")};
  ASSERT_THAT(findings(), IsOneError(Code::kLibraryNotFound, {"app needs cuDNN 9; this machine has cuDNN 8.9.7"}));
  const std::vector<Wanted> wanted = findings()[0].remedies.wanted;
  ASSERT_THAT(wanted, testing::SizeIs(1));
  EXPECT_EQ(range_text(wanted[0].range), "==9");
}

TEST_F(LoadRules, ARuntimeBeforeCuda11IsWantedWithItsMinor) {
  misses("libcudart.so.10.1");
  ASSERT_THAT(findings(), IsOneError(Code::kLibraryNotFound, {"built for CUDA 10.1"}));
  const std::vector<Wanted> wanted = findings()[0].remedies.wanted;
  ASSERT_THAT(wanted, testing::SizeIs(1));
  EXPECT_EQ(range_text(wanted[0].cuda), "==10.1");
}

TEST_F(LoadRules, AnAbsentDriverIsOnlyANoteButLeavesADoubt) {
  const size_t driver = loads("/usr/lib/libcuda.so.1");
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_EQ(doubt_about_process(facts), "");
  lose(driver);
  facts.absences.clear();
  EXPECT_THAT(findings(), IsOneNote(Code::kLibraryNotFound, {"there is no NVIDIA driver here"}));
  EXPECT_THAT(doubt_about_process(facts), testing::HasSubstr("links the driver's libcuda.so.1"));
}

TEST_F(LoadRules, WhatOnlyServesAnAddonCannotFail) {
  facts.target.addon = &component_named("tensorrt");
  const size_t tensorrt = loads("/usr/lib/libnvinfer.so.10", "10.3.0");
  EXPECT_THAT(findings(), IsEmpty());
  lose(tensorrt);
  EXPECT_TRUE(lacks_addon(facts));
  facts.absences[0].others = {installed("/usr/lib/libnvinfer.so.8", "8.6.1")};
  EXPECT_FALSE(lacks_addon(facts));
  EXPECT_THAT(findings(), IsOneWarning(Code::kLibraryNotFound, {"needs TensorRT 10"}));
}

TEST_F(LoadRules, ABuildForACudaThatTheMachineLacks) {
  const size_t runtime = loads("/usr/lib/libcudart.so.11.0", "11.8");
  const size_t cublas = loads("/usr/lib/libcublas.so.11", "11.11.3");
  facts.cudas = {installed("/usr/local/cuda/lib64/libcudart.so.12", "12.4")};
  EXPECT_THAT(findings(), IsEmpty());
  lose(runtime);
  lose(cublas);
  EXPECT_THAT(findings(),
              IsOneError(Code::kCudaMajorMismatch, {"app was built for CUDA 11; this machine has CUDA 12.4",
                                                    "use a build of app for CUDA 12", "nvidia-cublas-cu11"}));
}

TEST_F(LoadRules, APartOfTheRightCudaIsMerelyAbsent) {
  misses("libcublas.so.12");
  facts.cudas = {installed("/usr/local/cuda/lib64/libcudart.so.12", "12.4")};
  EXPECT_THAT(findings(), IsOneError(Code::kLibraryNotFound, {"app, built for CUDA 12, needs libcublas.so.12"}));
}

TEST_F(LoadRules, ACudnnThatBringsASecondCuda) {
  loads("/usr/lib/libcudart.so.12", "12.4");
  const size_t cudnn = loads("/usr/lib/libcudnn.so.8", "8.9.7");
  facts.identities[cudnn].cuda = {{12}};
  EXPECT_THAT(findings(), IsEmpty());
  facts.identities[cudnn].cuda = {{11}};
  facts.clashes = {{kApp, cudnn, std::nullopt}};
  EXPECT_THAT(findings(), IsOneWarning(Code::kCudaMajorMismatch,
                                       {"app was built for CUDA 12, but would load a cuDNN 8.9.7 for CUDA 11"}));
}

}  // namespace
}  // namespace csc
