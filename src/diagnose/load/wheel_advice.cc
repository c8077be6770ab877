// Commands for pip that leave the other packages of the environment working.

#include <string>
#include <vector>

#include "components/installable.h"
#include "components/library_names.h"
#include "components/process_cuda.h"
#include "components/python/package.h"
#include "components/python/registry.h"
#include "components/symbol_history.h"
#include "diagnose/load/rules.h"
#include "model/facts/installed_copy.h"
#include "model/facts/process.h"
#include "model/facts/python.h"
#include "model/finding.h"
#include "model/library_name.h"
#include "model/package.h"
#include "model/remedy.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/shell.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

struct Wheel {
  std::string requirement;  // "nvidia-cudnn-cu12==9.*"
  std::string soname;
  const Package* package = nullptr;

  [[nodiscard]] std::string name() const { return requirement.substr(0, requirement.find_first_of("<>=")); }

  // Where it puts its libraries. From CUDA 13, the toolkit's wheels share one directory.
  [[nodiscard]] std::string library_dir(const Version& cuda) const {
    if (package->in_toolkit && cuda.at(0) >= 13) return "nvidia/cu" + cuda.first(1).text() + "/lib";
    if (!starts_with(name(), "nvidia-"))
      return package->wheel_dirs.empty() ? before(name(), "-") + "_libs" : package->wheel_dirs[0] + "/lib";
    return "nvidia/" + replace_all(after(wheel_family(name()), "-"), "-", "_") + "/lib";
  }
};

std::vector<Wheel> wheels_with(const Strings& sonames, const Version& cuda) {
  std::vector<Wheel> wheels;
  for (const std::string& soname : sonames) {
    const Package* package = package_of_library(soname);
    if (package == nullptr || !cuda.known()) continue;
    Wanted wanted{package, {}, {{"==", cuda.first(1)}}};
    if (package->wheel_needs_major) wanted.range = {{"==", name_version(soname).first(1)}};
    // The process shows that a newer CUDA exists, and its wheels will be named as those before it.
    const bool is_newer = cuda.at(0) > sampled_cuda_releases().back().at(0);
    for (const std::string& requirement :
         is_newer ? split(wheel_for(soname, cuda.at(0)), " ") : install_arguments(Manager::kPip, wanted)) {
      if (!any(wheels, [&](const Wheel& wheel) { return wheel.requirement == requirement; }))
        wheels.push_back({requirement, soname, package});
    }
  }
  return wheels;
}

// An installed wheel that pip would remove or overwrite for this one, and a package that needs it as it is.
struct WheelInTheWay {
  const Distribution* wheel = nullptr;
  const Distribution* user = nullptr;
};

WheelInTheWay wheel_in_the_way(const PythonFacts& python, const Wheel& wanted) {
  for (const Distribution& installed : python.distributions) {
    if (wheel_family(installed.name) != wheel_family(wanted.name())) continue;
    const bool has_that_major = compare(installed.release().first(1), name_version(wanted.soname)) == 0;
    // The toolkit's wheels for two CUDAs hold files of different names.
    const bool gets_overwritten = installed.name != wanted.name() && !wanted.package->in_toolkit;
    const bool gets_replaced = installed.name == wanted.name() && wanted.package->wheel_needs_major && !has_that_major;
    const Distribution* user =
        first(python.distributions, [&](const Distribution& other) { return other.pin_on(installed.name) != nullptr; });
    if (user != nullptr && (gets_overwritten || gets_replaced)) return {&installed, user};
  }
  return {};
}

// A wheel that is pinned but gone comes back in the pinned release.
std::string requirement_of(const PythonFacts& python, const Wheel& wheel) {
  for (const Distribution& distribution : python.distributions) {
    const Pin* pin = distribution.pin_on(wheel.name());
    if (pin != nullptr && pin->exact().known() &&
        (!wheel.package->wheel_needs_major || compare(pin->exact().first(1), name_version(wheel.soname)) == 0))
      return pin->name + pin->text;
  }
  return wheel.requirement;
}

bool finds_wheels(const Target& target) {
  const PythonPackage* package = find_python_package(target.package);
  return package != nullptr && package->finds_wheels;
}

