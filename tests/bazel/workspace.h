#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "harness/sandbox.h"
#include "util/text.h"

namespace csc {

// A sandbox with `bazel` on its PATH: release 7, or the major in CSC_BAZEL_MAJOR.
class BazelSandbox : public Sandbox {
 protected:
  void SetUp() override;
  void TearDown() override;

  // Makes ws/ a project with these calls, such as "cuda_configure(require = ['cuda'])", as a module or a WORKSPACE.
  void project(const Strings& calls, bool as_module = false) const;
  void example(const std::string& name) const;
  // Writes ws/BUILD, with the C++ rules loaded where this Bazel needs that.
  void write_build(const std::string& targets) const;
  // Runs in ws/.
  [[nodiscard]] Shell bazel(const std::string& arguments, const std::string& variables = "") const;

  [[nodiscard]] virtual int major() const;
  // Bazel 8 and 9 have a C++ toolchain only with the real rules_cc, which no package has for Bazel 9.
  [[nodiscard]] bool can_build() const;
  // The option that makes a build use //crosstool.
  [[nodiscard]] std::string with_crosstool() const;

 private:
  // A directory of real modules, as a shell word, or "".
  [[nodiscard]] std::string modules() const;
};

// For a test that runs once with each of tested_majors().
class BazelRelease : public BazelSandbox, public testing::WithParamInterface<int> {
 protected:
  [[nodiscard]] int major() const override { return GetParam(); }
};

// 7 and 8, or the major in CSC_BAZEL_MAJOR.
std::vector<int> tested_majors();

}  // namespace csc

#define NEEDS_TO_BUILD() \
  if (!can_build()) GTEST_SKIP() << "skipped: this Bazel needs the real rules_cc to build; see CSC_BAZEL_MODULES"
