#pragma once

// What we learned about the CUDA compiler, and about the driver and its GPUs.

#include <optional>
#include <string>
#include <vector>

#include "model/build.h"
#include "model/command.h"
#include "model/facts/destination.h"
#include "model/facts/step.h"
#include "model/load_result.h"
#include "model/setting.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

constexpr const char* kNvccProgram = "nvcc";
// The name of the driver's line in a report.
constexpr const char* kDriverRow = "driver";

// A flag for architectures, or an entry of a list of them, that the compiler refuses.
struct RejectedArch {
  Origin origin;
  std::vector<GpuArch> archs;  // those that it seems to mean
  std::string line;            // the compiler's words
};

struct KernelFacts {
  Place compiler;  // empty if there is none
  Strings searched;
  Place bound_to;
  // Where only our search chose the compiler: the one that CMake's search would choose, or "" for none.
  std::optional<std::string> found_by_cmake;
  std::string clang;  // "Clang 14.0.6" if that is the CUDA compiler
  Place toolkit;      // the one that Clang is given
  Version version;    // of the compiler's toolkit
  Strings known_archs;
  Place host;
  std::string host_description;  // "GCC 13.4.0"; empty if it does not run
  bool host_is_clang = false;
  Version glibc;
  Place header;  // the cuda_runtime_api.h that the compiler takes
  Version header_version;
  std::string own_header;  // that of its own toolkit
  // A directory from which the compiler read headers that differ from its toolkit's of the same name, and those names.
  Place foreign_dir;
  Strings foreign_headers;

  Flags flags;           // all that the compiler reads, in order, with those of its variables and option files
  Strings option_files;  // which is the `file` of their flags' settings
  Command command;       // compiles a file as the build would, for the architectures that were not rejected
  Strings added_flags;
  std::vector<GpuArch> requested;
  std::vector<GpuArch> archs;  // those that `command` compiles for; empty if it leaves that to the compiler
  bool lacks_gpu = false;      // "native" was requested, and there is none
  std::vector<RejectedArch> rejected;
  Strings unknown_archs;      // those of their names that it refuses however they are spelled
  StepResult with_all_archs;  // the attempt that showed them
  StepResult dry_run;
  StepResult unforced;  // after a failure, the toolkit's headers without --allow-unsupported-compiler
  StepResult compile;
  StepResult link;
  std::string work_dir;

  [[nodiscard]] std::string title() const { return clang.empty() ? "nvcc " + version.text() : clang; }
};

struct DriverFacts {
  std::string path;  // of the libcuda.so.1 that would load; empty without one
  FoundBy found_by = FoundBy::kNothing;
  bool stub = false;
  std::string silence;  // why it gave no answer
  Version cuda;         // the newest that it supports
  int status = 0;       // cuInit's
  std::vector<Gpu> gpus;
  bool is_forward_compatible = false;  // it is of a cuda-compat package
  bool is_in_wsl = false;
  // Two other files of that name, if they exist and are not the one that would load.
  std::string wsl_driver;     // the one that Windows supplies
  std::string compat_driver;  // the toolkit's forward-compatible one, if it works with this machine's kernel module

  // Any other failure of cuInit says nothing about the GPUs.
  [[nodiscard]] bool finds_no_gpu() const { return status == 100 || (status == 0 && gpus.empty()); }
};

}  // namespace csc
