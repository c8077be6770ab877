// The forms that the tables of torch's cpp_extension.py have had.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "builds/setuptools/torch_package.h"
#include "model/kernel_flags.h"
#include "model/torch.h"
#include "util/version.h"

namespace csc {
namespace {

using testing::ElementsAre;

TEST(TorchRules, TheUpperBoundWasOnceInclusive) {
  const std::string table =
      "OLDEST = (5, 0, 0)\nCUDA_GCC_VERSIONS = {\n  '11.2': (OLDEST, (10, 2, 1)),  # {}\n  \"11.7\": ((6, 0), (12, "
      "0)),\n}\n";
  EXPECT_EQ(range_text(parse_torch_rules(table).gcc_bounds.at("11.2")), ">=5.0.0,<=10.2.1");
  EXPECT_EQ(range_text(parse_torch_rules(table + "max_excl_compiler_version").gcc_bounds.at("11.7")), ">=6.0,<12.0");
}

TEST(TorchRules, NamesAreReplacedInTheirOrder) {
  const TorchRules rules = parse_torch_rules(
      "  named_arches = dict([\n    ('Volta+Tegra', '7.2'),\n    ('Volta', '7.0+PTX'),\n  ])\n"
      "  supported_arches = ['7.0',  # it's old\n    '7.2']\n");
  EXPECT_THAT(torch_arch_entries(rules, "Volta+Tegra Volta;"), ElementsAre("7.2", "7.0+PTX", ""));
  EXPECT_TRUE(takes_arch_entry(rules, "7.2+PTX"));
  EXPECT_FALSE(takes_arch_entry(rules, "7.0+PTX+PTX"));
}

TEST(TorchRules, AListIsSpelledAsTorchReadsIt) {
  EXPECT_EQ(torch_arch_list(parse_archs("75-real;90a-real;100;120-virtual", {})), "7.5;9.0a;10.0+PTX;12.0+PTX");
}

}  // namespace
}  // namespace csc
