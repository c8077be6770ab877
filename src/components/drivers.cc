#include "components/drivers.h"

#include <string>
#include <vector>

#include "util/error.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

struct DriverBranch {
  int number;
  Version cuda;
  Version isa;
};

const std::vector<DriverBranch>& driver_branches() {
  static const std::vector<DriverBranch> branches = [] {
    std::vector<DriverBranch> all;
    for (const std::string& row : split(
             "375 8.0 5.0,384 9.0 6.0,390 9.1 6.1,396 9.2 6.2,410 10.0 6.3,418 10.1 6.4,440 10.2 6.5,450 11.0 7.0,"
             "455 11.1 7.1,460 11.2 7.2,465 11.3 7.3,470 11.4 7.4,495 11.5 7.5,510 11.6 7.6,515 11.7 7.7,520 11.8 7.8,"
             "525 12.0 8.0,530 12.1 8.1,535 12.2 8.2,545 12.3 8.3,550 12.4 8.4,555 12.5 8.5,560 12.6 8.5,565 12.7 8.6,"
             "570 12.8 8.7,575 12.9 8.8,580 13.0 9.0,590 13.1 9.1,595 13.2 9.2",
             ",")) {
      const Strings words = split(row, " ");
      all.push_back({leading_version(words[0]).at(0), leading_version(words[1]), leading_version(words[2])});
    }
    return all;
  }();
  return branches;
}

// Null before the first.
const DriverBranch* branch_of(const Version& driver) {
  const DriverBranch* found = nullptr;
  for (const DriverBranch& branch : driver_branches()) {
    if (branch.number <= driver.at(0)) found = &branch;
  }
  return found;
}

// Jetson's branch 540 has served several minors.
bool tells_only_major(const Version& driver) { return driver.at(0) == 540 || is_driver_newer_than_known(driver); }

}  // namespace

Version parse_driver(const std::string& text) {
  constexpr int kHighestPlausible = 1999;
  const std::string number = trim(text);
  Version driver = leading_version(number);
  const bool is_number = driver.known() && number.find_first_not_of("0123456789.") == std::string::npos &&
                         fields(number, ".").size() == driver.parts.size() && driver.parts.size() <= 3;
  if (is_number && branch_of(driver) != nullptr && driver.at(0) <= kHighestPlausible) return driver;
  // nvidia-smi shows the two side by side.
  const int for_that_cuda = is_number && driver.at(0) >= 8 ? first_branch_for_cuda(driver.first(2)) : 0;
  Strings branches;
  for (const DriverBranch& branch : driver_branches()) branches.push_back(std::to_string(branch.number));
  std::string hint = did_you_mean(before(number, "."), branches);
  if (for_that_cuda != 0)
    hint = "; did you mean '" + std::to_string(for_that_cuda) + "', the driver of CUDA " + number + "?";
  throw UserError("a driver is a release such as 550 or 550.54.15, not '" + text + "'" + hint);
}

bool is_driver_newer_than_known(const Version& driver) { return driver.at(0) > driver_branches().back().number; }

Version cuda_of_driver(const Version& driver) {
  const DriverBranch* branch = branch_of(driver);
  if (branch == nullptr) return {};
  return branch->cuda.first(tells_only_major(driver) ? 1 : 2);
}

Version highest_isa_of_driver(const Version& driver) {
  const DriverBranch* branch = branch_of(driver);
  return branch == nullptr || tells_only_major(driver) ? Version{} : branch->isa;
}

Version isa_of_toolkit(const Version& toolkit) {
  const DriverBranch* branch =
      first(driver_branches(), [&](const DriverBranch& row) { return row.cuda.parts == toolkit.first(2).parts; });
  return branch == nullptr ? Version{} : branch->isa;
}

Version least_cuda_for(const Version& toolkit) { return toolkit.at(0) < 11 ? toolkit.first(2) : toolkit.first(1); }

int first_branch_for_cuda(const Version& cuda) {
  const DriverBranch* branch =
      first(driver_branches(), [&](const DriverBranch& row) { return compare(row.cuda, cuda) >= 0; });
  return branch == nullptr || !cuda.known() ? 0 : branch->number;
}

int first_branch_for_isa(const Version& isa) {
  const DriverBranch* branch =
      first(driver_branches(), [&](const DriverBranch& row) { return compare(row.isa, isa) >= 0; });
  return branch == nullptr ? 0 : branch->number;
}

std::string lowest_driver(const Version& toolkit) {
  const int branch = first_branch_for_cuda(least_cuda_for(toolkit));
  if (branch == 0) return "a driver for CUDA " + toolkit.first(1).text();
  return "driver " + std::to_string(branch) + " or later";
}

}  // namespace csc
