#pragma once

// The symbol versions of glibc, libstdc++ and libgcc.

#include "elf/elf_file.h"

namespace csc {

bool is_system_version(const std::string& version);
bool is_older_version(const std::string& a, const std::string& b);
// "libstdc++.so.6 is too old: GLIBCXX_3.4.29 is needed, and it has only up to GLIBCXX_3.4.28".
std::string too_old_summary(const std::string& name, const ElfInfo& library, const std::string& version);

}  // namespace csc
