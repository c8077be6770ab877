// How each build system spells each kind of edit: as a fix that was tried, with its lines to paste, and as advice.

#include "builds/spelling.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "components/registry.h"
#include "fix/wording.h"
#include "model/build_system.h"
#include "model/change.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "model/request.h"
#include "model/setting.h"
#include "util/lists.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc::spelling_tests {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Kind = Edit::Kind;

// Each character of it means something to a shell, to CMake or to make.
constexpr const char* kOddDir = "/my $dir/#1 \"it's\"";

class Spelling : public testing::Test {
 protected:
  explicit Spelling(const BuildSystem& system) { request_.build_system = system; }

  [[nodiscard]] TriedFix tried(const Change& change) const { return word_fix(change, request_, environment_); }

  // The summary, and then the lines to paste.
  [[nodiscard]] Strings spelled(const Edit& edit) const {
    const TriedFix fix = tried({edit});
    Strings words = {fix.summary};
    append(words, fix.paste);
    return words;
  }

  [[nodiscard]] std::string advised(const Advice& advice) const {
    Findings findings(1);
    findings[0].fixes = {advice};
    word_advice(findings, request_);
    return findings[0].fixes[0].text;
  }

  [[nodiscard]] std::string advised(const Edit& edit) const { return advised(Advice(Change{edit})); }

  Request request_;
  Variables environment_;
};

// Gives the build a flag, and returns the origin of whatever that flag chooses.
Origin add_flag(Flags& flags, const std::string& text, const Setting& setting) {
  flags.push_back({text, setting});
  return Origin::by_flag(text, setting);
}

Edit new_root(const std::string& component, const std::string& dir, const Setting& setting = {}) {
  return move_component(Kind::kRoot, component_named(component), dir, setting);
}

Edit open_root(const std::string& component, const std::string& sought, const Setting& setting = {}) {
  Edit edit = open_edit(Kind::kRoot, sought, setting);
  edit.component = &component_named(component);
  return edit;
}

Edit cudnn_half(Kind kind, const std::string& path, const std::string& variable) {
  return move_component(kind, cudnn_component(), path, Setting::variable(variable));
}

TEST(SettingText, NamesEachKindAsItsUsersKnowIt) {
  EXPECT_EQ(Setting::fixed("the linker's default").text(), "the linker's default");
  EXPECT_EQ(Setting::neighbour_of("the headers").text(), "installed with the headers");
  EXPECT_EQ(Setting::variable("CUDA_HOME").text(), "CUDA_HOME");
  EXPECT_EQ(Setting::option("--protoc").text(), "--protoc");
  EXPECT_EQ((Setting{Setting::Kind::kOption, "--root", "cudnn"}.text()), "--root cudnn");
  EXPECT_EQ(Setting::attribute("protoc").text(), "protoc");
  EXPECT_EQ((Setting{Setting::Kind::kAttribute, "roots", "cudnn"}.text()), "roots[\"cudnn\"]");
  EXPECT_EQ((Setting{Setting::Kind::kCommand, "include_directories"}.text()), "include_directories()");
  EXPECT_EQ((Setting{Setting::Kind::kTarget, "glog::glog"}.text()), "glog::glog");
  EXPECT_EQ(Setting::flags_of("app").text(), "the flags of app");
  EXPECT_EQ(Setting::property_of("app", "CUDA_ARCHITECTURES").text(), "the CUDA_ARCHITECTURES of app");
}

TEST(SettingText, AddsTheFileAndTheLine) {
  const Setting variable = Setting::variable("CUDA_DIR");
  EXPECT_EQ(variable.in_file("Makefile.config").text(), "CUDA_DIR in Makefile.config");
  EXPECT_EQ(variable.in_file("Makefile.config", 28).text(), "CUDA_DIR at Makefile.config:28");
}

TEST(SettingText, AnOriginNamesItsFlagUnlessThatIsThePathItself) {
  const Setting ldflags = Setting::variable("LDFLAGS");
  EXPECT_EQ((Place{"/x/libz.so", Origin::by_flag("-L/x", ldflags)}.origin_text()), "-L/x in LDFLAGS");
  EXPECT_EQ((Place{"/x/libz.so", Origin::by_flag("/x/libz.so", ldflags)}.origin_text()), "LDFLAGS");
}

struct ShellSpelling : Spelling {
  ShellSpelling() : Spelling(shell_build()) {}

  Origin optimise = add_flag(request_.build.cxxflags, "-O2", Setting::variable("CXXFLAGS"));
  Origin old_dir = add_flag(request_.build.ldflags, "-L/old", Setting::variable("LDFLAGS"));
};

