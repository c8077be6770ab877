// The engine never loads a library, and a broken driver can hang or crash its caller, so a small program asks.

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "components/library_names.h"
#include "gather/destination/driver_file.h"
#include "gather/installations/stubs.h"
#include "gather/probes/gpu.h"
#include "gather/probes/runner.h"
#include "gather/toolchain/commands.h"
#include "model/command.h"
#include "model/facts/destination.h"
#include "model/facts/gpu.h"
#include "model/facts/step.h"
#include "model/machine.h"
#include "platform/glibc/loader.h"
#include "platform/glibc/search.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/progress.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

constexpr int kDriverSeconds = 30;
constexpr const char* kWslDriver = "/usr/lib/wsl/lib/libcuda.so.1";

// 75 and 76 are the attributes for the compute capability.
constexpr const char* kDriverQuery = R"(#include <dlfcn.h>
#include <stdio.h>
#define CALL(name, types, arguments) (dlsym(driver, name) ? ((int(*) types)dlsym(driver, name)) arguments : -1)
int main(void) {
  int version = 0, count = 0, status, i;
  void* driver = dlopen("libcuda.so.1", RTLD_LAZY);
  if (!driver) return printf("error: %s\n", dlerror()), 1;
  CALL("cuDriverGetVersion", (int*), (&version));
  printf("version %d\n", version);
  fflush(stdout);
  status = CALL("cuInit", (unsigned), (0));
  printf("status %d\n", status);
  if (status == 0) CALL("cuDeviceGetCount", (int*), (&count));
  for (i = 0; i < count; ++i) {
    char name[256] = "";
    int device = i, major = 0, minor = 0;
    CALL("cuDeviceGet", (int*, int), (&device, i));
    CALL("cuDeviceGetName", (char*, int, int), (name, 255, device));
    if (CALL("cuDeviceGetAttribute", (int*, int, int), (&major, 75, device)) == 0) {
      CALL("cuDeviceGetAttribute", (int*, int, int), (&minor, 76, device));
    } else {
      CALL("cuDeviceComputeCapability", (int*, int*, int), (&major, &minor, device));
    }
    printf("gpu %d %s\n", major * 10 + minor, name);
  }
  return 0;
}
)";

void read_driver_answer(DriverFacts& facts, const Outcome& outcome) {
  for (const std::string& line : lines(outcome.output)) {
    const std::string rest = after(line, " ");
    const int number = leading_version(rest).at(0);
    if (starts_with(line, "version ") && number != 0) facts.cuda = {{number / 1000, number % 1000 / 10}};
    if (starts_with(line, "status ")) facts.status = number;
    if (starts_with(line, "gpu ") && number != 0) facts.gpus.push_back({after(rest, " "), number});
  }
  if (!outcome.ok()) facts.silence = "asking it failed: " + failure_line(outcome);
  if (outcome.ok() && !facts.cuda.known()) facts.silence = "it does not tell its version";
}

// NVIDIA's cuda-compat package installs into the toolkit's directory, and conda's beside it.
std::string compat_driver_near(const System& system, const std::string& header) {
  std::string dir = dir_name(system.real_path(header));
  for (int depth = 0; depth < 3 && !header.empty(); ++depth) {
    dir = dir_name(dir);
    for (const char* name : {"compat/libcuda.so.1", "cuda-compat/libcuda.so.1"}) {
      if (system.is_file(path_join(dir, name))) return path_join(dir, name);
    }
  }
  return "";
}

}  // namespace

DriverFacts ask_driver(const System& system, const Strings& compiler, const std::string& cuda_header, int seconds,
                       const Progress& progress) {
  DriverFacts facts;
  LoaderSetup setup = loader_setup(system, host_machine());
  setup.binds_symbols = false;
  Loader loader(setup);
  const size_t index = loader.open({kDriverLibrary}, 0);
  facts.path = loader.result().objects[index].path;
  facts.found_by = loader.result().objects[index].found_by;
  facts.stub = !facts.path.empty() && is_stub(system, facts.path);
  if (facts.path.empty() || facts.stub) return facts;
  facts.is_in_wsl = system.is_file(kWslDriver);
  if (facts.is_in_wsl && !system.same_file(kWslDriver, facts.path)) facts.wsl_driver = kWslDriver;
  const DriverFile own = read_driver_file(system, facts.path);
  // Older packages have no note.
  facts.is_forward_compatible = !own.compatible_branches.empty() || ends_with(dir_name(facts.path), "compat");
  if (const std::string compat = compat_driver_near(system, cuda_header);
      !compat.empty() && !system.same_file(compat, facts.path)) {
    const std::vector<int> branches = read_driver_file(system, compat).compatible_branches;
    if (branches.empty() || !own.release.known() || has(branches, own.release.at(0))) facts.compat_driver = compat;
  }

  Runner runner(system, Caching::kOff, std::min(seconds, kDriverSeconds), progress);
  StepResult build{{"building a query for the driver", tool_command(compiler), {{"driver.c", kDriverQuery}}}};
  append(build.step.command.argv, {"-w", "-x", "c", runner.path("driver.c"), "-o", runner.path("driver"), "-ldl"});
  StepResult ask{{"asking the driver", {{runner.path("driver")}, {}}}};
  runner.run({&build});
  if (build.passed()) runner.run({&ask});
  read_driver_answer(facts, (build.passed() ? ask : build).outcome);
  return facts;
}

}  // namespace csc
