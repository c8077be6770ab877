#pragma once

#include <string>
#include <vector>

#include "util/text.h"
#include "util/version.h"

namespace csc {

// What a distribution requires of another, outside its extras.
struct Pin {
  std::string name;  // as in Distribution
  std::string text;  // such as "==2.5.1"; empty if any release will do
  Range range;       // as far as we understand the text

  [[nodiscard]] bool admits(const Version& release) const { return satisfies(release, range).value_or(true); }
  // The one release that it admits, if so.
  [[nodiscard]] Version exact() const {
    return range.size() == 1 && range[0].relation == "==" ? range[0].version : Version{};
  }
};

struct Distribution {
  std::string name;  // lower case, with dashes
  std::string version;
  std::string record_dir;  // its .dist-info
  std::vector<Pin> pins = {};
  bool is_condas = false;
  bool is_from_index = true;  // and not from a directory, a file or a repository

  [[nodiscard]] std::string title() const { return name + " " + version; }
  // With enough parts for any pin to be decided.
  [[nodiscard]] Version release() const;
  // Null if it has none, or several for different platforms.
  [[nodiscard]] const Pin* pin_on(const std::string& other) const;
};

// What advice for an environment must respect.
struct PythonFacts {
  Version version;
  std::string site;  // where pip installs
  std::vector<Distribution> distributions;

  // Null if it is not installed.
  [[nodiscard]] const Distribution* find(const std::string& name) const;
  // Those whose pins on `name` would rule this release out.
  [[nodiscard]] std::vector<const Distribution*> objectors(const std::string& name, const Range& wanted) const;
};

// A package's compiled files, which Python loads after the framework that they were built for.
struct Extension {
  std::string framework;  // such as "torch"; empty for one that uses NVIDIA's libraries alone
  std::string framework_dir;
  Strings files;                   // those that are judged
  Strings left_out;                // those that would not load, and that the package can do without
  bool checks_cuda = false;        // its import fails if the framework is for another CUDA major
  bool has_unpinned_peer = false;  // another extension of the framework, which does not say what release it is for
};

// Two distributions that install one library. pip lets the later one overwrite it, and removes it with either.
struct Overlap {
  Distribution left;
  Distribution right;
  std::string file;    // empty if they have no lists of files, and only their names show it
  std::string winner;  // the name of the one whose file is on disk, if its size tells
  bool cpu_build_won = false;
  Strings left_users = {};  // the distributions that require each
  Strings right_users = {};
};

}  // namespace csc
