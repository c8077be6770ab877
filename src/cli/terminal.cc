#include "cli/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstddef>
#include <cstdio>
#include <ctime>
#include <string>

#include "cli/engine.h"
#include "cli/invocation.h"
#include "components/registry.h"
#include "model/answer.h"
#include "model/finding.h"
#include "model/report.h"
#include "output/answer_text.h"
#include "output/bazel.h"
#include "output/cmake.h"
#include "output/text.h"
#include "platform/scratch.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

bool is_terminal(const System& system, int descriptor) {
  return isatty(descriptor) != 0 && system.variable("TERM") != "dumb";
}

// Text that goes to a file or a pipe is wrapped only on request, so that a search finds each sentence whole.
size_t text_width(const System& system) {
  if (const auto columns = to_number(system.variable("COLUMNS"))) return static_cast<size_t>(*columns);
  winsize size = {};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

// The environment variables that had a say, and are set. Nothing else of the environment gets into a report.
Variables variables_for_report(const System& system) {
  Strings names = system.consulted_variables();
  append(names, hint_variables());
  Variables variables;
  for (const std::string& name : names) {
    const bool is_personal = is_one_of(name, {"HOME", "TERM", "NO_COLOR", "TMPDIR", "XDG_CACHE_HOME"});
    if (!is_personal && !system.variable(name).empty()) variables[name] = system.variable(name);
  }
  return variables;
}

void write_for_front_end(const std::string& path, const std::string& text) {
  if (!write_file(path, text)) throw UserError("cannot write " + path);
}

void print_report(const System& system, const Invocation& invocation, Report& report) {
  if (invocation.format != nullptr) {
    report.variables = variables_for_report(system);
    print(invocation.format->write_report(report));
    return;
  }
  const bool in_colour = is_terminal(system, STDOUT_FILENO) && system.variable("NO_COLOR").empty();
  print(report_text(report, {in_colour, invocation.verbose, text_width(system)}));
}

}  // namespace

void print(const std::string& text) {
  if (std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0)
    throw UserError("cannot write the report to standard output");
}

ExitStatus deliver_report(const System& system, const Invocation& invocation, Report report) {
  if (!invocation.cmake_output.empty()) {
    write_for_front_end(invocation.cmake_output, report_cmake(system, report));
  } else if (!invocation.bazel_output.empty()) {
    write_for_front_end(invocation.bazel_output, report_bazel(system, report));
  } else if (!invocation.quiet || report.verdict() != Verdict::kOk) {
    print_report(system, invocation, report);
  }
  return report.count(Severity::kError) == 0 ? kNoError : kErrorFinding;
}

void deliver_answer(const System& system, const Invocation& invocation, const Answer& answer) {
  print(invocation.format != nullptr ? invocation.format->write_answer(answer)
                                     : answer_text(answer, text_width(system)));
}

ProgressLine::ProgressLine(const System& system, bool in_logs)
    : on_terminal_(is_terminal(system, STDERR_FILENO)), in_logs_(in_logs) {}

void ProgressLine::show(const std::string& text) {
  constexpr std::time_t kSecondsBetweenLines = 4;
  if (on_terminal_) {
    std::fprintf(stderr, "\r\033[K%.72s%s", printable(text).c_str(), text.empty() ? "" : "...");
  } else if (in_logs_ && !text.empty() && std::time(nullptr) - shown_ >= kSecondsBetweenLines) {
    std::fprintf(stderr, "%s...\n", printable(text).c_str());
    shown_ = std::time(nullptr);
  }
}

}  // namespace csc