TEST_F(ShellSpelling, AddedFlagsGiveTheVariablesWholeNewValue) {
  EXPECT_THAT(spelled({Kind::kCompileFirst, {"-I/x"}}),
              ElementsAre("put -I/x first in CXXFLAGS", "export CXXFLAGS='-I/x -O2'"));
  EXPECT_THAT(spelled({Kind::kCompileLast, {"-DA", "-DB"}}),
              ElementsAre("add -DA -DB to CXXFLAGS", "export CXXFLAGS='-O2 -DA -DB'"));
  EXPECT_THAT(spelled({Kind::kLinkFirst, {"-L/x"}}),
              ElementsAre("put -L/x first in LDFLAGS", "export LDFLAGS='-L/x -L/old'"));
  EXPECT_THAT(spelled({Kind::kLinkLast, {"-lz"}}), ElementsAre("add -lz to LDFLAGS", "export LDFLAGS='-L/old -lz'"));
  EXPECT_EQ(tried({{Kind::kLinkLast, {"-lz"}}}).env, (Variables{{"LDFLAGS", "-L/old -lz"}}));
}

TEST_F(ShellSpelling, AFlagIsReplacedInTheVariableThatHasIt) {
  EXPECT_THAT(spelled(replace_flag(old_dir, {"-L/new"})),
              ElementsAre("put -L/new in place of -L/old in LDFLAGS", "export LDFLAGS=-L/new"));
  EXPECT_THAT(spelled(replace_flag(optimise)), ElementsAre("remove -O2 from CXXFLAGS", "unset CXXFLAGS"));

  const Origin headers = add_flag(request_.build.kernels.flags, "-I/old", Setting::variable("CUDAFLAGS"));
  add_flag(request_.build.kernels.flags, "-lineinfo", headers.setting);
  EXPECT_THAT(spelled(replace_flag(headers)),
              ElementsAre("remove -I/old from CUDAFLAGS", "export CUDAFLAGS=-lineinfo"));
}

TEST_F(ShellSpelling, AFlagLeavesEachVariableThatHasIt) {
  add_flag(request_.build.ldflags, "-O2", Setting::variable("LDFLAGS"));
  EXPECT_EQ(tried({replace_flag(optimise)}).env, (Variables{{"CXXFLAGS", ""}, {"LDFLAGS", "-L/old"}}));
}

TEST_F(ShellSpelling, TheOtherFlagsKeepTheirQuoting) {
  environment_ = {{"LDFLAGS", R"(-L/old -Wl,-rpath,\$$ORIGIN  -L"/a b")"}};
  add_flag(request_.build.ldflags, "-Wl,-rpath,$$ORIGIN", old_dir.setting);
  add_flag(request_.build.ldflags, "-L/a b", old_dir.setting);
  EXPECT_EQ(tried({replace_flag(old_dir, {"-L/josé/1~rc", "-L/c d"})}).env.at("LDFLAGS"),
            R"(-L/josé/1~rc '-L/c d' -Wl,-rpath,\$$ORIGIN -L"/a b")");
}

TEST_F(ShellSpelling, MovesAComponentByItsVariable) {
  EXPECT_THAT(spelled(new_root("cudnn", "/x")), ElementsAre("set CUDNN_ROOT to /x", "export CUDNN_ROOT=/x"));
  EXPECT_THAT(spelled(new_root("cuda", "/x")), ElementsAre("set CUDA_HOME to /x", "export CUDA_HOME=/x"));
  EXPECT_THAT(spelled(new_root("cuda", "/x", Setting::variable("CUDA_PATH"))),
              ElementsAre("set CUDA_PATH to /x", "export CUDA_PATH=/x"));
  EXPECT_THAT(spelled(cudnn_half(Kind::kHeaderDir, "/x", "CUDNN_INCLUDE_DIR")),
              ElementsAre("set CUDNN_INCLUDE_DIR to /x", "export CUDNN_INCLUDE_DIR=/x"));
  EXPECT_THAT(spelled(cudnn_half(Kind::kLibrary, "/x/libcudnn.so", "CUDNN_LIBRARY")),
              ElementsAre("set CUDNN_LIBRARY to /x/libcudnn.so", "export CUDNN_LIBRARY=/x/libcudnn.so"));
}

TEST_F(ShellSpelling, AnOptionOfOursStandsInForAVariable) {
  EXPECT_THAT(spelled(new_root("cudnn", "/x", {Setting::Kind::kOption, "--root", "cudnn"})),
              ElementsAre("set --root cudnn to /x", "export CUDNN_ROOT=/x"));
  EXPECT_EQ(tried({{Kind::kProtoc, {"/x/protoc"}, Setting::option("--protoc")}}).env,
            (Variables{{"PROTOC", "/x/protoc"}}));
}

