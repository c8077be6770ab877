// Each test predicts where libleaf comes from, and has the real loader confirm it.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <string>
#include <utility>

#include "harness/sandbox.h"
#include "load/prediction.h"
#include "util/text.h"

namespace csc {
namespace {

using testing::HasSubstr;

const std::string kRpath = " -Wl,--disable-new-dtags,-rpath,";
const std::string kRunpath = " -Wl,--enable-new-dtags,-rpath,";

class LoaderSearch : public Sandbox {
 protected:
  LoaderSearch() { use_script("load/search_rules_test.sh"); }

  void leaves(const std::string& dirs) const { given("leaves " + dirs); }

  // app needs libmiddle, which needs libleaf.
  void build(const std::string& app_flags, const std::string& middle_flags = "") const {
    leaves("one two");
    given("library mid middle 1 'void middle() { leaf(); }' -Lone -lleaf " + middle_flags +
          "\nprogram app 'int main() { middle(); }' -Lmid -lmiddle -Wl,-rpath-link,one,-rpath,$PWD/mid " + app_flags);
  }

  void expect_agreement(const std::string& dir, const std::string& rule, const std::string& real,
                        const std::string& ours) const {
    SCOPED_TRACE(ours);
    EXPECT_THAT(sh(real).output, HasSubstr(dir.empty() ? "libleaf.so.1: cannot open" : "[" + dir + "]"));
    const Prediction prediction = read_prediction(sh(ours + " --format json"));
    EXPECT_EQ(prediction.status, dir.empty() ? 1 : 0) << prediction.output;
    EXPECT_EQ(prediction["libleaf.so.1"].found_by, rule);
    EXPECT_THAT(prediction["libleaf.so.1"].path, testing::EndsWith(dir.empty() ? "" : dir + "/libleaf.so.1"));
  }

