#pragma once

// What NVIDIA's libraries open by themselves, and which CUDA they were built for.

#include "catalog/catalog.h"
#include "loader/loader.h"

namespace csc {

struct CudaBuild {
  Version cuda;       // unknown if the binary does not say
  std::string file;   // the file that says it
  std::string proof;  // what it says
  Strings needs;      // the libraries of that CUDA which it cannot do without
};

// Reads a shared library and, for cuDNN, the sub-libraries beside it.
CudaBuild read_cuda_build(const Component& component, const std::string& path, const ElfInfo& elf);

// For predict_load.
std::vector<LateNeed> late_needs(const LoadedObject& object);

// The driver's libraries come with a GPU, so their absence is no fault.
bool is_driver_library(const std::string& name);

// A stand-in for linking, from a toolkit's stubs folder.
bool is_stub(const std::string& path);

}  // namespace csc