TEST_F(ShellSpelling, NamesToolsAndArchitectures) {
  EXPECT_THAT(spelled({Kind::kProtoc, {"/x/protoc"}}),
              ElementsAre("set PROTOC to /x/protoc, and generate the code again", "export PROTOC=/x/protoc"));
  EXPECT_THAT(spelled({Kind::kCudaCompiler, {"/x/nvcc"}}),
              ElementsAre("set CUDACXX to /x/nvcc", "export CUDACXX=/x/nvcc"));
  EXPECT_THAT(spelled({Kind::kHostCompiler, {"g++-12"}}),
              ElementsAre("set CUDAHOSTCXX to g++-12", "export CUDAHOSTCXX=g++-12"));
  EXPECT_THAT(spelled({Kind::kArchs, {"75;80"}, Setting::variable("CUDAARCHS")}),
              ElementsAre("set CUDAARCHS to 75;80", "export CUDAARCHS='75;80'"));

  add_flag(request_.build.kernels.flags, "-lineinfo", Setting::variable("CUDAFLAGS"));
  const Origin arch = add_flag(request_.build.kernels.flags, "-arch=sm80", Setting::variable("CUDAFLAGS"));
  EXPECT_THAT(
      spelled(replace_kernel_flag(arch, {"-arch=sm_80"})),
      ElementsAre("put -arch=sm_80 in place of -arch=sm80 in CUDAFLAGS", "export CUDAFLAGS='-lineinfo -arch=sm_80'"));

  environment_ = {{"NVCC_APPEND_FLAGS", "-DA=\"a b\" -arch sm_35"}};
  EXPECT_THAT(spelled(replace_kernel_flag(Origin::by_flag("-arch sm_35", Setting::variable("NVCC_APPEND_FLAGS")))),
              ElementsAre("remove -arch sm_35 from NVCC_APPEND_FLAGS", "export NVCC_APPEND_FLAGS='-DA=\"a b\"'"));
}

TEST_F(ShellSpelling, EditsAListOfDirectories) {
  environment_ = {{"LD_LIBRARY_PATH", "/a::/b"}, {"LD_PRELOAD", "libz.so"}};
  EXPECT_THAT(spelled(put_first_on("LD_LIBRARY_PATH", {"/b", "/c"})),
              ElementsAre("put /b and /c first on LD_LIBRARY_PATH", "export LD_LIBRARY_PATH=/b:/c:/a:"));
  EXPECT_THAT(spelled(drop_from("LD_LIBRARY_PATH", "")),
              ElementsAre("remove the empty entry from LD_LIBRARY_PATH", "export LD_LIBRARY_PATH=/a:/b"));
  EXPECT_THAT(spelled(drop_from("LD_PRELOAD", "libz.so")),
              ElementsAre("remove libz.so from LD_PRELOAD", "unset LD_PRELOAD"));
}

TEST_F(ShellSpelling, OpenAdviceSaysWhatIsSought) {
  EXPECT_EQ(advised(open_root("cudnn", "cuDNN 8")), "set CUDNN_ROOT to the directory of cuDNN 8");
  EXPECT_EQ(advised(open_root("cudnn", "cuDNN 8", Setting::variable("CUDNN_DIR"))), "point CUDNN_DIR at cuDNN 8");
  EXPECT_EQ(advised(open_edit(Kind::kProtoc, "protoc 3.21")), "install protoc 3.21 and name it in PROTOC");
  EXPECT_EQ(advised(open_edit(Kind::kHostCompiler, "GCC 12 or older")), "set CUDAHOSTCXX to GCC 12 or older");
  EXPECT_EQ(advised(open_edit(Kind::kLinkLast, "Abseil's libraries")), "add Abseil's libraries to LDFLAGS");

  Edit other_dir = replace_flag(old_dir);
  other_dir.sought = "cuDNN 8";
  EXPECT_EQ(advised(other_dir), "change -L/old in LDFLAGS so that it leads to cuDNN 8");
}

TEST_F(ShellSpelling, AdviceKeepsTheRulesOwnWords) {
  EXPECT_EQ(advised(Advice(Change{{Kind::kLinkLast, {"-lz"}}}, "for zlib, ", ", at the end")),
            "for zlib, add -lz to LDFLAGS, at the end");
  EXPECT_EQ(advised(Advice("reboot")), "reboot");
}

TEST_F(ShellSpelling, SeveralEditsMakeOneSummaryAndOneLineForEachVariable) {
  const Origin other_dir = add_flag(request_.build.ldflags, "-L/other", old_dir.setting);
  const TriedFix fix = tried(
      {replace_flag(old_dir), {Kind::kCompileLast, {"-DA"}}, replace_flag(other_dir), {Kind::kLinkLast, {"-lz"}}});
  EXPECT_EQ(fix.summary, "remove -L/old and -L/other from LDFLAGS; add -DA to CXXFLAGS; add -lz to LDFLAGS");
  EXPECT_THAT(fix.paste, ElementsAre("export CXXFLAGS='-O2 -DA'", "export LDFLAGS=-lz"));
}

