#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "gather/probes/runner.h"
#include "gather/sources/budget.h"
#include "harness/this_machine.h"
#include "model/command.h"
#include "model/facts/step.h"
#include "model/request.h"
#include "platform/process_pool.h"
#include "platform/scratch.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/shell.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

using testing::ElementsAre;

TEST(Lists, EqualRanksKeepTheirOrder) {
  Strings words;
  Strings sorted;
  Strings short_ones;
  for (int i = 0; i < 40; ++i) {
    append(words, {std::to_string(999 - i), std::to_string(99 - i)});
    sorted.push_back(std::to_string(999 - i));
    short_ones.push_back(std::to_string(99 - i));
  }
  prepend(sorted, short_ones);
  sort_by(words, [](const std::string& word) { return word.size(); });
  EXPECT_EQ(words, sorted);
  EXPECT_EQ(words.front(), "99");
  EXPECT_EQ(words.back(), "960");
}

TEST(Shell, SplitsQuotesAndBackslashesAndExpandsNothing) {
  EXPECT_THAT(shell_split("-I'a b' \"-DX=\\\"y\\\"\" c\\ d $HOME `id` \\\n -O2\r\n", "FLAGS"),
              ElementsAre("-Ia b", "-DX=\"y\"", "c d", "$HOME", "`id`", "-O2"));
  EXPECT_THROW(shell_split("-I'open", "FLAGS"), UserError);
}

TEST(Shell, QuotingSurvivesARealShell) {
  for (const std::string word : {"plain", "", "a b", "it's", "$(id);`id`\"\\", "*", "line\nbreak"}) {
    EXPECT_EQ(run_commands(this_machine(), {{{"sh", "-c", "printf '%s\\n' " + shell_quote(word)}, {}}}, 60)[0].output,
              word + "\n");
  }
}

std::optional<bool> in_range(const std::string& version, const std::string& range) {
  return satisfies(leading_version(version), parse_range(range));
}

TEST(Version, ABoundComparesAsManyPartsAsItHas) {
  EXPECT_EQ(in_range("12.6", "==12"), true);
  EXPECT_EQ(in_range("12.6", "==12.*"), true);
  EXPECT_EQ(in_range("12.6", "<=12"), true);
  EXPECT_EQ(in_range("12.6", ">12"), false);
  EXPECT_EQ(in_range("8.9.7", " >= 7.6 , <9"), true);
  EXPECT_EQ(in_range("9.0.0", ">=7.6,<9"), false);
  EXPECT_EQ(in_range("9.10", ">=9.9"), true);
  EXPECT_EQ(in_range("9.1.0", "!=9.1"), false);
}

TEST(Version, GivesNoAnswerBeyondWhatItKnows) {
  EXPECT_EQ(in_range("12.6", ">=12.6.2"), std::nullopt);
  EXPECT_EQ(in_range("", ">=1"), std::nullopt);
  EXPECT_EQ(in_range("12.6", ">=12.6.0"), true);
  EXPECT_EQ(in_range("12.6", ">=12.6.2,<12"), false);
}

TEST(Version, RefusesMalformedRanges) {
  for (const char* range : {">=", "=>3", "=3", ">=3,", ">=3..1", ">=3.x", "3", ">=99999999999", ">=-1"}) {
    EXPECT_THROW(parse_range(range), UserError) << range;
  }
}

TEST(Text, SuggestsOnlyANearName) {
  EXPECT_EQ(did_you_mean("cudn", {"cublas", "cudnn", "glog"}), "; did you mean 'cudnn'?");
  EXPECT_EQ(did_you_mean("openssl", {"cublas", "cudnn", "glog"}), "");
}

TEST(Text, ChoosesTheArticleBySound) {
  EXPECT_EQ(a_or_an("cuDNN"), "a cuDNN");
  EXPECT_EQ(a_or_an("Abseil"), "an Abseil");
  EXPECT_EQ(a_or_an("NVRTC"), "an NVRTC");
  EXPECT_EQ(a_or_an("NCCL"), "a NCCL");
}

TEST(Text, DemanglesNamesInsideALine) {
  EXPECT_EQ(demangle_all("undefined `_ZN6google4TestEi@V1' _Znot"), "undefined `google::Test(int)@V1' _Znot");
}

TEST(Text, KeepsEightBitControlsOffItToo) { EXPECT_EQ(printable("\x9b \xc2\x9b “ś”"), "\\x9b \\xc2\\x9b “ś”"); }

TEST(Text, KeepsEscapesOffTheTerminal) { EXPECT_EQ(printable("a\033[2J\nb"), "a\\x1b[2J\\x0ab"); }

TEST(Process, ReportsHowEachCommandEnded) {
  const std::vector<Outcome> outcomes = run_commands(this_machine(),
                                                     {{{"sh", "-c", "echo $X; echo err >&2; exit 3"}, {{"X", "out"}}},
                                                      {{"sh", "-c", "kill -9 $$"}, {}},
                                                      {{"/no/such"}, {}}},
                                                     60);
  EXPECT_EQ(outcomes[0].output, "out\nerr\n");
  EXPECT_EQ(outcomes[0].how_it_ended(), "exited with status 3");
  EXPECT_EQ(outcomes[1].number, SIGKILL);
  EXPECT_FALSE(outcomes[2].ok());
}

TEST(Process, EndsAFloodAtTheTimeLimitAndKeepsOnlyItsStart) {
  const Outcome outcome = run_commands(this_machine(), {{{"yes"}, {}}}, 1)[0];
  EXPECT_EQ(outcome.how_it_ended(), "did not finish within 1 s");
  EXPECT_LE(outcome.output.size(), 4U << 20U);
}

TEST(Process, SpareWorkNeverHoldsUpTheRestAndEndsWithItsPool) {
  const TemporaryDir dir(this_machine());
  const std::string file = dir.path() + "/ids";
  {
    ProcessPool pool(this_machine(), 60);
    for (int i = 0; i < 300; ++i) pool.add({{"sh", "-c", "echo $$ >>\"$0\"; exec sleep 300", file}, {}}, true);
    const size_t last = pool.add({{"echo", "spare"}, {}}, true);
    EXPECT_EQ(pool.wait(pool.add({{"echo", "urgent"}, {}})).output, "urgent\n");
    EXPECT_EQ(pool.wait(last).output, "spare\n");
  }
  for (const std::string& id : this_machine().read_lines(file)) EXPECT_FALSE(this_machine().exists("/proc/" + id));
}

TEST(Budget, FilesThatAreOverItDoNotHoldUpALaterStep) {
  const System& system = this_machine();
  Runner runner(system, Caching::kOff, 60, {});
  const auto step = [](const std::string& script) { return StepResult{{"", {{"sh", "-c", script}, {}}}}; };
  std::vector<StepResult> steps(processor_count(), step("sleep 1.1"));
  append(steps, std::vector<StepResult>(processor_count(), step("sleep 50")));
  steps.push_back(step("touch " + shell_quote(runner.path("started"))));
  Policy policy;
  policy.budget_seconds = 1;
  EXPECT_EQ(run_within_budget(runner, steps, policy), processor_count());

  StepResult later = step("sleep 0.2");
  runner.run({&later});
  EXPECT_TRUE(later.passed());
  EXPECT_FALSE(system.exists(runner.path("started")));
}

}  // namespace
}  // namespace csc
