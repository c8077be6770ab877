#include "platform/watch/recorder.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/types.h>
#include <sys/uio.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "platform/elf/elf_file.h"
#include "platform/system.h"
#include "platform/watch/footprint.h"
#include "platform/watch/seccomp.h"
#include "platform/watch/system_calls.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

// With more, checking that none has changed would be no quicker than the command.
constexpr size_t kMostPathsSeen = 30000;

// The text at this address in another process.
std::optional<std::string> text_in(pid_t thread, uint64_t address) {
  std::string text;
  std::array<char, 256> piece;
  while (true) {
    // The next page may not exist, so no piece reaches into it.
    const size_t size = piece.size() - address % piece.size();
    const iovec here{piece.data(), size};
    const iovec there{reinterpret_cast<void*>(address), size};  // NOLINT(performance-no-int-to-ptr)
    if (process_vm_readv(thread, &here, 1, &there, 1, 0) != static_cast<ssize_t>(size)) return std::nullopt;
    const std::string_view got(piece.data(), size);
    const size_t end = got.find('\0');
    text.append(got.substr(0, end));
    if (end != std::string_view::npos) return text;
    address += size;
  }
}

// The directory that a thread has open under this descriptor, or "".
std::string directory_of(pid_t thread, int descriptor) {
  const std::string link = descriptor == AT_FDCWD ? "/cwd" : "/fd/" + std::to_string(descriptor);
  std::error_code error;
  return std::filesystem::read_symlink("/proc/" + std::to_string(thread) + link, error).string();
}

std::string absolute_for(pid_t thread, int descriptor, const std::string& path) {
  if (starts_with(path, "/")) return path;
  const std::string dir = directory_of(thread, descriptor);
  return starts_with(dir, "/") ? dir + "/" + path : "";
}

// The program that the kernel starts in place of this one: a script's interpreter, or the loader. It may be "".
std::string interpreter_of(const System& system, const std::string& path) {
  if (!system.is_file(path)) return "";
  std::array<char, 256> start{};
  std::ifstream(path).getline(start.data(), start.size());
  if (starts_with(start.data(), "#!")) {
    const Strings words = split(start.data() + 2, " \t");
    return words.empty() ? "" : words.front();
  }
  const auto elf = try_read_elf(system, path);
  return elf ? elf->interpreter : "";
}

}  // namespace

bool Recorder::note(const ReportedCall& call) {
  // Reported only so that no process ends on an interrupted call unnoticed.
  bool is_known = call.number == SYS_exit_group;
  for (const PathUse& use : path_uses()) {
    if (use.call != call.number) continue;
    if (!note_use(call, use)) return false;
    is_known = true;
  }
  return is_known && footprint_.seen.size() <= kMostPathsSeen;
}

bool Recorder::note_use(const ReportedCall& call, const PathUse& use) {
  using Kind = PathUse::Kind;
  const auto argument = [&](int position) { return call.arguments.at(static_cast<size_t>(position)); };
  const int directory = use.directory == PathUse::kNone ? AT_FDCWD : static_cast<int>(argument(use.directory));
  if (use.kind == Kind::kList) {
    const std::string path = absolute_for(call.thread, directory, "");
    note_look(path);
    return !path.empty();
  }
  uint64_t address = argument(use.path);
  if (use.kind == Kind::kConnect) {
    // glibc asks for a daemon at each look into /etc/passwd. A socket with a path is judged as any other file.
    if (text_in(call.thread, address) != std::string(1, AF_UNIX)) return false;
    address += sizeof(sa_family_t);
  }
  const std::optional<std::string> given = address == 0 ? "" : text_in(call.thread, address);
  if (!given) return false;
  // That asks about the descriptor, whose file was noted when it was opened. So does the link to it.
  if (given->empty()) return use.kind != Kind::kConnect;
  if (use.kind == Kind::kReadLink && dir_name(*given) == "/proc/self/fd") return true;

  std::string path = absolute_for(call.thread, directory, *given);
  if (path.empty()) return false;
  if (ends_with(path, "/")) path += ".";  // it is not being listed
  const bool opens_to_write =
      use.kind == Kind::kOpen && (argument(use.path + 1) & (O_ACCMODE | O_CREAT | O_TRUNC)) != 0;
  if (opens_to_write || use.kind == Kind::kWrite) footprint_.written.insert(path);
  note_look(path);
  return use.kind != Kind::kExecute || note_program(path, call);
}

bool Recorder::note_program(const std::string& path, const ReportedCall& call) {
  if (!programs_.insert(path).second) return true;
  // Under a watcher, a program does not get its owner's rights.
  if (system_.status(path).runs_as_another_user) return false;
  const std::string interpreter = interpreter_of(system_, path);
  if (interpreter.empty()) return true;
  const std::string interpreter_path = absolute_for(call.thread, AT_FDCWD, interpreter);
  note_look(interpreter_path);
  return note_program(interpreter_path, call);
}

void Recorder::note_look(const std::string& path) {
  const auto [entry, is_new] = footprint_.seen.try_emplace(path);
  if (is_new) entry->second = state_to_remember(path);
}

}  // namespace csc
