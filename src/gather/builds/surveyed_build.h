#pragma once

// A whole build, with what the text of its sources and its compilers' search paths say. Nothing of it is compiled yet.

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "gather/sources/source_index.h"
#include "model/build_graph.h"
#include "model/command.h"
#include "model/request.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

// The setting that a word of a target's command comes from.
using SettingOf = std::function<Setting(const std::string& word, const std::string& target)>;

struct SurveyedSetup {
  Flags flags;  // with each relative path as it is seen from here
  size_t search = 0;
  std::vector<Place> toolkit_dirs;  // the include directories that a CUDA compiler adds by itself
  Strings toolkit_library_dirs;     // likewise
  size_t stack = 0;                 // setups with one number differ in nothing that the stack's headers could depend on
};

struct SurveyedBuild {
  explicit SurveyedBuild(const System& system) : index(system) {}

  BuildGraph graph;
  SettingOf setting_of;
  SourceIndex index;
  std::vector<SurveyedSetup> setups;  // for each of the graph's
  std::vector<SourceUse> uses;        // for each compilation
};

// Throws UserError.
std::shared_ptr<const SurveyedBuild> survey_build(const System& system, BuildGraph graph, const SettingOf& setting_of,
                                                  const Policy& policy);

// The words as flags that hold in any directory, for a command of the target that runs in `dir`.
Flags traced_flags(const System& system, const SettingOf& setting_of, const Strings& words, const std::string& dir,
                   const std::string& target);

// A tool's command that runs in `dir`, as the build's own do. A build makes such directories, so it may not exist yet.
Command command_in(const System& system, const std::string& dir, const Strings& argv);

}  // namespace csc
