#pragma once

// Turns the files and directories that the user named into targets.

#include <cstddef>
#include <string>
#include <vector>

#include "gather/processes/launch.h"
#include "model/binary.h"
#include "platform/glibc/loader.h"
#include "platform/glibc/search.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

// What is loaded before a target: a host program, libraries, or both.
class Host {
 public:
  // Throws UserError for a file that is neither.
  Host(const System& system, const Strings& preloads);

  [[nodiscard]] bool has_program() const { return !program_.empty(); }
  [[nodiscard]] Loader start_program(const LoaderSetup& setup, const std::string& program, const ElfInfo& elf) const;
  // The process that opens a library: the host's, or that of the program which is given here.
  [[nodiscard]] Loader start(const LoaderSetup& setup) const;
  [[nodiscard]] Loader start_in(const LoaderSetup& setup, const std::string& program, const ElfInfo& elf) const;

 private:
  [[nodiscard]] Loader with_libraries(Loader loader) const;
  void refuse_second_program(const std::string& program) const;

  std::string program_;
  ElfInfo elf_;
  Strings libraries_;
};

// Where an argument leads: into the sysroot if it is there, or to a program on PATH.
std::string locate_argument(const System& system, const std::string& argument);
// For a file, or a library's bare name. Throws UserError for what is neither a program nor a shared library.
Launch file_target(const System& system, const std::string& argument, const Host& host);

struct DirectoryContents {
  std::vector<Launch> targets;  // those that nothing else in the directory needs come first
  Strings library_dirs;
  Strings interpreters;  // of those environments
  size_t passed_over = 0;
};
// Goes into subdirectories, but not through symlinks, nor into the site-packages of a Python environment.
DirectoryContents read_directory(const System& system, const std::string& dir, const Host& host,
                                 const LoaderSetup& setup);

}  // namespace csc
