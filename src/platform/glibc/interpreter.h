#pragma once

// What is built into one ld.so, and what it makes of the processor.

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "platform/glibc/ld_cache.h"
#include "platform/system.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

// Paths have the sysroot in front.
class Interpreter {
 public:
  // Reads the loader's file and never runs it, since a program can name any file as its loader.
  Interpreter(System system, const std::string& path, std::string machine);

  [[nodiscard]] const Version& glibc() const { return glibc_; }  // unknown before 2.33
  // Whether it is known to be glibc 2.MINOR or later.
  [[nodiscard]] bool is_at_least(int minor) const { return glibc_.known() && compare(glibc_, {{2, minor}}) >= 0; }
  // For LoaderDemands::isa_levels. It is true where we cannot ask the processor.
  [[nodiscard]] bool supports_isa_levels(uint32_t levels) const;
  [[nodiscard]] const Strings& system_dirs() const { return system_dirs_; }
  [[nodiscard]] const Strings& preloads() const { return preloads_; }
  [[nodiscard]] std::string lib_token() const;
  [[nodiscard]] std::string platform_token() const { return processor().platform; }
  // The subdirectories of `dir` for this processor that exist, best first.
  [[nodiscard]] const Strings& subdirs_of(const std::string& dir) const;
  // The file that ld.so.cache gives for a name, or "".
  [[nodiscard]] const std::string& cached(const std::string& name) const;
  [[nodiscard]] Strings cached_dirs() const;

 private:
  struct Processor {
    std::string platform;
    Strings subdirs;
  };
  // Takes a child process, so it is put off until some directory or name calls for it.
  [[nodiscard]] const Processor& processor() const;

  System system_;
  std::string machine_;
  Version glibc_;
  Strings system_dirs_;
  Strings preloads_;
  LdCache cache_;
  mutable std::optional<Processor> processor_;
  mutable std::map<std::string, Strings> subdirs_;
  mutable std::map<std::string, std::string> cached_;
};

// The path that programs for this processor name as their loader; "" for a processor that we do not model.
std::string standard_interpreter(const std::string& machine);
// Where a program's loader is. A sysroot made of unpacked packages may lack the symlinks that lead to it.
std::string locate_interpreter(const System& system, const std::string& interpreter, const std::string& machine);
// The directories that are the system's own on one distribution or another.
Strings system_library_dirs(const System& system, const std::string& machine);

}  // namespace csc
