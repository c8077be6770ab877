// Runs the manual's examples, and holds the code to what the manual says of it.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstddef>
#include <string>

#include "harness/sandbox.h"
#include "harness/this_machine.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

using Manual = Sandbox;

Strings blocks_in(const std::string& language) {
  Strings pages = {"README.md"};
  for (const std::string& name : this_machine().list_dir(CSC_CHECKOUT "/docs")) pages.push_back("docs/" + name);
  Strings blocks;
  for (const std::string& page : pages) {
    const std::string opening = "```" + language + "\n";
    for (std::string rest = this_machine().read_bytes(path_join(CSC_CHECKOUT, page)).value_or("");
         contains(rest, opening);) {
      rest = after(rest, opening);
      blocks.push_back(before(rest, "```"));
    }
  }
  return blocks;
}

TEST_F(Manual, EachCommandIsUnderstood) {
  NEEDS("make", "python3");
  use_script("packages/manual_test.sh");
  write("my-profile", blocks_in("ini").at(0));
  given("everything_that_the_commands_name");
  Strings commands = {"cuda-stack-check check --profile my-profile"};
  for (const std::string& block : blocks_in("sh")) {
    for (const std::string& line : lines(block)) {
      if (contains(line, "cuda-stack-check ")) commands.push_back(line);
    }
  }
  EXPECT_GT(commands.size(), 15U);
  for (const std::string& command : commands) {
    const Shell result = sh(command);
    EXPECT_THAT(result.status, testing::AnyOf(0, 1)) << command << "\n" << result.output;
  }
}

TEST_F(Manual, EachCMakeExampleConfigures) {
  NEEDS("$cuda126", "nvcc-host", "$cudnn8_wheel", "<google/protobuf/message.h>", "<gflags/gflags.h>");
  given("remember CUDA_HOME=$cuda126 CUDNN_ROOT=$cudnn8_wheel; echo 'int main() {}' >main.cc");
  EXPECT_GT(blocks_in("cmake").size(), 4U);
  for (const std::string& block : blocks_in("cmake")) {
    write("example.cmake", block);
    const std::string start = contains(block, "add_executable") ? "" : "add_executable(app main.cc)";
    expect_success("rm -f build/CMakeCache.txt; configure 'find_package(CudaStackCheck REQUIRED)\n" + start +
                       "\ninclude(example.cmake)'",
                   {"Generating done"});
  }
}

// Its commands are the blocks marked `bash`, and what they print is in those marked `console`.
TEST_F(Manual, TheTutorialGoesFromItsFailureToAProgramThatRuns) {
  NEEDS("make", "protoc", "<google/protobuf/message.h>");
  write("tutorial.sh", join(blocks_in("bash"), ""));
  const Shell result = sh("bash tutorial.sh");
  EXPECT_EQ(result.status, 0) << result.output;
  EXPECT_THAT(result.output, testing::ContainsRegex("undefined reference.*(error\\[cxx-abi-mismatch.*){2}"
                                                    "tried: the check passes.*hello, resnet"));
}

// The directories of src/ in the order of the map, top to bottom.
Strings mapped_directories() {
  Strings names;
  for (const std::string& line : this_machine().read_lines(CSC_CHECKOUT "/docs/architecture.md")) {
    if (starts_with(line, "| `src/")) names.push_back(before(after(line, "src/"), "`"));
  }
  return names;
}

// The directory itself, and all that its CMake target links.
Strings linked_directories(const std::string& name) {
  Strings names = {name};
  for (const std::string& line : this_machine().read_lines(CSC_CHECKOUT "/CMakeLists.txt")) {
    const Strings words = split(line, "( )");
    if (words.size() < 2 || words[0] != "csc_add_layer" || words[1] != name) continue;
    for (size_t i = 2; i < words.size(); ++i) add_all_once(names, linked_directories(words[i]));
  }
  return names;
}

void expect_includes_from(const std::string& dir, const Strings& allowed) {
  for (const std::string& name : this_machine().list_dir(dir)) {
    const std::string path = path_join(dir, name);
    if (this_machine().is_dir(path)) expect_includes_from(path, allowed);
    for (const std::string& line : this_machine().read_lines(path)) {
      if (!starts_with(line, "#include \"") || !contains(line, "/")) continue;
      EXPECT_THAT(allowed, testing::Contains(before(after(line, "\""), "/"))) << path << ": " << line;
    }
  }
}

TEST_F(Manual, ADirectoryUsesOnlyThoseThatItLinksAndTheMapHasBelowIt) {
  Strings below = mapped_directories();
  EXPECT_THAT(this_machine().list_dir(CSC_CHECKOUT "/src"), testing::UnorderedElementsAreArray(below));
  for (; !below.empty(); below.erase(below.begin())) {
    const Strings linked = linked_directories(below[0]);
    EXPECT_THAT(linked, testing::IsSubsetOf(below));
    expect_includes_from(CSC_CHECKOUT "/src/" + below[0], linked);
  }
}

}  // namespace
}  // namespace csc
