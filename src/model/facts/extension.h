#pragma once

// What we learned about building an extension for torch.

#include <string>
#include <vector>

#include "model/facts/gpu.h"
#include "model/facts/step.h"
#include "model/facts/toolchain.h"
#include "model/setting.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

// Where the architectures of an extension's kernels come from.
enum class ArchSource {
  kList,
  kFlags,    // of setup.py, which make torch ignore the list
  kGpus,     // of this machine
  kUnknown,  // the same, but the driver gives no answer
};

struct ExtensionFacts {
  Toolchain toolchain;
  Version version_for_torch;  // what the first word of CXX answers when torch asks; unknown if it does not
  KernelFacts nvcc;           // only what it says of itself; without a compiler if torch would find none

  ArchSource arch_source = ArchSource::kList;
  Place arch_list;
  std::vector<Gpu> gpus;

  // These take a second or two.
  StepResult headers;       // preprocesses torch/extension.h
  StepResult cuda_headers;  // and those that include CUDA's libraries, as C++
  StepResult link;
  Strings dirs_with_missing_header;  // for a failure of `cuda_headers`
  std::string runtime_library;       // for a failure of `link`: the toolkit's libcudart, by any name
  std::string work_dir;

  // These take up to a minute.
  StepResult cxx_compile;
  StepResult nvcc_compile;
  std::string compile_dir;
};

// The header that a compiler says it did not find, or "".
std::string header_not_found(const StepResult& step);

}  // namespace csc
