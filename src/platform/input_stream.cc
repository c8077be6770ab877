#include "platform/input_stream.h"

#include <fcntl.h>
#include <sys/types.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstring>
#include <optional>
#include <string>
#include <utility>

#include "platform/backend.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/text.h"

namespace csc {
namespace {

int open_input(const std::string& path) {
  if (path == "-") return STDIN_FILENO;
  return open(path.c_str(), O_RDONLY | O_CLOEXEC);
}

UserError input_too_large(const std::string& name, size_t most_bytes) {
  return UserError(name + " is larger than " + std::to_string(most_bytes >> 20U) + " MiB");
}

}  // namespace

InputStream::InputStream(const std::string& path, std::string what)
    : path_(path), what_(std::move(what)), descriptor_(open_input(path)), open_error_(errno) {}

InputStream::~InputStream() {
  if (descriptor_ >= 0 && path_ != "-") close(descriptor_);
}

size_t InputStream::read(char* buffer, size_t size) {
  const auto failure = [&](int error) {
    return UserError("cannot read " + what_ + " '" + path_ + "' (" + std::strerror(error) + ")");
  };
  if (descriptor_ < 0) throw failure(open_error_);
  size_t filled = 0;
  while (filled < size) {
    const ssize_t count = ::read(descriptor_, buffer + filled, size - filled);
    if (count < 0) throw failure(errno);
    if (count == 0) break;
    filled += static_cast<size_t>(count);
  }
  return filled;
}

std::optional<std::string> read_input(const System& system, const std::string& path, const std::string& what,
                                      size_t most_bytes) {
  const FileStatus status = system.status(path);
  if (status.size > most_bytes) throw input_too_large(what + " " + path, most_bytes);
  if (path != "-" && status.type != FileStatus::Type::kOther) return system.read_text(path);

  constexpr size_t kBlock = size_t{1} << 16U;
  InputStream stream(path, what);
  std::string bytes;
  std::string block(kBlock, '\0');
  for (size_t count = kBlock; count == kBlock;) {
    count = stream.read(block.data(), kBlock);
    bytes.append(block, 0, count);
    if (bytes.size() > most_bytes) throw input_too_large(what + " " + path, most_bytes);
  }
  return to_text(bytes);
}

}  // namespace csc
