#pragma once

// The machine that will run a program, and what the program brings there.

#include <string>
#include <vector>

#include "model/component.h"
#include "model/gpu_code.h"
#include "model/load_result.h"
#include "util/version.h"

namespace csc {

struct Gpu {
  std::string name;
  int capability = 0;  // 86 for 8.6
};

// A driver's library, as its file tells.
struct DriverFile {
  std::string path;
  Version release;  // 550.54.15
  // If it is of a forward-compatibility package, the branches of the kernel's driver that it works with.
  std::vector<int> compatible_branches = {};
};

struct Destination {
  std::vector<Gpu> gpus;
  Version driver;
  bool is_named = false;           // by the user; otherwise it is this machine
  bool may_run_elsewhere = false;  // as after a link, so that nothing about this machine is an error
  DriverFile library = {};         // that would load, if it has a say
  Version kernel_driver = {};      // this machine's

  [[nodiscard]] bool empty() const { return gpus.empty() && !driver.known(); }
};

struct CodeFile {
  std::string path;
  GpuCode code;
  const Component* component = nullptr;  // if it is one of NVIDIA's
  Need need = Need::kRequired;
  bool is_called = true;  // the user's own files link it, and not only another library
};

struct DestinationFacts {
  Destination destination;
  std::string subject;  // "app", "torch 2.5.1"
  std::string package;  // the Python package that it is, if any
  std::vector<CodeFile> files;
  Version runtime;  // the newest CUDA among its libraries, as far as a driver must match it
  std::string runtime_file;
  bool chooses_among_files = false;  // as a package does that has one for each generation of GPUs
  bool is_dependency = false;        // another package brought it along, and may use it only on some GPUs
};

}  // namespace csc
