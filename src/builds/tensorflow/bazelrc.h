#pragma once

// Reads Bazel's rc files as Bazel does, for `bazel build`.

#include <string>
#include <string_view>
#include <vector>

#include "model/setting.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

struct RcLine {
  Strings words;
  int number = 0;  // of its first line
};

// A "#" outside quotes starts a comment even within a word, and a backslash escapes in either kind of quotes.
std::vector<RcLine> parse_bazelrc(std::string_view text);

struct BazelOptions {
  Flags options;      // in the order that Bazel applies them, each with its file and line
  Strings configs;    // all that --config names
  Strings marked;     // files with a byte order mark, which makes Bazel ignore a first line that we read
  Strings unread;     // files that an `import` names in vain
  Strings undecided;  // files that only some releases of Bazel import, where the checkout does not name its own
};

// The options of these files, then `extra`, with each --config expanded. `added` are read as lines at the end of the
// last file. Throws UserError.
BazelOptions read_bazel_options(const System& system, const std::string& workspace, const Strings& files,
                                const Strings& extra, const Strings& added = {});

}  // namespace csc
