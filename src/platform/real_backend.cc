#include <fcntl.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

#include "model/command.h"
#include "platform/backend.h"
#include "platform/child.h"
#include "platform/resources.h"
#include "util/error.h"
#include "util/text.h"

namespace csc {
namespace {

class DiskFile : public OpenFile {
 public:
  // O_NONBLOCK: opening a FIFO must not wait for a writer.
  explicit DiskFile(const std::string& path) : descriptor_(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    if (descriptor_ < 0 && errno == EMFILE)
      throw UserError("the limit on open files is too low (" + limit_on(Resource::kOpenFiles) + "); raise it");
    if (descriptor_ < 0) throw MalformedFile("it cannot be opened (" + std::string(std::strerror(errno)) + ")");
    struct stat status {};
    if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) {
      close(descriptor_);
      throw MalformedFile("it is not a regular file");
    }
    size_ = static_cast<uint64_t>(status.st_size);
  }
  DiskFile(const DiskFile&) = delete;
  DiskFile& operator=(const DiskFile&) = delete;
  ~DiskFile() override { close(descriptor_); }

  [[nodiscard]] uint64_t size() const override { return size_; }

  size_t read_at(uint64_t offset, char* target, size_t count) const override {
    const ssize_t got = pread(descriptor_, target, count, static_cast<off_t>(offset));
    return got < 0 ? 0 : static_cast<size_t>(got);
  }

 private:
  int descriptor_;
  uint64_t size_ = 0;
};

Presence presence_of_error(int error) {
  if (error == ELOOP) return Presence::kSymlinkLoop;
  return error == EACCES ? Presence::kUnreadable : Presence::kAbsent;
}

FileStatus::Type type_of_mode(mode_t mode) {
  if (S_ISREG(mode)) return FileStatus::Type::kRegular;
  return S_ISDIR(mode) ? FileStatus::Type::kDirectory : FileStatus::Type::kOther;
}

class RealBackend : public Backend {
 public:
  // std::filesystem tells neither the inode nor the ctime.
  [[nodiscard]] FileStatus status(const std::string& path) const override {
    struct stat raw {};
    if (stat(path.c_str(), &raw) != 0) return {presence_of_error(errno)};
    using std::to_string;
    FileStatus status{Presence::kPresent, type_of_mode(raw.st_mode), {raw.st_dev, raw.st_ino}};
    status.identity =
        join({to_string(raw.st_dev), to_string(raw.st_ino), to_string(raw.st_size), to_string(raw.st_mtim.tv_sec),
              to_string(raw.st_mtim.tv_nsec), to_string(raw.st_ctim.tv_sec), to_string(raw.st_ctim.tv_nsec)},
             ":");
    status.changed = raw.st_ctim.tv_sec;
    status.modified = {raw.st_mtim.tv_sec, raw.st_mtim.tv_nsec};
    status.size = static_cast<uint64_t>(raw.st_size);
    status.runs_as_another_user = ((raw.st_mode & S_ISUID) != 0 && raw.st_uid != getuid()) ||
                                  ((raw.st_mode & S_ISGID) != 0 && raw.st_gid != getgid());
    return status;
  }

  [[nodiscard]] bool permits(const std::string& path, Access access) const override {
    return ::access(path.c_str(), access == Access::kRead ? R_OK : X_OK) == 0;
  }

  [[nodiscard]] std::string link_target(const std::string& path) const override {
    std::error_code error;
    return std::filesystem::read_symlink(path, error).string();
  }

  [[nodiscard]] std::string canonical(const std::string& path) const override {
    std::error_code error;
    return std::filesystem::canonical(path, error).string();
  }

  [[nodiscard]] Strings list(const std::string& dir) const override {
    Strings names;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(dir, error), end; !error && entry != end; entry.increment(error)) {
      names.push_back(entry->path().filename().string());
    }
    return names;
  }

  [[nodiscard]] std::unique_ptr<OpenFile> open(const std::string& path) const override {
    return std::make_unique<DiskFile>(path);
  }

  [[nodiscard]] std::unique_ptr<Process> start(const std::string& program, const Command& command,
                                               int seconds) const override {
    return std::make_unique<Child>(program, command, seconds);
  }
};

}  // namespace

std::shared_ptr<const Backend> real_backend() { return std::make_shared<RealBackend>(); }

}  // namespace csc
