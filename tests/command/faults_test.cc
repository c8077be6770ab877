// Faults of the tools and of the machine. None may pass a broken stack, blame a sound one, or leave anything behind.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"

namespace csc {
namespace {

class Faults : public Sandbox {
 protected:
  void SetUp() override { given("fake_kit kit; mkdir tmp; remember CUDA_HOME=$PWD/kit TMPDIR=$PWD/tmp"); }

  // A compiler that does this when it is to compile a probe.
  void compiler_that(const std::string& action) const {
    write("cxx", "#!/bin/sh\ncase \"$*\" in *' -c '*) " + action + " ;; esac\nexec g++ \"$@\"\n");
    given("remember CXX=$PWD/cxx");
  }
};

// Runs a check in the background as $pid, and waits until its compiler has written the id of a child into `child`.
constexpr const char* kStartAndWait =
    "set -m; cuda-stack-check check cuda & pid=$!; until test -s child; do kill -0 $pid || exit 9; sleep 0.1; done; ";
constexpr const char* kChildIsGone =
    "for i in {1..100}; do grep -qs '^State.*[RS] ' /proc/$(cat child)/status || exit 0; sleep 0.1; done; exit 1";

TEST_F(Faults, ACompilerThatHangsIsEndedWithItsChildren) {
  compiler_that("sleep 300 & echo $! >child; wait");
  expect_finding("check cuda --timeout 3",
                 "warning[probe-failed]: compiling a probe for CUDA did not finish within 3 s", {"unknown"});
  given(kChildIsGone);
}

TEST_F(Faults, ACompilerThatFloodsItsOutputIsStillHeard) {
  compiler_that("yes warning | head -c 50000000 >&2");
  expect_quiet("check cuda");
}

TEST_F(Faults, CtrlCLeavesNoChildAndNoFile) {
  compiler_that("test -e child || { sleep 300 & echo $! >child; wait; }");
  expect_success(std::string(kStartAndWait) + "kill -INT $pid; wait $pid; echo status $?; ls tmp | wc -l",
                 {"status 130\n0\n"});
  given(kChildIsGone);
  expect_quiet("check cuda");
}

TEST_F(Faults, KillInTheMiddleDoesNotPoisonTheCache) {
  compiler_that("test -e child || { for last; do :; done; echo half >\"$last\"; echo $$ >child; exec sleep 300; }");
  given(std::string("sleep 3; ") + kStartAndWait + "kill -9 $pid; kill $(cat child)");
  expect_quiet("check cuda && check cuda");
  expect_finding("check --symbol cudaAbsent", "error[symbol-missing]");
}

TEST_F(Faults, AFullOrReadOnlyCacheCostsOnlyTheCache) {
  NEEDS("namespaces");
  given("mkdir cache; sleep 3");
  for (const std::string mount :
       {"-o size=4k,mode=700 none cache && head -c 4096 /dev/zero >cache/filler", "-o ro,mode=700 none cache"}) {
    const std::string inside =
        "XDG_CACHE_HOME=$PWD/cache unshare -rm sh -c 'mount -t tmpfs " + mount + " && cuda-stack-check check ";
    expect_quiet(inside + "cublas && cuda-stack-check check cublas'");
    expect_finding(inside + "--symbol cublasAbsent'", "error[symbol-missing]");
  }
}

TEST_F(Faults, SixteenConfiguresAtOnceOnAnEmptyCache) {
  expect_success(
      "sleep 3; for i in {1..16}; do (mkdir $i; cd $i; LANGUAGES=NONE configure 'find_package(CudaStackCheck REQUIRED "
      "COMPONENTS cuda cublas)' >log) & done; wait; cat */log | grep -c ' pass '",
      {"32"});
  expect_quiet("check cuda cublas");
}

TEST_F(Faults, ATranslatedCompilerIsAskedInEnglish) {
  write("cxx",
        "#!/bin/sh\ntest \"$LC_ALL\" = C && exec g++ \"$@\"\ng++ \"$@\" 2>&1 | sed 's/error/Fehler/; s/search starts "
        "here/Suche beginnt hier/; s/undefined/nicht definierter/' >&2\n");
  expect_finding("LANGUAGE=de LC_MESSAGES=de_DE.UTF-8 CXX=./cxx check --symbol cublasAbsent",
                 "error[symbol-missing]: the headers of cuBLAS 97.1.2 do not declare cublasAbsent");
}

TEST_F(Faults, ALibraryThatIsReplacedWhileWeReadItCrashesNothing) {
  expect_success(
      R"(cp kit/lib/libcublas.so whole; (while :; do cat whole >kit/lib/libcublas.so.97.1.2; truncate -s 3000 kit/lib/libcublas.so.97.1.2; done) & writer=$!
for i in {1..150}; do load kit/lib/libcublas.so.97 &>/dev/null; echo $?; done >statuses; kill $writer; ! grep -v '^[012]$' statuses && wc -l <statuses)",
      {"150"});
}

TEST_F(Faults, EscapesInAPathOrALogDoNotReachTheTerminal) {
  given(R"(remember CUDA_HOME=$PWD/$'k\e[2J\e]0;x\a\xc2\x9b'; mv kit "$CUDA_HOME")");
  const Shell result =
      sh(R"(check 'cuda<9' --verbose; load "$CUDA_HOME/lib" --tree; cuda-stack-check list cuda; check "$CUDA_HOME"
printf 'x\a\xc2\x9b\e(0: file too short\n' | cuda-stack-check explain -)");
  EXPECT_THAT(result.output, testing::HasSubstr("k\\x1b[2J"));
  EXPECT_THAT(result.output, testing::HasSubstr("library-unreadable"));
  EXPECT_EQ(result.output.find_first_of("\033\a\x9b"), std::string::npos) << result.output;
}

TEST_F(Faults, InputBeyondALimitIsRefusedAtOnce) {
  given("truncate -s 5G huge; ln -s huge Makefile.config");
  expect_refusal("CXXFLAGS=@huge check cuda", "@huge in CXXFLAGS is larger than 1 MiB");
  expect_refusal("check --caffe .", "Makefile.config is larger than 16 MiB");
  expect_refusal("check --profile huge", "larger than 16 MiB");
  expect_refusal("cuda-stack-check diff huge huge", "huge is larger than 64 MiB");
}

}  // namespace
}  // namespace csc
