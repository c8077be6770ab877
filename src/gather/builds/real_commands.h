#pragma once

// The build's own compile commands, changed only so that they write nothing but an object file of ours.

#include <map>
#include <string>

#include "gather/builds/surveyed_build.h"
#include "gather/probes/runner.h"
#include "model/build_graph.h"
#include "model/facts/step.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

class RealCommands {
 public:
  // Runs the build's protoc commands, with their output in the runner's directory.
  RealCommands(const System& system, const SurveyedBuild& build, Runner& runner);

  // Compiles into the runner's file `object`. A kernel is compiled for one of its architectures, and its GPU code is
  // only parsed where the compiler allows that.
  Step compile(const Compilation& compilation, const std::string& object);
  // Only parses the file, which takes a fifth of the time for one with many templates. `scratch` is a name for the
  // runner's directory. nvcc parses the host's code too when it makes PTX.
  Step parse(const Compilation& compilation, const std::string& scratch);
  // Prints the headers that the file includes.
  Step list_headers(const Compilation& compilation);

 private:
  void generate(const Generation& generation);
  Step step_for(const Compilation& compilation);
  Strings kernel_flags(const CompileSetup& setup);
  bool accepts(const std::string& compiler, const Strings& flags);

  const System& system_;
  const SurveyedBuild& build_;
  Runner& runner_;
  Strings generated_;  // the headers, by their names in the runner's directory
  std::map<Strings, bool> accepted_;
};

// The flags of a CUDA compiler without its architectures, and without those that would write a file.
Strings without_gpu_archs(const Strings& flags);

}  // namespace csc
