// Small projects in Caffe's style.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "harness/sandbox.h"

namespace csc {
namespace {

class Caffe : public Sandbox {
 protected:
  Caffe() { use_script("project/caffe_test.sh"); }

  void SetUp() override { NEEDS("<google/protobuf/message.h>", "<glog/logging.h>", "protoc", "make"); }
};

TEST_F(Caffe, ADirectoryThatComesFirstIsTracedToItsLine) {
  NEEDS("$protobuf320");
  given("mkdir 'my caffe'; config_saved_on_windows $protobuf320 >'my caffe/Makefile.config'");
  expect_failure("check --caffe 'my caffe'",
                 "(-I$protobuf320/include in PYTHON_INCLUDE at my caffe/Makefile.config:3)");
}

TEST_F(Caffe, ASpaceThatMakeKeepsIsNamed) {
  write("Makefile.config", "CPU_ONLY := 1\nUSE_NCCL := 1 # on\n");
  expect_finding("check --caffe .",
                 "warning[build-flag-missing]: USE_NCCL is off, because make reads its value as '1 '",
                 {"USE_NCCL at Makefile.config:2", "3 components passed"});
  write("Makefile.config", "CUDA_DIR := /opt/cuda # mine\n");
  expect_finding("check --caffe .", "error[component-not-found]: CUDA_DIR ends in a space");
}

TEST_F(Caffe, TheCheckoutsOwnMakefileAndSourcesDecide) {
  NEEDS("$cuda126", "nvcc-host");
  given("a_fork_of_caffe; config_with_a_bad_library_and_architecture $cuda126 >Makefile.config");
  const Shell result = sh("check --caffe .; test ! -e out");
  EXPECT_EQ(result.status, 0);
  for (const char* words : {"the linker cannot find -lnosuch", "take 20 out of CUDA_ARCH at Makefile.config:4",
                            "common.cpp:5: 'struct cudaPointerAttributes' has no member", "3 errors"}) {
    EXPECT_THAT(result.output, testing::HasSubstr(words));
  }

  given("sed -i /EXTRA/d Makefile.config; sed -i s/memoryType/type/ src/common.cpp");
  expect_finding("check --caffe .", "error[gpu-arch-unsupported]",
                 {"(tried", "CUDA_ARCH := -gencode arch=compute_70,code=sm_70"});
  given("fix_lines check --caffe . >fix; cat fix >>Makefile.config; make");
}

TEST_F(Caffe, WithoutItsMakefileTheSourcesAreScanned) {
  write("Makefile.config", "CPU_ONLY := 1\n");
  write("src/caffe/io.cpp",
        "#include <google/protobuf/io/coded_stream.h>\nvoid f(google::protobuf::io::CodedInputStream& in) { "
        "in.SetTotalBytesLimit(1, 2); }\n");
  expect_finding("check --caffe .", "error[source-incompatible]: io.cpp does not compile against protobuf");
}

TEST_F(Caffe, WhatIsNoCheckoutIsRefused) {
  expect_refusal("check --caffe .",
                 "--caffe expects Makefile.config, which is not there; copy Makefile.config.example");
  expect_refusal("echo 'CUDA_DIR /x' >Makefile.config; check --caffe .",
                 "make cannot read ./Makefile.config: Makefile.config:1: *** missing separator");
  expect_refusal("check --caffe . --tensorflow .", "give only one of");
}

}  // namespace
}  // namespace csc
