#include <gtest/gtest.h>

#include <random>
#include <string>

#include "harness/sandbox.h"
#include "harness/this_machine.h"
#include "util/text.h"

namespace csc {
namespace {

class Cache : public Sandbox {
 protected:
  Cache() { use_script("command/cache_test.sh"); }

  void SetUp() override {
    NEEDS("strace", "watching");
    given("a_stack_old_enough_to_cache");
  }

  void prime() const { expect_quiet("watched_check --symbol cublasNew"); }
  [[nodiscard]] bool compiler_ran() const { return this_machine().status(path("calls")).size != 0; }
};

TEST_F(Cache, AnUnchangedRepeatRunsNoProbe) {
  prime();
  expect_quiet("watched_check --symbol cublasNew");
  EXPECT_FALSE(compiler_ran());
  expect_quiet("CXXFLAGS+=' -DX' watched_check --symbol cublasNew");
  EXPECT_TRUE(compiler_ran());
}

TEST_F(Cache, NoticesALibraryReplacedUnderItsOldDate) {
  prime();
  expect_finding(
      "touch -r kit/lib/libcublas.so old/lib/libcublas.so; cp -p old/lib/libcublas.so kit/lib/libcublas.so.97.1.2; "
      "check --symbol cublasNew",
      "error[symbol-missing]");
}

TEST_F(Cache, NoticesAHeaderThatAppearsEarlierOnThePath) {
  prime();
  expect_finding("echo '#error shadowed' >early/include/stdio.h; check --symbol cublasNew", "error[probe-failed]",
                 {"#error shadowed"});
}

TEST_F(Cache, NoticesAHeaderThatChangesThroughAMapping) {
  expect_finding(
      "spoil_through_a_mapping kit/include/cublas_v2.h check cublas && ! compiles cublas_v2.h && check cublas",
      "error[probe-failed]", {"#error spoiled"});
}

TEST_F(Cache, NoticesThatAProcessWhichAWrapperAsksForIsGone) {
  write("licensed", "#!/bin/sh\nkill -0 $SERVER && exec g++ \"$@\"\n");
  expect_failure(
      "chmod +x licensed; sleep 60 & export SERVER=$! CXX=./licensed; sleep 2.1; check cublas >/dev/null || exit 0; "
      "kill $SERVER; wait; check cublas",
      "cannot compile an empty file");
}

TEST_F(Cache, NoticesAChangedCompiler) {
  prime();
  expect_quiet("echo >>cxx; watched_check --symbol cublasNew");
  EXPECT_TRUE(compiler_ran());
}

TEST_F(Cache, ADamagedEntryIsAMiss) {
  prime();
  expect_quiet("truncate -s -3 home/.cache/cuda-stack-check/steps/*; watched_check --symbol cublasNew");
  EXPECT_TRUE(compiler_ran());
}

TEST_F(Cache, ADirectoryThatOthersCanWriteIsNotTrusted) {
  prime();
  expect_quiet("chmod 777 home/.cache/cuda-stack-check; watched_check --symbol cublasNew");
  EXPECT_TRUE(compiler_ran());
}

TEST_F(Cache, AnUnwritableHomeCostsOnlyTheCache) {
  expect_quiet("HOME=/dev/null/home check cublas");
  expect_finding("HOME=/dev/null/home TMPDIR=$PWD check 'cublas<9'", "error[version-out-of-range]",
                 {" sh ./cuda-stack-check-"});
}

TEST_F(Cache, ParallelRunsLeaveItSound) {
  expect_success("checks_at_once 8 --symbol cublasNew | grep -c '^1 component passed'", {"8"});
  expect_quiet("watched_check --symbol cublasNew");
  EXPECT_FALSE(compiler_ran());
}

TEST_F(Cache, NorIsOneInsideItOrOneThatOthersCanRename) {
  prime();
  for (const std::string dir : {"home/.cache/cuda-stack-check/steps", "home/.cache"}) {
    expect_quiet("chmod 777 " + dir + "; watched_check --symbol cublasNew; chmod 700 " + dir);
    EXPECT_TRUE(compiler_ran()) << dir;
  }
}

TEST_F(Cache, TheOldestEntriesGoWhenItIsFull) {
  given(
      "mkdir -p -m 700 home/.cache/cuda-stack-check{,/steps,/probes,/probes/old}; cd home/.cache/*; truncate -s 300M "
      "steps/old probes/old/replay.sh; sleep 1");
  expect_success("check 'cuda<9'; ! ls home/.cache/*/*/old && ls home/.cache/*/probes", {"cuda-"});
}

TEST_F(Cache, AToolThatCannotBeWatchedRunsEachTime) {
  write("in_own_session", "#!/bin/sh\nexec setsid --wait g++ \"$@\"\n");
  write("logging", "#!/bin/sh\necho >>log\nexec g++ \"$@\"\n");
  given("touch log; sleep 3");
  for (const std::string wrapper : {"in_own_session", "logging"}) {
    expect_quiet("export CXX=./" + wrapper + "; check cublas && watched_check cublas");
    expect_success("cat calls", {"cc1", "collect2"});
  }
}

TEST_F(Cache, AnUnchangedRepeatRunsNoNvcc) {
  NEEDS("$cuda126", "nvcc-host");
  given("remember CUDACXX=$cuda126/bin/nvcc CUDAFLAGS=-Iearly/include CUDA_HOME=$cuda126");
  expect_quiet("check nvcc && watched_check nvcc");
  EXPECT_FALSE(compiler_ran()) << sh("cat calls").output;
  expect_failure("echo '#error shadowed' >early/include/functional; check nvcc", "shadowed");
}

class CacheOfManyInputs : public Sandbox {
 protected:
  CacheOfManyInputs() { use_script("command/cache_test.sh"); }

  void SetUp() override {
    NEEDS("strace", "watching");
    given("a_build_with_many_inputs");
    // Otherwise no answer could be stale, and these tests would show nothing.
    given("cd world; check cublas; watched_check cublas; mv calls trace ..; test ! -s ../calls");
  }
};

TEST_F(CacheOfManyInputs, NoticesEachKindOfChangeThatBreaksTheBuild) {
  for (const std::string change : {"export WRAPPER_FLAGS=-labsent", "spoil wrapper.flags", "spoil link.options",
                                   "spoil extra.ld", "spoil more.specs", "spoil quoted/cublas_api.h",
                                   "spoil kit/include/cublas_api.h", "spoil more/include/optional/tuning.h",
                                   "spoil early/lib/libextra.so.1", "remove deps/libdep.so.1", "spoil bin/as"})
    expect_success("with_change " + change + " both_build_and_check_fail", {});
}

// CSC_RANDOM_CHANGES sets how many seeds it tries.
TEST_F(CacheOfManyInputs, AnswersAsAFreshCheckDoesAfterARandomChange) {
  const Strings changes = lines(sh("possible_changes").output);
  const int seeds = to_number(this_machine().variable("CSC_RANDOM_CHANGES")).value_or(24);
  int failures = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    std::mt19937 random(static_cast<unsigned>(seed));
    const std::string& change = changes[random() % changes.size()];
    const std::string answer = sh("with_change " + change + " compare_with_fresh").output;
    EXPECT_TRUE(starts_with(answer, "status ")) << "seed " << seed << ", " << change << "\n" << answer;
    if (answer != "status 0\n") ++failures;
  }
  EXPECT_GE(failures, seeds / 5) << "too few of the changes mattered";
}

}  // namespace
}  // namespace csc
