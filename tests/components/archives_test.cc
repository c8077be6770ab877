// NAME_static, on conda-forge's CUDA and nvJPEG and the system's gflags, glog and protobuf.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "harness/sandbox.h"

namespace csc {
namespace {

class Archives : public Sandbox {
 protected:
  void SetUp() override { use_script("components/real_packages_test.sh"); }
};

TEST_F(Archives, TheStaticRuntimeBesideTheSharedOne) {
  NEEDS("$cuda126");
  given("remember CUDA_HOME=$cuda126; program_calling cuda_runtime_api.h cudaMalloc");
  expect_quiet("check cuda 'cuda_static>=12'",
               {"cuda         12.6  pass", "cuda_static  12.6  pass", "libcudart_static.a"});
  expect_finding("check 'cuda_static<12'",
                 "error[version-out-of-range]: found CUDA 12.6, but cuda_static<12 is required");
  given("build_with_target cuda_static; build/app");
  EXPECT_THAT(sh("readelf -d build/app").output, testing::Not(testing::HasSubstr("libcudart")));
}

TEST_F(Archives, WhatAnArchiveNeedsComesFromTheToolkit) {
  NEEDS("$cuda126", "$nvjpeg_static");
  expect_quiet("CUDA_HOME=$cuda126 NVJPEG_ROOT=$nvjpeg_static check nvjpeg_static --symbol nvjpegDecode --verbose",
               {"nvjpeg_static  12.3.5  pass", "libculibos.a", "1 component passed"});
}

TEST_F(Archives, AnInstallationWithoutOne) {
  NEEDS("$cuda126");
  expect_finding("CUDA_HOME=$cuda126 check cublas cublas_static",
                 "error[component-not-found]: cuBLAS 12.6.4 was found, but not its archive libcublas_static.a",
                 {"libcublas-static"});
}

TEST_F(Archives, ASharedLibraryInTheFlagsTakesItsPlace) {
  NEEDS("$cuda126");
  expect_success("CUDA_HOME=$cuda126 LDFLAGS=\"$cuda126/lib/libcudart.so -Wl,-rpath,$cuda126/lib\" check cuda_static",
                 {"unknown", "the build's flags link its shared library too"});
}

TEST_F(Archives, OneArchiveTakesAnotherAndNotItsSharedTwin) {
  NEEDS("<glog/logging.h>", "<gflags/gflags.h>");
  given(
      "program_calling glog/logging.h google::InitGoogleLogging; build_with_target glog_static gflags_static; "
      "build/app");
  EXPECT_THAT(sh("readelf -d build/app").output, testing::Not(testing::ContainsRegex("libg(flags|log)")));
}

TEST_F(Archives, NamesThatAreNone) {
  expect_refusal("check cccl_static", "CCCL is made of headers and has no archive; require cccl");
  expect_refusal("check cuda_statc", "unknown component 'cuda_statc'; did you mean 'cuda_static'?");
}

}  // namespace
}  // namespace csc
