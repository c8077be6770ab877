// What a project has already found, and the Find modules.

#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"

namespace csc {
namespace {

class Found : public Sandbox {
 protected:
  void SetUp() override {
    given(R"sh(remember 'MODULES=find_package(CudaStackCheck REQUIRED)
list(APPEND CMAKE_MODULE_PATH ${CudaStackCheck_MODULE_DIR})
')sh");
  }
};

TEST_F(Found, AnImportedTargetIsWhatWeJudge) {
  given("fake_kit kit; fake_cublas old 96.0.1");
  expect_finding(R"(CUDA_HOME=$PWD/kit configure 'add_library(CUDA::cublas UNKNOWN IMPORTED)
      set_target_properties(CUDA::cublas PROPERTIES IMPORTED_LOCATION ${CMAKE_SOURCE_DIR}/old/lib/libcublas.so
                            INTERFACE_INCLUDE_DIRECTORIES ${CMAKE_SOURCE_DIR}/kit/include)
      find_package(CudaStackCheck REQUIRED COMPONENTS cublas)')",
                 "error[header-library-mismatch]: cuBLAS headers are 97.1.2, but the library is 96.0.1",
                 {"(CUDA::cublas)"});
}

TEST_F(Found, FindProtobufsChoiceIsJudgedAndLeftAlone) {
  NEEDS("<google/protobuf/message.h>", "$protobuf36");
  expect_finding(R"(configure 'find_package(Protobuf REQUIRED)
      find_package(CudaStackCheck COMPONENTS protobuf)
      message(STATUS "still ${Protobuf_LIBRARY}")' -DProtobuf_LIBRARY=$protobuf36/lib/libprotobuf.so 2>&1 | grep -v ^CMake)",
                 "warning[header-library-mismatch]", {"(Protobuf_LIBRARY)", "still $protobuf36/lib/libprotobuf.so"});
}

TEST_F(Found, ConfigPackagesRaiseTheStandardForTheirUsers) {
  NEEDS("$protobuf425", "$glog07");
  given(
      R"(remember 'OURS=find_package(CudaStackCheck REQUIRED COMPONENTS protobuf glog gflags)' CMAKE_PREFIX_PATH=$protobuf425:$glog07)");
  expect_finding(R"(configure "$OURS" -DCMAKE_CXX_STANDARD=14)",
                 "warning[cxx-standard-too-old]: protobuf 4.25.3, through its Abseil, needs C++17",
                 {"set CMAKE_CXX_STANDARD to 17"});
  expect_quiet(R"(configure $'find_package(Protobuf CONFIG REQUIRED)\nfind_package(glog REQUIRED)\n'"$OURS")",
               {"(protobuf::libprotobuf)", "$glog07/lib/libglog.so.0.7.1  (glog::glog)"});
}

TEST_F(Found, TheDistributionsConfigPackagesStayQuiet) {
  NEEDS("<glog/logging.h>");
  expect_quiet(R"(configure 'find_package(glog REQUIRED)
      find_package(CudaStackCheck REQUIRED COMPONENTS gflags glog)')",
               {"(glog::glog)"});
}

TEST_F(Found, WhatTheProjectBuildsIsSkipped) {
  write("flags.cc", "");
  expect_success(R"(configure 'add_library(gflags flags.cc)
      find_package(CudaStackCheck REQUIRED COMPONENTS gflags)
      get_target_property(links CudaStack::gflags INTERFACE_LINK_LIBRARIES)
      message(STATUS "links ${links}")')",
                 {"skipped  the project builds it", "links gflags"});
}

TEST_F(Found, FindCudnnTakesTheUsualHints) {
  given("fake_kit kit; fake_cudnn mine 95.1.2 97; remember CUDA_HOME=$PWD/kit LD_LIBRARY_PATH=$PWD/kit/lib");
  for (const std::string hint :
       {"ROOT=$PWD/mine", "ROOT_DIR=$PWD/mine", "DIR=$PWD/mine", "PATH=$PWD/mine", "INCLUDE_DIR=$PWD/mine/include",
        "LIBRARY=$PWD/mine/lib", "LIBRARY=$PWD/mine/lib/libcudnn.so"}) {
    expect_quiet(R"(configure "$MODULES"'find_package(CUDNN 95 REQUIRED)
        message(STATUS "${CUDNN_VERSION} ${CUDNN_INCLUDE_DIRS} ${CUDNN_LIBRARIES}")' '-UCUDNN_*' -DCUDNN_)" +
                     hint,
                 {"95.1.2 ./mine/include;./kit/include ./mine/lib/libcudnn.so"});
  }
}

TEST_F(Found, FindModulesFollowCMakesOwnSearchVariables) {
  given("fake_cuda kit 97.1; fake_tensorrt trt 10.1.0");
  expect_quiet(
      R"sh(CUDA_HOME=$PWD/kit configure "${MODULES}find_package(TensorRT REQUIRED)" -DCMAKE_LIBRARY_PATH=$PWD/trt/lib)sh",
      {"(CMAKE_LIBRARY_PATH)"});
}

TEST_F(Found, FindModulesTakeVersionRequests) {
  given("fake_kit kit; fake_nccl kit 2.3.4 97.1; fake_tensorrt kit 10.1.0; remember CUDA_HOME=$PWD/kit");
  expect_quiet(R"(configure "$MODULES"'find_package(CUBLAS 97.1 EXACT REQUIRED)
      find_package(NCCL 2.3)
      find_package(TensorRT 11 QUIET)
      message(STATUS "${CUBLAS_VERSION_MINOR} ${NCCL_FOUND} ${TensorRT_FOUND} ${TENSORRT_FOUND}")')",
               {"1 TRUE FALSE FALSE"});
  expect_finding(R"sh(configure "${MODULES}find_package(TensorRT 11 REQUIRED)")sh",
                 "error[version-out-of-range]: found TensorRT 10.1.0, but tensorrt>=11 is required");
}

TEST_F(Found, AStaleCudaHomeDoesNotStopAnOptionalSearch) {
  expect_success(R"(CUDA_HOME=/no/where configure "$MODULES"'find_package(TensorRT)
      message(STATUS "found=${TensorRT_FOUND}")' -DTensorRT_ROOT=$PWD)",
                 {"found=FALSE"});
}

TEST_F(Found, FindModulesTakeVersionRanges) {
  NEEDS("$cmake_newest");
  given("fake_kit kit; remember CUDA_HOME=$PWD/kit CMAKE=$cmake_newest/bin/cmake");
  expect_finding(R"sh(configure "${MODULES}find_package(CUDNN 8...<96 REQUIRED)")sh",
                 "error[version-out-of-range]: found cuDNN 96.4.0, but cudnn>=8,<96");
  expect_quiet(R"sh(configure "${MODULES}find_package(CUDNN 8...96 REQUIRED)")sh");
}

TEST_F(Found, FindGFlagsAndFindGlogCheckAsTheyFind) {
  NEEDS("$gflags_old_abi", "$glog07");
  expect_finding(R"sh(configure "${MODULES}find_package(GFlags REQUIRED)" -DGFLAGS_ROOT_DIR=$gflags_old_abi)sh",
                 "error[cxx-abi-mismatch]");
  expect_quiet(R"(configure "$MODULES"'find_package(Glog 0.7 REQUIRED)
      message(STATUS "${GLOG_FOUND} ${GLOG_DEFINITIONS} ${GLOG_LIBRARIES}")' -UGFLAGS_ROOT_DIR -DGLOG_ROOT_DIR=$glog07)",
               {"TRUE -DGLOG_USE_GLOG_EXPORT;-DGLOG_USE_GFLAGS $glog07/lib/libglog.so;$glog07/lib/libgflags.so"});
}

}  // namespace
}  // namespace csc
