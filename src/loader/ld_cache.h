#pragma once

#include <map>

#include "support/text.h"

namespace csc {

// For each library name, the files that an ld.so.cache lists, best first.
using LdCache = std::map<std::string, Strings>;

// Reads the format of glibc 2.2 and later, alone or behind the older one. Like the loader, it takes a file that it
// cannot understand as an empty cache. Entries for particular processor features are left out.
LdCache parse_ld_cache(std::string_view bytes);

}  // namespace csc