TEST_F(ShellSpelling, ALongListIsShortenedOnlyWhereTheLinesHaveItWhole) {
  const Edit edit{Kind::kLinkLast, {"-la", "-lb", "-lc", "-ld", "-le", "-lf", "-lg"}};
  EXPECT_THAT(spelled(edit),
              ElementsAre("add -la ... -lg to LDFLAGS", "export LDFLAGS='-L/old -la -lb -lc -ld -le -lf -lg'"));
  EXPECT_EQ(advised(edit), "add -la -lb -lc -ld -le -lf -lg to LDFLAGS");
}

TEST_F(ShellSpelling, AnOddPathStaysText) {
  const TriedFix root = tried({new_root("cudnn", kOddDir)});
  EXPECT_EQ(root.env, (Variables{{"CUDNN_ROOT", kOddDir}}));
  EXPECT_THAT(root.paste, ElementsAre(R"(export CUDNN_ROOT='/my $dir/#1 "it'\''s"')"));

  // A flag is read twice: by the shell that exports it, and by the one that runs the compiler.
  const std::string flag = std::string("-I") + kOddDir;
  const TriedFix fix = tried({{Kind::kCompileFirst, {flag}}});
  const std::string value = value_of(fix.env, "CXXFLAGS");
  EXPECT_THAT(shell_split(fix.paste.at(0), "the line"), ElementsAre("export", "CXXFLAGS=" + value));
  EXPECT_THAT(shell_split(value, "the value"), ElementsAre(flag, "-O2"));
}

struct CMakePackageSpelling : Spelling {
  CMakePackageSpelling() : Spelling(cmake_package_build()) {}

  Origin optimise = add_flag(request_.build.cxxflags, "-O2", Setting::variable("CMAKE_CXX_FLAGS"));
  Origin from_command = add_flag(request_.build.cxxflags, "-I/old", {Setting::Kind::kCommand, "include_directories"});
  Origin old_dir = add_flag(request_.build.ldflags, "-L/old", Setting::variable("CMAKE_EXE_LINKER_FLAGS"));
};

TEST_F(CMakePackageSpelling, AFlagGoesWhereThatKindOfTargetReadsIt) {
  request_.build.shared = true;
  request_.build.c_only = true;
  EXPECT_THAT(word_fix({{Kind::kLinkFirst, {"-L/x"}}, {Kind::kCompileLast, {"-DX"}}}, request_, {}).paste,
              testing::UnorderedElementsAre("-DCMAKE_SHARED_LINKER_FLAGS=-L/x", "-DCMAKE_C_FLAGS=-DX"));
}

TEST_F(CMakePackageSpelling, AVariableGetsOnlyItsOwnFlags) {
  EXPECT_THAT(spelled({Kind::kCompileFirst, {"-I/x"}}),
              ElementsAre("put -I/x first in CMAKE_CXX_FLAGS", "'-DCMAKE_CXX_FLAGS=-I/x -O2'"));
  EXPECT_THAT(spelled({Kind::kCompileLast, {"-DA"}}),
              ElementsAre("add -DA to CMAKE_CXX_FLAGS", "'-DCMAKE_CXX_FLAGS=-O2 -DA'"));
  EXPECT_THAT(spelled({Kind::kLinkFirst, {"-L/x"}}),
              ElementsAre("put -L/x first in CMAKE_EXE_LINKER_FLAGS", "'-DCMAKE_EXE_LINKER_FLAGS=-L/x -L/old'"));
  EXPECT_THAT(spelled(replace_flag(old_dir)),
              ElementsAre("remove -L/old from CMAKE_EXE_LINKER_FLAGS", "-DCMAKE_EXE_LINKER_FLAGS="));
  EXPECT_THAT(tried({{Kind::kCompileLast, {"-DA"}}}).env, IsEmpty());
}

TEST_F(CMakePackageSpelling, LibrariesFollowTheObjectsAndOptionsDoNot) {
  EXPECT_THAT(spelled({Kind::kLinkLast, {"-lz"}}),
              ElementsAre("add -lz to CMAKE_CXX_STANDARD_LIBRARIES", "-DCMAKE_CXX_STANDARD_LIBRARIES=-lz"));
  EXPECT_THAT(spelled({Kind::kLinkLast, {"-no-pie"}}),
              ElementsAre("add -no-pie to CMAKE_EXE_LINKER_FLAGS", "'-DCMAKE_EXE_LINKER_FLAGS=-L/old -no-pie'"));
}

