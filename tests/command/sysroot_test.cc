#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"

namespace csc {
namespace {

class Sysroot : public Sandbox {
 protected:
  Sysroot() { use_script("command/sysroot_test.sh"); }
  void SetUp() override { given("an_image_that_lacks_the_hosts_toolkit"); }
};

TEST_F(Sysroot, ListFollowsAnAbsoluteSymlinkInside) {
  expect_success("cuda-stack-check list cuda", {"./kit/lib/libcudart.so"});
  expect_success("cuda-stack-check list cuda --sysroot root", {"not found: cuda"});
  given("copy_into_the_image kit");
  expect_success("cuda-stack-check list cuda --sysroot root", {"97.1", "./root./kit/lib/libcudart.so"});
}

TEST_F(Sysroot, CheckFollowsAnAbsoluteSymlinkInside) {
  given("let_the_compiler_use_the_image");
  expect_finding("check cuda --sysroot root", "error[component-not-found]: CUDA was not found");
  given("copy_into_the_image kit");
  expect_quiet("check cuda --sysroot root", {"./root./kit/lib/libcudart.so"});
}

TEST_F(Sysroot, ARootThatTheUserNamesIsTheHostsIfItHasOne) {
  given("let_the_compiler_use_the_image; copy_into_the_image kit");
  expect_quiet("CUDA_HOME=$PWD/kit check cuda --sysroot root", {" ./kit/lib/libcudart.so  (CUDA_HOME)"});
  expect_quiet("rm -r kit; CUDA_HOME=$PWD/kit check cuda --sysroot root", {" ./root./kit/lib/libcudart.so"});
}

TEST_F(Sysroot, LoadNeitherFindsNorSuggestsTheHostsLibrary) {
  expect_finding("CUDA_HOME=$PWD/kit load --sysroot root /app", "error[library-not-found]", {"not found anywhere"});
  given("copy_into_the_image kit");
  expect_quiet("load --sysroot root /app", {"./root./kit/lib/libcudart.so.97"});
}

TEST_F(Sysroot, LoadDoesNotTakeTheHostsFileForADanglingSymlink) {
  expect_quiet("load --sysroot root /bin/true");
  given("mkdir root/bin; ln -s /etc/alternatives/true root/bin/true");
  expect_refusal("load --sysroot root /bin/true", "cannot check '/bin/true': it is a dangling symlink");
}

TEST_F(Sysroot, APythonPackageOpensTheImagesFileUnderCudaHome) {
  given("cupy_in_the_image; remember CUDA_HOME=$PWD/cupy_kit");
  expect_finding("load --sysroot root --python /venv", "error[library-not-found]", {"libnvrtc.so.97"});
  given("copy_into_the_image cupy_kit");
  expect_quiet("load --sysroot root --python /venv", {"./root./cupy_kit/lib64/libnvrtc.so.97"});
}

TEST_F(Sysroot, ExplainComparesWithTheImagesCopies) {
  const std::string explain = "cuda-stack-check explain cudnnCreate";
  expect_success(explain, {"exports it: ./kit/lib/libcudnn.so"});
  EXPECT_THAT(sh(explain + " --sysroot root").output,
              testing::AllOf(testing::HasSubstr("is in libcudnn"), testing::Not(testing::HasSubstr("exports it"))));
  given("copy_into_the_image kit");
  expect_success(explain + " --sysroot root", {"exports it: ./root./kit/lib/libcudnn.so"});
}

TEST_F(Sysroot, WhatIsBehindALockedDirectoryIsCalledUnreadable) {
  if (sh("unprivileged true").status != 0) GTEST_SKIP() << "skipped: needs setpriv, or a user other than root";
  const std::string denied = " cannot be read (permission denied)";
  expect_refusal("while_locked root list --sysroot root", "the sysroot 'root'" + denied);
  expect_refusal("CUDA_HOME=kit while_locked kit check cuda", "CUDA_HOME names 'kit', which" + denied);
  expect_refusal("CUDA_HOME=root/usr while_locked root check cuda", "CUDA_HOME names 'root/usr', which" + denied);
  expect_refusal("CUDNN_LIBRARY=$PWD/kit/lib/libcudnn.so while_locked kit check cudnn", "libcudnn.so', which" + denied);
  expect_refusal("while_locked root load root/app", "cannot check 'root/app': permission denied");
  expect_refusal("while_locked root load root", "'root'" + denied);
  expect_refusal("while_locked root/usr load --sysroot root /usr/bin/env", "'/usr/bin/env': permission denied");
  expect_refusal("while_locked kit load --python kit", "'./kit/bin/python'" + denied);
}

}  // namespace
}  // namespace csc
