#pragma once

// Reads the build's compiler and linker flags.

#include <string>
#include <vector>

#include "model/build.h"
#include "model/component.h"
#include "model/request.h"
#include "model/setting.h"
#include "util/text.h"

namespace csc {

// Whether the flag passes the next word on to another tool, as -Xlinker does.
bool forwards_next(const std::string& flag);

std::vector<Place> include_dirs_in(const Flags& flags);
std::vector<Place> library_dirs_in(const Flags& flags);
// Each library as written: "-lfoo", "-l:libfoo.so.1" or a path.
std::vector<Place> libraries_in(const Flags& flags);

// The last flag that starts with one of the prefixes. A -D, -U or --sysroot is joined to a value that follows it.
Origin last_flag(const Flags& flags, const Strings& prefixes);
// The one that chooses the language's standard.
Origin standard_flag(const Flags& flags);
// The flag that a target gets from linking a library of ours that needs this newer standard. It is empty if the build's
// own choice stands.
std::string flag_that_raises(const Build& build, int standard);

// The flags that choose headers and define macros, which a build gives to nvcc as to its other compilers.
Flags preprocessor_flags(const Flags& flags);

Strings flag_words(const Flags& flags);
// The other way, for words whose setting does not matter.
Flags untraced_flags(const Strings& words);

// The flag among these by which the build names the component's library, or none.
Place library_named_in(const Flags& ldflags, const Component& component);

// The compiler's flags and then the linker's, as a link command has them.
Flags all_flags(const Request& request);

// The sysroot that the request or its flags name, or "".
std::string sysroot_of(const Request& request);

}  // namespace csc
