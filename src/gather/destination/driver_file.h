#pragma once

#include <string>

#include "model/facts/destination.h"
#include "platform/system.h"
#include "util/version.h"

namespace csc {

// Reads a libcuda.so.1, and does not run it.
DriverFile read_driver_file(const System& system, const std::string& path);

// That of the kernel module which is loaded, if any.
Version kernel_driver_release(const System& system);

}  // namespace csc