  void expect_leaf(const std::string& dir, const std::string& rule, const std::string& before = "",
                   const std::string& app = "./app") const {
    expect_agreement(dir, rule, before + " " + app, before + " load " + app);
  }
};

TEST_F(LoaderSearch, AnAncestorsRpathServesItsDescendantsBeforeTheVariable) {
  build(kRpath + "$PWD/one");
  expect_leaf("one", "RPATH", "LD_LIBRARY_PATH=two");
}

TEST_F(LoaderSearch, ARunpathServesOnlyDirectNeeds) {
  build(kRunpath + "$PWD/one");
  expect_leaf("", "");
  expect_finding("load app", "error[library-not-found]", {"the RUNPATH of app, which serves only its own needs"});
}

TEST_F(LoaderSearch, ARunpathSwitchesOffInheritedRpathsAndLosesToTheVariable) {
  build(kRpath + "$PWD/one", kRunpath + "'$ORIGIN/../two'");
  expect_leaf("two", "RUNPATH");
  expect_leaf("one", "LD_LIBRARY_PATH", "LD_LIBRARY_PATH=one");
}

TEST_F(LoaderSearch, AnEmptyEntryIsTheWorkingDirectoryButAnEmptyVariableIsNone) {
  build("");
  expect_leaf("one", "LD_LIBRARY_PATH", "cd one; LD_LIBRARY_PATH=/nowhere:", "../app");
  expect_leaf("", "", "cd one; LD_LIBRARY_PATH=", "../app");
}

TEST_F(LoaderSearch, AnEmptyEntryOfARunPathIsTheWorkingDirectoryToo) {
  build("", kRunpath + "/nowhere:");
  expect_leaf("two", "RUNPATH", "cd two;", "../app");
}

TEST_F(LoaderSearch, TheVariableTakesSemicolonsAndOrigin) {
  build("");
  expect_leaf("two", "LD_LIBRARY_PATH", "LD_LIBRARY_PATH='/nowhere;two'");
  expect_leaf("two", "LD_LIBRARY_PATH", "cd one; LD_LIBRARY_PATH='${ORIGIN}/two'", "../app");
}

TEST_F(LoaderSearch, TheProgramsOriginFollowsSymlinks) {
  build(kRpath + "'$ORIGIN/one'");
  leaves("bin/one");
  given("ln -s ../app bin/app");
  expect_leaf("one", "RPATH", "", "bin/app");
  EXPECT_EQ(read_prediction(sh("load bin/app --format json"))["libleaf.so.1"].path, "./one/libleaf.so.1");
}

TEST_F(LoaderSearch, ALibrarysOriginDoesNot) {
  build(kRunpath + "/nowhere", kRunpath + "'$ORIGIN/near'");
  leaves("mid/near links/near");
  given("ln -s ../mid/libmiddle.so.1 links");
  expect_leaf("links/near", "RUNPATH", "LD_LIBRARY_PATH=links");
}

TEST_F(LoaderSearch, LibAndPlatformAreThisSystems) {
  build("");
  leaves("x/{lib,lib64,lib/x86_64-linux-gnu,lib/aarch64-linux-gnu,x86_64,haswell,xeon_phi,aarch64} 'x/$LIBS'");
  for (const std::string token : {"$LIB", "${PLATFORM}", "$LIBS"}) {
    const std::string variable = "LD_LIBRARY_PATH='x/" + token + "'";
    const std::string dir = before(after(sh(variable + " ./app").output, "["), "]");
    ASSERT_NE(dir, "");
    expect_leaf(dir, "LD_LIBRARY_PATH", variable);
  }
}

TEST_F(LoaderSearch, SubdirectoriesForThisProcessorComeInTheLoadersOrder) {
  build("");
  leaves("one/{glibc-hwcaps/{x86-64-v{2,3,4},z13},tls,tls/haswell,tls/x86_64,x86_64,haswell,avx512_1}");
  // Takes the winner away until only the parent is left.
  for (std::string dir; dir != "one" && !HasFailure();) {
    dir = before(after(sh("LD_LIBRARY_PATH=one ./app").output, "["), "]");
    ASSERT_NE(dir, "");
    expect_leaf(dir, "LD_LIBRARY_PATH", "LD_LIBRARY_PATH=one");
    given("rm " + dir + "/libleaf.so.1");
  }
}

TEST_F(LoaderSearch, AnotherMachineOrClassAndADanglingSymlinkAreSkipped) {
  build("");
  leaves("machine class");
  given("mark_as_ppc64 machine/libleaf.so.1; mark_as_32_bit class/libleaf.so.1");
  given("mkdir dangling; ln -s gone dangling/libleaf.so.1");
  expect_leaf("two", "LD_LIBRARY_PATH", "LD_LIBRARY_PATH=machine:class:dangling:two");
  expect_finding("LD_LIBRARY_PATH=machine load app", "error[wrong-architecture]",
                 {"machine/libleaf.so.1  (for ppc64le)"});
  expect_finding("LD_LIBRARY_PATH=dangling load app", "error[library-not-found]", {"a dangling symlink"});
}

TEST_F(LoaderSearch, ASymlinkLoopEndsOneListOfDirectories) {
  build("", kRunpath + "$PWD/two");
  given("mkdir loop; ln -s libleaf.so.1 loop/libleaf.so.1");
  expect_leaf("two", "RUNPATH", "LD_LIBRARY_PATH=loop:one");
}

TEST_F(LoaderSearch, AnyOtherFileOfTheRightNameIsFatal) {
  build("");
  for (const auto& [make, why] :
       std::map<std::string, std::string>{{"seq 100 >$file", "it is not an ELF file"},
                                          {"touch $file", "it is empty"},
                                          {"head -c 900 one/libleaf.so.1 >$file", "it is truncated"},
                                          {"cp app $file", "it is a program"},
                                          {"mkdir $file", "it is not a regular file"}}) {
    given("rm -rf bad; mkdir bad; file=bad/libleaf.so.1; " + make);
    EXPECT_NE(sh("LD_LIBRARY_PATH=bad:one ./app").status, 0) << make;
    expect_finding("LD_LIBRARY_PATH=bad:one load app", "error[library-unreadable]", {why, "./bad/libleaf.so.1"});
  }
}

TEST_F(LoaderSearch, TheProgramsCopyWinsOverAChildsRunpath) {
  build(kRunpath + "$PWD/one -Lone -lleaf", kRunpath + "$PWD/two");
  expect_leaf("one", "RUNPATH");
}

TEST_F(LoaderSearch, ALoadedNameSatisfiesAChildThatCouldNotFindIt) {
  build(kRunpath + "$PWD/one -Lone -lleaf");
  expect_leaf("one", "RUNPATH");
}

TEST_F(LoaderSearch, APreloadsSonameSatisfiesANeedWhateverItsFileName) {
  build("");
  given("mv two/libleaf.so.1 two/other.so");
  const std::string variables = "LD_LIBRARY_PATH=one LD_PRELOAD=two/other.so";
  EXPECT_THAT(sh(variables + " ./app").output, HasSubstr("[two]"));
  expect_quiet(variables + " load app --tree | grep -v one/libleaf", {"two/other.so  (LD_PRELOAD)"});
  EXPECT_THAT(sh(variables + " load app --tree").output, testing::Not(HasSubstr("libleaf")));
}

TEST_F(LoaderSearch, AMissingPreloadOnlyDrawsAComplaint) {
  build("");
  expect_success("LD_LIBRARY_PATH=one LD_PRELOAD=libabsent.so ./app", {"cannot be preloaded", "[one]"});
  expect_finding("LD_LIBRARY_PATH=one LD_PRELOAD=libabsent.so load app",
                 "warning[library-not-found]: LD_PRELOAD names libabsent.so");
}

TEST_F(LoaderSearch, NodeflibBlocksTheSystemsDirectoriesAndTheirCacheEntries) {
  given("program app 'int main() {}' -Wl,-z,nodefaultlib");
  expect_failure("./app", "libc.so.6: cannot open");
  expect_finding("load app", "error[library-not-found]", {"libc.so.6", "off the loader's path"});
}

TEST_F(LoaderSearch, DlopenUsesTheCallersRunpathAndTheProgramsRpath) {
  leaves("one two");
  const std::string host = R"(program host 'void* dlopen(); char* dlerror(); int main() {
    return dlopen("libleaf.so.1", 2) ? dlopen("./caller.so", 2) == 0 : puts(dlerror()); }' -ldl)";
  given("plugin caller.so '__attribute__((constructor)) void start() { leaf(); }' -Lone -lleaf");
  for (const auto& [flag, rule] : {std::pair{kRpath, "RPATH"}, {kRunpath, "RUNPATH"}}) {
    given(host + flag + "$PWD/two");
    expect_agreement("two", rule, "./host", "load libleaf.so.1 --preload host");
  }
  // What the opened library needs in turn gets the program's RPATH, but not its RUNPATH.
  const std::string plain =
      R"(program host 'void* dlopen(); char* dlerror(); int main() { return dlopen("./caller.so", 2) ? 0 : puts(dlerror()); }' -ldl)";
  given(plain + kRpath + "$PWD/two");
  expect_agreement("two", "RPATH", "./host", "load caller.so --preload host");
  given(plain + kRunpath + "$PWD/two");
  expect_agreement("", "", "./host", "load caller.so --preload host");
}

class SearchInRoot : public LoaderSearch {
 protected:
  void SetUp() override {
    NEEDS("namespaces");
    given("small_root .");
    leaves("one two");
    given("program app 'int main() { leaf(); }' -Lone -lleaf");
  }

