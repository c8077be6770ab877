// How a report is laid out for a terminal, for Markdown and for GitHub Actions.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"
#include "model/code.h"
#include "model/finding.h"
#include "model/report.h"
#include "output/github.h"
#include "output/markdown.h"
#include "output/text.h"
#include "output/wrapping.h"
#include "util/text.h"

namespace csc {
namespace {

using testing::HasSubstr;
using testing::Not;

class Formats : public Sandbox {
 protected:
  void SetUp() override { given("fake_kit kit; remember CUDA_HOME=$PWD/kit"); }
};

Report report_with_awkward_text() {
  Finding finding = {Code::kSymbolMissing, Severity::kError, {"cublas"}, "100% of <b>a_b</b>\n::warning::x"};
  finding.evidence = {{"call", "src/a.cu:12 calls `it`", "a|b"}};
  finding.remedies.tried = {
      {"set it", {"export LDFLAGS='-L/one/long/directory -L/another/long/directory' # ```"}, {}, {}}};
  Report report;
  report.findings = {finding};
  report.components.emplace_back().name = "::error::a|b";
  return report;
}

TEST(Wrapping, BreaksAtSpacesAndKeepsPathsAndQuotationsWhole) {
  EXPECT_EQ(wrapped("fix  one two three", 5, 12), "fix  one two\n     three\n");
  EXPECT_EQ(wrapped("fix  /a/very/long/path one", 5, 12), "fix  /a/very/long/path\n     one\n");
  EXPECT_EQ(wrapped("run `a b c d` now", 0, 10), "run\n`a b c d`\nnow\n");
  EXPECT_EQ(wrapped("\033[1m‘ab’\033[0m cd", 0, 7), "\033[1m‘ab’\033[0m cd\n");
  EXPECT_EQ(wrapped("one two three", 0, 0), "one two three\n");
}

TEST(Wrapping, ALineToPasteIsNeverBroken) {
  EXPECT_THAT(report_text(report_with_awkward_text(), {false, false, 30}),
              HasSubstr(" export LDFLAGS='-L/one/long/directory -L/another/long/directory' # ```\n"));
}

TEST(Markdown, TextStaysText) {
  const std::string text = report_markdown(report_with_awkward_text());
  EXPECT_THAT(text, HasSubstr(R"(**100% of \<b\>a\_b\</b\>\\x0a::warning::x**)"));
  EXPECT_THAT(text, HasSubstr(R"(| ::error::a\|b |)"));
  EXPECT_THAT(text, HasSubstr("  ````\n  export LDFLAGS="));
}

TEST(GitHub, AFindingIsOneAnnotationAndNoTextIsACommand) {
  const Strings rows = lines(report_github(report_with_awkward_text()));
  ASSERT_EQ(rows.size(), 5U);
  EXPECT_EQ(rows[0], "::stop-commands::cuda-stack-check-text");
  EXPECT_EQ(rows[2], "::cuda-stack-check-text::");
  EXPECT_THAT(rows[3],
              testing::StartsWith("::error title=cuda-stack-check symbol-missing,file=src/a.cu,line=12::100%25 of"));
  EXPECT_THAT(rows[3], HasSubstr("%0A  call  src/a.cu:12"));
}

TEST_F(Formats, TextFitsTheTerminalAndAPipeGetsWholeSentences) {
  NEEDS("script");
  const std::string sentence = "error[version-out-of-range]: found CUDA 97.1, but cuda<9 is required";
  EXPECT_THAT(sh("check 'cuda<9'").output, HasSubstr(sentence));
  const std::string wrapped_sentence = "found CUDA 97.1, but\n    cuda<9 is required";
  EXPECT_THAT(sh("COLUMNS=50 check 'cuda<9'").output, HasSubstr(wrapped_sentence));
  EXPECT_THAT(sh(R"(script -qec 'stty cols 50; cuda-stack-check check "cuda<9"' /dev/null | tr -d '\r')").output,
              HasSubstr(wrapped_sentence));
}

TEST_F(Formats, ListAndTheHelpFitEightyColumns) {
  for (const std::string& line : lines(sh("cuda-stack-check --help; COLUMNS=80 cuda-stack-check list").output)) {
    if (!contains(line, "  /")) {
      EXPECT_LE(line.size(), 80U) << line;
    }
  }
}

TEST_F(Formats, OnlyVerboseShowsTheAddedFlags) {
  EXPECT_THAT(sh("check cuda").output, Not(HasSubstr("added to the build's flags")));
  expect_success("check cuda --verbose", {"added to the build's flags: -I./kit/include"});
}

TEST_F(Formats, EachCommandWritesMarkdownAndAnnotations) {
  const Shell result = sh("check 'cuda<9' --format markdown");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.output,
              testing::AllOf(HasSubstr("| cuda | 97.1 | fail |"), HasSubstr("### error `version-out-of-range`"),
                             HasSubstr("\nCUDA_HOME=./kit")));
  expect_success("cuda-stack-check list cuda --format markdown", {"|---|", "| cuda | 97.1 |"});
  expect_success("check 'cuda<9' --allow version-out-of-range --format github",
                 {"\n::notice title=cuda-stack-check version-out-of-range::found CUDA 97.1"});
}

}  // namespace
}  // namespace csc
