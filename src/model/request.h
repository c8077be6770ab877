#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/build.h"
#include "model/build_system.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/destination.h"
#include "model/setting.h"
#include "model/torch.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

struct Requirement {
  const Component* component = nullptr;
  Range range;
  bool optional = false;           // its absence is fine, and its faults only warn
  bool only_if_installed = false;  // its absence is fine
  std::string required_by = {};    // the profile or setting that the range is from, with its source
  Range tested = {};               // outside it, a warning
  std::string tested_by = {};      // the profile's name
  std::string tested_source = {};  // where that range was published
};

// The project's own code.
struct Sources {
  Strings paths;          // files and directories
  std::string name;       // for the report
  Strings left_out = {};  // names of directories
};

// What the user or the project has said about one component.
struct Hints {
  Place root;
  Place beside;  // an installation to try first, where no root is named
  std::vector<Place> header_dirs;
  Place library;  // a file or a directory
  Strings definitions;
  bool built_by_project = false;
};

// Where to look for the components.
struct Search {
  std::map<std::string, Hints> hints;  // by component
  std::vector<Place> prefixes;
  bool only_prefixes = false;  // NVIDIA's components are there or under their roots, and nowhere else
};

// How far to go, and what to make of the findings.
struct Policy {
  std::vector<Code> allowed;
  bool strict = false;
  bool warn_only = false;
  bool locate_only = false;
  int probe_seconds = 120;
  std::optional<int> budget_seconds =
      30;          // for compiling the project's files; none to compile each that uses the stack
  int trials = 3;  // how many fixes may be tried
  bool is_trial = false;
  bool takes_all_installed = false;  // no component was named
};

struct Request {
  std::vector<Requirement> requirements;
  Strings symbols;
  Build build;
  Sources sources;
  Search search;
  Policy policy;
  Destination destination;
  BuildSystem build_system;
  std::optional<TorchBuild> torch;  // if the build is that of an extension for it

  // Null if the component is not required.
  [[nodiscard]] const Requirement* requirement(const Component& component) const;
  [[nodiscard]] Hints hints_for(const Component& component) const;
};

}  // namespace csc
