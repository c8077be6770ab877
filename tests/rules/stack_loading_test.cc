// Whether the program that the build makes would load, and with which files.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <vector>

#include "model/binary.h"
#include "model/change.h"
#include "model/code.h"
#include "model/facts/process.h"
#include "model/facts/stack.h"
#include "model/finding.h"
#include "model/load_result.h"
#include "model/setting.h"
#include "rules/stack_builder.h"
#include "util/version.h"

namespace csc::build_tests {
namespace {

using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

void lose_today(ComponentFacts& subject, const std::string& soname) {
  LoadedObject& object = loaded_today(subject, soname);
  LoadedObject absent;
  absent.name = soname;
  absent.parent = object.parent;
  object = absent;
  fail_step(program_of(subject).run_today,
            "probe: error while loading shared libraries: " + soname + ": cannot open shared object file\n");
}

TEST(MissingLibraryRule, TheLinkedDirectoryIsNotOnTheLoadersPath) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  stack.name_in_build(cudnn);
  EXPECT_THAT(stack.findings(), IsEmpty());

  lose_today(cudnn, "libcudnn.so.8");
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsWarning(Code::kLibraryNotFound, {"cudnn"}, {"libcudnn.so.8"}));
  EXPECT_THAT(finding, Proposes({{Edit::Kind::kLinkLast, {"-Wl,-rpath,/opt/cudnn/lib"}}}));

  // The real loader has the last word.
  program_of(cudnn).run_today = passed_step("running the probe");
  EXPECT_THAT(stack.findings(), IsEmpty());
}

TEST(MissingLibraryRule, ALibrarysOwnNeedTakesAnRpathAndNotARunpath) {
  StackBuilder stack;
  ComponentFacts& glog = stack.require("glog", "0.6.0", "libglog.so.1");
  add_dependency(glog, "libunwind.so.8", "/opt/glog/lib/libunwind.so.8");
  EXPECT_THAT(stack.findings(), IsEmpty());

  lose_today(glog, "libunwind.so.8");
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsWarning(Code::kLibraryNotFound, {"glog"}, {"libunwind.so.8"}));
  EXPECT_THAT(finding, Mentions("needed by: /opt/glog/lib/libglog.so.1"));
  EXPECT_THAT(finding, Proposes({{Edit::Kind::kLinkLast, {"-Wl,--disable-new-dtags,-rpath,/opt/glog/lib"}}}));
}

TEST(MissingLibraryRule, TheLinkerFindsANeededLibraryNowhere) {
  StackBuilder stack;
  ComponentFacts& glog = stack.require("glog", "0.6.0", "libglog.so.1");
  add_dependency(glog, "libunwind.so.8", "/usr/lib/libunwind.so.8");
  EXPECT_THAT(stack.findings(), IsEmpty());

  program_of(glog).as_linked.objects.back().path.clear();
  fail_link(glog, "/usr/bin/ld: warning: libunwind.so.8, needed by libglog.so, not found (try using -rpath)\n" +
                      undefined_reference("_ULx86_64_step"));
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kLibraryNotFound, {"glog"}, {"libunwind.so.8"}));
  EXPECT_THAT(finding, Not(Mentions("try using")));
}

TEST(MissingLibraryRule, OnlyWarnsOfOneThatIsOpenedOnFirstUse) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  add_late_dependency(cudnn, "libcudnn_ops_infer.so.8", "");
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsWarning(Code::kLibraryNotFound, {"cudnn"}, {"libcudnn_ops_infer.so.8"}));
  EXPECT_THAT(finding, Mentions("on first use"));

  loaded_today(cudnn, "libcudnn_ops_infer.so.8").need = Need::kOptional;
  EXPECT_THAT(stack.findings(), IsEmpty());
}