TEST_F(CMakePackageSpelling, TheStandardHasAVariableOfItsOwn) {
  const Strings raised = {"set CMAKE_CXX_STANDARD to 17", "set(CMAKE_CXX_STANDARD 17)"};
  EXPECT_EQ(spelled({Kind::kCompileLast, {"-std=gnu++17"}}), raised);
  const Origin standard = add_flag(request_.build.cxxflags, "-std=c++11", Setting::variable("CMAKE_CXX_STANDARD"));
  EXPECT_EQ(spelled(replace_flag(standard, {"-std=c++17"})), raised);
}

TEST_F(CMakePackageSpelling, GivesNoLineWhereItCannotKnowTheWholeValue) {
  EXPECT_THAT(spelled(replace_flag(from_command)), ElementsAre("remove -I/old from include_directories()"));
  request_.build.configurations = {{"Debug", {}}, {"Release", {}}};
  EXPECT_THAT(spelled({Kind::kCompileLast, {"-DA"}}), ElementsAre("add -DA to CMAKE_CXX_FLAGS"));
}

TEST_F(CMakePackageSpelling, ASettingIsACacheVariable) {
  EXPECT_THAT(spelled(new_root("cuda", "/x")), ElementsAre("set CUDAToolkit_ROOT to /x", "-DCUDAToolkit_ROOT=/x"));
  EXPECT_THAT(spelled(cudnn_half(Kind::kHeaderDir, "/x", "CUDNN_INCLUDE_DIR")),
              ElementsAre("set CUDNN_INCLUDE_DIR to /x", "-DCUDNN_INCLUDE_DIR=/x"));
  EXPECT_THAT(spelled(cudnn_half(Kind::kLibrary, "/x/libcudnn.so", "CUDNN_LIBRARY")),
              ElementsAre("set CUDNN_LIBRARY to /x/libcudnn.so", "-DCUDNN_LIBRARY=/x/libcudnn.so"));
  EXPECT_THAT(spelled({Kind::kProtoc, {"/x/protoc"}}),
              ElementsAre("pass -DProtobuf_PROTOC_EXECUTABLE=/x/protoc, and generate the code again",
                          "-DProtobuf_PROTOC_EXECUTABLE=/x/protoc"));
  EXPECT_THAT(spelled({Kind::kCudaCompiler, {"/x/nvcc"}}),
              ElementsAre("set CMAKE_CUDA_COMPILER to /x/nvcc", "-DCMAKE_CUDA_COMPILER=/x/nvcc"));
  EXPECT_THAT(spelled({Kind::kHostCompiler, {"g++-12"}}),
              ElementsAre("set CMAKE_CUDA_HOST_COMPILER to g++-12", "-DCMAKE_CUDA_HOST_COMPILER=g++-12"));
  EXPECT_THAT(spelled({Kind::kArchs, {"75;80"}, Setting::variable("CMAKE_CUDA_ARCHITECTURES")}),
              ElementsAre("set CMAKE_CUDA_ARCHITECTURES to 75;80", "'-DCMAKE_CUDA_ARCHITECTURES=75;80'"));
  add_flag(request_.build.kernels.flags, "-std=c++17", Setting::variable("CMAKE_CUDA_STANDARD"));
  const Origin arch = add_flag(request_.build.kernels.flags, "-arch=sm80", Setting::variable("CMAKE_CUDA_FLAGS"));
  EXPECT_THAT(tried({replace_kernel_flag(arch, {"-arch=sm_80"})}).paste, ElementsAre("-DCMAKE_CUDA_FLAGS=-arch=sm_80"));
}

TEST_F(CMakePackageSpelling, WhatCMakeReadsFromTheEnvironmentIsExported) {
  EXPECT_THAT(spelled({Kind::kArchs, {"80"}, Setting::variable("CUDAARCHS")}),
              ElementsAre("set CUDAARCHS to 80", "export CUDAARCHS=80"));
}

TEST_F(CMakePackageSpelling, OpenAdviceNamesTheCacheVariable) {
  EXPECT_EQ(advised(open_root("cudnn", "cuDNN 8")), "pass -DCUDNN_ROOT=<the directory of cuDNN 8>");
  EXPECT_EQ(advised(open_root("cudnn", "cuDNN 8", Setting::variable("CUDNN_LIBRARY"))),
            "point CUDNN_LIBRARY at cuDNN 8");
  EXPECT_EQ(advised(open_edit(Kind::kProtoc, "protoc 3.21")),
            "install protoc 3.21 and pass it as -DProtobuf_PROTOC_EXECUTABLE");
  EXPECT_EQ(advised(open_edit(Kind::kHostCompiler, "GCC 12")), "set CMAKE_CUDA_HOST_COMPILER to GCC 12");
  EXPECT_EQ(advised(open_edit(Kind::kLinkLast, "Abseil")), "add Abseil to CMAKE_CXX_STANDARD_LIBRARIES");
}

