#pragma once

// The program exists in two sizes: the whole command (main.cc), and the engine that CMake and Bazel compile on the spot
// (on_the_spot/main.cc). Each lists what it offers, and only what is listed has to be compiled.

#include <string>
#include <vector>

#include "builds/oci/image.h"
#include "builds/project.h"
#include "cli/invocation.h"
#include "model/answer.h"
#include "model/report.h"
#include "platform/system.h"

namespace csc {

enum ExitStatus { kNoError = 0, kErrorFinding = 1, kBadRequest = 2, kOurFault = 3 };

struct Subcommand {
  const char* name;
  // Checks the words after the command's name, and completes the request from them. Throws UserError.
  void (*read_operands)(Invocation& invocation);
  ExitStatus (*run)(const System& system, const Invocation& invocation);
  bool reads_build_variables = true;  // such as CXX and LDFLAGS
  bool always_looks_at_nvcc = false;
};

// A value of --format other than the default, text.
struct Format {
  const char* name;
  std::string (*write_report)(const Report& report);
  std::string (*write_answer)(const Answer& answer);
};

struct Engine {
  std::vector<Subcommand> commands;  // the first is the default
  std::vector<BuildReader> build_readers;
  std::vector<Format> formats = {};
  ImageReader read_image = nullptr;
  std::string (*findings_page)() = nullptr;  // the part of docs/findings.md that describes the codes
};

// The whole of main: reads the arguments, runs the command, and turns an exception into a message and a status.
int run_engine(const Engine& engine, int argc, char** argv);

}  // namespace csc
