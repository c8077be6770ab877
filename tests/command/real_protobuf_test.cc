// Debian's protobuf against conda-forge's.

#include <gtest/gtest.h>

#include "harness/sandbox.h"

namespace csc {
namespace {

class RealProtobuf : public Sandbox {
 protected:
  void SetUp() override { NEEDS("<google/protobuf/message.h>", "protoc"); }
};

TEST_F(RealProtobuf, TheDistributionsIsSound) {
  expect_quiet("check 'protobuf>=3' --verbose", {"/usr/bin/protoc  (PATH)"});
}

TEST_F(RealProtobuf, WithoutProtocItIsNotCalledSound) {
  given("mkdir bin; ln -s /usr/bin/{c++,as,ld} bin");
  expect_success("PATH=$PRODUCT/bin:$PWD/bin check protobuf",
                 {"unknown", "note[component-not-found]: protoc was not found"});
  expect_refusal("PROTOC=/no/protoc check protobuf", "PROTOC names '/no/protoc', which is not a program");
}

TEST_F(RealProtobuf, ALibraryOfAnotherRelease) {
  NEEDS("$protobuf36");
  expect_finding("LDFLAGS=-L$protobuf36/lib check protobuf", "error[header-library-mismatch]: protobuf headers are 3.",
                 {"but the library is 3.6.1",
                  "undefined reference to `google::protobuf::", "remove -L$protobuf36/lib from LDFLAGS"});
}

TEST_F(RealProtobuf, AProtocOfAnotherRelease) {
  NEEDS("$protobuf36");
  expect_finding("PATH=$protobuf36/bin:$PATH check protobuf",
                 "error[protoc-mismatch]: protoc is 3.6.1, but the protobuf headers are",
                 {"older version of protoc", "set PROTOC to /usr/bin/protoc"});
  expect_quiet("PATH=/usr/bin:$PATH check protobuf --root protobuf=$protobuf36", {"3.6.1"});
}

TEST_F(RealProtobuf, ALibraryThatNeedsNdebug) {
  NEEDS("$protobuf320");
  expect_finding("Protobuf_ROOT=$protobuf320 check protobuf",
                 "error[build-flag-missing]: this protobuf 3.20.3 works only with -DNDEBUG");
  expect_quiet("Protobuf_ROOT=$protobuf320 CXXFLAGS=-DNDEBUG check protobuf");
}

TEST_F(RealProtobuf, AbseilIsAddedUnlessTheBuildIsInCharge) {
  NEEDS("$protobuf425");
  given("remember Protobuf_ROOT=$protobuf425 CXXFLAGS=-I$protobuf425/include");
  expect_quiet("check 'protobuf>=25' --verbose", {"4.25.3", "libabsl_base"});
  expect_finding(
      "LDFLAGS=\"-L$protobuf425/lib -lprotobuf\" check protobuf",
      "error[build-flag-missing]: protobuf 4.25.3 needs Abseil's libraries (libabsl_*), which the link line lacks",
      {"pkg-config --libs protobuf"});
}

TEST_F(RealProtobuf, AbseilAbsentOrOfAnotherRelease) {
  NEEDS("$protobuf425", "$protobuf425_alone", "$abseil2023");
  given("mkdir empty; remember Protobuf_ROOT=$protobuf425_alone PROTOC=$protobuf425/bin/protoc");
  expect_finding("absl_ROOT=empty check protobuf",
                 "error[component-not-found]: Abseil was not found, and protobuf cannot do without it",
                 {"install Abseil 20240116"});
  expect_finding("absl_ROOT=$abseil2023 check protobuf",
                 "error[header-library-mismatch]: protobuf 4.25.3 was built against Abseil 20240116, but the Abseil "
                 "headers are 20230802");
}

TEST_F(RealProtobuf, TheStandardIsRaisedOnlyIfTheBuildAskedForNone) {
  NEEDS("$protobuf633", "clang++");
  given("remember Protobuf_ROOT=$protobuf633");
  expect_finding("CXXFLAGS=-std=c++14 check protobuf",
                 "error[cxx-standard-too-old]: protobuf 6.33.5 needs C++17, but the build uses C++14",
                 {"put -std=c++17 in place of -std=c++14 in CXXFLAGS"});
  expect_quiet("CXX=clang++ check protobuf");
}

TEST_F(RealProtobuf, TwoInOneProcess) {
  NEEDS("$protobuf36");
  use_script("command/real_protobuf_test.sh");
  given("plugin_with_protobuf $protobuf36 libplugin.so");
  expect_finding("LDFLAGS=\"-Wl,--no-as-needed $PWD/libplugin.so\" check protobuf",
                 "error[duplicate-library]: two copies of protobuf would be in one process",
                 {"libprotobuf.so.17  (loaded by ./libplugin.so)"});
}

TEST_F(RealProtobuf, DebiansArm64PackagesAsASysroot) {
  NEEDS("$arm64", "aarch64-linux-gnu-g++");
  given("remember CXX=aarch64-linux-gnu-g++");
  expect_quiet("check protobuf gflags glog --sysroot $arm64",
               {"$arm64/usr/lib/aarch64-linux-gnu/libprotobuf.so", "3 components passed"});
  expect_finding("CXXFLAGS=-D_GLIBCXX_USE_CXX11_ABI=0 check gflags --sysroot $arm64", "error[cxx-abi-mismatch]");
}

}  // namespace
}  // namespace csc
