// Whole builds, judged by their own commands. The real build confirms each verdict.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"

namespace csc {
namespace {

class WholeBuild : public Sandbox {
 protected:
  WholeBuild() { use_script("project/whole_build_test.sh"); }

  void SetUp() override {
    NEEDS("make");
    given("fake_kit kit");
  }
};

TEST_F(WholeBuild, FewFilesAreCompiledAndASuspectIsAmongThem) {
  given(
      "many_files 30; kit_project 'file(GLOB all src/*.cc)\nadd_executable(app ${all})\ntarget_link_libraries(app "
      "cudnn cudart)'");
  expect_quiet("check --build-dir build", {"1 compiled, of 30 files", "1 of 1 distinct line linked"});
  expect_quiet("check --build-dir build --budget all", {"30 compiled, of 30 files"});
  expect_success("check --build-dir build --budget 0", {"1 more would take a larger --budget"});
  expect_refusal("check --build-dir build --budget soon", "--budget takes a number of seconds or 'all', not 'soon'");

  write("src/17.cc", "#include <cudnn.h>\nint f17() { return cudnnSetRNNDescriptor_v6(); }\n");
  expect_finding("check --build-dir build", "error[symbol-missing]: the sources call cudnnSetRNNDescriptor_v6",
                 {"src/17.cc:2", "removed in cuDNN 9", "cudnnSetRNNDescriptor_v8"});
  expect_failure("$CMAKE --build build", "was not declared");
}

TEST_F(WholeBuild, ANameInAHeadersTemplateIsCompiledWhereThatIsInstantiated) {
  write("src/rnn.h", R"(#include <cudnn.h>
template <class T, bool = (sizeof(T) > 1)>
__attribute__((cold)) int describe(T layers = T{}) { return cudnnSetRNNDescriptor_v6(layers); }
struct Network {
  template <class T> struct Layer { int start() { return describe<T>(); } };
  template <class T> int start_all(T) { return Layer<T>().start(); }
};
template <class T> int other(T) { return 0; }
)");
  given("many_files 9; sed -i '1i #include \"rnn.h\"' src/?.cc; echo 'int g() { return other(1); }' >>src/3.cc");
  given("kit_project 'file(GLOB all src/*.cc)\nadd_executable(app ${all})\ntarget_link_libraries(app cudnn cudart)'");
  expect_quiet("check --build-dir build", {"1 compiled, of 9 files"});
  given("$CMAKE --build build");

  given("echo 'int h() { return Network().start_all(1); }' >>src/7.cc");
  expect_finding("check --build-dir build", "error[symbol-missing]: the sources call cudnnSetRNNDescriptor_v6",
                 {"src/rnn.h:3"});
  expect_failure("$CMAKE --build build", "was not declared");
}

TEST_F(WholeBuild, AnErrorInsideALibrarysTemplateNamesTheLineThatLeadsThere) {
  NEEDS("clang++");
  given("echo 'template <class T> int size_of(T t) { return t.size; }' >>kit/include/cudnn.h");
  write("main.cc", R"(#include <cudnn.h>
template <class T> int twice(T t) { return 2 * size_of(t); }
int main() { return twice(1); }
)");
  write("Makefile", "all: ; $(CXX) -Ikit/include -c main.cc\n");
  for (const std::string compiler : {"g++", "clang++"}) {
    expect_finding("check --make . --trials 0 -- CXX=" + compiler, "error[source-incompatible]: main.cc",
                   {"call     ./main.cc:2\n"});
    expect_failure("make CXX=" + compiler, "cudnn.h");
  }
}

TEST_F(WholeBuild, AForcedOrPrecompiledHeaderCanSupplyARemovedName) {
  write("main.cc", "#include <cudnn.h>\nint main() { return cudnnSetRNNDescriptor_v6(); }\n");
  write("compat.h", "#define cudnnSetRNNDescriptor_v6 cudnnCreate\n");
  given(
      "kit_project 'add_executable(app main.cc)\ntarget_link_libraries(app cudnn "
      "cudart)\ntarget_precompile_headers(app PRIVATE compat.h)'");
  expect_quiet("check --build-dir build", {"1 compiled"});
  given("$CMAKE --build build; tree_state build >before");
  expect_quiet("check --build-dir build", {"1 compiled"});
  given("tree_state build | diff before -");
}

TEST_F(WholeBuild, ALinkedLibraryThatAnIfKeepsOutIsNotJudged) {
  given("fake_cudnn kit 96.4.0 95");
  write("main.cc", "#include <cuda_runtime_api.h>\n#ifdef WITH_CUDNN\n#include <cudnn.h>\n#endif\nint main() {}\n");
  given("kit_project 'add_executable(app main.cc)\ntarget_link_libraries(app cudnn cudart)'");
  expect_quiet("check --build-dir build");
  expect_failure("$CMAKE build -DCMAKE_CXX_FLAGS=-DWITH_CUDNN; check --build-dir build --trials 0",
                 "[cuda-major-mismatch]");
}

TEST_F(WholeBuild, AnErrorOfTheProjectsOwnBlamesNoComponent) {
  write("main.cc", "#include <cudnn.h>\nint main() { return cudnnCreate() + tpyo; }\n");
  given("kit_project 'add_executable(app main.cc)\ntarget_link_libraries(app cudnn cudart)'");
  expect_finding("check --build-dir build", "warning[probe-failed]: main.cc did not compile",
                 {"'tpyo' was not declared", "2 components passed"});
}

TEST_F(WholeBuild, WhatTheBuildHasYetToMakeIsCountedAndHidesNothing) {
  given("project_that_makes_its_dependency");
  expect_success("check --build-dir build --strict",
                 {"1 not checked, as the build has yet to make made/answer.h", "libanswer.so"});
  write("old.cc", "#include <cudnn.h>\nint f() { return cudnnSetRNNDescriptor_v6(); }\n");
  expect_finding("project_that_makes_its_dependency old.cc; check --build-dir build", "error[symbol-missing]");
  given("project_that_makes_its_dependency; $CMAKE --build build");
  expect_success("check --build-dir build --strict", {"1 compiled"});
}

TEST_F(WholeBuild, ALibraryThatTheLinkLineLacksIsAddedByATriedFix) {
  write("main.cc", "#include <cublas_v2.h>\nint main() { return cublasCreate(); }\n");
  given("kit_project 'add_executable(app main.cc)\ntarget_link_libraries(app cudart)'");
  expect_failure("$CMAKE --build build", "undefined reference");
  expect_finding("check --build-dir build",
                 "error[build-flag-missing]: the sources call cublasCreate_v2, but the link line lacks -lcublas");
  expect_success("check --build-dir build --format json || true",
                 {"\"args\": [", "\"-DCMAKE_CXX_STANDARD_LIBRARIES=-lcublas\""});
  given("paste_fix check --build-dir build; $CMAKE --build build");
}

TEST_F(WholeBuild, ALibraryBeforeTheObjectsFailsWhereTheLinkerDropsIt) {
  write("main.cc", "#include <cublas_v2.h>\nint main() { return cublasCreate(); }\n");
  const std::string headline =
      "error[build-flag-missing]: the link line has -lcublas before the objects that call cublasCreate_v2";
  given(
      "kit_project 'add_executable(app main.cc)\ntarget_link_options(app PRIVATE -L${CMAKE_SOURCE_DIR}/kit/lib "
      "-Wl,-rpath,${CMAKE_SOURCE_DIR}/kit/lib -Wl,--as-needed -lcublas)'");
  expect_failure("$CMAKE --build build", "undefined reference");
  expect_finding("check --build-dir build", headline);
  given("paste_fix check --build-dir build; $CMAKE --build build");

  write("Makefile",
        "app: main.cc ; $(CXX) -Ikit/include -o $@ -Lkit/lib -Wl,-rpath,$(CURDIR)/kit/lib $(LDFLAGS) -lcublas $^ "
        "$(LDLIBS)\n");
  expect_failure("make LDFLAGS=-Wl,--as-needed", "undefined reference");
  expect_finding("check --make . -- 'LDFLAGS=-Wl,--as-needed -lcublas'", headline);
  given("paste_fix check --make . -- LDFLAGS=-Wl,--as-needed; test -x app");
  given("sed s/main/user/ main.cc >user.cc; g++ -Ikit/include -c user.cc");
  for (const std::string arguments :
       {"LDFLAGS=-Wl,--no-as-needed", "LDFLAGS=-Wl,--as-needed LDLIBS=-lcublas", "LDFLAGS=-Wl,--as-needed,$PWD/user.o"})
    given("check --make . --strict -- " + arguments + "; make -B " + arguments);
}

// As in darknet. Nothing calls the function itself, but it shares its file with one that is needed.
TEST_F(WholeBuild, AFunctionThatAnArchiveLacksIsAnErrorIfItsMemberIsTaken) {
  write("gemm.cc", "#include <cublas_v2.h>\nint unused() { return cublasCreate(); }\nint gemm() { return 0; }\n");
  write("layer.cc", "int gemm();\nint layer() { return gemm(); }\n");
  write("main.cc", "int layer();\nint main() { return layer(); }\n");
  given(
      "kit_project 'add_library(net STATIC gemm.cc layer.cc)\nadd_executable(app main.cc)\ntarget_link_libraries(app "
      "net cudart)'");
  expect_finding("check --build-dir build", "error[build-flag-missing]: the sources call cublasCreate_v2");
  expect_failure("$CMAKE --build build", "undefined reference");

  // Its own definition keeps the member out.
  write("main.cc", "int layer();\nint gemm() { return 0; }\nint main() { return layer(); }\n");
  expect_finding("check --build-dir build", "warning[build-flag-missing]", {"may leave that code out"});
  given("rm build/CMakeFiles/app.dir/main.cc.o; $CMAKE --build build");
}

TEST_F(WholeBuild, AFunctionThatTheProjectDefinesItselfNeedsNoLibrary) {
  write("main.cc", "#include <cublas_v2.h>\nint main() { return cublasCreate(); }\n");
  write("lazy.cc", "extern \"C\" int cublasCreate_v2() { return 0; }\n");
  given("kit_project 'add_executable(app main.cc lazy.cc)\ntarget_link_libraries(app cudart)'; $CMAKE --build build");
  expect_quiet("check --build-dir build");
}

TEST_F(WholeBuild, AnyLinkThatFailsIsAnError) {
  write("main.cc", "#include <cudnn.h>\nint main() {}\n");
  write("exports.map", "{ global: only_this; local: *; };\n");
  given(
      "kit_project 'add_executable(app main.cc)\ntarget_link_libraries(app cudnn cudart ${MORE})' "
      "-DMORE=-Wl,--version-script=$PWD/exports.map");
  expect_quiet("check --build-dir build");
  expect_finding("$CMAKE build -DMORE=nosuch; check --build-dir build",
                 "error[library-not-found]: the linker cannot find -lnosuch");
  expect_finding("$CMAKE build -DMORE=-Wl,--no-such-option; check --build-dir build",
                 "error[probe-failed]: the link line fails", {"--no-such-option"});
  expect_failure("$CMAKE --build build", "--no-such-option");
}

TEST_F(WholeBuild, NinjasOwnToolsMakeNothingOutOfSight) {
  NEEDS("ninja");
  write("main.cc", "int main() {}\n");
  given(
      "configure 'add_executable(app main.cc)\ntarget_link_directories(app PRIVATE ${CMAKE_BINARY_DIR}/lib)\n"
      "target_link_libraries(app nosuch)' -GNinja");
  expect_finding("check --build-dir build", "error[library-not-found]: the linker cannot find -lnosuch");
  expect_failure("$CMAKE --build build", "nosuch");
}

TEST_F(WholeBuild, AScriptThatRunsOnlyOnRequestExcusesOnlyWhatIsBuiltOnRequest) {
  given("project_with_a_script_on_request");
  expect_finding("check --build-dir build", "error[library-not-found]: the linker cannot find -lvendored");
  expect_failure("$CMAKE --build build", "vendored");
  expect_success("check --build-dir build --target extra --strict", {"the build has yet to make"});
  given("$CMAKE --build build --target extra");
}

TEST_F(WholeBuild, ASharedLibraryOfTheProjectsNeedsTheDriver) {
  if (sh("/sbin/ldconfig -p | grep -q libcuda.so.1").status == 0) GTEST_SKIP() << "skipped: this machine has a driver";
  given("project_with_a_private_driver");
  expect_failure("$CMAKE --build build", "libcuda.so.1, needed by");
  expect_finding("check --build-dir build",
                 "error[library-not-found]: the linker cannot find libcuda.so.1, which libpool.so needs");
  given("paste_fix check --build-dir build; $CMAKE --build build");
}

TEST_F(WholeBuild, AMacroThatRenamesAFunctionDoesNotHideItFromTheLink) {
  given("project_with_a_private_driver");
  for (const char* alias :
       {"#ifdef HIP\n#define cuInit hipInit\n#endif\n#define gpuInit cuInit\n", "#define gpuInit cuInit\n"}) {
    write("pool.cc", std::string("#include <cuda.h>\n") + alias + "int start() { return gpuInit(0); }\n");
    expect_failure("$CMAKE --build build", "libcuda.so.1, needed by");
    expect_finding("check --build-dir build --trials 0",
                   "error[library-not-found]: the linker cannot find libcuda.so.1");
  }
}

TEST_F(WholeBuild, TheProtocOfACustomCommandIsTheOneThatCounts) {
  NEEDS("<google/protobuf/message.h>", "protoc", "$protobuf425");
  given("project_with_its_own_protoc -DMY_PROTOC=$protobuf425/bin/protoc");
  expect_finding("check --build-dir build", "error[protoc-mismatch]", {"4.25", "MY_PROTOC"});
  given("paste_fix check --build-dir build; $CMAKE --build build");
  expect_quiet("check --build-dir build", {"1 compiled"});
}

TEST_F(WholeBuild, TheScriptsOfFindCudaAreRead) {
  NEEDS("$cuda126", "nvcc-host");
  write("k.cu",
        "#include <cub/thread/thread_operators.cuh>\n#ifdef OLD\ncub::NoSuchOperator gone;\n#endif\nint main() {}\n");
  given("find_cuda_project $cuda126 '-DCUDA_NVCC_FLAGS=-arch;sm_35'");
  expect_finding("check --build-dir build", "error[gpu-arch-unsupported]", {"CUDA_NVCC_FLAGS"});
  given("paste_fix check --build-dir build; $CMAKE --build build; $CMAKE build -DDEFINE=-DOLD");
  expect_finding("check --build-dir build --trials 0", "error[source-incompatible]: k.cu does not compile against CCCL",
                 {"k.cu:3"});
  expect_failure("$CMAKE --build build", "NoSuchOperator");
}

TEST_F(WholeBuild, AKernelOfFindCudaBelongsToTheTargetThatLinksIt) {
  NEEDS("$cuda126", "nvcc-host", "ninja");
  write("k.cu", "#include <cub/version.cuh>\ncub::NoSuchOperator gone;\nint main() {}\n");
  given("find_cuda_project $cuda126 -GNinja");
  expect_finding("check --build-dir build --trials 0", "error[source-incompatible]", {"target   app"});
}

TEST_F(WholeBuild, HeadersThatCuda13MovedAreFoundAndAdded) {
  NEEDS("$cuda13_wheels");
  write("main.cc", "#include <thrust/version.h>\nint main() { return THRUST_VERSION == 0; }\n");
  given(
      "configure \"add_executable(app main.cc)\ntarget_include_directories(app PRIVATE $(echo "
      "$cuda13_wheels/lib/python*/site-packages/nvidia/cu13/include))\"");
  expect_failure("$CMAKE --build build", "thrust/version.h");
  expect_finding("check --build-dir build",
                 "error[component-not-found]: main.cc cannot include thrust/version.h, since CCCL 3.0.1 is in",
                 {"CUDA 13 moved these headers"});
  given("paste_fix check --build-dir build; $CMAKE --build build");
}

TEST_F(WholeBuild, TheCommandsOfAnEarlierConfigureDoNotHideThatTheLastFailed) {
  write("main.cc", "int main() {}\n");
  given("project_with_an_option_that_fails; make_older build; ! $CMAKE build -DWITH_NCCL=ON");
  expect_finding("check --build-dir build", "error[component-not-found]: CMake did not find NCCL");
  expect_success("check --build-dir build --trials 0", {"the commands may be older than the cache"});
  expect_failure("$CMAKE --build build", "no NCCL");

  // An edit of the cache gives the same times.
  given("$CMAKE build -DWITH_NCCL=OFF; make_older build; echo >>build/CMakeCache.txt");
  expect_success("check --build-dir build --strict", {"the commands may be older than the cache"});
  given("$CMAKE --build build; ! check --build-dir build | grep 'the configure'");
}

TEST_F(WholeBuild, TheMakefilesOfAConfigureThatFailedWhileWritingThemAreNotJudged) {
  NEEDS("$cuda126");
  write("main.cc", "int main() {}\n");
  given(
      "! configure 'find_package(CUDAToolkit REQUIRED)\nadd_executable(app main.cc)\n"
      "target_link_libraries(app CUDA::nvjpeg)' -DCUDAToolkit_ROOT=$cuda126");
  // So small a project may be written within one tick of the clock.
  given("make_older build/CMakeFiles/cmake.check_cache");
  expect_finding("check --build-dir build", "error[component-not-found]: the build did not find nvJPEG", {"1 error"});
}

TEST_F(WholeBuild, AConfigureThatFailedIsJudgedByWhatItHadChosen) {
  NEEDS("$cuda126", "$gcc16");
  given(
      "! configure 'enable_language(CUDA)' -DCMAKE_CUDA_COMPILER=$cuda126/bin/nvcc "
      "-DCMAKE_CUDA_HOST_COMPILER=$gcc16/bin/x86_64-conda-linux-gnu-g++");
  expect_finding("check --build-dir build --trials 0", "error[host-compiler-unsupported]",
                 {"CMAKE_CUDA_HOST_COMPILER"});

  given("rm -r build; ! configure 'find_path(NCCL_INCLUDE_DIR no_such.h)\nmessage(FATAL_ERROR none)'");
  expect_finding("check --build-dir build", "error[component-not-found]: CMake did not find NCCL");
  given("rm -r build; ! configure 'message(FATAL_ERROR none)'");
  expect_refusal("check --build-dir build", "CMake did not finish configuring 'build'");
}

TEST_F(WholeBuild, AFailureThatTheCacheDoesNotShowIsNamedFromCMakesOwnErrors) {
  NEEDS("$cuda126", "ninja");
  write("main.cc", "int main() {}\n");
  given(
      "! configure 'find_package(CUDAToolkit REQUIRED)\nfind_path(NCCL_INCLUDE_DIR no_such.h)\n"
      "add_executable(app main.cc)\ntarget_link_libraries(app CUDA::nvjpeg)' -GNinja -DCUDAToolkit_ROOT=$cuda126; "
      "tree_state build >before");
  // NCCL is absent too, but that is not what stopped CMake.
  expect_finding("check --build-dir build", "error[component-not-found]: the build did not find nvJPEG", {"1 error"});
  given("tree_state build | diff before -");
  expect_finding("check --build-dir build --trials 0", "error[component-not-found]: CMake did not find NCCL");
}

TEST_F(WholeBuild, AFailedConfigureIsAnErrorEvenIfNoComponentIsAtFault) {
  given("! configure 'message(FATAL_ERROR \"CUDA_ARCHITECTURES is set to native, but no GPU was detected.\")'");
  expect_finding("check --build-dir build", "error[build-flag-missing]: CMake has no GPU architectures");
}

TEST_F(WholeBuild, AVariableNamedAfterCudaAloneStandsForTheDriversLibrary) {
  write("main.cc", "int main() {}\n");
  given(
      "! configure 'find_library(CUDA_LIB no_such)\nadd_executable(app main.cc)\ntarget_link_libraries(app "
      "${CUDA_LIB})'");
  given("make_older build/CMakeFiles/cmake.check_cache");
  expect_finding("check --build-dir build", "error[component-not-found]: the build did not find CUDA driver API",
                 {"stubs"});
}

TEST_F(WholeBuild, AConfigureThatCannotReadALibrarysVersionIsNamed) {
  NEEDS("$cudnn89_cuda12", "$cuda126");
  write("cmake/Modules/FindOld.cmake", R"(set(CUDNN_INCLUDE "${dnn}/include" CACHE PATH "")
file(STRINGS "${CUDNN_INCLUDE}/cudnn.h" major REGEX "define CUDNN_MAJOR")
if(NOT major)
  message(FATAL_ERROR "cuDNN is too old")
endif()
)");
  given(
      "remember CUDA_HOME=$cuda126 LD_LIBRARY_PATH=$cuda126/lib; ! configure 'include(cmake/Modules/FindOld.cmake)' "
      "-Ddnn=$cudnn89_cuda12");
  expect_finding("check --build-dir build",
                 "error[source-incompatible]: the project's CMake code cannot read the version of cuDNN 8.9.7",
                 {"FindOld.cmake", "read cudnn_version.h"});
  given("sed -i s/cudnn.h/cudnn_version.h/ cmake/Modules/FindOld.cmake");
  expect_refusal("check --build-dir build", "CMake did not finish configuring");
}

TEST_F(WholeBuild, AHostCompilerWithAnotherSysrootIsReplacedByTheOneThatLinks) {
  NEEDS("$cuda126", "$gcc9", "nvcc-host");
  given(
      "project_with_a_kernel_archive -DCMAKE_CUDA_COMPILER=$cuda126/bin/nvcc "
      "-DCMAKE_CUDA_HOST_COMPILER=$gcc9/bin/x86_64-conda-linux-gnu-g++");
  expect_failure("$CMAKE --build build", "cannot find /lib64/");
  expect_finding("check --build-dir build", "error[library-not-found]",
                 {"the C library of another compiler", "but nvcc's host compiler is"});
  given("paste_fix check --build-dir build; $CMAKE --build build");
}

TEST_F(WholeBuild, ADeviceLinkCannotTakeAnArchiveOfANewerCuda) {
  NEEDS("$cuda126", "$cuda13_compiler", "nvcc-host");
  given("gpu_archive $cuda13_compiler/lib/python3*/site-packages/nvidia/cu13/bin/nvcc");
  given("project_with_a_device_link -DCMAKE_CUDA_COMPILER=$cuda126/bin/nvcc");
  expect_finding("check --build-dir build", "error[mixed-releases]", {"GPU code of a newer CUDA", "target    app"});
  expect_failure("check --build-dir build", "1 of 2 distinct lines linked");
  expect_failure("$CMAKE --build build", "nvlink");
  given("gpu_archive $cuda126/bin/nvcc; check --build-dir build; $CMAKE --build build");
}

TEST_F(WholeBuild, WhatKokkosCompilesWithNvccIsJudgedByNvcc) {
  NEEDS("$kokkos", "$cuda126", "nvcc-host");
  given("remember CUDA_ROOT=$cuda126; kokkos_style_project '' -DARCH=sm_80");
  expect_success("check --build-dir build --strict",
                 {"for 80", "2 of 2 distinct lines linked", "3 components passed (GCC"});
  given("$CMAKE --build build; kokkos_style_project '' -DARCH=sm_35");
  expect_finding("check --build-dir build --trials 0", "error[gpu-arch-unsupported]");
  given("kokkos_style_project 'cudaBindTexture();' -DARCH=sm_80");
  expect_finding("check --build-dir build --trials 0", "error[symbol-missing]", {"kernels.cpp"});
  expect_failure("$CMAKE --build build", "cudaBindTexture");
}

TEST_F(WholeBuild, ACompilationDatabaseIsReadAndOnlyItsCompilersRun) {
  write("a.cc", "#include <cudnn.h>\nint f() { return cudnnSetRNNDescriptor_v6(); }\n");
  expect_finding("compile_database 'touch made && ccache g++ -Ikit/include -MD -c a.cc -o a.o'; check --build-dir .",
                 "error[symbol-missing]", {"a.cc:2"});
  given("test ! -e made && test ! -e a.o && test ! -e a.d");
  expect_refusal("compile_database 'touch made'; check --build-dir .",
                 "./compile_commands.json has 1 command, and none runs a C, C++ or CUDA compiler");
  expect_refusal("echo '[{' >compile_commands.json; check --build-dir .", "./compile_commands.json is not JSON");
  expect_refusal("echo '{}' >compile_commands.json; check --build-dir .",
                 "./compile_commands.json is not a list of commands");
  expect_refusal("echo '[{\"file\": 1}]' >compile_commands.json; check --build-dir .",
                 "./compile_commands.json has a malformed entry, number 1");
  expect_refusal("truncate -s 1G compile_commands.json; check --build-dir .",
                 "./compile_commands.json is larger than 128 MiB");
}

}  // namespace
}  // namespace csc
