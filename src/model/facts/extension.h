#pragma once

// What we learned about building an extension for torch.

#include <string>
#include <vector>

#include "model/facts/destination.h"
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
  std::string work_dir;

  // Where CUDA_HOME lacks them, the C++ compiler and the linker may find those of another toolkit by themselves.
  std::string runtime_header;
  Version runtime_header_version;
  std::string linked_runtime;  // its SONAME
  // What would serve in their place.
  Strings completing_dirs;  // of headers
  std::string own_runtime;  // the toolkit's libcudart, by any name

  // These take up to a minute.
  StepResult cxx_compile;
  StepResult nvcc_compile;
  std::string compile_dir;

  [[nodiscard]] bool is_other_major(const Version& cuda) const { return compare(cuda, nvcc.version.first(1)) != 0; }
  [[nodiscard]] bool lacks_cuda_headers() const {
    return cuda_headers.failed() || (cuda_headers.passed() && is_other_major(runtime_header_version));
  }
};

}  // namespace csc
