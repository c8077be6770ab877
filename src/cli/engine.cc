#include "cli/engine.h"

#include <csignal>
#include <cstdio>
#include <exception>
#include <new>
#include <string>

#include "cli/arguments.h"
#include "cli/help.h"
#include "cli/invocation.h"
#include "cli/terminal.h"
#include "gather/probes/machine_trouble.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

// Every package installs the CMake files at the same place beside the program.
std::string cmake_include_file(const System& system) {
  const std::string prefix = dir_name(dir_name(system.real_path("/proc/self/exe")));
  std::string path = path_join(prefix, "share/cmake/CudaStackCheck/CudaStackCheckProject.cmake");
  if (!system.is_file(path))
    throw UserError("--cmake-include needs the CMake package beside the program, but " + path + " " +
                    system.why_unreadable(path));
  return path;
}

ExitStatus run_invocation(const System& system, const Engine& engine, const Invocation& invocation) {
  switch (invocation.page) {
    case Page::kNone:
      return invocation.command->run(system, invocation);
    case Page::kHelp:
      print(help_text());
      break;
    case Page::kVersion:
      print("cuda-stack-check " CSC_VERSION "\n");
      break;
    case Page::kCMakeInclude:
      print(cmake_include_file(system) + "\n");
      break;
    case Page::kFindings:
      print(engine.findings_page());
      break;
  }
  return kNoError;
}

}  // namespace

int run_engine(const Engine& engine, int argc, char** argv) {
  // A write past `ulimit -f` then fails and can be explained. Unlike SIG_IGN, a handler does not pass to our children.
  std::signal(SIGXFSZ, [](int) {});
  try {
    if (const std::string trouble = trouble_with_own_stack(); !trouble.empty()) throw UserError(trouble);
    const System system = System::real();
    Invocation invocation = parse_arguments(system, engine, {argv + 1, argv + argc});
    invocation.read_image = engine.read_image;
    return run_invocation(system, engine, invocation);
  } catch (const UserError& error) {
    std::fprintf(stderr, "cuda-stack-check: %s\n", printable(error.what()).c_str());
    return kBadRequest;
  } catch (const std::bad_alloc&) {
    std::fputs("cuda-stack-check: there is not enough memory; see `ulimit -v`\n", stderr);
    return kBadRequest;
  } catch (const Interrupted& interruption) {
    // Our children and temporary files are gone by now, so the signal can take its usual course.
    std::raise(interruption.signal);
    return kOurFault;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "cuda-stack-check: internal fault, please report it: %s\n", printable(error.what()).c_str());
    return kOurFault;
  }
}

}  // namespace csc
