#pragma once

// CMake's old FindCUDA module compiles each kernel through a script that it writes for the file.

#include "builds/commands/shell_line.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

// The nvcc command that this `cmake -P` would run; nothing if it runs no such script.
Strings command_of_find_cuda(const System& system, const SimpleCommand& command);

}  // namespace csc
