#pragma once

// Reads an installed torch without importing it, which would take seconds and needs all of its libraries.

#include <string>

#include "model/torch.h"
#include "platform/system.h"

namespace csc {

TorchPackage read_torch_package(const System& system, const std::string& dir);

// From the text of torch/utils/cpp_extension.py.
TorchRules parse_torch_rules(const std::string& source);

}  // namespace csc
