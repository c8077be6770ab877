#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"

namespace csc {
namespace {

class Locate : public Sandbox {
 protected:
  Locate() { use_script("command/locate_test.sh"); }
};

// A sysroot with this machine's C library and compiler files, and no CUDA.
constexpr const char* kPlainSysroot = R"(mkdir -p root/usr; ln -s /usr/{include,lib} root/usr; ln -s /lib /lib64 root
                                         )";

TEST_F(Locate, NvidiasInstallerAndConda) {
  given(R"(target=targets/$(uname -m)-linux; INCLUDE=$target/include LIB=$target/lib fake_kit conda
           LIB=lib64 fake_kit installer)");
  expect_quiet("CUDA_HOME=conda check cuda cublas cudnn", {"-linux/lib/libcudnn.so  (CUDA_HOME)"});
  expect_quiet("CUDA_PATH=installer check cuda cublas cudnn", {"installer/lib64/libcublas.so  (CUDA_PATH)"});
}

TEST_F(Locate, DebiansMultiarch) {
  given("LIB=lib/$(uname -m)-linux-gnu fake_kit usr");
  expect_quiet("check cuda cudnn --root cuda=usr", {"-linux-gnu/libcudnn.so"});
  expect_quiet("CUDNN_INSTALL_PATH=$(echo usr/lib/*-gnu) CUDA_HOME=usr check cudnn", {"(CUDNN_INSTALL_PATH)"});
  expect_quiet("mkdir -p usr/lib/cuda/{include,lib64}; CUDA_HOME=usr/lib/cuda check cuda", {"-linux-gnu/libcudart.so"});
}

TEST_F(Locate, TheHpcSdkFromEachOfItsRoots) {
  given("hpc_sdk sdk");
  expect_quiet("CUDA_HOME=sdk check cuda cublas nccl",
               {"math_libs/97.1/lib64/libcublas.so", "97.1/nccl/lib/libnccl.so"});
  expect_quiet("CUDA_HOME=sdk/cuda/96.0 check cuda cublas", {"math_libs/96.0/lib64/libcublas.so"});
}

TEST_F(Locate, AJetsonSysroot) {
  NEEDS("aarch64-linux-gnu-g++");
  given("jetson_sysroot root");
  expect_quiet(
      "CXX=aarch64-linux-gnu-g++ check cuda cublas cudnn tensorrt --sysroot root",
      {"cuda-97.1/targets/aarch64-linux/lib/libcudart.so  (the sysroot)", "tensorrt  10.3.0", "linked, not run"});
}

TEST_F(Locate, ASysrootHidesTheHostsToolkit) {
  given(std::string(kPlainSysroot) + "fake_kit conda");
  expect_finding("CONDA_PREFIX=$PWD/conda check cuda --sysroot root", "error[component-not-found]: CUDA was not found",
                 {"./root/usr/local/cuda", "cuda_runtime_api.h: No such file",
                  "set CUDA_HOME to the directory of an installed CUDA"});
}

TEST_F(Locate, TheUsualPlacesComeLast) {
  given("fake_cuda kit 97.1; remember CUDA_HOME=$PWD/kit; tensorrt_in_each_usual_place");
  expect_quiet("CONDA_PREFIX=conda PATH=$PATH:tools/bin check tensorrt", {"10.1.0", "(CONDA_PREFIX)"});
  expect_quiet("PATH=tools/bin:$PATH check tensorrt", {"10.2.0", "(nvcc on PATH)"});
  expect_quiet("VIRTUAL_ENV=venv check tensorrt", {"10.3.0", "(VIRTUAL_ENV)"});
}

TEST_F(Locate, FlagsBeatARootWhichBeatsThePrefixPathWhichBeatsTheToolchain) {
  given(R"(fake_cuda flags 97.1; fake_cuda root 97.2; fake_cuda prefix 97.3; fake_cuda default 97.4
           remember CPATH=$PWD/default/include LIBRARY_PATH=$PWD/default/lib)");
  expect_quiet("CMAKE_PREFIX_PATH=prefix CUDA_HOME=root CXXFLAGS=-Iflags/include LDFLAGS=-Lflags/lib check cuda",
               {"97.1", "(-Lflags/lib in LDFLAGS)"});
  expect_quiet("CMAKE_PREFIX_PATH=prefix CUDA_HOME=flags check cuda --root CUDA=root", {"97.2", "(--root cuda)"});
  expect_quiet("CMAKE_PREFIX_PATH=empty:prefix check cuda", {"97.3", "(CMAKE_PREFIX_PATH)"});
  expect_quiet("check cuda", {"97.4", "(LIBRARY_PATH)"});
}

TEST_F(Locate, ARootIsBindingButCudasOnlyForCuda) {
  given("fake_cuda kit 97.1; fake_kit other; mkdir empty; remember CUDA_HOME=$PWD/kit CMAKE_PREFIX_PATH=$PWD/other");
  expect_finding("CUBLAS_ROOT=empty check cublas", "error[component-not-found]: cuBLAS was not found",
                 {"empty  (CUBLAS_ROOT, which rules out other places)"});
  expect_quiet("check cublas", {"other/lib/libcublas.so"});
}

TEST_F(Locate, ARootsHeadersAreNotHiddenByTheToolkitsOwnCopy) {
  given("fake_kit kit; fake_cudnn mine 96.1.0 97");
  expect_quiet("CUDA_HOME=kit CUDNN_ROOT=mine check cuda cublas 'cudnn==96.1' --verbose",
               {"-Imine/include -Ikit/include"});
}

TEST_F(Locate, ANoOpFlagForASystemDirectoryDoesNotOverrideARoot) {
  NEEDS("<glog/logging.h>", "$glog07");
  expect_quiet("CXXFLAGS=-I/usr/include GLOG_ROOT=$glog07 check glog", {"0.7.1"});
}

TEST_F(Locate, OurOwnSearchTakesOnlyAWholeInstallation) {
  given("fake_cuda half 97.1; rm -r half/include; fake_cuda whole 97.2");
  expect_quiet("CMAKE_PREFIX_PATH=half:whole check cuda", {"whole/lib/libcudart.so"});
}

TEST_F(Locate, ALibraryWithNoVersionInItsNameIsAsked) {
  given("fake_kit kit; cd kit/lib; rm libcublas.so; mv libcublas.so.97.1.2 libcublas.so.97");
  expect_success("CUDA_HOME=kit check cublas --format json", {R"("library_version": "97.1.2")"});
}

TEST_F(Locate, ALinkerScriptLeadsToTheRealLibrary) {
  given("fake_kit kit; rm kit/lib/libcudart.so; echo \"INPUT($PWD/kit/lib/libcudart.so.97)\" >kit/lib/libcudart.so");
  expect_quiet("CUDA_HOME=kit check cuda", {"lib/libcudart.so.97"});
}

}  // namespace
}  // namespace csc