TEST(MissingLibraryRule, TheDriverMayBeAbsent) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  add_late_dependency(cudnn, "libcuda.so.1", "");
  EXPECT_THAT(stack.findings(), IsEmpty());

  add_late_dependency(cudnn, "libz.so.1", "");
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsWarning(Code::kLibraryNotFound, {"cudnn"}, {"libz.so.1"}));
  EXPECT_THAT(finding, Not(Mentions("libcuda.so.1")));
}

// LD_LIBRARY_PATH leads the loader to another file than the linked one. It is of the same release, and harmless.
Shadow& add_shadow(ComponentFacts& subject) {
  LoadedObject& loaded = loaded_today(subject, subject.library.elf.soname);
  load_from_library_path(loaded, "/home/me/lib");
  Shadow& shadow = program_of(subject).shadows.emplace_back();
  shadow.linked = subject.library.place;
  shadow.linked_dir = "/opt/" + subject.name() + "/lib";
  shadow.loaded = loaded;
  shadow.linked_version = shadow.loaded_version = subject.library.version;
  return shadow;
}

TEST(ShadowRule, AnOlderReleaseWouldLoad) {
  StackBuilder stack;
  Shadow& shadow = add_shadow(stack.require("cudnn", "8.4.1"));
  shadow.loaded_version = {{8, 9, 7}};
  EXPECT_THAT(stack.findings(), IsEmpty());

  shadow.loaded_version = {{8, 2, 4}};
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsWarning(Code::kHeaderLibraryMismatch, {"cudnn"}, {"libcudnn.so.8", "8.2.4", "8.4.1"}));
  EXPECT_THAT(finding, Tries({drop_from("LD_LIBRARY_PATH", "/home/me/lib")}));
}

TEST(ShadowRule, OneFromTheLoadersCacheIsBeatenByAnRpath) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.4.1");
  stack.name_in_build(cudnn);
  Shadow& shadow = add_shadow(cudnn);
  shadow.loaded.found_by = loaded_today(cudnn, "libcudnn.so.8").found_by = FoundBy::kCache;
  EXPECT_THAT(stack.findings(), IsEmpty());

  shadow.loaded_version = {{8, 2, 4}};
  EXPECT_THAT(only(stack.findings()), Proposes({{Edit::Kind::kLinkLast, {"-Wl,-rpath,/opt/cudnn/lib"}}}));
}

TEST(ShadowRule, AStubWouldLoad) {
  StackBuilder stack;
  ComponentFacts& cublas = stack.require("cublas", "12.6.4");
  Shadow& shadow = add_shadow(cublas);
  EXPECT_THAT(stack.findings(), IsEmpty());

  // The rules of `load` see this too, and must not repeat it.
  shadow.stub = program_of(cublas).process->identities[1].stub = true;
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsWarning(Code::kStubLibrary, {"cublas"}, {"stub", "libcublas.so.12"}));
  EXPECT_THAT(finding, Tries({drop_from("LD_LIBRARY_PATH", "/home/me/lib")}));
}

TEST(ShadowRule, AnotherMajorWouldLoadUnderItsName) {
  StackBuilder stack;
  ComponentFacts& cublas = stack.require("cublas", "12.6.4");
  Shadow& shadow = add_shadow(cublas);
  EXPECT_THAT(stack.findings(), IsEmpty());

  ElfInfo older = *shadow.loaded.elf;
  older.soname = "libcublas.so.11";
  shadow.loaded.elf = loaded_today(cublas, "libcublas.so.12").elf = std::make_shared<ElfInfo>(older);
  shadow.loaded_version = {{11, 11, 3}};
  EXPECT_THAT(only(stack.findings()),
              IsWarning(Code::kSonameMismatch, {"cublas"}, {"libcublas.so.12", "really libcublas.so.11"}));
}

