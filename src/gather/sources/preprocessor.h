#pragma once

// Runs the compiler on the project's files. An empty file stands in for each header that is missing, so that the rest
// can still be read.

#include <cstddef>
#include <string>
#include <vector>

#include "gather/probes/runner.h"
#include "gather/sources/source_file.h"
#include "gather/sources/tree.h"
#include "gather/sources/unit.h"
#include "model/command.h"
#include "model/facts/step.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

class Preprocessor {
 public:
  // `added_flags` are what we would give the build for the components.
  Preprocessor(const System& system, const Request& request, const SourceTree& tree, Strings added_flags,
               Runner& runner);

  std::vector<Unit> read(const std::vector<const SourceFile*>& files);

  // The host's compiler for a file, up to the options that say what to do. A kernel passes it only as far as -E.
  [[nodiscard]] Command command(const std::string& path, bool with_stand_ins = true) const;

  // What the CUDA compiler needs on top of the build's flags to see the same headers.
  [[nodiscard]] Strings kernel_flags() const;

 private:
  [[nodiscard]] Strings late_dirs(bool with_stand_ins) const;
  bool add_stand_in(const std::string& name);
  Step step_for(const SourceFile& file, size_t number);

  const System& system_;
  const Request& request_;
  const SourceTree& tree_;
  Strings added_flags_;
  Runner& runner_;
  std::string stand_ins_;
  Variables stood_for_;  // as read_unit takes them
};

}  // namespace csc
