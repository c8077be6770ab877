#pragma once

#include "load/request.h"

namespace csc {

struct Invocation {
  enum class Action { kCheck, kLoad, kHelp, kVersion };
  Action action = Action::kCheck;
  Request request;
  LoadRequest load;
  bool json = false;
  bool verbose = false;
  std::string cmake_output;  // the file that the CMake package will include
  std::string bazel_output;
};

// Reads the arguments after the program's name, and the environment. Throws UserError.
Invocation parse_arguments(const Strings& arguments);

const char* help_text();

}  // namespace csc