TEST(ShadowRule, TheOtherFileLacksSymbols) {
  StackBuilder stack;
  ComponentFacts& glog = stack.require("glog", "0.6.0", "libglog.so.1");
  Shadow& shadow = add_shadow(glog);
  EXPECT_THAT(stack.findings(), IsEmpty());

  shadow.lost_symbols = {"_ZN6google10LogMessage6streamEv"};
  EXPECT_THAT(only(stack.findings()), IsWarning(Code::kSymbolMissing, {"glog"}, {"libglog.so.1", "lacks symbols"}));

  // The same release without the functions that take a string has a more specific cause.
  shadow.lost_symbols = {"_ZN6google10LogMessageC1EPKciiPNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE"};
  EXPECT_THAT(only(stack.findings()), IsWarning(Code::kCxxAbiMismatch, {"glog"}, {"libglog.so.1", "string ABI"}));
}

// The component's library needs a libstdc++, and the one at `path` has versions up to GLIBCXX_3.4.28.
void add_libstdcxx(ComponentFacts& subject, const std::string& path, FoundBy rule) {
  add_dependency(subject, "libstdc++.so.6", path);
  LoadedObject& object = loaded_today(subject, "libstdc++.so.6");
  ElfInfo elf = *object.elf;
  elf.defined_versions = {"GLIBCXX_3.4.9", "GLIBCXX_3.4.28", "CXXABI_1.3.12"};
  object.elf = std::make_shared<ElfInfo>(elf);
  object.found_by = rule;
  program_of(subject).as_linked.objects.back() = object;
}

TEST(SystemLibraryRule, OneOldLibstdcxxIsOneCauseForAllThatNeedANewerOne) {
  StackBuilder stack;
  ComponentFacts& protobuf = stack.require("protobuf", "3.21.12");
  ComponentFacts& glog = stack.require("glog", "0.6.0", "libglog.so.1");
  add_libstdcxx(protobuf, "/usr/lib/libstdc++.so.6", FoundBy::kCache);
  add_libstdcxx(glog, "/usr/lib/libstdc++.so.6", FoundBy::kCache);
  EXPECT_THAT(stack.findings(), IsEmpty());

  fail_link(protobuf, undefined_reference("_ZSt28__throw_bad_array_new_lengthv@GLIBCXX_3.4.29"));
  program_of(protobuf).as_linked.missing_versions = {{1, 2, "GLIBCXX_3.4.29"}, {1, 2, "GLIBCXX_3.4.30"}};
  fail_link(glog, undefined_reference("_ZSt28__throw_bad_array_new_lengthv@GLIBCXX_3.4.29"));
  program_of(glog).as_linked.missing_versions = {{1, 2, "GLIBCXX_3.4.29"}};
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kSystemLibraryTooOld, {"protobuf", "glog"},
                               {"libstdc++.so.6", "GLIBCXX_3.4.30", "GLIBCXX_3.4.28"}));
  ASSERT_THAT(finding.remedies.wanted, SizeIs(1));
  EXPECT_EQ(range_text(finding.remedies.wanted[0].range), ">=12");
}

TEST(SystemLibraryRule, RemovesTheFlagThatLedTheLinkerToAnOldOne) {
  StackBuilder stack;
  ComponentFacts& glog = stack.require("glog", "0.6.0", "libglog.so.1");
  const Place runtime{"/opt/conda/lib/libstdc++.so", stack.add_ldflag("-L/opt/conda/lib")};
  add_libstdcxx(glog, runtime.path, FoundBy::kOwnPath);
  Program& program = program_of(glog);
  program.inputs.push_back(runtime);
  program.as_linked.objects.back().name = runtime.path;
  EXPECT_THAT(stack.findings(), IsEmpty());

  fail_link(glog, undefined_reference("_ZSt28__throw_bad_array_new_lengthv@GLIBCXX_3.4.29"));
  program.as_linked.missing_versions = {{1, 2, "GLIBCXX_3.4.29"}};
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kSystemLibraryTooOld, {"glog"}, {"GLIBCXX_3.4.29", "GLIBCXX_3.4.28"}));
  EXPECT_THAT(finding, Proposes({replace_flag(runtime.origin)}));
}

