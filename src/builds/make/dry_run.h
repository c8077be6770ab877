#pragma once

// Asks make what it would run in a clean tree, and what its variables hold.

#include <map>
#include <string>

#include "model/build_graph.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

struct MakeVariable {
  std::string value;  // as the makefile wrote it, with each += applied
  Setting setting;
};

struct MakePlan {
  BuildGraph graph;
  std::map<std::string, MakeVariable> variables;  // of the makefiles and the command line; the topmost make's win
  std::string text;                               // of the makefiles that set those
  Strings goals;                                  // those among the arguments
  bool has_clean_goal = false;
  std::string complaint;  // if make failed after it had told some commands

  // The variable that a word of a command comes from; an empty setting if we cannot tell.
  [[nodiscard]] Setting setting_of(const std::string& word) const;
};

// Throws UserError.
MakePlan plan_of_make(const System& system, const std::string& dir, const Strings& arguments, int seconds);

}  // namespace csc
