// One finding for each cause.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "harness/sandbox.h"

namespace csc {
namespace {

using testing::HasSubstr;
using testing::Not;

class Causes : public Sandbox {
 protected:
  void SetUp() override {
    given(R"(fake_cuda kit 97.1; library kit/lib cublasLt 97.1.2 'int cublasLtNew() {}'
             library kit/lib cublas 97.1.2 'int cublasCreate_v2() { return cublasLtNew(); }' -Lkit/lib -lcublasLt
             mkdir -p bin; program bin/app 'int main() {}' -Lkit/lib -lcublas -lcudart -Wl,-rpath-link,kit/lib)");
  }
};

TEST_F(Causes, AnotherCudaIsOneFindingWithEveryMissingLibrary) {
  given("fake_cuda new 98.2");
  expect_finding("LD_LIBRARY_PATH=new/lib load bin/app",
                 "error[cuda-major-mismatch]: app was built for CUDA 97; this machine has CUDA 98.2",
                 {"libcublas.so.97", "libcudart.so.97", "./new/lib  (LD_LIBRARY_PATH)"});
}

TEST_F(Causes, OneMissingLibraryOfTheRightCudaIsNotAnotherCuda) {
  given("fake_cuda new 98.2; rm kit/lib/libcublas.*");
  expect_finding("LD_LIBRARY_PATH=new/lib:kit/lib load bin/app", "error[library-not-found]", {"libcublas.so.97"});
}

TEST_F(Causes, TheAdviceForALibraryOffThePathCoversWhatItNeedsAndWorksAsPrinted) {
  given(R"(mkdir -p "it's here/lib" env/lib; mv kit/lib/libcublasLt* env/lib; mv kit/lib/* "it's here/lib"
           remember CUDA_HOME="$PWD/it's here" CONDA_PREFIX=$PWD/env)");
  expect_finding("load bin/app", "error[library-not-found]", {"off the loader's path", "(CUDA_HOME)"});
  expect_quiet(R"x(eval "$(load bin/app | sed -n 's/^ *export /export /p')"; bin/app && load bin/app)x");
}

TEST_F(Causes, EveryCauseComesInOneRun) {
  given(R"(library gone extra 1 ''; library kit/lib tool 1 ''
           program bin/app 'int main() {}' -Lkit/lib -lcudart -ltool -Lgone -lextra; rm -r gone; : >kit/lib/libtool.so.1
           mv kit/lib/libcudart* .; fake_cuda new 98.2; rm libcudart*)");
  expect_failure("LD_LIBRARY_PATH=kit/lib:new/lib load bin/app", "3 errors");
}

TEST_F(Causes, PartsOfCublasThatLoadOnlyWarn) {
  given("library other cublasLt 97.3.0 'int cublasLtNew() {}'; library older cublasLt 97.0.0 ''");
  expect_success("LD_BIND_NOW=1 LD_LIBRARY_PATH=other:kit/lib bin/app", {});
  expect_finding("LD_LIBRARY_PATH=other:kit/lib load bin/app", "warning[mixed-releases]", {"97.1.2", "97.3.0"});
  expect_failure("LD_BIND_NOW=1 LD_LIBRARY_PATH=older:kit/lib bin/app", "undefined symbol: cublasLtNew");
  expect_finding("LD_LIBRARY_PATH=older:kit/lib load bin/app", "error[mixed-releases]",
                 {"97.1.2", "97.0.0", "cublasLtNew"});
}

TEST_F(Causes, AnotherLibrarysSymlinkAcrossMajorsOnlyWarns) {
  given(
      "library . tool 1 ''; program app 'int main() {}' -L. -ltool -Wl,-rpath,.; library . tool 2 ''; ln -sf "
      "libtool.so.2 libtool.so.1");
  expect_success("./app", {});
  expect_finding("load app", "warning[soname-mismatch]");
  expect_quiet("library . full 3.1 '' -Wl,-soname,libfull.so.7; load libfull.so.3.1");
}

TEST_F(Causes, AnOldGlibcIsNotMendedWithAnotherCopy) {
  given(R"(echo 'GLIBC_2.99 { global: *; };' >map; library new m 6 'int future() {}' -Wl,--version-script=map
           program app 'int main() { return future(); }' new/libm.so.6; rm -r new)");
  expect_failure("./app", "GLIBC_2.99");
  expect_finding("load app", "error[system-library-too-old]", {"GLIBC_2.99 is needed", "glibc 2.99 or later"});
}

TEST_F(Causes, AMissingLoaderIsNamed) {
  given("program app 'int main() {}' -Wl,--dynamic-linker=/opt/none/ld.so");
  EXPECT_EQ(sh("./app").status, 127);
  expect_finding("load app", "error[library-not-found]: app names a loader that is not here: /opt/none/ld.so");
}

TEST_F(Causes, NoDriverIsANoteAndLeavesItsSymbolsUnchecked) {
  given(
      "library driver cuda 1 'int cuInit() {}'; program app 'int main() { return cuInit(); }' -Ldriver -lcuda; mv "
      "driver hidden");
  given("small_root root");
  expect_success("load app --sysroot root", {"unknown", "note[library-not-found]: there is no NVIDIA driver"});
  given(R"(plugin root/lib/libtool.so 'int gone() {}'
           program both 'int main() { return cuInit() + gone(); }' -Lhidden -lcuda -Lroot/lib -ltool
           plugin root/lib/libtool.so '')");
  expect_finding("load both --sysroot root", "error[symbol-missing]", {"symbol: gone  ("});
  expect_quiet("LD_LIBRARY_PATH=hidden load app");
  expect_finding(": >hidden/libcuda.so.1; LD_LIBRARY_PATH=hidden load app", "error[library-unreadable]",
                 {"it is empty"});
}

TEST_F(Causes, CopiesThatCannotSeeEachOtherAreNoDuplicates) {
  given(R"(code='int _ZN6google21ParseCommandLineFlagsEPiPPPcb() {}'
           library . gflags 2 "$code"; plugin own.so "$code"
           program app 'int main() {}' -L. -lgflags -Wl,-rpath,. ; program plain 'int main() {}')");
  expect_finding("load own.so --preload app", "warning[duplicate-library]: two copies of gflags",
                 {"has one linked into it"});
  expect_quiet("load own.so libgflags.so --preload plain");
}

TEST_F(Causes, TwoFilesOfOneNameHaveTheirOwnStatus) {
  given("program app 'int main() {}'");
  expect_failure("load app bin/app", "1 passed");
}

TEST_F(Causes, AllowAndStrictApply) {
  expect_success("load bin/app --allow library-not-found --allow cuda-major-mismatch",
                 {"unknown", "its fault is allowed"});
  expect_finding("LD_PRELOAD=libabsent.so LD_LIBRARY_PATH=kit/lib load bin/app --strict", "error[library-not-found]");
}

TEST_F(Causes, TheTreeShowsEachRuleAndForAMissThePlacesSearched) {
  given(
      "mkdir first; mv kit/lib/libcublasLt* .; program app 'int main() {}' -Lkit/lib -lcublas "
      "-Wl,-rpath-link,.,--disable-new-dtags,-rpath,$PWD/kit/lib");
  EXPECT_THAT(sh("LD_LIBRARY_PATH=first load app --tree").output,
              HasSubstr("\n  libcublas.so.97 => ./kit/lib/libcublas.so.97  (RPATH of app)\n"
                        "    libcublasLt.so.97 => not found\n"
                        "        not in ./kit/lib  (RPATH of app)\n"
                        "        not in first  (LD_LIBRARY_PATH)\n"
                        "        not in ld.so.cache\n"));
  EXPECT_THAT(sh("load app").output, Not(HasSubstr(" => ")));
}

using Folders = Sandbox;

TEST_F(Folders, ALibraryIsJudgedWithTheRunPathOfItsUser) {
  given(R"(library wheel/pkg.libs low 1 ''; library wheel/pkg.libs high 1 '' -Lwheel/pkg.libs -llow
           plugin wheel/pkg/ext.so 'int PyInit_ext() { return PyErr_Clear(); }' -Lwheel/pkg.libs -lhigh \
             -Wl,--disable-new-dtags,-rpath,'$ORIGIN/../pkg.libs')");
  expect_quiet("load wheel", {"3 files checked"});
  expect_finding("load wheel/pkg.libs/libhigh.so.1", "error[library-not-found]");
}

TEST_F(Folders, OtherFilesArePassedOverAndCounted) {
  given(R"(mkdir -p d/sub; program d/app 'int main() {}'; cd d; echo text >notes.so; touch empty; mkfifo fifo
           ln -s loop loop; ln -s .. sub/up; echo 'int x;' | gcc -c -xc - -o x.o; ar rc libx.a x.o
           cp app other; printf '\x15' | dd status=none of=other bs=1 seek=18 conv=notrunc)");
  expect_quiet("timeout 20 cuda-stack-check load d", {"1 file checked, 8 others passed over"});
  expect_success("mkdir none; load none", {"skipped", "no program or library"});
}

TEST_F(Folders, ATruncatedLibraryIsAFinding) {
  given("library d tool 1 ''; truncate -s 2000 d/libtool.so.1");
  expect_finding("load d", "error[library-unreadable]", {"./d/libtool.so.1"});
}

TEST_F(Folders, ACauseThatManyFilesShareStandsOnce) {
  given(R"(fake_cuda old 97.1; fake_cublas old 97.1.2; fake_cuda new 98.0
           for name in a b c; do plugin d/$name.so '' -Lold/lib -lcudart; done; plugin d/z.so '' -Lold/lib -lcublas; rm -r old)");
  expect_finding("LD_LIBRARY_PATH=new/lib load d", "error[cuda-major-mismatch]",
                 {"libcudart.so.97", "libcublas.so.97", "b.so, c.so and z.so"});
}

TEST_F(Folders, NoErrorOnAnyProgramOfThisMachineThatTheRealLoaderStarts) {
  // In its tracing mode, the loader maps and binds a program without running it.
  expect_success(R"x(loader=$(ldd /bin/sh | awk '$1 ~ /^\// { print $1 }'); programs=()
                     for file in /usr/bin/*; do
                       file=$(realpath -e $file) && $loader --verify $file &&
                         ! LD_TRACE_LOADED_OBJECTS=1 LD_WARN=1 LD_BIND_NOW=1 $loader $file 2>&1 | grep -qE 'not found|undefined' &&
                         programs+=("$file")
                     done 2>/dev/null
                     ((${#programs[@]} > 100)) && load "${programs[@]}")x",
                 {" passed"});
}

}  // namespace
}  // namespace csc