TEST_F(CMakePackageSpelling, AnOddPathStaysText) {
  EXPECT_THAT(tried({new_root("cudnn", kOddDir)}).paste, ElementsAre(R"('-DCUDNN_ROOT=/my $dir/#1 "it'\''s"')"));
}

struct CMakeDirectorySpelling : Spelling {
  CMakeDirectorySpelling() : Spelling(cmake_directory_build()) { request_.build.targets = {"app"}; }
};

TEST_F(CMakeDirectorySpelling, AdviceNamesTheTarget) {
  EXPECT_EQ(advised({Kind::kCompileFirst, {"-I/x"}}), "put -I/x first in the flags of app");
  EXPECT_EQ(advised(open_edit(Kind::kLinkLast, "Abseil")), "add Abseil to the flags of app");
  EXPECT_EQ(advised(open_root("cudnn", "cuDNN 8")), "pass -DCUDNN_ROOT=<the directory of cuDNN 8>");
}

struct CaffeSpelling : Spelling {
  CaffeSpelling() : Spelling(caffe_build()) {}

  static Setting at_line(const std::string& variable, int line) {
    return Setting::variable(variable).in_file("Makefile.config", line);
  }
};

TEST_F(CaffeSpelling, AddsToTheListsOfMakefileConfig) {
  EXPECT_THAT(spelled({Kind::kCompileFirst, {"-I/x"}}),
              ElementsAre("put /x first in INCLUDE_DIRS", "INCLUDE_DIRS := /x $(INCLUDE_DIRS)"));
  EXPECT_THAT(spelled({Kind::kCompileLast, {"-DA"}}),
              ElementsAre("add -DA to COMMON_FLAGS in Makefile.config", "COMMON_FLAGS += -DA"));
  EXPECT_THAT(spelled({Kind::kLinkFirst, {"-L/x"}}),
              ElementsAre("put -L/x first in LDFLAGS in Makefile.config", "LDFLAGS := -L/x $(LDFLAGS)"));
  EXPECT_THAT(spelled({Kind::kLinkLast, {"-lz", "-lm"}}),
              ElementsAre("add z m to LIBRARIES in Makefile.config", "LIBRARIES += z m"));
  EXPECT_THAT(spelled({Kind::kLinkLast, {"-no-pie"}}),
              ElementsAre("add -no-pie to LDFLAGS in Makefile.config", "LDFLAGS += -no-pie"));
}

TEST_F(CaffeSpelling, ReplacesAFlagInTheListWhereItEndsUp) {
  const Origin headers = add_flag(request_.build.cxxflags, "-I/old", at_line("PYTHON_INCLUDE", 64));
  EXPECT_THAT(spelled(replace_flag(headers)), ElementsAre("remove -I/old from PYTHON_INCLUDE at Makefile.config:64",
                                                          "INCLUDE_DIRS := $(patsubst /old,,$(INCLUDE_DIRS))"));
  const Origin libraries = add_flag(request_.build.ldflags, "-L/old", at_line("BLAS_LIB", 50));
  EXPECT_THAT(tried({replace_flag(libraries)}).paste, ElementsAre("LIBRARY_DIRS := $(patsubst /old,,$(LIBRARY_DIRS))"));
  const Origin standard = add_flag(request_.build.cxxflags, "-std=c++11", at_line("CXXFLAGS", 9));
  EXPECT_THAT(tried({replace_flag(standard, {"-std=c++14"})}).paste,
              ElementsAre("CXXFLAGS := $(patsubst -std=c++11,-std=c++14,$(CXXFLAGS))"));
}

TEST_F(CaffeSpelling, OneVariableMovesTheWholeToolkit) {
  const Setting toolkit = at_line("CUDA_DIR", 28);
  const Origin headers = add_flag(request_.build.cxxflags, "-I/old/include", toolkit);
  const TriedFix fix =
      tried({{Kind::kCudaCompiler, {"/new/bin/nvcc"}, toolkit}, replace_flag(headers, {"-I/new/include"})});
  EXPECT_EQ(fix.summary, "set CUDA_DIR at Makefile.config:28 to /new");
  EXPECT_THAT(fix.paste, ElementsAre("CUDA_DIR := /new"));
}

TEST_F(CaffeSpelling, NamesToolsAndArchitectures) {
  EXPECT_THAT(spelled({Kind::kHostCompiler, {"g++-12"}, Setting::variable("NVCCFLAGS")}),
              ElementsAre("set CUSTOM_CXX in Makefile.config to g++-12", "CUSTOM_CXX := g++-12"));
  EXPECT_THAT(spelled({Kind::kProtoc, {"/x/bin/protoc"}}), ElementsAre("put /x/bin first on PATH, and run make clean"));

  add_flag(request_.build.kernels.flags, "-lineinfo", Setting::variable("NVCCFLAGS"));
  const Origin arch =
      add_flag(request_.build.kernels.flags, "-gencode=arch=compute_20,code=sm_20", at_line("CUDA_ARCH", 36));
  add_flag(request_.build.kernels.flags, "-gencode=arch=compute_80,code=sm_80", at_line("CUDA_ARCH", 37));
  EXPECT_THAT(tried({replace_kernel_flag(arch)}).paste,
              ElementsAre("CUDA_ARCH := -gencode=arch=compute_80,code=sm_80"));
}