std::string advise_wheels_for(const ProcessFacts& facts, const std::vector<Wheel>& wheels, const Version& cuda,
                              Finding& finding) {
  const PythonFacts& python = *facts.target.python;
  bool keeps_apart = false;
  Strings requirements;
  for (const Wheel& wheel : wheels) {
    requirements.push_back(requirement_of(python, wheel));
    const auto [installed, user] = wheel_in_the_way(python, wheel);
    if (user == nullptr) continue;
    const std::string conflict =
        concat({user->title(), " requires ", installed->title(), ", which ", wheel.name(), " would replace"});
    if (compare(installed->release().first(1), name_version(wheel.soname)) == 0) {
      finding.evidence.push_back(
          {"conflict",
           concat({conflict, "; both have ", wheel.soname, ", so these two releases cannot share an environment"}), "",
           Evidence::Role::kConflict});
      return "";
    }
    finding.evidence.push_back({"conflict", conflict});
    keeps_apart = true;
  }
  const std::string home =
      keeps_apart ? path_join(dir_name(python.site), "wheels-for-" + facts.target.package) : python.site;
  std::string command = "pip install ";
  if (keeps_apart) command += "--no-deps --target " + shell_quote(inner_path(facts, home)) + " ";
  command += shell_join(requirements);
  if (!keeps_apart && finds_wheels(facts.target)) return command;
  Strings dirs;
  for (const Wheel& wheel : wheels) add_once(dirs, path_join(home, wheel.library_dir(cuda)));
  add_all_once(dirs, facts.repair_path);
  return command + " && " + advise_library_path(facts, dirs);
}

bool can_be_installed(const PythonPackage& package, const PythonRelease& release, const ProcessFacts& facts) {
  if (release.needs_executable_stack && facts.glibc.known() && compare(facts.glibc, {{2, 41}}) >= 0) return false;
  const PythonFacts* python = facts.target.python.get();
  if (python == nullptr) return true;
  const std::string& name = package.gpu_distribution.empty() ? package.name : package.gpu_distribution;
  return satisfies(python->version, release.pythons).value_or(true) &&
         python->objectors(name, release.versions).empty();
}

}  // namespace

std::string advise_wheels(const ProcessFacts& facts, const Strings& sonames, const Version& cuda, Finding& finding) {
  const std::vector<Wheel> wheels = wheels_with(sonames, cuda);
  if (wheels.empty()) return "";
  if (facts.target.python) return advise_wheels_for(facts, wheels, cuda, finding);
  Strings requirements;
  for (const Wheel& wheel : wheels) requirements.push_back(wheel.requirement);
  std::string command = "pip install " + shell_join(requirements);
  if (finds_wheels(facts.target)) return command;
  return command + ", and add the wheels' directories (site-packages/nvidia/*/lib) to LD_LIBRARY_PATH";
}

std::string advise_release(const ProcessFacts& facts, const Version& built_for) {
  const PythonPackage* package = find_python_package(facts.target.package);
  if (package == nullptr) return "";
  const bool has_its_cuda =
      any(facts.cudas, [&](const InstalledCopy& copy) { return copy.version.at(0) == built_for.at(0); });
  for (const InstalledCopy& cuda : facts.cudas) {
    const int major = cuda.version.at(0);
    const InstalledCopy* cudnn =
        first(facts.cudnns, [&](const InstalledCopy& copy) { return copy.cuda.at(0) == major; });
    // With the right CUDA, another release helps only if it is the cuDNN that does not fit.
    const bool wants_other_cudnn = cudnn != nullptr && compare(cudnn_of_process(facts), cudnn->version) != 0;
    if (has_its_cuda && (built_for.at(0) != major || !wants_other_cudnn)) continue;
    const int cudnn_major = cudnn == nullptr ? 0 : cudnn->version.at(0);
    std::string stack = "CUDA " + std::to_string(major);
    if (cudnn != nullptr) stack += " and cuDNN " + std::to_string(cudnn_major);
    const PythonRelease* release = fitting_release(*package, major, cudnn_major);
    if (release == nullptr || !can_be_installed(*package, *release, facts)) continue;
    const std::string installed = before(facts.target.title, " ");
    return "for this machine's " + stack + ", " +
           replace_all(release->command, kInstalledDistribution, shell_quote(installed));
  }
  return "";
}

}  // namespace csc
