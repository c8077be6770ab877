#include "model/run_path.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "model/change.h"
#include "model/flags.h"
#include "model/request.h"
#include "model/setting.h"
#include "util/text.h"

namespace csc {
namespace {

// The flags after /old has been taken off the RPATH.
std::string without_old(const std::string& ldflags) {
  Request request;
  for (const std::string& word : split(ldflags, " ")) request.build.ldflags.push_back({word, {}});
  for (const Place& entry : run_path_in(request.build.ldflags)) {
    if (entry.path == "/old") apply_change(drop_from_run_path(entry), request);
  }
  return join(flag_words(request.build.ldflags), " ");
}

TEST(RunPath, AnEntryIsDroppedFromEachSpelling) {
  EXPECT_EQ(without_old("-L/old -Wl,-rpath,/old"), "-L/old");
  EXPECT_EQ(without_old("-Wl,--rpath=/a:/old:/b"), "-Wl,-rpath,/a:/b");
  EXPECT_EQ(without_old("-Wl,-O1,-R,/old,-z,now"), "-Wl,-O1,-z,now");
  EXPECT_EQ(without_old("-Wl,-rpath -Wl,/old -lz"), "-lz");
  EXPECT_EQ(without_old("-Wl,-rpath-link,/old"), "-Wl,-rpath-link,/old");
}

TEST(RunPath, ADirectoryWithACommaStaysWhole) {
  Flags flags;
  for (const std::string& word : linker_flags({"-rpath", "/a,b"})) flags.push_back({word, {}});
  EXPECT_THAT(run_path_in(flags), testing::ElementsAre(testing::Field(&Place::path, "/a,b")));
}

}  // namespace
}  // namespace csc
