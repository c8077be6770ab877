#pragma once

// The few operations on which System is built. real_backend.cc and memory_backend.cc implement them.

#include <poll.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/command.h"
#include "util/text.h"

namespace csc {

// A file that we may not look at is not the same as one that is not there.
enum class Presence { kPresent, kAbsent, kUnreadable, kSymlinkLoop };

struct FileStatus {
  enum class Type { kNone, kRegular, kDirectory, kSymlink, kOther };
  Presence presence = Presence::kAbsent;
  Type type = Type::kNone;
  std::pair<uint64_t, uint64_t> inode = {};  // with its device
  // Changes when the file is replaced or written to. Packages keep old mtimes, so it has the ctime too.
  std::string identity = "absent";
  int64_t changed = 0;                        // the ctime, in seconds
  std::pair<int64_t, int64_t> modified = {};  // the mtime, in seconds and nanoseconds
  uint64_t size = 0;
  bool runs_as_another_user = false;  // by its set-user-ID or set-group-ID bit
};

enum class Access { kRead, kExecute };

class OpenFile {
 public:
  virtual ~OpenFile() = default;
  [[nodiscard]] virtual uint64_t size() const = 0;
  // Returns how many bytes it gave: 0 at the end, or after an error.
  virtual size_t read_at(uint64_t offset, char* target, size_t count) const = 0;
};

// Ends the process, if it still runs, when it is destroyed.
class Process {
 public:
  virtual ~Process() = default;
  // Takes its output so far. Once it has ended, or was ended for passing its time limit, returns the outcome.
  virtual std::optional<Outcome> collect() = 0;
  // Adds what to wait for until there is more to collect; nothing if it is about to exit.
  virtual void watch(std::vector<pollfd>& descriptors) const = 0;
};

class Backend {
 public:
  virtual ~Backend() = default;

  [[nodiscard]] virtual FileStatus status(const std::string& path) const = 0;
  [[nodiscard]] virtual bool permits(const std::string& path, Access access) const = 0;
  // The text of a symlink; "" for anything else.
  [[nodiscard]] virtual std::string link_target(const std::string& path) const = 0;
  // Absolute and with every symlink resolved; "" if there is no such file.
  [[nodiscard]] virtual std::string canonical(const std::string& path) const = 0;
  [[nodiscard]] virtual Strings list(const std::string& dir) const = 0;
  // Opens a regular file. Throws MalformedFile.
  [[nodiscard]] virtual std::unique_ptr<OpenFile> open(const std::string& path) const = 0;
  // Starts the file `program`. The command's `env` is the whole environment.
  [[nodiscard]] virtual std::unique_ptr<Process> start(const std::string& program, const Command& command,
                                                       int seconds) const = 0;
};

// This machine's files and processes.
std::shared_ptr<const Backend> real_backend();

// Gives the text of a symlink, and "" for anything else.
using LinkReader = std::function<std::string(const std::string& path)>;

// Resolves the symlinks of `path` as if the directory `root` were "/", and returns it with `root` in front. A loop
// gives "". Unlike the kernel, it lets ".." undo a step that does not exist.
std::string resolve_links(const LinkReader& link_target, const std::string& root, const std::string& path);

}  // namespace csc
