#pragma once

// A Python environment, worked out from its files. The interpreter is never run: starting it would run the
// environment's own code from .pth files, and it may be broken or for another architecture.

#include <string>

#include "components/python/environment.h"
#include "model/inspector.h"
#include "platform/system.h"

namespace csc {

// Takes the interpreter, a name on PATH, or an environment's directory. Throws UserError.
PythonEnvironment read_python_environment(const System& system, const Inspector& files, const std::string& given);

// The interpreter of the environment that the path lies in, or is the directory of; "" if there is none.
std::string interpreter_around(const System& system, const std::string& path);

}  // namespace csc