TEST(SystemLibraryRule, OnlyWarnsOfOneThatTheLibraryPathBringsIn) {
  StackBuilder stack;
  ComponentFacts& glog = stack.require("glog", "0.6.0", "libglog.so.1");
  add_libstdcxx(glog, "/opt/conda/lib/libstdc++.so.6", FoundBy::kLibraryPath);
  EXPECT_THAT(stack.findings(), IsEmpty());

  program_of(glog).process->loads.missing_versions = {{1, 2, "GLIBCXX_3.4.30"}};
  fail_step(program_of(glog).run_today, "probe: libstdc++.so.6: version `GLIBCXX_3.4.30' not found\n");
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsWarning(Code::kSystemLibraryTooOld, {"glog"}, {"libstdc++.so.6", "GLIBCXX_3.4.30"}));
  EXPECT_THAT(finding, Tries({drop_from("LD_LIBRARY_PATH", "/opt/conda/lib")}));
}

TEST(SystemLibraryRule, NeverAdvisesReplacingGlibc) {
  StackBuilder stack;
  ComponentFacts& glog = stack.require("glog", "0.6.0", "libglog.so.1");
  add_dependency(glog, "libc.so.6", "/usr/lib/libc.so.6");
  loaded_today(glog, "libc.so.6").found_by = FoundBy::kCache;
  EXPECT_THAT(stack.findings(), IsEmpty());

  program_of(glog).process->loads.missing_versions = {{1, 2, "GLIBC_2.38"}};
  fail_run(glog, "probe: libc.so.6: version `GLIBC_2.38' not found\n");
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kSystemLibraryTooOld, {"glog"}, {"libc.so.6", "GLIBC_2.38"}));
  EXPECT_THAT(finding.fixes, SizeIs(2));
  EXPECT_THAT(finding, Mentions("use a build of libglog.so.1 for this libc.so.6"));
  EXPECT_THAT(finding, Mentions("in a container, with glibc 2.38 or later"));
  EXPECT_THAT(finding.remedies.wanted, IsEmpty());
}

TEST(SystemLibraryRule, AFlagLeadsToALibstdcxxThatIsOlderThanTheCompiler) {
  StackBuilder stack;
  ComponentFacts& glog = stack.require("glog", "0.6.0", "libglog.so.1");
  const Origin flag = stack.add_ldflag("-L/opt/conda/lib");
  program_of(glog).inputs.push_back({"/opt/conda/lib/libstdc++.so", flag});
  EXPECT_THAT(stack.findings(), IsEmpty());

  fail_link(glog, undefined_reference("_ZSt28__throw_bad_array_new_lengthv"));
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsError(Code::kSystemLibraryTooOld, {"glog"}, {"libstdc++", "GCC 12.2.0"}));
  EXPECT_THAT(finding, Proposes({replace_flag(flag)}));
}

TEST(DuplicateRule, AnArchiveBesideASharedCopyIsARiskUntilTheRunFails) {
  StackBuilder stack;
  ComponentFacts& glog = stack.require("glog", "0.6.0", "libglog.so.1");
  stack.add_need(glog, "gflags", "2.2.2");
  std::vector<Copy>& copies = program_of(glog).copies;
  copies = {{"gflags", {"/usr/lib/libgflags.so.2.2", {}}, "/opt/glog/lib/libglog.so"},
            {"glog", glog.library.place, ""}};
  EXPECT_THAT(stack.findings(), IsEmpty());

  const Origin flag = stack.add_ldflag("/opt/gflags/lib/libgflags.a");
  copies.insert(copies.begin(), {"gflags", {flag.flag, flag}, ""});
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsWarning(Code::kDuplicateLibrary, {"glog"}, {"two copies of gflags"}));
  EXPECT_THAT(finding, Tries({replace_flag(flag, {"/opt/gflags/lib/libgflags.so"})}));

  fail_run(glog, "ERROR: something wrong with flag 'flagfile': it is being linked both statically and dynamically\n");
  EXPECT_THAT(only(stack.findings()), IsError(Code::kDuplicateLibrary, {"glog"}, {"two copies of gflags"}));
}

