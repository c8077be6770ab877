// CMake's variables, read as CMake reads them. In each test CMake itself, without us, is the judge.

#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"

namespace csc {
namespace {

class CMakeVariables : public Sandbox {
 protected:
  void SetUp() override {
    use_script("cmake/variables_test.sh");
    given("fake_kit kit cublasNew; fake_cublas old 97.0.1; remember CUDA_HOME=$PWD/kit");
  }
};

TEST_F(CMakeVariables, GeneratorExpressionsGiveWhatCMakeGives) {
  NEEDS("$cmake_newest");
  expect_success("CMAKE=$cmake_newest/bin/cmake compare_expressions", {"all 22 agree"});
}

TEST_F(CMakeVariables, AnExpressionThatOnlyCMakeKnowsTakesItsFlagAlong) {
  expect_quiet(R"(configure 'add_library(own SHARED /dev/null/own.cc)
      set_source_files_properties(/dev/null/own.cc PROPERTIES GENERATED ON)
      add_link_options(-L$<TARGET_FILE_DIR:own> -pthread)
      find_package(CudaStackCheck REQUIRED COMPONENTS cuda)' && ! grep -e "'-L" build/CMakeFiles/CudaStackCheck/request.txt)");
}

TEST_F(CMakeVariables, ADirectoryMayBeNamedAfterTheBuildType) {
  given("mv old/lib old/debug");
  expect_finding(
      R"(checked 'link_directories(${CMAKE_SOURCE_DIR}/old/$<LOWER_CASE:$<CONFIG>>)' -DCMAKE_BUILD_TYPE=Debug)",
      "error[symbol-missing]", {"old/debug"});
}

TEST_F(CMakeVariables, FlagsMayComeFromLinkLibraries) {
  expect_quiet(R"(checked $'add_compile_options(--coverage)\nlink_libraries(--coverage m not_built_yet)')");
  expect_finding(R"(checked 'link_libraries(-L${CMAKE_SOURCE_DIR}/old/lib)')", "error[symbol-missing]",
                 {"link_libraries()"});
}

TEST_F(CMakeVariables, TheLinkerPrefixIsExpanded) {
  NEEDS("$cmake_newest");
  given("remember CMAKE=$cmake_newest/bin/cmake POLICIES=4.0");
  expect_quiet(R"(checked '' "-DCMAKE_EXE_LINKER_FLAGS=LINKER:-z,now 'LINKER:SHELL:-z relro' -pthread")");
  expect_quiet(R"(mkdir 'a b'; checked 'add_link_options("LINKER:-rpath,${CMAKE_SOURCE_DIR}/a b")')");
}

TEST_F(CMakeVariables, TheLanguagesLinkFlagsFollowThePolicy) {
  NEEDS("$cmake_newest");
  given("remember CMAKE=$cmake_newest/bin/cmake 'OLD=set(CMAKE_CXX_LINK_FLAGS -L${CMAKE_SOURCE_DIR}/old/lib)'");
  expect_finding(R"(checked "$OLD")", "error[symbol-missing]", {"CMAKE_CXX_LINK_FLAGS"});
  expect_quiet(R"(KIND=SHARED checked "$OLD")");
  expect_finding(R"(KIND=SHARED POLICIES=4.3 checked "$OLD")", "error[symbol-missing]");
}

TEST_F(CMakeVariables, ATargetIsFoundInAShortObjectDirectory) {
  NEEDS("$cmake_newest", "ninja");
  given("remember CMAKE=$cmake_newest/bin/cmake");
  for (const std::string generator : {"Ninja", "'Unix Makefiles'"}) {
    expect_quiet("short_directories " + generator + " kit");
    expect_failure("short_directories " + generator + " old", "error[symbol-missing]");
  }
}

TEST_F(CMakeVariables, ACommandInTheFlagsIsRunAsTheBuildWill) {
  given(R"sh(echo "-L$PWD/old/lib" >flags.txt)sh");
  expect_quiet(R"sh(checked "set(CMAKE_CXX_FLAGS \"-DTEXT='\`touch $PWD/ran\`'\")" && test ! -e ran)sh");
  expect_finding(R"sh(checked "set(CMAKE_EXE_LINKER_FLAGS \"-s \`cat $PWD/flags.txt\`\")")sh", "error[symbol-missing]");
  expect_finding(R"sh(checked "set(CMAKE_EXE_LINKER_FLAGS \"\$(shell cat $PWD/flags.txt)\")")sh",
                 "error[symbol-missing]");
}

TEST_F(CMakeVariables, FlagsMayNeedWhatTheProjectHasYetToBuild) {
  expect_quiet("project_with_pending_flags", {"-include ./build/config.h", "-Wl,--require-defined=own_function",
                                              "-Xlinker --version-script -Xlinker exports.map"});
  expect_finding("LDFLAGS=-L$PWD/old/lib project_with_pending_flags", "error[symbol-missing]");
}

TEST_F(CMakeVariables, AFlagThatCanNeverWorkStopsAllButAnUncheckedBuild) {
  given(R"(remember 'CODE=add_compile_options(-include ${CMAKE_SOURCE_DIR}/absent.h)')");
  expect_failure(R"(checked "$CODE")", "cannot compile an empty file");
  expect_success(R"(checked "$CODE" -DCudaStackCheck_MODE=OFF)", {"not checked, on request"});
}

TEST_F(CMakeVariables, AFixForAVariableThatTheProjectSetsGoesIntoTheProject) {
  for (const std::string code : {R"(string(APPEND CMAKE_EXE_LINKER_FLAGS " -s -L${CMAKE_SOURCE_DIR}/old/lib"))",
                                 "set(CUBLAS_ROOT ${CMAKE_SOURCE_DIR}/old)"})
    expect_quiet("paste_into_project '" + code + "'");
}

TEST_F(CMakeVariables, TheSecondConfigureCompilesNothing) {
  NEEDS("watching", "strace");
  expect_success("compiles_in_second_configure", {"0 compiles"});
}

TEST_F(CMakeVariables, FlagsMayComeFromAddDefinitions) {
  NEEDS("<gflags/gflags.h>", "$cmake_oldest");
  for (const std::string cmake : {"$CMAKE", "$cmake_oldest/bin/cmake"}) {
    if (sh(cmake + " --version | grep 'version 3'").status != 0) continue;  // CMake 4 does not show them
    const std::string start = "CMAKE=" + cmake + " beside_the_build gflags ";
    expect_success(start + R"x('add_definitions("-I/x -D_GLIBCXX_USE_CXX11_ABI=0")')x",
                   {"error[cxx-abi-mismatch]", "add_definitions()", "configure fails, build fails"});
    expect_success(start + R"x('add_definitions(`echo -D_GLIBCXX_USE_CXX11_ABI=0 -Wall`)')x",
                   {"configure fails, build fails"});
    expect_quiet(start + R"x("$(harmless_definitions)" -Werror=deprecated -Werror=dev)x",
                 {"configure passes, build passes"});
  }
}

TEST_F(CMakeVariables, ADirectoryMayClearTheDefinitionsOfItsParent) {
  NEEDS("<gflags/gflags.h>");
  write("own/CMakeLists.txt", R"(set_property(DIRECTORY PROPERTY COMPILE_DEFINITIONS "")
      find_package(CudaStackCheck REQUIRED COMPONENTS gflags))");
  expect_quiet(R"(configure $'add_definitions(-Wall -D_GLIBCXX_USE_CXX11_ABI=0)\nadd_subdirectory(own)')");
}

TEST_F(CMakeVariables, ReadingTheDefinitionsLeavesDeprecationWarningsAsTheyWere) {
  NEEDS("$cmake_oldest");
  given(R"(remember CMAKE=$cmake_oldest/bin/cmake 'CODE=find_package(CudaStackCheck REQUIRED COMPONENTS cuda)
      cmake_policy(SET CMP0050 OLD)')");
  expect_success(R"(configure "$CODE" 2>&1 | grep -c Deprecation && ! grep DEPRECATED build/CMakeCache.txt)", {"1"});
  expect_failure(R"(configure "$CODE" -Werror=deprecated)", "CMP0050");
}

// glog 0.7 needs C++14.
class RaisedStandard : public Sandbox {
 protected:
  void SetUp() override {
    use_script("cmake/variables_test.sh");
    NEEDS("$glog07");
    given("remember CMAKE_PREFIX_PATH=$glog07");
  }
};

TEST_F(RaisedStandard, OurTargetRaisesItForItsUsers) {
  expect_finding(
      "beside_the_build glog 'set(CMAKE_CXX_STANDARD 11)'",
      "warning[cxx-standard-too-old]: glog 0.7.1 needs C++14, which only targets that link CudaStack::glog get",
      {"set CMAKE_CXX_STANDARD to 14", "configure passes, build passes"});
}

TEST_F(RaisedStandard, AFlagIsAnErrorWhereItWins) {
  NEEDS("$cmake_oldest", "$cmake_newest");
  expect_success("beside_the_build glog 'set(CMAKE_CXX_FLAGS -std=c++11)'",
                 {"error[cxx-standard-too-old]", "configure fails, build fails"});
  given("remember 'CODE=set(CMAKE_CXX_STANDARD 11)\nadd_compile_options(-std=c++11)'");
  expect_success(R"(CMAKE=$cmake_newest/bin/cmake beside_the_build glog "$CODE")",
                 {"error[cxx-standard-too-old]", "configure fails, build fails"});
  expect_success(R"(CMAKE=$cmake_oldest/bin/cmake beside_the_build glog "$CODE")", {"configure passes, build passes"});
  expect_success("beside_the_build glog 'set(CMAKE_CXX_STANDARD 11)' -DCMAKE_CXX_FLAGS=-std=c++11",
                 {"configure passes, build passes"});
}

TEST_F(RaisedStandard, ATargetThatDoesNotLinkOursFailsItsOwnCheck) {
  expect_failure("target_with_variables_only", "error[cxx-standard-too-old]");
}

class CudaLanguage : public Sandbox {
 protected:
  void SetUp() override {
    use_script("cmake/variables_test.sh");
    NEEDS("$cuda126", "nvcc-host");
    given("make_host refusing 99; make_host accepted; remember PATH=$cuda126/bin:$PATH");
  }
};

TEST_F(CudaLanguage, TheEnvironmentsHostCompilerWinsUntilCMakeHasChosen) {
  expect_finding("CUDAHOSTCXX=$PWD/refusing with_cuda nvcc -DCMAKE_CUDA_HOST_COMPILER=$PWD/accepted",
                 "error[host-compiler-unsupported]", {"export CUDAHOSTCXX="});
  expect_quiet("rm -r build; CUDAHOSTCXX=$PWD/accepted with_cuda nvcc -DCMAKE_CUDA_HOST_COMPILER=$PWD/refusing",
               {"host is ./accepted"});
  expect_quiet("CUDAHOSTCXX=$PWD/refusing CUDAARCHS=20 CUDAFLAGS=--no-such-flag $CMAKE build", {"host is ./accepted"});
}

TEST_F(CudaLanguage, TheDirectorysOptionsForCudaReachNvcc) {
  expect_finding(R"(configure 'add_compile_options(-Werror $<$<COMPILE_LANGUAGE:CUDA>:-arch=sm_20>)
      find_package(CudaStackCheck REQUIRED COMPONENTS nvcc)')",
                 "error[gpu-arch-unsupported]", {"add_compile_options()"});
}

TEST_F(CudaLanguage, TheCacheOverrulesTheEnvironmentAndCudaHomeChoosesNoCompiler) {
  given("fake_kit kit; mkdir -p kit/bin; cp /bin/false kit/bin/nvcc");
  expect_quiet(
      "CUDA_HOME=$PWD/kit CUDAARCHS=20 CUDAFLAGS=-DUNUSED with_cuda 'cuda nvcc' -DCMAKE_CUDA_ARCHITECTURES=80\\;86 "
      "-DCMAKE_CUDA_FLAGS=-O1 && CUDA_HOME=$PWD/kit $CMAKE build",
      {"compiler is $cuda126/bin/nvcc", "runtime is 12.6"});
}

}  // namespace
}  // namespace csc
