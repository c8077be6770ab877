#include "support/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>

#include "support/error.h"
#include "support/lists.h"

namespace csc {
namespace {

using Clock = std::chrono::steady_clock;
constexpr size_t kOutputLimit = size_t{4} << 20U;
constexpr std::array<int, 3> kStopSignals = {SIGINT, SIGTERM, SIGHUP};

volatile std::sig_atomic_t caught_signal = 0;

// Children lead their own process groups, out of the terminal's reach, so we must outlive Ctrl-C to end them.
class SignalGuard {
 public:
  SignalGuard() {
    for (size_t i = 0; i < kStopSignals.size(); ++i) {
      previous_[i] = std::signal(kStopSignals[i], [](int number) { caught_signal = number; });
      if (previous_[i] == SIG_IGN) std::signal(kStopSignals[i], SIG_IGN);
    }
    std::signal(SIGCHLD, SIG_DFL);
  }
  SignalGuard(const SignalGuard&) = delete;
  SignalGuard& operator=(const SignalGuard&) = delete;
  ~SignalGuard() {
    for (size_t i = 0; i < kStopSignals.size(); ++i) std::signal(kStopSignals[i], previous_[i]);
  }

 private:
  std::array<void (*)(int), kStopSignals.size()> previous_{};
};

// Output and errors have a pipe each: a linker's buffered trace would otherwise cut into its messages.
struct Stream {
  int descriptor = -1;
  std::string text;
};

struct Child {
  size_t index = 0;
  pid_t pid = 0;  // 0 once it has ended
  std::array<Stream, 2> streams;
  Clock::time_point deadline;
};

size_t processor_count() {
  cpu_set_t set;
  return sched_getaffinity(0, sizeof set, &set) == 0 ? static_cast<size_t>(CPU_COUNT(&set)) : 1;
}

std::vector<char*> c_strings(Strings& strings) {
  std::vector<char*> pointers;
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

Strings environment_for(const Command& command) {
  Strings entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (command.env.count(before(*entry, "=")) == 0) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : command.env) entries.push_back(join({name, value}, "="));
  return entries;
}

void close_stream(Stream& stream) {
  if (stream.descriptor >= 0) close(stream.descriptor);
  stream.descriptor = -1;
}

// Returns 0 or an errno.
int spawn(const Command& command, Child& child) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  int error = 0;
  std::vector<int> write_ends;
  for (const int target : {STDOUT_FILENO, STDERR_FILENO}) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
      error = errno;
      break;
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    child.streams[write_ends.size()].descriptor = ends[0];
    write_ends.push_back(ends[1]);
    posix_spawn_file_actions_adddup2(&actions, ends[1], target);
  }
  if (!command.output_file.empty())
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, command.output_file.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  Strings argv = command.argv;
  Strings env = environment_for(command);
  if (error == 0) {
    error =
        posix_spawnp(&child.pid, argv[0].c_str(), &actions, &attributes, c_strings(argv).data(), c_strings(env).data());
  }
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  for (const int end : write_ends) close(end);
  if (error != 0) std::for_each(child.streams.begin(), child.streams.end(), close_stream);
  return error;
}

// Takes at most a few pipefuls, so that a flood cannot keep us from the deadline.
void drain(Stream& stream) {
  std::array<char, 65536> buffer;
  for (int round = 0; round < 16 && stream.descriptor >= 0; ++round) {
    const ssize_t count = read(stream.descriptor, buffer.data(), buffer.size());
    if (count < 0) return;
    if (count == 0) close_stream(stream);
    stream.text.append(buffer.data(), std::min(static_cast<size_t>(count), kOutputLimit - stream.text.size()));
  }
}

void wait_for_news(const std::vector<Child>& children) {
  std::vector<pollfd> open;
  int milliseconds = 100;
  for (const Child& child : children) {
    const size_t earlier = open.size();
    for (const Stream& stream : child.streams) {
      if (stream.descriptor >= 0) open.push_back({stream.descriptor, POLLIN, 0});
    }
    if (open.size() == earlier) milliseconds = 1;  // it is about to exit
  }
  poll(open.data(), open.size(), milliseconds);
}

// Returns whether the child is done, and then fills in the outcome.
bool collect(Child& child, Outcome& outcome, int seconds) {
  int status = 0;
  if (waitpid(child.pid, &status, WNOHANG) == child.pid) {
    outcome.end = WIFEXITED(status) ? Outcome::End::kExited : Outcome::End::kSignalled;
    outcome.number = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    child.pid = 0;
  } else if (caught_signal != 0 || Clock::now() > child.deadline) {
    kill(-child.pid, SIGKILL);
    waitpid(child.pid, &status, 0);
    outcome = {Outcome::End::kTimedOut, seconds, ""};
    child.pid = 0;
  }
  std::for_each(child.streams.begin(), child.streams.end(), drain);
  if (child.pid != 0) return false;
  for (Stream& stream : child.streams) {
    close_stream(stream);
    outcome.output += stream.text + (stream.text.empty() || stream.text.back() == '\n' ? "" : "\n");
  }
  return true;
}

}  // namespace

std::string Outcome::how_it_ended() const {
  if (end == End::kExited) return "exited with status " + std::to_string(number);
  if (end == End::kSignalled) return "was killed by signal " + std::to_string(number) + " (" + strsignal(number) + ")";
  if (end == End::kTimedOut) return "did not finish within " + std::to_string(number) + " s";
  return "could not be started (" + std::string(std::strerror(number)) + ")";
}

std::vector<Outcome> run_commands(const std::vector<Command>& commands, int seconds_each,
                                  const std::function<void(size_t)>& on_done) {
  const SignalGuard guard;
  const size_t width = processor_count();
  std::vector<Outcome> outcomes(commands.size());
  std::vector<Child> children;
  for (size_t next = 0; (next < commands.size() && caught_signal == 0) || !children.empty();) {
    for (; next < commands.size() && children.size() < width; ++next) {
      Child child{next, 0, {}, Clock::now() + std::chrono::seconds(seconds_each)};
      outcomes[next].number = spawn(commands[next], child);
      if (outcomes[next].number == 0) children.push_back(child);
    }
    if (!children.empty()) wait_for_news(children);
    for (Child& child : children) {
      if (collect(child, outcomes[child.index], seconds_each) && on_done) on_done(child.index);
    }
    remove_where(children, [](const Child& child) { return child.pid == 0; });
  }
  if (caught_signal != 0) throw Interrupted(caught_signal);
  return outcomes;
}

}  // namespace csc
