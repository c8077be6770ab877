// Sound files that this machine's loader, or protobuf, will not take. Executable stacks have a file of their own.

#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"
#include "util/text.h"

namespace csc {
namespace {

class Refused : public Sandbox {
 protected:
  Refused() { use_script("load/refusals_test.sh"); }

  void expect_both_refuse(const std::string& file, const std::string& loaders_words, const std::string& ours) {
    expect_failure("opens ./" + file, loaders_words);
    expect_finding("load ./" + file, "error[library-refused]", {ours});
  }
};

TEST_F(Refused, NodlopenStopsOnlyDlopen) {
  given("library . linked 1 '' -Wl,-z,nodlopen; plugin user.so '' -L. -llinked -Wl,-rpath,$PWD");
  expect_both_refuse("user.so", "cannot be dlopen()ed", "liblinked.so.1 was linked with -z nodlopen");
  given("program app 'int main() {}' -L. -llinked -Wl,-rpath,$PWD; ./app");
  expect_quiet("load app");
}

TEST_F(Refused, StaticTlsRunsOut) {
  given(
      "tls_plugin small.so 1000 initial-exec; tls_plugin second.so 1000 initial-exec; tls_plugin dynamic.so 9000 "
      "global-dynamic");
  given("tls_plugin large.so 2048 initial-exec; opens ./small.so ./dynamic.so");
  expect_quiet("load ./dynamic.so --preload ./small.so");
  expect_both_refuse("large.so", "static TLS", "2048 bytes of static TLS");
  expect_failure("opens ./small.so ./second.so", "static TLS");
  expect_finding("load ./second.so --preload ./small.so", "error[library-refused]");
  given("remember GLIBC_TUNABLES=glibc.rtld.optional_static_tls=4000; opens ./large.so");
  expect_quiet("load ./large.so");
}

TEST_F(Refused, AnAllocatorInADirectoryIsMeantToBeLinked) {
  given("mkdir lib; tls_plugin lib/liballocator.so.2 2600 initial-exec -Wl,-soname,liballocator.so.2");
  expect_quiet("load lib", {"note[library-refused]"});
}

TEST_F(Refused, AnotherOperatingSystem) {
  given(R"(plugin bsd.so ''; overwrite bsd.so 7 '\x09')");
  expect_both_refuse("bsd.so", "OS ABI invalid", "another operating system");
}

TEST_F(Refused, ALevelThatTheProcessorLacks) {
  if (sh("ld.so --help | grep 'x86-64-v2 (supported'").status != 0) GTEST_SKIP() << "skipped: no x86-64-v2 here";
  given("plugin_for_isa_levels v2.so 3; opens ./v2.so; plugin_for_isa_levels v5.so 17");
  expect_quiet("load ./v2.so");
  expect_both_refuse("v5.so", "ISA level is lower than required", "higher x86-64 level");
}

TEST_F(Refused, PackedRelocationsWithoutTheirVersion) {
  NEEDS("ld.lld");
  given("plugin packed.so 'int puts(); int f() { return puts(\"\"); }' -fuse-ld=lld -Wl,--pack-dyn-relocs=relr");
  expect_both_refuse("packed.so", "GLIBC_ABI_DT_RELR", "DT_RELR");
}

TEST_F(Refused, OneProtoThatTwoLibrariesRegister) {
  NEEDS("<google/protobuf/message.h>", "protoc");
  given("two_libraries_with_one_proto -fvisibility=hidden");
  expect_failure("./app", "File already exists in database");
  expect_finding("load app", "error[duplicate-library]: libone.so and libtwo.so both register my_note.proto");
  given("two_libraries_with_one_proto -fvisibility=default; ./app");
  expect_quiet("load app");
}

TEST_F(Refused, RealTensorRtsResourceAsksForAnExecutableStack) {
  NEEDS("$tensorrt85");
  given(
      "remember trt=$tensorrt85/wheel/tensorrt; program builds 'int main(int n) { return n > 5 && "
      "createInferBuilder_INTERNAL(); }' $trt/libnvinfer.so.8 -Wl,-rpath,$trt; ./builds");
  const bool opens = sh("opens $trt/libnvinfer_builder_resource.so.8.5.3").status == 0;
  const Shell result = sh("load builds --verbose");
  EXPECT_EQ(contains(result.output, "warning[library-refused]"), !opens) << result.output;
  EXPECT_TRUE(contains(result.output, "libnvinfer_builder_resource.so.8.5.3")) << result.output;

  given(
      "mkdir alone; cp -s $trt/libnvinfer.so.8 alone; program lone 'int main(int n) { return n > 5 && "
      "createInferBuilder_INTERNAL(); }' alone/libnvinfer.so.8 -Wl,-rpath,$PWD/alone");
  expect_finding("load lone", "warning[library-not-found]", {"libnvinfer_builder_resource.so.8.5.3"});
}

}  // namespace
}  // namespace csc