  void expect_leaf_in_root(const std::string& dir, const std::string& rule, const std::string& before = "") const {
    expect_agreement(dir, rule, before + " in_root . /app", before + " load --sysroot . /app");
  }
};

TEST_F(SearchInRoot, TheCacheIsReadAndNotTheConfiguration) {
  given(
      R"(mkdir etc/conf.d; printf '\xef\xbb\xbf# directories\r\ninclude conf.d/*.conf\r\n' >etc/ld.so.conf; echo ' /one  # ours' >etc/conf.d/a.conf)");
  expect_leaf_in_root("", "");
  expect_finding("load --sysroot . app",
                 "error[library-not-found]: libleaf.so.1 is in a directory of ld.so.conf, but not yet",
                 {"etc/conf.d/a.conf", "ldconfig"});
  given("echo /one >etc/ld.so.conf; /sbin/ldconfig -r .; echo /two >etc/ld.so.conf");
  expect_leaf_in_root("one", "ld.so.cache");
}

TEST_F(SearchInRoot, TheCacheHasThreeFormats) {
  given("printf '/two\\n/one\\n' >etc/ld.so.conf");
  for (const std::string format : {"old", "compat", "new"}) {
    given("/sbin/ldconfig -r . -c " + format);
    expect_leaf_in_root("two", "ld.so.cache");
  }
  given("head -c 70 etc/ld.so.cache >cut; mv cut etc/ld.so.cache");
  expect_leaf_in_root("", "");
}

TEST_F(SearchInRoot, AFileThatIsGoneFromTheCacheHasNoSecondEntry) {
  given("printf '/two\\n/one\\n' >etc/ld.so.conf; /sbin/ldconfig -r .; rm -r two");
  expect_leaf_in_root("", "");
}

TEST_F(SearchInRoot, TheCacheKnowsTheSubdirectoriesForProcessors) {
  leaves("one/{glibc-hwcaps/x86-64-v{2,3,4},tls,tls/haswell,x86_64,haswell,xeon_phi/x86_64}");
  for (std::string dir; dir != "one" && !HasFailure();) {
    given("echo /one >etc/ld.so.conf; /sbin/ldconfig -r .");
    dir = before(after(sh("in_root . /app").output, "["), "]");
    ASSERT_NE(dir, "");
    expect_leaf_in_root(dir, "ld.so.cache");
    given("rm " + dir + "/libleaf.so*");
  }
}

TEST_F(SearchInRoot, AbsolutePathsAndSymlinksStayInside) {
  given("mkdir -p usr/lib; ln -s /two/libleaf.so.1 usr/lib");
  EXPECT_THAT(sh("in_root . /app").output, HasSubstr("[two]"));
  EXPECT_EQ(read_prediction(sh("load --sysroot . /app --format json"))["libleaf.so.1"].path, "./usr/lib/libleaf.so.1");
  expect_leaf_in_root("one", "LD_LIBRARY_PATH", "LD_LIBRARY_PATH=/one");
}

TEST_F(SearchInRoot, ThePreloadFileActsAsTheVariable) {
  given("echo '/two/libleaf.so.1 # ours' >etc/ld.so.preload");
  EXPECT_THAT(sh("in_root . /app").output, HasSubstr("[two]"));
  expect_quiet("load --sysroot . /app --tree", {"./two/libleaf.so.1  (ld.so.preload)"});
}

TEST_F(LoaderSearch, ASysrootOfAnotherProcessor) {
  NEEDS("$arm64", "aarch64-linux-gnu-g++", "qemu-aarch64");
  given("cp -a $arm64 root; an_aarch64_app_that_uses_gflags root");
  expect_success("qemu-aarch64 -L root ./app", {});
  expect_quiet("load --sysroot root app", {"./root/usr/lib/aarch64-linux-gnu/libgflags.so.2.2", "for aarch64"});
  expect_finding("load app", "error[wrong-architecture]: app is for aarch64", {"--sysroot"});
  expect_quiet("cp -a root merged; rm merged/lib/ld-linux-aarch64.so.1; load --sysroot merged app");
  given("rm root/usr/lib/aarch64-linux-gnu/libgflags.so.2.2");
  expect_failure("qemu-aarch64 -L root ./app", "libgflags.so.2.2: cannot open");
  expect_finding("load --sysroot root app", "error[library-not-found]", {"libgflags.so.2.2"});
}

}  // namespace
}  // namespace csc
