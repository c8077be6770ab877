#pragma once

// An unpacked container image, as umoci and runc keep one: a directory with config.json and the root file system.

#include <optional>
#include <string>

#include "platform/system.h"
#include "util/text.h"

namespace csc {

struct Image {
  std::string root;
  Variables variables;
};

using ImageReader = std::optional<Image> (*)(const System& system, const std::string& dir);

// For the bundle's directory or its root; nothing for any other. Throws UserError.
std::optional<Image> read_oci_bundle(const System& system, const std::string& dir);

}  // namespace csc