TEST_F(CaffeSpelling, OpenAdviceNamesNoRootSinceCaffeReadsNone) {
  EXPECT_EQ(advised(open_root("cudnn", "cuDNN 7")),
            "put the directories of cuDNN 7 first in INCLUDE_DIRS and LIBRARY_DIRS");
  EXPECT_EQ(advised(open_root("cuda", "CUDA 10")), "point CUDA_DIR at CUDA 10");
  EXPECT_EQ(advised(open_edit(Kind::kProtoc, "protoc 3.6")),
            "install protoc 3.6, put its directory first on PATH, and run make clean");
  EXPECT_EQ(advised(open_edit(Kind::kLinkLast, "Abseil")), "add Abseil to LDFLAGS in Makefile.config");
}

TEST_F(CaffeSpelling, AnOddPathStaysText) {
  EXPECT_THAT(tried({{Kind::kLinkLast, {std::string("-Wl,-rpath,") + kOddDir}}}).paste,
              ElementsAre(R"(LDFLAGS += '-Wl,-rpath,/my $$dir/\#1 "it'\''s"')"));
}

struct TensorFlowSpelling : Spelling {
  TensorFlowSpelling() : Spelling(tensorflow_build()) {}
};

TEST_F(TensorFlowSpelling, FlagsAreOptionsOfBazel) {
  EXPECT_THAT(spelled({Kind::kCompileLast, {"-DA", "-DB"}}),
              ElementsAre("build with --cxxopt=-DA --cxxopt=-DB", "build --cxxopt=-DA", "build --cxxopt=-DB"));
  EXPECT_THAT(spelled({Kind::kLinkFirst, {"-L/x"}}), ElementsAre("build with --linkopt=-L/x", "build --linkopt=-L/x"));

  const Origin flag = add_flag(request_.build.cxxflags, "-DA=0", Setting::option("--copt").in_file(".bazelrc", 7));
  EXPECT_THAT(spelled(replace_flag(flag, {"-DA=1"})),
              ElementsAre("put -DA=1 in place of -DA=0 in --copt at .bazelrc:7", "build --copt=-DA=1"));
  EXPECT_THAT(spelled(replace_flag(flag)), ElementsAre("remove -DA=0 from --copt at .bazelrc:7"));
}

TEST_F(TensorFlowSpelling, VariablesGoToTheActions) {
  EXPECT_THAT(spelled(new_root("cudnn", "/x")),
              ElementsAre("set CUDNN_INSTALL_PATH to /x", "build --action_env CUDNN_INSTALL_PATH=/x"));
  EXPECT_THAT(spelled({Kind::kHostCompiler, {"/x/gcc"}}),
              ElementsAre("set GCC_HOST_COMPILER_PATH to /x/gcc", "build --action_env GCC_HOST_COMPILER_PATH=/x/gcc"));
  EXPECT_THAT(spelled({Kind::kArchs, {"70-real;80"}, Setting::variable("TF_CUDA_COMPUTE_CAPABILITIES")}),
              ElementsAre("set TF_CUDA_COMPUTE_CAPABILITIES to sm_70,compute_80",
                          "build --action_env TF_CUDA_COMPUTE_CAPABILITIES=sm_70,compute_80"));
}

TEST_F(TensorFlowSpelling, OpenAdviceLeadsToConfigure) {
  EXPECT_EQ(advised(open_root("cudnn", "cuDNN 8")), "run ./configure again, and name the directory of cuDNN 8");
  EXPECT_EQ(advised(open_root("cudnn", "cuDNN 8", Setting::variable("LOCAL_CUDNN_PATH"))),
            "point LOCAL_CUDNN_PATH at cuDNN 8");
  EXPECT_EQ(advised(open_edit(Kind::kLinkLast, "Abseil")), "build with --linkopt=<Abseil>");
}

TEST_F(TensorFlowSpelling, AnOddPathStaysText) {
  EXPECT_THAT(tried({new_root("cudnn", kOddDir)}).paste,
              ElementsAre(R"(build --action_env CUDNN_INSTALL_PATH='/my $dir/#1 "it'\''s"')"));
}

struct BazelRuleSpelling : Spelling {
  BazelRuleSpelling() : Spelling(cuda_stack_build()) {}
};

