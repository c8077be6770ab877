#include "platform/watch/footprint.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "util/packed.h"
#include "util/text.h"

namespace csc {
namespace {

constexpr time_t kSettlingSeconds = 2;
constexpr std::string_view kFileState = "file";

template <typename... Number>
std::string with_numbers(std::string_view kind, Number... numbers) {
  std::string text(kind);
  (text.append(":").append(std::to_string(numbers)), ...);
  return text;
}

std::string state_of_error(int error) {
  return error == ENOENT ? std::string(kAbsentState) : with_numbers("error", error);
}

std::string state_of_status(const struct stat& status, bool with_entries) {
  // Every temporary file changes the times of its directory, but tells nothing to a program that only passes through.
  if (S_ISDIR(status.st_mode) && !with_entries)
    return with_numbers(kDirectoryState, status.st_dev, status.st_ino, status.st_mode, status.st_uid, status.st_gid);
  const bool has_contents = S_ISREG(status.st_mode) || S_ISDIR(status.st_mode);
  if (!has_contents || status.st_ctim.tv_sec > std::time(nullptr) - kSettlingSeconds)
    return std::string(kUnknowableState);
  return with_numbers(kFileState, status.st_dev, status.st_ino, status.st_size, status.st_mtim.tv_sec,
                      status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

// NFS and SMB also refuse a lease that their server has not granted, so there a refusal says nothing.
bool has_leases_from_server(int descriptor) {
  constexpr uint32_t kNfs = 0x6969;
  constexpr uint32_t kCifs = 0xff534d42;
  constexpr uint32_t kSmb2 = 0xfe534d42;
  struct statfs file_system {};
  if (fstatfs(descriptor, &file_system) != 0) return false;
  const auto type = static_cast<uint32_t>(file_system.f_type);
  return type == kNfs || type == kCifs || type == kSmb2;
}

// The kernel refuses a read lease on such a file, and a writable mapping keeps its file open. It answers only the
// file's owner and root. A lease that we do get ends with the descriptor.
bool is_open_for_writing(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  if (descriptor < 0) return false;
  // A writer who comes during the lease has a signal sent to us. SIGIO would end this process, and SIGURG is ignored.
  const bool is_refused =
      fcntl(descriptor, F_SETSIG, SIGURG) == 0 && fcntl(descriptor, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
  const bool has_writer = is_refused && !has_leases_from_server(descriptor);
  close(descriptor);
  return has_writer;
}

}  // namespace

std::string file_state(const std::string& path) {
  struct stat status {};
  if (lstat(path.c_str(), &status) != 0) return state_of_error(errno);
  if (!S_ISLNK(status.st_mode)) return state_of_status(status, ends_with(path, "/"));
  const std::string target = stat(path.c_str(), &status) == 0 ? state_of_status(status, false) : state_of_error(errno);
  if (target == kUnknowableState) return std::string(kUnknowableState);
  std::error_code error;
  return target + " behind " + std::filesystem::read_symlink(path, error).string();
}

std::string state_to_remember(const std::string& path) {
  std::string state = file_state(path);
  if (starts_with(state, kFileState) && is_open_for_writing(path)) return std::string(kUnknowableState);
  return state;
}

// Pairs of a path and its state, which is empty for a path that was written.
std::string pack_footprint(const Footprint& footprint) {
  Strings items;
  for (const auto& [path, state] : footprint.seen) items.insert(items.end(), {path, state});
  for (const std::string& path : footprint.written) items.insert(items.end(), {path, ""});
  return pack(items);
}

std::optional<Footprint> unpack_footprint(std::string_view bytes) {
  std::optional<Strings> items = unpack(bytes);
  if (!items) return std::nullopt;
  Footprint footprint;
  for (size_t i = 0; i + 1 < items->size(); i += 2) {
    std::string& path = (*items)[i];
    std::string& state = (*items)[i + 1];
    if (state.empty()) {
      footprint.written.insert(std::move(path));
    } else {
      footprint.seen.emplace_hint(footprint.seen.end(), std::move(path), std::move(state));
    }
  }
  return footprint;
}

}  // namespace csc
