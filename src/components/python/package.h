#pragma once

// What each package loads between `import` and its first use of the GPU, one package a file. Where that has changed
// between releases, the package's own Python source tells which way the installed one takes.

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "components/python/environment.h"
#include "components/python/importer.h"
#include "model/facts/process.h"
#include "model/facts/python.h"
#include "model/inspector.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

using ImportSteps = std::function<void(Importer&)>;

// One process to predict: a package, or one of its providers.
struct PackageUse {
  Target target;
  ImportSteps steps;                                               // none for a build without CUDA
  std::vector<std::pair<std::string, ImportSteps>> preludes = {};  // what a user could do first, in words and in steps
};
using Uses = std::vector<PackageUse>;

// How to get one of PyPI's builds. The same numbers from elsewhere may be other builds, which is why only advice comes
// from these: what an installed package needs is read from its files.
struct PythonRelease {
  int cuda = 0;
  int cudnn = 0;  // 0 if any will do
  std::string command;
  Range versions = {};
  Range pythons = {};  // that it has wheels for
  bool needs_executable_stack = false;
};

// In a command, this stands for the name of the distribution that is installed now.
constexpr const char* kInstalledDistribution = "{installed}";

struct PythonPackage {
  std::string name;
  Uses (*find)(const PythonEnvironment& python) = nullptr;
  // What `import NAME` loads, where importing it first can supply another package's libraries.
  ImportSteps (*import_first)(const PythonEnvironment& python) = nullptr;
  bool finds_wheels = false;            // it looks into NVIDIA's wheels by itself, at least in recent releases
  std::vector<PythonRelease> releases;  // newest first
  Strings library_dirs;                 // in site-packages, with NVIDIA's libraries that it or its extras bring

  Strings variants;  // how the names start of distributions that all install its files
  // A pair of those that is known to clash even where no list of files shows it.
  std::string cpu_distribution;
  std::string gpu_distribution;

  // A file of it that only serves an add-on, and the add-on's component.
  std::string addon_file;
  std::string addon;

  // For a framework, which other packages' compiled files link.
  ImportSteps (*import_for_extension)(const PythonEnvironment& python) = nullptr;
  Strings libraries;        // their link names
  Strings symbol_families;  // as symbol_family gives them
  std::string wheel_index;  // with a build such as "cu126" after it
  Strings companions;       // released together with it; their import fails if it is for another CUDA major
  // For one of those, the release that fits, if its number follows a rule.
  Version (*companion_release)(const std::string& name, const Version& release) = nullptr;

  [[nodiscard]] bool has_library(const std::string& path) const;
  [[nodiscard]] bool has_symbol(const std::string& symbol) const;
  [[nodiscard]] bool is_companion(const std::string& other) const { return has(companions, other); }
  // What to ask pip for, beside this release of the framework.
  [[nodiscard]] std::string companion_for(const std::string& other, const Version& release) const;
};

// Each is in the file of its name.
PythonPackage onnxruntime_entry();
PythonPackage torch_entry();
PythonPackage tensorflow_entry();
PythonPackage jax_entry();
PythonPackage cupy_entry();
PythonPackage ctranslate2_entry();

// What those files share.

constexpr const char* kUnknownCuda = "its files do not say which CUDA it was built for";

Target package_target(const std::string& package, const std::string& path, const Distribution* distribution);

// The nvidia-cudnn wheel that a distribution asks for, if only in an extra.
struct CudnnWheel {
  Version cuda;
  Version oldest;
};
CudnnWheel required_cudnn_wheel(const Inspector& files, const Distribution* distribution);

// The first version that follows `key` closely in a file of Python or JSON.
Version version_after(const std::string& text, const std::string& key);
Strings toolkit_sonames(Strings links, const Version& cuda);
// "libcudnn.so.9"; "" for an unknown version.
std::string cudnn_soname(const Version& cudnn);

}  // namespace csc
