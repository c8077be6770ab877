#include "gather/python/targets.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "components/python/environment.h"
#include "components/python/package.h"
#include "components/python/registry.h"
#include "gather/processes/launch.h"
#include "gather/python/extensions.h"
#include "gather/python/importing.h"
#include "model/facts/python.h"
#include "platform/glibc/search.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

std::shared_ptr<const PythonFacts> facts_of_environment(const PythonEnvironment& python) {
  const std::string* site = first(python.sites, [](const std::string& dir) { return ends_with(dir, "-packages"); });
  return std::make_shared<const PythonFacts>(
      PythonFacts{python.version, site == nullptr ? "" : *site, python.distributions});
}

Launch launch_of(const PythonEnvironment& python, const Startup& interpreter, const PythonPackage& package,
                 PackageUse use) {
  Launch launch{use.target};
  if (!use.steps) {
    if (launch.target.skipped.empty()) launch.target.skipped = "a build without CUDA";
    return launch;
  }
  launch.start = start_and_import(python, interpreter, {use.steps});
  // Some packages load their own copies of NVIDIA's libraries, which then serve whatever is imported later.
  for (const PythonPackage& other : python_packages()) {
    if (&other == &package || other.import_first == nullptr) continue;
    if (const ImportSteps steps = other.import_first(python)) {
      use.preludes.emplace_back("put `import " + other.name + "` before `import " + package.name + "`", steps);
    }
  }
  for (const auto& [advice, steps] : use.preludes) {
    launch.preludes.push_back({advice, start_and_import(python, interpreter, {steps, use.steps})});
  }
  return launch;
}

}  // namespace

std::optional<Launch> python_file_target(const PythonEnvironment& python, const Startup& interpreter,
                                         const LoaderSetup& setup, const std::string& path) {
  std::optional<Launch> launch = extension_file_target(python, interpreter, setup, path);
  if (launch) launch->target.python = facts_of_environment(python);
  return launch;
}

std::vector<Launch> python_targets(const PythonEnvironment& python, const Startup& interpreter,
                                   const LoaderSetup& setup) {
  std::vector<Launch> launches;
  for (const PythonPackage& package : python_packages()) {
    for (const PackageUse& use : package.find(python)) launches.push_back(launch_of(python, interpreter, package, use));
  }
  append(launches, extension_targets(python, interpreter, setup));
  const std::shared_ptr<const PythonFacts> facts = facts_of_environment(python);
  for (Launch& launch : launches) launch.target.python = facts;
  return launches;
}

Strings python_library_dirs(const PythonEnvironment& python) {
  Strings dirs = python.wheel_library_dirs();
  for (const std::string& site : python.sites) {
    for (const PythonPackage& package : python_packages()) {
      for (const std::string& name : package.library_dirs) dirs.push_back(path_join(site, name));
    }
  }
  return dirs;
}

}  // namespace csc
