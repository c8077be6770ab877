#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <random>
#include <string>

#include "harness/sandbox.h"
#include "harness/this_machine.h"

namespace csc {
namespace {

class BadFiles : public Sandbox {
 protected:
  BadFiles() { use_script("load/bad_files_test.sh"); }
};

TEST_F(BadFiles, AreRefusedByName) {
  given("an_app_and_files_that_cannot_load");
  const std::map<std::string, std::string> reasons = {
      {"text", "it is not an ELF file"},    {"empty", "it is empty"},         {"cut", "it is truncated"},
      {"fifo", "it is not a regular file"}, {"loop", "it is a symlink loop"}, {"dangling", "it is a dangling symlink"},
      {"absent", "no such file"},           {"script", "it is a script"},     {"x.o", "it is neither a program nor"},
      {"libx.a", "it is a static archive"}, {"offset", "it is truncated"},    {"count", "it is truncated"}};
  for (const auto& [name, reason] : reasons) {
    expect_refusal("timeout 20 cuda-stack-check load app ./" + name, "cannot check './" + name + "': " + reason);
    expect_refusal("timeout 20 cuda-stack-check load app --preload ./" + name,
                   "cannot check './" + name + "': " + reason);
  }
  expect_refusal("load --python ./script", "is a script, which we do not run");
  EXPECT_FALSE(this_machine().exists(path("ran")));
}

TEST_F(BadFiles, SoAreBadRequests) {
  expect_refusal("load", "load needs a program");
  expect_refusal("load ''", "a path is empty");
  expect_refusal("load /bin/sh --symbol cudnnCreate", "--symbol is an option of 'cuda-stack-check check'");
  expect_refusal("check --tree", "--tree is an option of 'cuda-stack-check load'");
  expect_refusal("cuda-stack-check laod /bin/sh", "did you mean 'load'");
  expect_refusal("load /bin/sh --preload /bin/ls", "a process has one program");
  expect_refusal("load --python /bin/ls", "is no Python interpreter");
  expect_refusal("load --python nowhere/python", "found no Python interpreter");
}

TEST_F(BadFiles, WhatWeCannotModelIsSkippedWithTheReason) {
  given("programs_that_we_cannot_model");
  expect_success("load static musl other", {"linked statically", "for musl", "for ppc64le", "0 passed, 3 skipped"});
}

TEST_F(BadFiles, AFifoInPlaceOfALibraryDoesNotHang) {
  given(
      "library . tool 1 ''; program app 'int main() {}' -L. -ltool -Wl,-rpath,.; rm libtool.so.1; mkfifo libtool.so.1");
  expect_finding("timeout 20 cuda-stack-check load app", "error[library-unreadable]", {"./libtool.so.1"});
}

TEST_F(BadFiles, ACycleIsLegal) {
  given(R"(library d a 1 ''; library d b 1 '' -Ld -la; library d a 1 '' -Ld -lb; remember LD_LIBRARY_PATH=d
           program app 'int main() {}' -Ld -la)");
  expect_success("./app", {});
  expect_quiet("load app --tree", {"libb.so.1 => "});
  expect_quiet("load d", {"2 files checked"});
}

TEST_F(BadFiles, NothingThatWeAreGivenRuns) {
  given("files_that_note_if_they_run; LD_PRELOAD=d/tls/libtool.so.1 load app d || true");
  EXPECT_FALSE(this_machine().exists(path("ran")));
}

TEST_F(BadFiles, NamesStayText) {
  given(R"(library . tool 1 '' -Wl,-soname,$'lib\e[2J\nerror[x].so'; program $'a\e[1m' 'int main() {}' libtool.so)");
  const Shell result = sh(R"(load $'a\e[1m' --tree)");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.output,
              testing::AllOf(testing::Not(testing::HasSubstr("\033")), testing::Not(testing::HasSubstr("\nerror[x]"))));
}

TEST_F(BadFiles, RandomDamageNeverCrashes) {
  given(R"(echo 'V1 { global: *; };' >map; library good tool 1 'int f() { return getpid(); }' -Wl,--version-script=map
           program app 'int main() { return f(); }' -Lgood -ltool)");
  const std::string sound = this_machine().read_bytes(path("good/libtool.so.1")).value_or("");
  ASSERT_FALSE(sound.empty());
  std::mt19937 random(11);
  for (int round = 0; round < 150; ++round) {
    std::string bytes = sound;
    // The headers and tables lie in the first page, and the dynamic section before the end of the third.
    for (int i = 0; i < 4; ++i)
      bytes[(i == 0 ? 0x2e00 : 0) + random() % 0x500 % (bytes.size() - 0x2e00)] = static_cast<char>(random());
    write("bad/" + std::to_string(round) + "/libtool.so.1", bytes);
  }
  expect_success("statuses_of_load_with_each bad/*", {"<status 0;status 1;>"});
}

}  // namespace
}  // namespace csc
