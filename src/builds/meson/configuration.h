#pragma once

// What Meson has stored about a build directory.

#include <map>
#include <string>

#include "model/setting.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

struct MesonOption {
  Strings values;  // one, unless it is an array
  bool is_array = false;
};

struct MesonConfiguration {
  std::string source_dir;
  std::map<std::string, MesonOption> options;  // those whose values are text
  Strings setup_arguments;                     // that give a new directory the same options

  // The option of flags that has this word of a command; an empty setting if none does.
  [[nodiscard]] Setting setting_of(const std::string& word) const;
};

// As cpp_args and cuda_link_args, which go into the commands as they are.
bool is_meson_flag_option(const std::string& name);
// "-Dname=value".
std::string meson_argument(const std::string& name, const MesonOption& option);

bool is_meson_dir(const System& system, const std::string& dir);
// Throws UserError.
MesonConfiguration read_meson_configuration(const System& system, const std::string& dir);

}  // namespace csc
