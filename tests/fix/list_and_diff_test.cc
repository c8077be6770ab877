#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <string>

#include "harness/sandbox.h"

namespace csc {
namespace {

using testing::ContainsRegex;
using List = Sandbox;

class Diff : public Sandbox {
 protected:
  Diff() { use_script("fix/list_and_diff_test.sh"); }
};

TEST_F(List, ShowsEachCopyWithItsBuildItsInstallerAndTheWinner) {
  NEEDS("$gflags_old_abi", "$cudnn89_cuda11", "$wheels", "<gflags/gflags.h>");
  const std::string output = sh("CMAKE_PREFIX_PATH=$gflags_old_abi CUDNN_ROOT=$cudnn89_cuda11 VIRTUAL_ENV=$wheels "
                                "cuda-stack-check list cudnn gflags")
                                 .output;
  EXPECT_THAT(output, ContainsRegex("cudnn +8.9.7 +11 +- +conda +yes +CUDNN_ROOT\n +.cudnn89_cuda11/lib/libcudnn.so"));
  EXPECT_THAT(output, ContainsRegex("cudnn +9.1.0 +12 +- +pip +yes +-\n"));
  EXPECT_THAT(output, ContainsRegex("gflags +2.2.2 +- +old +conda +yes +CMAKE_PREFIX_PATH"));
  EXPECT_THAT(output, ContainsRegex("gflags +2.2.2 +- +cxx11 +apt +yes +-\n +/usr/lib"));
}

TEST_F(List, NeedsNoCompiler) {
  const auto json = nlohmann::json::parse(
      sh("fake_kit kit; CXX=/no/c++ CUDA_HOME=kit cuda-stack-check list cublas --format json").output);
  EXPECT_EQ(json["installations"][0]["version"], "97.1.2");
  EXPECT_EQ(json["installations"][0]["installer"], "by hand");
  EXPECT_EQ(json["installations"][0]["wins"], "yes, by CUDA_HOME");
}

TEST_F(Diff, WhatMattersComesFirstAndPathsLast) {
  given("reports_of_two_stacks; ! grep -q secret a.json");
  const Shell result = sh("cuda-stack-check diff a.json b.json");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.output, ContainsRegex("^kind[^\n]*\nbuilt for +cudnn built for +CUDA 97 +CUDA 96\n.*flags "
                                           "+cxxflags +- +-DFAST\n.*variables +CUDA_HOME.*paths +cuda header"));
  expect_success("cuda-stack-check diff a.json a.json", {"no difference"});
}

TEST_F(Diff, NamesTheCopyThatLoads) {
  given("reports_of_two_loads");
  EXPECT_THAT(sh("cuda-stack-check diff a.json b.json").output,
              ContainsRegex("loads +libcublas.so.97 +97.1.2 ./new/lib/libcublas.so.97 .RUNPATH. +97.0.1 "
                            "./old/lib/libcublas.so.97 .LD_LIBRARY_PATH"));
}

TEST_F(Diff, WhatIsNoReportOfOursIsRefused) {
  given(
      "fake_kit kit; CUDA_HOME=kit check cuda --format json >a.json; head -c 300 a.json >cut.json; sed "
      "'s/\"schema_version\": 1/\"schema_version\": 2/' a.json >new.json");
  expect_refusal("cuda-stack-check diff a.json cut.json", "cut.json is truncated");
  expect_refusal("cuda-stack-check diff new.json a.json", "new.json has the newer schema 2");
  expect_refusal("echo '{\"name\": 1}' >x; cuda-stack-check diff a.json x", "x is not a report of cuda-stack-check");
  expect_refusal("echo 'cuda pass' >x; cuda-stack-check diff a.json x", "x is not JSON");
  expect_refusal("cuda-stack-check diff a.json nowhere", "cannot read the report 'nowhere'");
  expect_success("{ printf '\\xef\\xbb\\xbf'; sed 's/$/\\r/' a.json; } >b.json; cuda-stack-check diff a.json b.json",
                 {"no difference"});
}

}  // namespace
}  // namespace csc
