#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "model/command.h"
#include "platform/backend.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {

// A machine's files, environment and processes. Whatever looks at a machine is given one of these, and has no other
// way to see it.
//
// It is a cheap value, and comes in three forms: the real machine, a sysroot (`rooted`), and one in memory (with a
// MemoryBackend). In a sysroot, paths keep the root in front, because reports and the host's tools need them so, but
// their symlinks are resolved as if the root were "/". A path outside the root is the host's: the compiler, our
// scratch files, or what the user has named. So a search must start from `in_root`, or ask `is_inside`.
class System {
 public:
  System(std::shared_ptr<const Backend> backend, Variables environment);
  // The real machine, with this process's environment.
  static System real();

  // The system in the directory `root`; the host itself for "" and "/".
  [[nodiscard]] System rooted(const std::string& root) const;
  [[nodiscard]] System host() const { return rooted(""); }
  // A copy with these variables changed. An empty value unsets one.
  [[nodiscard]] System with_variables(const Variables& changes) const;

  // A copy with an image's environment in place of ours.
  [[nodiscard]] System with_image_variables(Variables variables) const;
  // Whether the variables are about this system: always on the host, and in a sysroot if they are its image's.
  [[nodiscard]] bool has_own_variables() const { return root_.empty() || has_image_variables_; }

  // The sysroot; "" for the host.
  [[nodiscard]] const std::string& root() const { return root_; }
  [[nodiscard]] bool is_inside(const std::string& path) const;
  // Where this system has an absolute path such as /usr/lib.
  [[nodiscard]] std::string in_root(const std::string& path) const { return path_join(root_, path); }
  // The same for a path that one of its files or variables gives. A relative one, and one that is inside already,
  // stay as they are.
  [[nodiscard]] std::string moved_inside(const std::string& path) const;
  // The path by which the host reaches the same file: unchanged, unless it is in the sysroot. A loop gives "".
  [[nodiscard]] std::string resolve(const std::string& path) const;
  // Likewise, but unchanged wherever the host's tools would follow it to the same file.
  [[nodiscard]] std::string path_for_tools(const std::string& path) const;

  [[nodiscard]] FileStatus status(const std::string& path) const;
  // Whether the file can be read, or the directory listed and entered.
  [[nodiscard]] Presence presence(const std::string& path) const;
  // "does not exist", "cannot be read (permission denied)" and the like; "" for what can be read.
  [[nodiscard]] std::string why_unreadable(const std::string& path) const;
  // Why no file can be reached in this directory, or "".
  [[nodiscard]] std::string why_unusable_dir(const std::string& path) const;
  [[nodiscard]] bool exists(const std::string& path) const;
  [[nodiscard]] bool is_file(const std::string& path) const;
  [[nodiscard]] bool is_dir(const std::string& path) const;
  [[nodiscard]] bool is_symlink(const std::string& path) const;
  [[nodiscard]] bool same_file(const std::string& a, const std::string& b) const;
  [[nodiscard]] bool has_same_file(const Strings& paths, const std::string& path) const;
  // The names in a directory that start with `prefix`, in version order (cuda-9.2 before cuda-10.0).
  [[nodiscard]] Strings list_dir(const std::string& dir, std::string_view prefix = "") const;
  // What a shell would expand a pattern such as /opt/cuda-* to: the paths that match, sorted, or else the pattern.
  [[nodiscard]] Strings matching_paths(const std::string& pattern) const;

  [[nodiscard]] std::string absolute_path(const std::string& path) const;
  // With its symlinks resolved; unchanged if it does not exist.
  [[nodiscard]] std::string real_path(const std::string& path) const;
  // Without its ".." steps where that still names the same file.
  [[nodiscard]] std::string tidy_path(const std::string& path) const;

  // Throws MalformedFile.
  [[nodiscard]] std::unique_ptr<OpenFile> open(const std::string& path) const;
  // These two give nothing for what is not a regular file that can be read.
  [[nodiscard]] std::optional<std::string> read_bytes(const std::string& path) const;
  [[nodiscard]] std::optional<std::string> read_text(const std::string& path) const;
  // The lines of a file that people edit, trimmed, without empty lines and "#" comments.
  [[nodiscard]] Strings read_lines(const std::string& path) const;

  // An environment variable, or "". The question is noted, so that a report can say which ones had a say.
  [[nodiscard]] std::string variable(const std::string& name) const;
  [[nodiscard]] const Strings& consulted_variables() const { return *consulted_; }
  // All of them, without such a note.
  [[nodiscard]] const Variables& variables() const { return *environment_; }

  // The program that a shell would start for `name`, or "".
  [[nodiscard]] std::string find_program(const std::string& name) const;
  // Use ProcessPool or run_commands.
  [[nodiscard]] std::unique_ptr<Process> start(const Command& command, int seconds) const;

 private:
  void add_matches(const std::string& pattern, size_t literal_length, Strings& paths) const;
  [[nodiscard]] std::string find_on_path(const std::string& name, const std::string& search_path) const;

  std::shared_ptr<const Backend> backend_;
  std::shared_ptr<const Variables> environment_;
  std::shared_ptr<Strings> consulted_ = std::make_shared<Strings>();  // shared by all copies
  std::string root_;
  bool has_image_variables_ = false;
};

}  // namespace csc
