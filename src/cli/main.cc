#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "check/check.h"
#include "cli/arguments.h"
#include "load/load.h"
#include "support/error.h"

#include <ctime>

namespace csc {
namespace {

enum ExitStatus { kNoError = 0, kErrorFinding = 1, kBadRequest = 2, kOurFault = 3 };

bool is_terminal(int descriptor) { return isatty(descriptor) != 0 && environment("TERM") != "dumb"; }

// Says what is running: on a terminal in one line that is gone afterwards, and in a log every few seconds.
class ProgressLine {
 public:
  explicit ProgressLine(bool in_logs) : in_logs_(in_logs) {}
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { show(""); }

  void show(const std::string& text) {
    constexpr std::time_t kSecondsBetweenLines = 4;
    if (on_terminal_) {
      std::fprintf(stderr, "\r\033[K%.72s%s", printable(text).c_str(), text.empty() ? "" : "...");
    } else if (in_logs_ && !text.empty() && std::time(nullptr) - shown_ >= kSecondsBetweenLines) {
      std::fprintf(stderr, "%s...\n", printable(text).c_str());
      shown_ = std::time(nullptr);
    }
  }

 private:
  bool on_terminal_ = is_terminal(STDERR_FILENO);
  bool in_logs_;
  std::time_t shown_ = std::time(nullptr);
};

Report make_report(const Invocation& invocation) {
  if (invocation.command == "load") return run_load(invocation.load, invocation.request);
  ProgressLine line(!invocation.project.empty() && !invocation.json && !invocation.quiet);
  const Progress progress = [&](const std::string& activity) { line.show(activity); };
  return run_check(make_job(invocation.project, invocation.request), progress);
}

void print(const std::string& text) {
  if (std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0)
    throw UserError("cannot write the report to standard output");
}

ExitStatus run(const Invocation& invocation) {
  if (invocation.command == "help" || invocation.command == "version") {
    print(invocation.command == "help" ? help_text() : "cuda-stack-check " CSC_VERSION "\n");
    return kNoError;
  }
  const Report report = make_report(invocation);
  const bool for_cmake = !invocation.cmake_output.empty();
  if (const std::string& file = for_cmake ? invocation.cmake_output : invocation.bazel_output; !file.empty()) {
    if (!write_file(file, for_cmake ? report_cmake(report) : report_bazel(report)))
      throw UserError("cannot write " + file);
  } else if (!invocation.quiet || report.verdict() != "ok") {
    const TextStyle style{is_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty(), invocation.verbose};
    print(invocation.json ? report_json(report) : report_text(report, style));
  }
  return report.count(Severity::kError) == 0 ? kNoError : kErrorFinding;
}

}  // namespace
}  // namespace csc

int main(int argc, char** argv) {
  try {
    return csc::run(csc::parse_arguments({argv + 1, argv + argc}));
  } catch (const csc::UserError& error) {
    std::fprintf(stderr, "cuda-stack-check: %s\n", csc::printable(error.what()).c_str());
    return csc::kBadRequest;
  } catch (const csc::Interrupted& interruption) {
    std::raise(interruption.signal);
    return csc::kOurFault;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "cuda-stack-check: internal fault, please report it: %s\n",
                 csc::printable(error.what()).c_str());
    return csc::kOurFault;
  }
}
