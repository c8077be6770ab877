#pragma once

#include <string>

#include "builds/oci/image.h"
#include "builds/project.h"
#include "commands/load/request.h"
#include "model/request.h"
#include "util/text.h"

namespace csc {

struct Subcommand;
struct Format;

// An option that prints a text in place of running a command.
enum class Page { kNone, kHelp, kVersion, kCMakeInclude, kFindings };

// All that the arguments and the environment ask for.
struct Invocation {
  Page page = Page::kNone;
  const Subcommand* command = nullptr;
  Strings operands;
  Strings given_options;  // as "--name"
  Strings symbols;
  Request request;
  ProjectRequest project;
  LoadRequest load;
  ImageReader read_image = nullptr;  // as in Engine
  const Format* format = nullptr;    // null for text
  bool verbose = false;
  bool quiet = false;        // print only if there is something to act on
  std::string cmake_output;  // the file that the CMake package will include
  std::string bazel_output;
};

}  // namespace csc
