// One finding for each cause.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "harness/sandbox.h"

namespace csc {
namespace {

using testing::HasSubstr;
using testing::Not;

class Causes : public Sandbox {
 protected:
  Causes() { use_script("load/causes_test.sh"); }

  void SetUp() override { given("an_app_with_its_kit_off_the_path"); }
};

TEST_F(Causes, AnotherCudaIsOneFindingWithEveryMissingLibrary) {
  given("fake_cuda new 98.2");
  expect_finding("LD_LIBRARY_PATH=new/lib load bin/app",
                 "error[cuda-major-mismatch]: app was built for CUDA 97; this machine has CUDA 98.2",
                 {"libcublas.so.97", "libcudart.so.97", "./new/lib  (LD_LIBRARY_PATH)"});
}

TEST_F(Causes, OneMissingLibraryOfTheRightCudaIsNotAnotherCuda) {
  given("fake_cuda new 98.2; rm kit/lib/libcublas.*");
  expect_finding("LD_LIBRARY_PATH=new/lib:kit/lib load bin/app", "error[library-not-found]", {"libcublas.so.97"});
}

TEST_F(Causes, TheAdviceForALibraryOffThePathCoversWhatItNeedsAndWorksAsPrinted) {
  given(R"(mkdir -p "it's here/lib" env/lib; mv kit/lib/libcublasLt* env/lib; mv kit/lib/* "it's here/lib"
           remember CUDA_HOME="$PWD/it's here" CONDA_PREFIX=$PWD/env)");
  expect_finding("load bin/app", "error[library-not-found]", {"off the loader's path", "(CUDA_HOME)"});
  expect_quiet(R"x(eval "$(load bin/app | sed -n 's/^ *export /export /p')"; bin/app && load bin/app)x");
}

TEST_F(Causes, EveryCauseComesInOneRun) {
  given("an_app_with_three_faults");
  expect_failure("LD_LIBRARY_PATH=kit/lib:new/lib load bin/app", "3 errors");
}

TEST_F(Causes, PartsOfCublasThatLoadOnlyWarn) {
  given("library other cublasLt 97.3.0 'int cublasLtNew() {}'; library older cublasLt 97.0.0 ''");
  expect_success("LD_BIND_NOW=1 LD_LIBRARY_PATH=other:kit/lib bin/app", {});
  expect_finding("LD_LIBRARY_PATH=other:kit/lib load bin/app", "warning[mixed-releases]", {"97.1.2", "97.3.0"});
  expect_failure("LD_BIND_NOW=1 LD_LIBRARY_PATH=older:kit/lib bin/app", "undefined symbol: cublasLtNew");
  expect_finding("LD_LIBRARY_PATH=older:kit/lib load bin/app", "error[mixed-releases]",
                 {"97.1.2", "97.0.0", "cublasLtNew"});
}

TEST_F(Causes, AnotherLibrarysSymlinkAcrossMajorsOnlyWarns) {
  given(
      "library . tool 1 ''; program app 'int main() {}' -L. -ltool -Wl,-rpath,.; library . tool 2 ''; ln -sf "
      "libtool.so.2 libtool.so.1");
  expect_success("./app", {});
  expect_finding("load app", "warning[soname-mismatch]");
  expect_quiet("library . full 3.1 '' -Wl,-soname,libfull.so.7; load libfull.so.3.1");
}

TEST_F(Causes, AnOldGlibcIsNotMendedWithAnotherCopy) {
  given(R"(echo 'GLIBC_2.99 { global: *; };' >map; library new m 6 'int future() {}' -Wl,--version-script=map
           program app 'int main() { return future(); }' new/libm.so.6; rm -r new)");
  expect_failure("./app", "GLIBC_2.99");
  expect_finding("load app", "error[system-library-too-old]", {"GLIBC_2.99 is needed", "glibc 2.99 or later"});
}

TEST_F(Causes, AMissingLoaderIsNamed) {
  given("program app 'int main() {}' -Wl,--dynamic-linker=/opt/none/ld.so");
  EXPECT_EQ(sh("./app").status, 127);
  expect_finding("load app", "error[library-not-found]: app names a loader that is not here: /opt/none/ld.so");
}

TEST_F(Causes, NoDriverIsANoteAndLeavesItsSymbolsUnchecked) {
  given(
      "library driver cuda 1 'int cuInit() {}'; program app 'int main() { return cuInit(); }' -Ldriver -lcuda; mv "
      "driver hidden");
  given("small_root root");
  expect_success("load app --sysroot root", {"unknown", "note[library-not-found]: there is no NVIDIA driver"});
  given("a_program_that_also_lacks_a_symbol both");
  expect_finding("load both --sysroot root", "error[symbol-missing]", {"symbol: gone  ("});
  expect_quiet("LD_LIBRARY_PATH=hidden load app");
  expect_finding(": >hidden/libcuda.so.1; LD_LIBRARY_PATH=hidden load app", "error[library-unreadable]",
                 {"it is empty"});
}

TEST_F(Causes, CopiesThatCannotSeeEachOtherAreNoDuplicates) {
  given("two_copies_of_gflags");
  expect_finding("load own.so --preload app", "warning[duplicate-library]: two copies of gflags",
                 {"has one linked into it"});
  expect_quiet("load own.so libgflags.so --preload plain");
}

TEST_F(Causes, TwoFilesOfOneNameHaveTheirOwnStatus) {
  given("program app 'int main() {}'");
  expect_failure("load app bin/app", "1 passed");
}

TEST_F(Causes, AllowAndStrictApply) {
  expect_success("load bin/app --allow library-not-found --allow cuda-major-mismatch",
                 {"unknown", "its fault is allowed"});
  expect_finding("LD_PRELOAD=libabsent.so LD_LIBRARY_PATH=kit/lib load bin/app --strict", "error[library-not-found]");
}

TEST_F(Causes, TheTreeShowsEachRuleAndForAMissThePlacesSearched) {
  given(
      "mkdir first; mv kit/lib/libcublasLt* .; program app 'int main() {}' -Lkit/lib -lcublas "
      "-Wl,-rpath-link,.,--disable-new-dtags,-rpath,$PWD/kit/lib");
  EXPECT_THAT(sh("LD_LIBRARY_PATH=first load app --tree").output,
              HasSubstr("\n  libcublas.so.97 => ./kit/lib/libcublas.so.97  (RPATH of app)\n"
                        "    libcublasLt.so.97 => not found\n"
                        "        not in ./kit/lib  (RPATH of app)\n"
                        "        not in first  (LD_LIBRARY_PATH)\n"
                        "        not in ld.so.cache\n"));
  EXPECT_THAT(sh("load app").output, Not(HasSubstr(" => ")));
}

class Directories : public Sandbox {
 protected:
  Directories() { use_script("load/causes_test.sh"); }
};

TEST_F(Directories, ALibraryIsJudgedWithTheRunPathOfItsUser) {
  given("a_wheel_with_bundled_libraries");
  expect_quiet("load wheel", {"3 files checked"});
  expect_finding("load wheel/pkg.libs/libhigh.so.1", "error[library-not-found]");
}

TEST_F(Directories, OtherFilesArePassedOverAndCounted) {
  given("a_program_among_eight_other_files d");
  expect_quiet("timeout 20 cuda-stack-check load d", {"1 file checked, 8 others skipped"});
  expect_success("mkdir none; load none", {"skipped", "no program or library"});
}

TEST_F(Directories, ATruncatedLibraryIsAFinding) {
  given("library d tool 1 ''; truncate -s 2000 d/libtool.so.1");
  expect_finding("load d", "error[library-unreadable]", {"./d/libtool.so.1"});
}

TEST_F(Directories, ACauseThatManyFilesShareStandsOnce) {
  given("fake_cuda new 98.0; four_plugins_for_a_cuda_that_is_gone d");
  expect_finding("LD_LIBRARY_PATH=new/lib load d", "error[cuda-major-mismatch]",
                 {"libcudart.so.97", "libcublas.so.97", "b.so, c.so and z.so"});
}

TEST_F(Directories, NoErrorOnAnyProgramOfThisMachineThatTheRealLoaderStarts) {
  expect_success("load_all_that_start /usr/bin/*", {" passed"});
}

}  // namespace
}  // namespace csc
