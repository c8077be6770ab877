#pragma once

// A change as arguments to meson, for a directory that is already set up.

#include <optional>
#include <string>
#include <vector>

#include "builds/meson/configuration.h"
#include "model/build_system.h"
#include "model/change.h"
#include "util/text.h"

namespace csc {

// `dir` is the build directory as the user named it, and `archs` are those that it compiles for. No answer for a change
// that no option can make, such as another compiler, which Meson chooses only once.
std::optional<Reconfiguration> meson_arguments(const MesonConfiguration& configuration, const std::string& dir,
                                               const Strings& archs, const Change& change);

// The commands that give a build directory these arguments, and write its Ninja file anew. `meson setup` could take the
// arguments itself, but Meson 1.0 then ignores those of the compilers.
std::vector<Strings> meson_reconfigure(const MesonConfiguration& configuration, const std::string& dir,
                                       const Strings& arguments);

}  // namespace csc
