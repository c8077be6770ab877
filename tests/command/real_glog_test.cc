// Debian's gflags and glog against conda-forge's.

#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"

namespace csc {
namespace {

class RealGlog : public Sandbox {
 protected:
  void SetUp() override {
    NEEDS("<gflags/gflags.h>", "<glog/logging.h>");
    given("remember SYSTEM=/usr/lib/$(gcc -print-multiarch)");
  }
};

TEST_F(RealGlog, TheBuildsStringAbiIsOneFindingForAllLibraries) {
  expect_finding(
      "CXXFLAGS=-D_GLIBCXX_USE_CXX11_ABI=0 check gflags glog",
      "error[cxx-abi-mismatch]: gflags and glog were built with the C++11 std::string ABI, but the build uses the old",
      {"remove -D_GLIBCXX_USE_CXX11_ABI=0 from CXXFLAGS"});
  expect_quiet("CXXFLAGS=-D_GLIBCXX_USE_CXX11_ABI=1 check gflags glog");
}

TEST_F(RealGlog, ALibraryWithTheOldStringAbi) {
  NEEDS("$gflags_old_abi");
  expect_finding("GFLAGS_ROOT=$gflags_old_abi check gflags",
                 "error[cxx-abi-mismatch]: gflags was built with the old std::string ABI",
                 {"SetUsageMessage(std::__cxx11::string const&)"});
  expect_quiet("GFLAGS_ROOT=$gflags_old_abi CXXFLAGS=-D_GLIBCXX_USE_CXX11_ABI=0 check gflags");
  expect_finding("LD_LIBRARY_PATH=$gflags_old_abi/lib check gflags",
                 "warning[cxx-abi-mismatch]: at run time another libgflags.so.2.2 would load");
}

TEST_F(RealGlog, TheLinkerTakesGlogsGflagsFromTheLibraryPath) {
  NEEDS("$gflags_old_abi", "ld.bfd", "ld.lld");
  write("main.cc", "#include <glog/logging.h>\nint main() { LOG(INFO) << 1; }\n");
  given("g++ -c main.cc; remember LD_LIBRARY_PATH=$gflags_old_abi/lib");
  const std::string headline = "[cxx-abi-mismatch]: at run time another libgflags.so.2.2 would load";
  expect_failure("g++ -fuse-ld=bfd main.o -lglog", "undefined reference");
  expect_finding("LDFLAGS=-fuse-ld=bfd check glog", "error" + headline,
                 {"unless the build has -lgflags", "undefined reference", "tried"});

  given("g++ -fuse-ld=bfd main.o -lglog -lgflags; g++ -fuse-ld=lld main.o -lglog");
  expect_finding("LDFLAGS=-fuse-ld=bfd check glog gflags", "warning" + headline);
  expect_finding("LDFLAGS='-fuse-ld=bfd -lgflags' check glog", "warning" + headline);
  expect_finding("LDFLAGS=-fuse-ld=lld check glog", "warning" + headline);
  expect_finding("configure 'find_package(CudaStackCheck REQUIRED COMPONENTS glog)'", "warning" + headline);
}

TEST_F(RealGlog, Libcxx) {
  NEEDS("clang++", "$libcxx");
  expect_finding(
      R"(CXX=clang++ CXXFLAGS="-stdlib=libc++ -isystem $libcxx/include/c++/v1" LDFLAGS=-L$libcxx/lib check gflags)",
      "error[cxx-abi-mismatch]: gflags was built with libstdc++, but the build uses libc++");
  expect_quiet("CXX=clang++ check gflags");
}

TEST_F(RealGlog, GflagsInAnotherNamespace) {
  given(
      "cp -r /usr/include/gflags .; sed -i 's/GFLAGS_NAMESPACE google/GFLAGS_NAMESPACE gflags/' gflags/*; : "
      ">gflags/gflags_gflags.h");
  expect_finding(
      "CXXFLAGS=-I. check gflags",
      "error[cxx-abi-mismatch]: gflags was built into the namespace google, but its users look for it in gflags");
}

TEST_F(RealGlog, GflagsTwice) {
  expect_finding("LDFLAGS=$SYSTEM/libgflags.a check gflags glog",
                 "error[duplicate-library]: two copies of gflags would be in one process",
                 {"libgflags.a  (LDFLAGS)", "loaded by", "both statically and dynamically"});
  expect_quiet("LDFLAGS=\"-lgflags $SYSTEM/libgflags.a\" check gflags glog");
}

TEST_F(RealGlog, AnArchiveWithoutPicUnderEachLinker) {
  NEEDS("ld.gold", "ld.lld", "ld.mold");
  for (const std::string linker : {"bfd", "gold", "lld", "mold"}) {
    const std::string command = "LDFLAGS=\"-fuse-ld=" + linker + " $SYSTEM/libgflags.a\" check gflags";
    expect_finding(command + " --shared",
                   "error[not-position-independent]: libgflags.a was compiled without -fPIC, so it cannot go into a "
                   "shared library");
    expect_quiet(command, {"libgflags.a"});
  }
  expect_quiet("check gflags --shared");
}

TEST_F(RealGlog, ArchivesInTheWrongOrder) {
  expect_finding("LDFLAGS=\"$SYSTEM/libgflags.a $SYSTEM/libglog.a -lunwind\" check glog",
                 "error[build-flag-missing]: glog", {"needs libgflags, which the link line has too early"});
  expect_quiet("LDFLAGS=\"$SYSTEM/libglog.a $SYSTEM/libgflags.a -lunwind\" check glog");
}

TEST_F(RealGlog, AnArchiveThatWeAddGetsWhatItNeeds) {
  expect_quiet("GLOG_LIBRARY=$SYSTEM/libglog.a check glog --verbose", {"libglog.a", "libunwind.so", "gflags"});
  expect_quiet("LDFLAGS=-static check gflags", {"libgflags.a"});
}

TEST_F(RealGlog, OldHeadersLinkAndThenCrash) {
  NEEDS("$glog03");
  expect_finding("CXXFLAGS=-I$glog03/include check glog",
                 "error[header-library-mismatch]: glog headers are 0.3, but the library is 0.", {"proof"});
  expect_quiet("GLOG_ROOT=$glog03 check glog", {"0.3.5"});
}

TEST_F(RealGlog, ADefinitionIsAddedUnlessTheBuildIsInCharge) {
  NEEDS("$glog07");
  given("remember CXXFLAGS=-I$glog07/include \"LDFLAGS=-L$glog07/lib -Wl,-rpath,$glog07/lib\"");
  expect_quiet("check glog --verbose", {"-DGLOG_USE_GLOG_EXPORT"});
  expect_finding("LDFLAGS+=' -lglog -lgflags' check glog",
                 "error[build-flag-missing]: glog 0.7.1 needs -DGLOG_USE_GLOG_EXPORT");
  expect_quiet("CXXFLAGS+=' -DGLOG_USE_GLOG_EXPORT' LDFLAGS+=' -lglog -lgflags' check glog");
}

TEST_F(RealGlog, AnOldLibstdcxx) {
  NEEDS("$libstdcxx9");
  expect_finding("LDFLAGS=-L$libstdcxx9/lib check gflags glog",
                 "error[system-library-too-old]: libstdc++.so.6 is too old: GLIBCXX_3.4.",
                 {"only up to GLIBCXX_3.4.28", "remove -L$libstdcxx9/lib from LDFLAGS"});
  expect_finding("LD_LIBRARY_PATH=$libstdcxx9/lib check glog", "warning[system-library-too-old]",
                 {"remove $libstdcxx9/lib from LD_LIBRARY_PATH"});
}

}  // namespace
}  // namespace csc
