// Makefiles, written by hand or by automake. The real build confirms each verdict.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "harness/sandbox.h"

namespace csc {
namespace {

class Make : public Sandbox {
 protected:
  Make() { use_script("project/make_test.sh"); }

  void SetUp() override {
    NEEDS("make");
    given("fake_kit kit");
  }
};

TEST_F(Make, AFlagThatMakeTakesFromTheEnvironmentIsNamedAndFixed) {
  NEEDS("<gflags/gflags.h>");
  write("main.cc", "#include <gflags/gflags.h>\nint main() { gflags::SetUsageMessage(\"\"); }\n");
  write("Makefile", "app: main.cc ; $(CXX) $(APP_FLAGS) $^ -o $@ -lgflags\n");
  given("remember 'APP_FLAGS=-O1 -D_GLIBCXX_USE_CXX11_ABI=0'");
  expect_finding("check --make .", "error[cxx-abi-mismatch]",
                 {"(APP_FLAGS)", "tried: the check", "make APP_FLAGS=-O1\n"});
  EXPECT_THAT(sh("check --make . --trials 0").output, testing::Not(testing::HasSubstr("apt install")));
  given("! make && make APP_FLAGS=-O1");
}

TEST_F(Make, ALibraryThatTheBuildMakesOutOfSightIsNoError) {
  given("makefile_with_hidden_libraries");
  expect_success("check --make . --strict", {"the build has yet to make them: libown.a and -lvendored"});
  given("make; ./app");
}

TEST_F(Make, AnInstalledHeaderDoesNotSpeakForOneThatTheBuildMakes) {
  write("cudnn.h.in", "#define CUDNN_MAJOR 99\nint cudnnOfTomorrow();\n");
  write("own.cc", "#include <cudnn.h>\nint cudnnTwice() { return 2 * cudnnOfTomorrow(); }\n");
  write("Makefile",
        "own.o: own.cc out/cudnn.h ; $(CXX) $(ORDER) -c $<\n"
        "out/cudnn.h: cudnn.h.in ; mkdir -p out; sed s/99/10/ $< >$@\n");
  expect_success("check --make . --strict -- 'ORDER=-Iout -Ikit/include'",
                 {"1 not checked, as the build has yet to make cudnn.h"});
  expect_failure("check --make . -- 'ORDER=-Ikit/include -Iout'", "cudnnOfTomorrow");
  given("! make 'ORDER=-Ikit/include -Iout' && make 'ORDER=-Iout -Ikit/include'");
}

TEST_F(Make, ACallOfMakeThatADryRunDoesNotFollowIsNamed) {
  write("lib/Makefile", "all: ; $(CC) -c old.c\n");
  write("Makefile", "all: ; cd lib && make\n");
  expect_refusal("check --make .", "1 call of make not followed; write $(MAKE) there");
  write("main.c", "int main(void) { return 0; }\n");
  write("Makefile", "all: ; make -C lib && $(CC) main.c\n");
  expect_success("check --make .", {"1 call of make not followed", "1 not fully checked"});
}

TEST_F(Make, AMakefilesOwnPathChoosesItsPrograms) {
  NEEDS("<google/protobuf/message.h>", "protoc", "$protobuf425");
  write("note.proto", "syntax = 'proto3'; message Note { string text = 1; }\n");
  write("main.cc", "#include \"note.pb.h\"\nint main() { return Note().text().size(); }\n");
  write("Makefile", R"(PATH := $(TOOLS):$(PATH)
app: main.cc note.pb.cc ; g++ $^ -o $@ -lprotobuf
note.pb.cc: note.proto ; protoc --cpp_out=. $<
)");
  expect_finding("check --make . --trials 0 -- TOOLS=$protobuf425/bin", "error[protoc-mismatch]", {"4.25"});
  expect_success("PATH=$protobuf425/bin:$PATH check --make . -- TOOLS=/usr/bin", {"1 component passed"});
  given("PATH=$protobuf425/bin:$PATH make TOOLS=/usr/bin");
}

TEST_F(Make, RecursiveMakeIsFollowedAndNothingIsMade) {
  given("mkdir p; mv kit p; cd p; recursive_makefiles; tree_state . >../before");
  expect_quiet("check --make p", {"1 compiled", "1 of 1 distinct line"});
  given("cd p; tree_state . | diff ../before -; make");
  expect_finding("check --make p -- CALL=cudnnSetRNNDescriptor_v6", "error[symbol-missing]", {"lib/net.c:2"});
  expect_failure("make -B -C p CALL=cudnnSetRNNDescriptor_v6", "implicit declaration");
}

TEST_F(Make, ALibraryThatOnlyTheToolkitsStubsHaveIsPutOnTheLinkersPath) {
  given("library kit/lib/stubs only_a_stub 1 'int f() {}'; echo 'int main() {}' >main.c");
  write("Makefile", "app: main.c ; $(CC) $< -o $@ -Lkit/lib -lonly_a_stub\n");
  expect_finding("check --make .", "error[library-not-found]: the linker cannot find -lonly_a_stub",
                 {"export LIBRARY_PATH="});
  given("! make; paste_fix check --make .; make");
}

TEST_F(Make, MakesFixIsTheVariableThatHoldsTheArchitecture) {
  NEEDS("$cuda126", "nvcc-host");
  given("kernel_makefile $cuda126 '-arch=sm_$(GPU_ARCH)'");
  expect_finding("check --make .", "error[gpu-arch-unsupported]", {"make GPU_ARCH=50"});
  given(
      "paste_fix check --make .; test -e app; kernel_makefile $cuda126 '-O2 -gencode arch=compute_35,code=sm_35 "
      "-arch=sm_80'");
  expect_finding("check --make .", "error[gpu-arch-unsupported]",
                 {"FLAGS at Makefile:3", "make 'FLAGS=-O2 -arch=sm_80'"});
}

TEST_F(Make, TwoStandardsInOneNvccCommandAreNamed) {
  NEEDS("$cuda126", "nvcc-host");
  given("kernel_makefile $cuda126 '-std=c++14 -Xcompiler -std=c++17'");
  expect_failure("make", "/c++/");
  expect_finding("check --make .",
                 "error[cxx-standard-too-old]: the build gives nvcc C++14, but its host compiler C++17");
}

TEST_F(Make, ADirectoryThatAMakefileWritesOutComesFromNoVariableOfTheEnvironment) {
  write("main.c", "#include <cudnn.h>\nint main(void) { return 0; }\n");
  given(
      "printf '%s\\n' \"LDLIBS := -L$PWD/kit/lib -Wl,-rpath,$PWD/kit/lib -lcudnn -lcudart\" 'CFLAGS = -Ikit/include' "
      "'main:' >Makefile");
  expect_quiet("CUDA_HOME=$PWD/kit check --make .", {"-L./kit/lib in LDLIBS at Makefile:1"});
}

TEST_F(Make, AMakeThatFailsOrHangsOrCompilesNothingIsRefused) {
  expect_refusal("check --make nowhere", "--make expects the directory of a Makefile, but 'nowhere' does not exist");
  expect_refusal("check --make .", "`make -n` in '.' failed: make: *** No targets specified and no makefile found");
  write("Makefile", "$(error no nvcc)\n");
  expect_refusal("check --make .", "`make -n` in '.' failed: Makefile:1: *** no nvcc");
  write("Makefile", "X := $(shell sleep 60)\n");
  expect_refusal("check --make . --timeout 1", "`make -n` in '.' ");
  write("Makefile", "all: ; touch made; echo g++ -c a.cc -o a.o `touch made`\n");
  expect_refusal("check --make .", "`make -n` in '.' shows no command of a C, C++ or CUDA compiler");
  given("test ! -e made");
}

TEST_F(Make, ADirectoryThatNeedsWhatAnotherMakesIsReadInACleanTree) {
  given("chain_of_directories");
  expect_quiet("check --make . --strict", {"1 of 1 distinct line"});
  expect_finding("check --make . -- CUDNN=", "error[build-flag-missing]", {"lacks -lcudnn"});
  expect_failure("make CUDNN=", "undefined reference");
  expect_quiet("make; check --make . --strict");
}

TEST_F(Make, AHeaderThatProtocWritesBesideTheSourceIsFound) {
  NEEDS("<google/protobuf/message.h>", "protoc");
  write("note.proto", "syntax = \"proto3\"; message Note { string text = 1; }\n");
  write("main.cc",
        "#include \"note.pb.h\"\n#include <google/protobuf/io/coded_stream.h>\n"
        "void f(google::protobuf::io::CodedInputStream& in) { in.SetTotalBytesLimit(LIMITS); }\nint main() {}\n");
  write("Makefile",
        "LIMITS = 1\nCXXFLAGS = -DLIMITS=$(LIMITS)\n"
        "app: note.pb.o main.o ; $(CXX) $^ -o $@ -lprotobuf\n"
        "note.pb.cc: note.proto ; protoc --cpp_out=. $<\n");
  expect_finding("check --make . --trials 0 -- LIMITS=1,2", "error[source-incompatible]", {"main.cc:3"});
  expect_quiet("check --make . --strict", {"1 compiled"});
  expect_failure("make LIMITS=1,2", "SetTotalBytesLimit");
  given("make");
}

TEST_F(Make, AFileThatNothingMakesIsNamed) {
  given("chain_of_directories; echo 'app: ../nowhere.a' >>last/Makefile");
  expect_success("check --make .", {"warning[probe-failed]", "No rule to make target '../nowhere.a'"});
  expect_failure("make", "nowhere.a");
}

TEST_F(Make, AStandInNeedsTheLibrariesThatALargeFileCalls) {
  given("makefile_with_a_large_file");
  expect_failure("make", "needed by");
  expect_failure("check --make .",
                 "error[library-not-found]: the linker cannot find libcudnn.so.96, which libnet.so needs");
  given("paste_fix check --make .; LD_LIBRARY_PATH=. ./app");
}

TEST_F(Make, LibtoolsLinksAreRunWithWhatItsLibrariesPassOn) {
  NEEDS("automake", "libtoolize");
  given("autotools_project; ./configure; tree_state lib tool Makefile config* >before");
  expect_quiet("check --make .", {"-L./kit/lib in the flags of libnet.so", "2 of 2 distinct lines"});
  given("tree_state lib tool Makefile config* | diff before -");
  expect_finding("check --make . -- STACK=-lnosuch", "error[library-not-found]: the linker cannot find -lnosuch");
  expect_failure("make STACK=-lnosuch", "cannot find -lnosuch");
  expect_quiet("make clean; make; check --make .", {"2 of 2 distinct lines"});
}

TEST_F(Make, WhatASharedLibraryOfLibtoolsNeedsIsJudgedAsThatLibtoolDoes) {
  NEEDS("automake", "libtoolize");
  given("autotools_project; ./configure; sed -i 's/^link_all_deplibs=.*/link_all_deplibs=no/' libtool");
  expect_failure("make RUN_PATH=", "needed by");
  expect_failure("check --make . -- RUN_PATH=", "error[library-not-found]: the linker cannot find libcudnn.so.96");
  expect_failure("check --make . -- all RUN_PATH=", "clean && make all RUN_PATH= LIBS=");
  given("paste_fix check --make . -- all RUN_PATH=; ./tool/app");

  given("make clean; sed -i 's/^link_all_deplibs=.*/link_all_deplibs=unknown/' libtool");
  given("check --make . -- RUN_PATH=; make RUN_PATH=");
  given("make clean; ./configure --disable-shared");
  expect_success("check --make . -- RUN_PATH= && make RUN_PATH=", {"1 of 1 distinct line"});
}

}  // namespace
}  // namespace csc
