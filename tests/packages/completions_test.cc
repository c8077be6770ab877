// The man page and the completions, as installed, each judged by the program that reads it.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "cli/public_options.h"
#include "components/generated_lists.h"
#include "harness/sandbox.h"
#include "harness/this_machine.h"
#include "packages/generated_manual.h"
#include "util/paths.h"

namespace csc {
namespace {

class Completions : public Sandbox {
 protected:
  Completions() { use_script("packages/completions_test.sh"); }

  void SetUp() override { given("ln -s '" CSC_STAGE "/share' share; mkdir build; touch build.log"); }

  void expect_offers(const std::string& shell) const {
    const auto offers = [&](const std::string& line) {
      return sh(shell + "_offers 'cuda-stack-check " + line + "'").output;
    };
    EXPECT_EQ(offers("exp"), "explain\n");
    EXPECT_EQ(offers("check cudn"), "cudnn\n");
    EXPECT_EQ(offers("load --tre"), "--tree\n");
    EXPECT_EQ(offers("check --format ma"), "markdown\n");
    EXPECT_EQ(offers("explain build."), "build.log\n");
  }
};

TEST(GeneratedManual, IsUpToDate) {
  for (const GeneratedList& file : generated_manual()) {
    EXPECT_EQ(this_machine().read_bytes(path_join(CSC_CHECKOUT, file.path)).value_or(""), file.text)
        << file.path << " is out of date; run scripts/update-generated-files";
  }
}

TEST_F(Completions, TheParserTakesEachOptionAsItIsDescribed) {
  for (const OptionGroup& group : option_groups()) {
    for (const PublicOption& option : group.options) {
      if (option.value.empty()) {
        expect_success("cuda-stack-check --" + option.name + " --version", {"cuda-stack-check "});
      } else {
        expect_refusal("cuda-stack-check --" + option.name, "--" + option.name + " needs a value");
      }
    }
  }
}

TEST_F(Completions, GroffReadsTheManPageWithoutAWarning) {
  NEEDS("groff");
  EXPECT_EQ(sh("groff -man -ww -z share/man/man1/cuda-stack-check.1").output, "");
  expect_success("groff -man -Tascii -P-cbu share/man/man1/cuda-stack-check.1", {"--build-dir DIR", "EXIT STATUS"});
}

TEST_F(Completions, Bash) { expect_offers("bash"); }

TEST_F(Completions, Fish) {
  NEEDS("fish");
  expect_offers("fish");
}

TEST_F(Completions, Zsh) {
  NEEDS("zsh");
  expect_offers("zsh");
}

}  // namespace
}  // namespace csc
