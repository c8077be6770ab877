#pragma once

// The build's own compile commands, changed only so that they write nothing but an object file of ours.

#include <map>
#include <optional>
#include <string>

#include "gather/builds/surveyed_build.h"
#include "gather/probes/runner.h"
#include "model/build_graph.h"
#include "model/facts/step.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

// How a kernel's GPU code is compiled, which is always for one architecture.
struct GpuCodeChoice {
  bool is_assembled = false;  // else it is only parsed, where the compiler allows that
  bool takes_newest = false;  // of the build's architectures, and not the oldest
  std::string arch;           // in place of those
};

class RealCommands {
 public:
  // Runs the build's protoc commands, with their output in the runner's directory.
  RealCommands(const System& system, const SurveyedBuild& build, Runner& runner);

  // Compiles into the runner's file `object`.
  Step compile(const Compilation& compilation, const std::string& object, const GpuCodeChoice& choice = {});
  // Only parses the file, which takes a fifth of the time for one with many templates. `scratch` is a name for the
  // runner's directory. nvcc parses the host's code too when it makes PTX.
  Step parse(const Compilation& compilation, const std::string& scratch, const GpuCodeChoice& choice = {});
  // Prints the headers that the file includes.
  Step list_headers(const Compilation& compilation);
  // The flags of the architecture that nvcc gets; none for its default. No answer if it accepts none of the build's.
  std::optional<Strings> arch_flags_for(const CompileSetup& setup, const GpuCodeChoice& choice);

 private:
  void generate(const Generation& generation);
  Step step_for(const Compilation& compilation, const GpuCodeChoice& choice);
  Strings kernel_flags(const CompileSetup& setup, const GpuCodeChoice& choice);
  bool accepts(const CompileSetup& setup, const Strings& flags);

  const System& system_;
  const SurveyedBuild& build_;
  Runner& runner_;
  Strings generated_;  // the headers, by their names in the runner's directory
  std::map<Strings, bool> accepted_;
};

// The flags of a CUDA compiler without its architectures, and without those that would write a file.
Strings without_gpu_archs(const Strings& flags);

}  // namespace csc