TEST_F(BazelRuleSpelling, OnlyDefinitionsReachTheUsersOfTheRulesTargets) {
  EXPECT_THAT(spelled({Kind::kCompileLast, {"-DA"}}), ElementsAre("add -DA to the rule's cxxflags"));
  EXPECT_THAT(spelled({Kind::kCompileLast, {"-std=c++17"}}),
              ElementsAre("add -std=c++17 to the rule's cxxflags and build with --cxxopt=-std=c++17"));
  EXPECT_THAT(spelled({Kind::kLinkLast, {"-lz"}}), ElementsAre("add -lz to the rule's ldflags"));
}

TEST_F(BazelRuleSpelling, RootsAndProtocAreAttributes) {
  EXPECT_THAT(spelled(new_root("cudnn", "/x")), ElementsAre(R"(give the repository rule roots = {"cudnn": "/x"})"));
  EXPECT_THAT(spelled({Kind::kProtoc, {"/x/protoc"}}),
              ElementsAre(R"(give cuda_stack protoc = "/x/protoc")", R"(protoc = "/x/protoc",)"));
  EXPECT_THAT(tried({{Kind::kHostCompiler, {"/x/gcc"}}}).paste,
              ElementsAre("build --repo_env GCC_HOST_COMPILER_PATH=/x/gcc"));
  EXPECT_EQ(advised(open_root("glog", "glog 0.6")),
            R"(give the repository rule roots = {"glog": "<the directory of glog 0.6>"})");
  EXPECT_EQ(advised(open_edit(Kind::kProtoc, "protoc 3.21")), "install protoc 3.21 and name it in cuda_stack's protoc");
}

TEST_F(BazelRuleSpelling, CudaConfigureTakesTensorFlowsVariablesUnlessTheRuleNamesTheRoot) {
  request_.build_system = cuda_configure_build();
  EXPECT_EQ(advised(new_root("cudnn", "/x")), "pass --repo_env=CUDNN_INSTALL_PATH=/x");
  EXPECT_EQ(advised(open_root("cublas", "cuBLAS 12")), "pass --repo_env=CUBLAS_ROOT=<the directory of cuBLAS 12>");
  EXPECT_EQ(advised(new_root("glog", "/x")), R"(give the repository rule roots = {"glog": "/x"})");

  request_.search.only_prefixes = true;
  EXPECT_EQ(advised(new_root("cudnn", "/x")), "put /x first in --repo_env=TF_CUDA_PATHS");

  request_.search.hints["cudnn"].root = {"/old", Origin::named_in({Setting::Kind::kAttribute, "roots", "cudnn"})};
  EXPECT_EQ(advised(new_root("cudnn", "/x")), R"(give the repository rule roots = {"cudnn": "/x"})");
}

TEST_F(BazelRuleSpelling, TheTestRuleHasTheFlagsOfTheWholeBuild) {
  request_.build_system = cuda_stack_test_build();
  EXPECT_EQ(advised(Edit{Kind::kCompileLast, {"-DA"}}), "build with --cxxopt=-DA");
  EXPECT_EQ(advised(Edit{Kind::kLinkLast, {"-lz"}}), "build with --linkopt=-lz");
  EXPECT_EQ(advised(new_root("cudnn", "/x")), R"(give the repository rule roots = {"cudnn": "/x"})");
}

TEST_F(BazelRuleSpelling, AnOddPathStaysText) {
  EXPECT_EQ(advised(new_root("cudnn", kOddDir)),
            R"(give the repository rule roots = {"cudnn": "/my $dir/#1 \"it's\""})");
}

TEST(EverySpelling, LeavesAListOfDirectoriesToTheShell) {
  const std::vector<BuildSystem> systems = {shell_build(),          cmake_package_build(),  cmake_directory_build(),
                                            caffe_build(),          tensorflow_build(),     cuda_stack_build(),
                                            cuda_configure_build(), cuda_stack_test_build()};
  for (const BuildSystem& system : systems) {
    Request request;
    request.build_system = system;
    const Change change = {drop_from("LD_LIBRARY_PATH", "/a"), put_first_on("LD_LIBRARY_PATH", {"/my $dir"})};
    const TriedFix fix = word_fix(change, request, {{"LD_LIBRARY_PATH", "/a:/b"}});
    EXPECT_EQ(fix.summary, "remove /a from LD_LIBRARY_PATH; put /my $dir first on LD_LIBRARY_PATH");
    EXPECT_THAT(fix.paste, ElementsAre("export LD_LIBRARY_PATH='/my $dir:/b'"));
    EXPECT_EQ(fix.env, (Variables{{"LD_LIBRARY_PATH", "/my $dir:/b"}}));
  }
}

}  // namespace
}  // namespace csc::spelling_tests
