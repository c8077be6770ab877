#pragma once

// `libtool --mode=link` runs another command than it is given, and cannot tell which before the objects exist.

#include <map>
#include <string>
#include <utility>

#include "builds/commands/shell_line.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

class LibtoolLinks {
 public:
  explicit LibtoolLinks(System system) : system_(std::move(system)) {}

  // The call of the compiler or of ar that the command amounts to. `call` is its part from the compiler on. A library's
  // command must come before those of its users. The file of libfoo.la is called libfoo.so or libfoo.a.
  Strings real_call(const SimpleCommand& command, const Strings& call);

 private:
  // What the project's configure wrote into its copy of the script.
  struct Script {
    bool makes_shared_libraries = true;
    bool links_all_dependencies = true;  // Debian's libtool leaves those of a shared library to the linker
  };

  // What a .la file says.
  struct Library {
    std::string file;
    Strings dependencies;  // -L, -l and -R flags, and other .la files
  };

  const Script& script_of(const SimpleCommand& command);
  const Library& library_at(const std::string& path);
  void add_library(const std::string& path, bool with_all_dependencies, Strings& seen, Strings& words);

  System system_;
  std::map<std::string, Script> scripts_;
  std::map<std::string, Library> libraries_;
};

}  // namespace csc
