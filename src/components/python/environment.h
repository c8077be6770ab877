#pragma once

#include <string>
#include <vector>

#include "model/binary.h"
#include "model/facts/python.h"
#include "model/inspector.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

// A Python environment, as its files describe it.
struct PythonEnvironment {
  const Inspector& files;
  std::string executable = {};
  ElfInfo elf = {};
  Strings sites = {};  // the directories that `import` searches for packages, in order
  std::vector<Distribution> distributions = {};
  std::string include_dir = {};  // where Python.h is, or would be

  Version version = {};

  // The directory of a package such as "torch" or "jax_plugins/xla_cuda12", or "".
  [[nodiscard]] std::string package_dir(const std::string& name) const;
  // The distribution beside a package that has the first possible of these names, which may end in "*"; or null.
  [[nodiscard]] const Distribution* distribution_of(const std::string& package_dir, const Strings& names) const;
  // The library directories of NVIDIA's wheels.
  [[nodiscard]] Strings wheel_library_dirs() const;
};

}  // namespace csc
