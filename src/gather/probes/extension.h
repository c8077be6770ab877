#pragma once

// The probes of an extension for torch, which are compiled as torch.utils.cpp_extension would compile them.

#include "model/facts/extension.h"
#include "model/request.h"
#include "platform/system.h"
#include "util/progress.h"

namespace csc {

// The request of an extension, with the flags that torch adds around the user's.
Request with_torch_flags(Request request);

// All but the two long compilations. Both functions take the request as the user gave it, and throw UserError.
ExtensionFacts survey_extension(const System& system, const Request& request, const Progress& progress);

// Compiles torch/extension.h with the C++ compiler and with nvcc, side by side.
void compile_extension(const System& system, const Request& request, ExtensionFacts& facts, const Progress& progress);

}  // namespace csc
