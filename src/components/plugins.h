#pragma once

// What well-known programs supply to their plugins, and which of NVIDIA's libraries are plugins that few can load.

#include <string>

#include "util/text.h"

namespace csc {

// Whether it is Python's or a sanitizer's, whose names no library shares.
bool is_interpreter_symbol(const std::string& symbol);
// Whether it is named like those that another well-known program exports to its plugins.
bool is_host_symbol(const std::string& symbol);
// What the plugins of some programs export, whose own symbols have no common prefix.
const Strings& plugin_entry_points();
// Whether its program loads it before any library that needs it, from a directory that no RPATH names.
bool is_host_library(const std::string& name);

// Whether it only connects one of NVIDIA's libraries to something that most machines lack, such as MPI or InfiniBand.
bool is_optional_plugin(const std::string& path);

}  // namespace csc
