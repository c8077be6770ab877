#pragma once

// Most kernels are only parsed, for the oldest of their architectures. This finds those that need more.

#include <cstddef>
#include <set>

#include "gather/builds/real_commands.h"
#include "gather/builds/surveyed_build.h"

namespace csc {

class GpuCodeChooser {
 public:
  GpuCodeChooser(const SurveyedBuild& build, bool assembles_all) : build_(build), assembles_all_(assembles_all) {}

  // To be asked in the order of compiling, since one kernel speaks for a header that many share.
  GpuCodeChoice choice_for(size_t compilation);

 private:
  const SurveyedBuild& build_;
  bool assembles_all_;
  std::set<size_t> covered_;  // files, by their numbers in the index
};

}  // namespace csc
