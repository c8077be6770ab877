#include "platform/child.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/types.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/command.h"
#include "platform/watch/watcher.h"
#include "util/text.h"

namespace csc {
namespace {

constexpr size_t kOutputLimit = size_t{4} << 20U;

std::vector<char*> c_strings(Strings& strings) {
  std::vector<char*> pointers;
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

void Child::Stream::close() {
  if (descriptor >= 0) ::close(descriptor);
  descriptor = -1;
}

// Takes at most a few pipefuls, so that a flood cannot keep us from the deadline.
void Child::Stream::drain() {
  std::array<char, 65536> buffer;
  for (int round = 0; round < 16 && descriptor >= 0; ++round) {
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    if (count < 0) return;
    if (count == 0) close();
    text.append(buffer.data(), std::min(static_cast<size_t>(count), kOutputLimit - text.size()));
  }
}

int Child::spawn(const WriteEnds& ends, char* const* argv, char* const* env) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  if (!command_.output_file.empty()) {
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, command_.output_file.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawn(&pid_, program_.c_str(), &actions, &attributes, argv, env);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

int Child::spawn_watched(const WriteEnds& ends, char* const* argv, char* const* env) {
  pid_ = fork();
  if (pid_ < 0) return errno;
  // Both sides do this, so that the group exists whichever runs first.
  const bool leads_group = setpgid(pid_, 0) == 0;
  if (pid_ != 0) return 0;
  const bool is_set_up = leads_group && dup2(ends[0], STDOUT_FILENO) >= 0 && dup2(ends[1], STDERR_FILENO) >= 0 &&
                         dup2(open("/dev/null", O_RDONLY), STDIN_FILENO) >= 0;
  if (!is_set_up) raise(SIGKILL);
  become_watcher(program_, argv, env, ends[2]);
}

void Child::start() {
  deadline_ = std::chrono::steady_clock::now() + std::chrono::seconds(seconds_);
  int error = 0;
  WriteEnds write_ends = {-1, -1, -1};
  const size_t count = command_.wants_footprint ? 3 : 2;
  for (size_t i = 0; i < count; ++i) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
      error = errno;
      break;
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    streams_.at(i).descriptor = ends[0];
    write_ends.at(i) = ends[1];
  }
  Strings variables;
  for (const auto& [name, value] : command_.env) variables.push_back(concat({name, "=", value}));
  const std::vector<char*> argv = c_strings(command_.argv);
  const std::vector<char*> env = c_strings(variables);
  if (error == 0 && command_.wants_footprint) {
    error = spawn_watched(write_ends, argv.data(), env.data());
  } else if (error == 0) {
    error = spawn(write_ends, argv.data(), env.data());
  }
  for (const int end : write_ends) close(end);
  if (error != 0) pid_ = 0;
  outcome_ = {Outcome::End::kNotStarted, error, ""};
}

Child::Child(std::string program, Command command, int seconds)
    : program_(std::move(program)), command_(std::move(command)), seconds_(seconds) {
  // A watcher would not see us open that file.
  if (!command_.output_file.empty()) command_.wants_footprint = false;
  start();
}

Child::~Child() {
  end();
  for (Stream& stream : streams_) stream.close();
}

void Child::end() {
  if (pid_ == 0) return;
  kill(-pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
  pid_ = 0;
}

std::optional<Outcome> Child::collect() {
  int status = 0;
  if (pid_ != 0 && waitpid(pid_, &status, WNOHANG) == pid_) {
    if (WIFEXITED(status)) {
      outcome_ = {Outcome::End::kExited, WEXITSTATUS(status), ""};
    } else {
      outcome_ = {Outcome::End::kSignalled, WTERMSIG(status), ""};
    }
    pid_ = 0;
  } else if (pid_ != 0 && std::chrono::steady_clock::now() > deadline_) {
    end();
    outcome_ = {Outcome::End::kTimedOut, seconds_, ""};
  }
  for (Stream& stream : streams_) stream.drain();
  if (pid_ != 0) return std::nullopt;
  const bool watcher_gave_up = outcome_.end == Outcome::End::kSignalled || outcome_.end == Outcome::End::kNotStarted;
  if (command_.wants_footprint && watcher_gave_up) {
    for (Stream& stream : streams_) stream.close();
    streams_ = {};
    command_.wants_footprint = false;
    start();
    return collect();
  }
  Outcome outcome = outcome_;
  const auto& [output, errors, footprint] = streams_;
  for (const std::string* text : {&output.text, &errors.text}) {
    outcome.output += *text;
    if (!text->empty() && text->back() != '\n') outcome.output += '\n';
  }
  outcome.footprint = footprint.text;
  const auto start_time = deadline_ - std::chrono::seconds(seconds_);
  outcome.milliseconds =
      static_cast<int>((std::chrono::steady_clock::now() - start_time) / std::chrono::milliseconds(1));
  return outcome;
}

void Child::watch(std::vector<pollfd>& descriptors) const {
  for (const Stream& stream : streams_) {
    if (pid_ != 0 && stream.descriptor >= 0) descriptors.push_back({stream.descriptor, POLLIN, 0});
  }
}

}  // namespace csc
