#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "check/check.h"
#include "cli/arguments.h"
#include "load/load.h"
#include "support/error.h"

namespace csc {
namespace {

enum ExitStatus { kNoError = 0, kErrorFinding = 1, kBadRequest = 2, kOurFault = 3 };

bool is_terminal(int descriptor) { return isatty(descriptor) != 0 && environment("TERM") != "dumb"; }

// One line on the terminal that says what is running, and is gone afterwards.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { show(""); }

  void show(const std::string& text) const {
    if (enabled_) std::fprintf(stderr, "\r\033[K%.72s%s", text.c_str(), text.empty() ? "" : "...");
  }

 private:
  bool enabled_ = is_terminal(STDERR_FILENO);
};

Report check_with_progress(const Request& request) {
  const ProgressLine line;
  return run_check(request, [&](const std::string& activity) { line.show(activity); });
}

void print(const std::string& text) {
  if (std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0)
    throw UserError("cannot write the report to standard output");
}

ExitStatus run(const Invocation& invocation) {
  if (invocation.action == Invocation::Action::kHelp || invocation.action == Invocation::Action::kVersion) {
    print(invocation.action == Invocation::Action::kHelp ? help_text() : "cuda-stack-check " CSC_VERSION "\n");
    return kNoError;
  }
  const Report report = invocation.action == Invocation::Action::kLoad ? run_load(invocation.load, invocation.request)
                                                                       : check_with_progress(invocation.request);
  const bool for_cmake = !invocation.cmake_output.empty();
  if (const std::string& file = for_cmake ? invocation.cmake_output : invocation.bazel_output; !file.empty()) {
    if (!write_file(file, for_cmake ? report_cmake(report) : report_bazel(report)))
      throw UserError("cannot write " + file);
  } else {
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
