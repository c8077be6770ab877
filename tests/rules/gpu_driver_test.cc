// The driver and its GPUs. No real driver answers here: the facts are what one would have said.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "diagnose/gpu/rules.h"
#include "model/build.h"
#include "model/change.h"
#include "model/code.h"
#include "model/facts/gpu.h"
#include "model/finding.h"
#include "model/kernel_flags.h"
#include "model/load_result.h"
#include "model/request.h"
#include "model/setting.h"
#include "rules/stack_builder.h"
#include "util/version.h"

namespace csc::build_tests {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// CUDA 12.6 and its own driver, with one GPU of architecture 86.
struct DriverRules : testing::Test {
  DriverRules() {
    facts.path = "/usr/lib/libcuda.so.1";
    facts.found_by = FoundBy::kCache;
    facts.cuda = toolkit;
    facts.gpus = {{"NVIDIA A10", 86}};
  }

  void fail_init(int status) {
    facts.status = status;
    facts.gpus.clear();
  }

  [[nodiscard]] Findings findings(const std::string& archs = "") const {
    Request request;
    if (!archs.empty())
      request.build.kernels.archs = parse_archs(archs, Origin::named_in(Setting::variable("CUDAARCHS")));
    return diagnose_driver(facts, toolkit, request);
  }

  Version toolkit{{12, 6}};
  DriverFacts facts;
};

TEST_F(DriverRules, AdvisesOnlyAnArchitectureThatTheCompilerKnows) {
  KernelFacts kernels;
  kernels.known_archs = {"80", "86", "90"};
  kernels.archs = parse_archs("80-real", Origin::by_flag("", Setting::variable("NVCC_APPEND_FLAGS")));
  EXPECT_THAT(diagnose_driver(facts, toolkit, {}, &kernels), IsEmpty());

  facts.gpus = {{"NVIDIA H100", 90}};
  EXPECT_THAT(only(diagnose_driver(facts, toolkit, {}, &kernels)), Mentions("add 90 to NVCC_APPEND_FLAGS"));
  facts.gpus = {{"NVIDIA B200", 100}};
  EXPECT_THAT(only(diagnose_driver(facts, toolkit, {}, &kernels)), Mentions("use a toolkit that compiles for 100"));
}

TEST_F(DriverRules, AGpuThatTheToolkitHasDroppedIsNamedWithoutAnyRequest) {
  facts.cuda = toolkit = {{13, 0}};
  facts.gpus = {{"GeForce GTX 1080", 61}};
  EXPECT_THAT(only(findings()), IsWarning(Code::kGpuArchUnsupported, {"driver"}, {"CUDA 13.0", "61"}));
  EXPECT_THAT(only(findings("75")), Mentions("use CUDA <13"));
}

TEST_F(DriverRules, TegraRunsOnlyItsOwnMachineCode) {
  facts.gpus = {{"Orin", 87}};
  EXPECT_THAT(findings("87-real"), IsEmpty());
  EXPECT_THAT(only(findings("86-real")), Mentions("add 87"));
}

TEST_F(DriverRules, NoDriverOrAStubIsNormal) {
  EXPECT_THAT(findings(), IsEmpty());

  const FindingMatcher is_normal = IsNote(Code::kLibraryNotFound, {"driver"}, {"no NVIDIA driver", "normal"});
  facts = {};
  EXPECT_THAT(only(findings()), is_normal);
  facts.path = "/opt/cuda/lib64/stubs/libcuda.so.1";
  facts.stub = true;
  EXPECT_THAT(only(findings()), is_normal);
}

TEST_F(DriverRules, ADriverOfAnOlderMajorIsAnErrorOnlyWithAGpu) {
  facts.cuda = {{13, 0}};
  EXPECT_THAT(findings(), IsEmpty());

  facts.cuda = {{11, 4}};
  EXPECT_THAT(only(findings()), IsError(Code::kDriverTooOld, {"driver"}, {"11.4", "CUDA 12.6"}));
  EXPECT_THAT(only(findings()), Mentions("driver 525 or later"));

  fail_init(100);
  EXPECT_THAT(only(findings()), IsWarning(Code::kDriverTooOld, {"driver"}, {"11.4", "CUDA 12.6"}));
}

TEST_F(DriverRules, TriesTheToolkitsForwardCompatibleDriver) {
  facts.compat_driver = "/opt/cuda/compat/libcuda.so.1";
  EXPECT_THAT(findings(), IsEmpty());

  facts.cuda = {{11, 4}};
  EXPECT_THAT(only(findings()), Tries({put_first_on("LD_LIBRARY_PATH", {"/opt/cuda/compat"})}));
}

TEST_F(DriverRules, AnOlderMinorIsANoteFromCuda11AndAnErrorBefore) {
  EXPECT_THAT(findings(), IsEmpty());

  facts.cuda = {{12, 2}};
  EXPECT_THAT(only(findings()), IsNote(Code::kDriverTooOld, {"driver"}, {"CUDA 12.2", "CUDA 12.6"}));

  toolkit = {{10, 2}};
  facts.cuda = {{10, 1}};
  EXPECT_THAT(only(findings()), IsError(Code::kDriverTooOld, {"driver"}, {"10.1", "CUDA 10.2"}));
  EXPECT_THAT(only(findings()), Mentions("driver 440 or later"));
}

TEST_F(DriverRules, TheLibraryDoesNotFitTheKernelModule) {
  fail_init(100);
  EXPECT_THAT(findings(), IsEmpty());

  fail_init(803);
  EXPECT_THAT(only(findings()), IsError(Code::kDriverTooOld, {"driver"}, {"does not fit the kernel's driver"}));
  EXPECT_THAT(only(findings()), Mentions("reboot"));
}

TEST_F(DriverRules, TheGpuRefusesTheForwardCompatibleDriver) {
  facts.path = "/opt/cuda/compat/libcuda.so.1";
  facts.found_by = FoundBy::kLibraryPath;
  facts.is_forward_compatible = true;
  EXPECT_THAT(findings(), IsEmpty());

  fail_init(804);
  EXPECT_THAT(only(findings()), IsError(Code::kDriverTooOld, {"driver"}, {"forward-compatible"}));
  EXPECT_THAT(only(findings()), Mentions("take /opt/cuda/compat off"));
}

TEST_F(DriverRules, ALinuxDriverThatHidesWslsWinsOverItsOwnAge) {
  facts.is_in_wsl = true;
  facts.wsl_driver = "/usr/lib/wsl/lib/libcuda.so.1";
  EXPECT_THAT(findings(), IsEmpty());

  facts.cuda = {{11, 4}};
  fail_init(100);
  EXPECT_THAT(only(findings()), IsWarning(Code::kDuplicateLibrary, {"driver"}, {"hides", "WSL"}));

  facts.path = facts.wsl_driver;
  facts.wsl_driver.clear();
  EXPECT_THAT(only(findings()), Mentions("in Windows, and none inside WSL"));
}

TEST_F(DriverRules, ADriverThatGivesNoAnswerIsANote) {
  EXPECT_THAT(findings(), IsEmpty());

  facts.cuda = {};
  facts.gpus.clear();
  facts.silence = "it does not tell its version";
  EXPECT_THAT(only(findings()), IsNote(Code::kProbeFailed, {"driver"}, {"not checked", facts.silence}));
}

TEST_F(DriverRules, NoRequestedArchitectureRunsOnTheGpu) {
  facts.gpus.push_back(facts.gpus[0]);
  for (const char* archs : {"86-real", "80-real", "75-virtual", "70-real;86", "native"}) {
    EXPECT_THAT(findings(archs), IsEmpty()) << archs;
  }
  for (const char* archs : {"75-real", "89", "70-real;90"}) {
    EXPECT_THAT(findings(archs), ElementsAre(IsWarning(Code::kGpuArchUnsupported, {"driver"}, {"86"}))) << archs;
  }
  EXPECT_THAT(only(findings("90")), Mentions("add 86 to CUDAARCHS"));
}

TEST_F(DriverRules, CodeForOneGpuOrOneFamilyRunsOnNoOther) {
  facts.cuda = toolkit = {{13, 0}};
  facts.gpus = {{"NVIDIA B300", 103}};
  EXPECT_THAT(findings("103a"), IsEmpty());
  EXPECT_THAT(findings("100f"), IsEmpty());
  EXPECT_THAT(only(findings("100a")), IsWarning(Code::kGpuArchUnsupported, {"driver"}, {"103"}));

  facts.gpus = {{"NVIDIA GeForce RTX 5090", 120}};
  EXPECT_THAT(findings("100"), IsEmpty());
  EXPECT_THAT(only(findings("100f")), IsWarning(Code::kGpuArchUnsupported, {"driver"}, {"120"}));
}

TEST_F(DriverRules, PtxThatTheDriverCannotCompileWinsOverTheNoteOnItsAge) {
  EXPECT_THAT(findings("75"), IsEmpty());

  facts.cuda = {{12, 2}};
  EXPECT_THAT(only(findings("75")), IsWarning(Code::kDriverTooOld, {"driver"}, {"PTX", "12.6", "12.2"}));
}

}  // namespace
}  // namespace csc::build_tests
