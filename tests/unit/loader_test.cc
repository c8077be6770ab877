// Each test predicts where libleaf comes from, and then has the real loader confirm it.

#include "loader/loader.h"

#include "harness/sandbox.h"

namespace csc {
namespace {

class Loading : public Sandbox {
 protected:
  // app needs libmiddle, which needs libleaf. Each copy of libleaf prints its folder.
  void build(const std::string& app_flags, const std::string& middle_flags = "") const {
    given(R"(for dir in one two; do library $dir leaf 1 "int puts(); void leaf() { puts(\"$dir\"); }"; done
             library mid middle 1 'void leaf(); void middle() { leaf(); }' -Lone -lleaf )" +
          middle_flags + R"(
             echo 'void middle(); int main() { middle(); }' |
               gcc -xc - -o app -Wl,--no-as-needed -Lmid -lmiddle -Wl,-rpath-link,one,-rpath,$PWD/mid )" +
          app_flags);
  }

  void expect_leaf_from(const std::string& dir, const std::string& rule, const std::string& library_path = "") const {
    LoaderSetup setup{host_machine(), "", {}, {}, {}};
    for (const std::string& name : split(library_path, ":")) setup.library_path.push_back(path(name));
    const LoadResult result = predict_load(path("app"), read_elf(path("app")), setup);
    ASSERT_NE(result.find("libleaf.so.1"), nullptr);
    const LoadedObject& leaf = *result.find("libleaf.so.1");
    EXPECT_EQ(leaf.path.empty() ? "" : base_name(dir_name(leaf.path)), dir);
    EXPECT_EQ(leaf.found_by, rule);
    EXPECT_THAT(sh("LD_LIBRARY_PATH=" + library_path + " ./app").output,
                testing::HasSubstr(dir.empty() ? "libleaf.so.1: cannot open" : dir + "\n"));
  }
};

TEST_F(Loading, AnAncestorsRpathServesItsDescendantsBeforeTheVariable) {
  build("-Wl,--disable-new-dtags,-rpath,$PWD/one");
  expect_leaf_from("one", "RPATH", "two");
}

TEST_F(Loading, ARunpathServesOnlyDirectNeeds) {
  build("-Wl,--enable-new-dtags,-rpath,$PWD/one");
  expect_leaf_from("", "");
}

TEST_F(Loading, ARunpathSwitchesOffInheritedRpathsAndLosesToTheVariable) {
  build("-Wl,--disable-new-dtags,-rpath,$PWD/one", "'-Wl,--enable-new-dtags,-rpath,$ORIGIN/../two'");
  expect_leaf_from("two", "RUNPATH");
  expect_leaf_from("one", "LD_LIBRARY_PATH", "one");
}

TEST_F(Loading, TheProgramsCopyWinsOverAChildsRunpath) {
  build("-Wl,--enable-new-dtags,-rpath,$PWD/one -Lone -lleaf", "-Wl,--enable-new-dtags,-rpath,$PWD/two");
  expect_leaf_from("one", "RUNPATH");
}

TEST_F(Loading, AFileForAnotherProcessorIsSkipped) {
  build("");
  given(R"(printf '\x15' | dd of=one/libleaf.so.1 bs=1 seek=18 conv=notrunc)");
  expect_leaf_from("two", "LD_LIBRARY_PATH", "one:two");
}

TEST_F(Loading, TheCacheIsReadAsLdconfigReadsIt) {
  const LdCache cache = parse_ld_cache(read_file("/etc/ld.so.cache").value_or(""));
  ASSERT_EQ(cache.count("libc.so.6"), 1U);
  EXPECT_THAT(sh("/sbin/ldconfig -p").output, testing::HasSubstr("=> " + cache.at("libc.so.6")[0] + "\n"));
  EXPECT_TRUE(parse_ld_cache("glibc-ld.so.cache1.1\xff\xff\xff\xff").empty());
}

}  // namespace
}  // namespace csc