TEST(DuplicateRule, ALibraryWithACopyInsideMustBeBuiltAgain) {
  StackBuilder stack;
  ComponentFacts& protobuf = stack.require("protobuf", "3.21.12");
  std::vector<Copy>& copies = program_of(protobuf).copies;
  copies = {{"protobuf", protobuf.library.place, ""}};
  EXPECT_THAT(stack.findings(), IsEmpty());

  const Origin flag = stack.add_ldflag("/opt/opencv/libopencv_dnn.so");
  copies.push_back({"protobuf", {flag.flag, flag}, "", true});
  const Finding finding = only(stack.findings());
  EXPECT_THAT(finding, IsWarning(Code::kDuplicateLibrary, {"protobuf"}, {"two copies of protobuf"}));
  EXPECT_THAT(finding, Mentions("build libopencv_dnn.so again"));
}

// A sub-library that cuDNN opens on first use, of the same release. The result is what the process knows of it.
Identity& add_cudnn_part(ComponentFacts& cudnn, const std::string& soname) {
  add_late_dependency(cudnn, soname, "/opt/cudnn/lib/" + soname);
  std::vector<Identity>& identities = program_of(cudnn).process->identities;
  identities.back() = identities[1];
  return identities.back();
}

TEST(RunTimeRule, SubLibrariesThatTheProbeNeverOpensAreOfTwoReleases) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  add_cudnn_part(cudnn, "libcudnn_ops_infer.so.8");
  Identity& other_part = add_cudnn_part(cudnn, "libcudnn_cnn_infer.so.8");
  EXPECT_THAT(stack.findings(), IsEmpty());

  other_part.release = {{8, 4, 1}};
  EXPECT_THAT(only(stack.findings()),
              IsError(Code::kMixedReleases, {"cudnn"}, {"libcudnn_cnn_infer.so.8", "8.9.7", "8.4.1"}));

  // The program may be meant for an environment without this LD_LIBRARY_PATH.
  load_from_library_path(loaded_today(cudnn, "libcudnn_cnn_infer.so.8"), "/home/me/lib");
  EXPECT_THAT(only(stack.findings()), IsWarning(Code::kMixedReleases, {"cudnn"}, {"8.9.7", "8.4.1"}));

  // A library that has to be replaced takes its sub-libraries with it.
  cudnn.header_version = {{9, 1, 0}};
  EXPECT_THAT(only(stack.findings()), IsError(Code::kHeaderLibraryMismatch, {"cudnn"}, {"9.1.0", "8.9.7"}));
}

TEST(RunTimeRule, ADamagedSubLibraryIsAnError) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  add_cudnn_part(cudnn, "libcudnn_ops_infer.so.8");
  EXPECT_THAT(stack.findings(), IsEmpty());

  LoadedObject& part = loaded_today(cudnn, "libcudnn_ops_infer.so.8");
  part.damage = "it is truncated";
  EXPECT_THAT(only(stack.findings()), IsError(Code::kLibraryUnreadable, {"cudnn"}, {part.name, "truncated"}));

  part.need = Need::kOptional;
  EXPECT_THAT(stack.findings(), IsEmpty());
}

TEST(RunTimeRule, ADamagedLibraryOfTheSystemOnlyWarns) {
  StackBuilder stack;
  ComponentFacts& cudnn = stack.require("cudnn", "8.9.7");
  add_late_dependency(cudnn, "libz.so.1", "/usr/lib/libz.so.1");
  EXPECT_THAT(stack.findings(), IsEmpty());

  loaded_today(cudnn, "libz.so.1").damage = "it is truncated";
  EXPECT_THAT(only(stack.findings()), IsWarning(Code::kLibraryUnreadable, {"cudnn"}, {"libz.so.1"}));
}

}  // namespace
}  // namespace csc::build_tests
