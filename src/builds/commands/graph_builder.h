#pragma once

// Makes a BuildGraph from the command lines of any build system.

#include <cstddef>
#include <functional>
#include <map>
#include <string>

#include "builds/commands/kokkos.h"
#include "builds/commands/libtool.h"
#include "builds/commands/shell_line.h"
#include "model/build_graph.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

// On whose behalf a command runs.
struct CommandOwner {
  std::string target;  // empty where the build has no name for it but that of the file which it links
  bool is_default = true;
};

using DeviceLinks = std::map<std::string, DeviceLink>;  // by their objects

class GraphBuilder {
 public:
  // `compilers` are those that the build system has chosen, whatever their names.
  GraphBuilder(const System& system, const std::string& build_dir, Strings compilers = {});

  void add_line(const std::string& line, const std::string& dir, const CommandOwner& owner);
  void add_command(const SimpleCommand& command, const CommandOwner& owner);
  // A file that some step makes.
  void mention(const std::string& path, const std::string& dir);

  // Joins each link to the commands that make its inputs.
  BuildGraph finish();

  // For a command that is no compiler but stands for one, such as a script of FindCUDA: that compiler's words, or none.
  std::function<Strings(const SimpleCommand&)> unwrap;

 private:
  [[nodiscard]] Strings without_launcher(const Strings& words) const;
  [[nodiscard]] Strings with_response_files(const Strings& words, const std::string& dir) const;
  void add_compiler_call(const Strings& words, const std::string& dir, const CommandOwner& owner);
  void add_archive(const SimpleCommand& command, const CommandOwner& owner);
  [[nodiscard]] Strings without_own_files(const Strings& flags, const std::string& dir) const;
  size_t setup_for(CompileSetup setup);

  System system_;
  ShellReader shell_;
  LibtoolLinks libtool_;
  KokkosCalls kokkos_;
  Strings compilers_;
  BuildGraph graph_;
  std::map<std::string, size_t> setups_;
  DeviceLinks device_links_;
};

// The part of `finish` that takes the build's own files off the link lines.
void join_links(const System& system, const DeviceLinks& device_links, BuildGraph& graph);

}  // namespace csc
