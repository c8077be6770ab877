#include "components/installable.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "components/library_names.h"
#include "components/symbol_history.h"
#include "model/package.h"
#include "model/remedy.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

Range exactly(const Version& version) {
  if (!version.known()) return {};
  return {{"==", version}};
}

// The release that a range names, such as that of the user's toolkit. It may be only a major.
Version named_release(const Range& range) {
  Version named;
  for (const Bound& bound : range) {
    if (bound.relation == "==" && bound.version.parts.size() > named.parts.size()) named = bound.version;
  }
  return named.first(2);
}

// The releases of CUDA in the range, the newest first; but a range that is open upwards stays as low a major as it can.
std::vector<Version> cuda_releases_in(const Range& range) {
  static const std::vector<Version> sampled = sampled_cuda_releases();
  std::vector<Version> releases = sampled;
  // These are in no sample: one old release, and those that have come since.
  const Version newest = releases.back();
  const Version named = named_release(range);
  const bool is_recent = named.at(0) == newest.at(0) && compare(named, newest) > 0;
  if (is_recent || named.parts == std::vector{11, 4}) releases.push_back(named);
  remove_where(releases, [&](const Version& release) { return !can_both_hold(exactly(release), range); });
  sort_descending_by(releases, [](const Version& release) { return release.parts; });
  const bool is_open =
      !range.empty() && every(range, [](const Bound& bound) { return starts_with(bound.relation, ">"); });
  if (is_open) sort_by(releases, [](const Version& release) { return release.at(0); });
  return releases;
}

bool has_toolkits_minor(const Package& package, const Version& cuda) {
  const bool has_its_own = package.own_minors_from_cuda != 0 && cuda.at(0) >= package.own_minors_from_cuda;
  return package.wheel_has_cuda_version && cuda.at(0) >= 12 && !has_its_own;
}

// As much as that release of CUDA tells of the version of one of its libraries.
Version version_in_toolkit(const Package& package, const Version& cuda) {
  if (has_toolkits_minor(package, cuda)) return cuda;
  if (package.numbering.follows_cuda) return cuda.first(1);
  const auto index = static_cast<size_t>(cuda.at(0) - 10);
  if (cuda.at(0) < 10 || index >= package.numbering.own_numbers.size()) return {};
  return {{package.numbering.own_numbers[index]}};
}

bool is_published(Manager manager, const Wanted& wanted, const Version& cuda) {
  const Package& package = *wanted.package;
  if (package.in_toolkit && !can_both_hold(exactly(version_in_toolkit(package, cuda)), wanted.range)) return false;
  const bool has_own_list = manager == Manager::kPip && !package.wheel_releases.empty();
  const std::vector<Releases>& published = has_own_list ? package.wheel_releases : package.releases;
  return published.empty() || any(published, [&](const Releases& releases) {
           return can_both_hold(exactly(cuda), releases.cuda) && can_both_hold(wanted.range, releases.own);
         });
}

bool knows_its_releases(const Package& package, const Version& cuda) {
  return version_in_toolkit(package, cuda).known() || any(package.releases, [&](const Releases& releases) {
           return !releases.own.empty() && can_both_hold(exactly(cuda), releases.cuda);
         });
}

// For conda and pip, to which 7.6 means 7.6.0.
std::string package_range(const Range& range) {
  Strings bounds;
  for (Bound bound : range) {
    if (bound.relation == "<=" || bound.relation == ">") {
      ++bound.version.parts.back();
      bound.relation = bound.relation == "<=" ? "<" : ">=";
    }
    const bool is_prefix = bound.relation == "==" || bound.relation == "!=";
    add_once(bounds, bound.relation + bound.version.text() + (is_prefix ? ".*" : ""));
  }
  return join(bounds, ",");
}

// What a command should hold CUDA to: the very release that was named, and else no more than it must.
Version release_to_pin(const Wanted& wanted, const Version& cuda) {
  Version named = named_release(wanted.cuda);
  if (named.known() && (wanted.cuda.size() == 1 || named.parts.size() > 1)) return named;
  return wanted.package->in_toolkit ? cuda : cuda.first(1);
}

// Before CUDA 12 the toolkit was two packages, and the one with the headers and nvcc has only some releases.
Strings old_conda_toolkit(const Wanted& wanted, const Version& cuda) {
  if (!wanted.range.empty()) return {};
  if (wanted.only_to_run) return {"cudatoolkit=" + release_to_pin(wanted, cuda).text()};
  if (!satisfies(cuda, parse_range(">=10,!=10.2,!=11.0,<=11.7")).value_or(false)) return {};
  return {"cudatoolkit-dev=" + cuda.text()};
}

Strings conda_arguments(const Wanted& wanted, const Version& cuda) {
  const Package& package = *wanted.package;
  if (package.conda.empty()) return {};
  if (package.in_toolkit && cuda.known() && cuda.at(0) < 12) return old_conda_toolkit(wanted, cuda);
  Strings names = {package.conda + package_range(wanted.range)};
  if (!cuda.known()) return names;
  names.push_back((cuda.at(0) < 11 ? "cudatoolkit=" : "cuda-version=") + release_to_pin(wanted, cuda).text());
  return names;
}

// NVIDIA's repository has a package for each release of the toolkit.
Strings apt_toolkit_names(const Wanted& wanted, const Version& cuda) {
  const Package& package = *wanted.package;
  const Version version = version_in_toolkit(package, cuda);
  const bool has_that_version = satisfies(version, wanted.range).value_or(named_release(wanted.range).known());
  if (package.apt.empty() || !wanted.machine.empty() || (!wanted.range.empty() && !has_that_version)) return {};
  // Its parts had other names before CUDA 11.
  Strings names = cuda.at(0) < 11 ? Strings{"cuda-toolkit"} : package.apt;
  for (std::string& name : names) name += "-" + replace_all(cuda.text(), ".", "-");
  return names;
}

Strings apt_names(const Wanted& wanted, const Version& cuda) {
  const Package& package = *wanted.package;
  if (package.in_toolkit) return apt_toolkit_names(wanted, cuda);
  if (package.apt_names_for != nullptr) return package.apt_names_for(wanted.range, cuda);
  // These names give the newest release, or the distribution's, which a range may rule out.
  if (!wanted.range.empty()) return {};
  if (!package.apt_by_cuda.empty() && cuda.at(0) >= 12) return {package.apt_by_cuda + "-cuda-" + cuda.first(1).text()};
  return package.apt;
}

Strings apt_arguments(const Wanted& wanted, const Version& cuda) {
  Strings names = apt_names(wanted, cuda);
  if (names.empty() || wanted.machine.empty()) return names;
  if (!is_one_of(wanted.machine, {"aarch64", "x86-64"})) return {};
  // A distribution's other names are tools, which must run here.
  const size_t libraries = wanted.package->nvidia ? names.size() : 1;
  for (size_t i = 0; i < libraries; ++i)
    names[i].insert(std::min(names[i].find('='), names[i].size()), wanted.machine == "aarch64" ? ":arm64" : ":amd64");
  return names;
}

Strings pip_arguments(const Wanted& wanted, const Version& cuda) {
  const Package& package = *wanted.package;
  const std::string wheel = wheel_name(package, cuda.at(0));
  if (wheel.empty()) return {};
  Range range = wanted.range;
  if (package.in_toolkit && range.empty()) {
    const Version version = version_in_toolkit(package, release_to_pin(wanted, cuda));
    // A suffix such as -cu12 already holds it to the major.
    if (version.parts.size() > 1 || wheel == package.wheel) range = exactly(version);
  }
  return {wheel + package_range(range)};
}

// One unknown release where CUDA plays no part, or where the manager can choose.
std::vector<Version> cuda_releases_for(Manager manager, const Wanted& wanted) {
  const bool needs_release = wanted.package->in_toolkit && (manager == Manager::kApt || !wanted.range.empty());
  if (wanted.cuda.empty() && !needs_release) return {Version{}};
  return cuda_releases_in(wanted.cuda);
}

}  // namespace

Strings install_arguments(Manager manager, const Wanted& wanted) {
  if (manager != Manager::kApt && !wanted.machine.empty()) return {};
  for (const Version& cuda : cuda_releases_for(manager, wanted)) {
    if (!is_published(manager, wanted, cuda)) continue;
    if (!wanted.range.empty() && !knows_its_releases(*wanted.package, cuda)) continue;
    Strings arguments;
    if (manager == Manager::kApt) arguments = apt_arguments(wanted, cuda);
    if (manager == Manager::kConda) arguments = conda_arguments(wanted, cuda);
    if (manager == Manager::kPip) arguments = pip_arguments(wanted, cuda);
    if (!arguments.empty()) return arguments;
  }
  return {};
}

bool may_be_published(Manager manager, const Wanted& wanted) {
  return any(cuda_releases_for(manager, wanted), [&](const Version& cuda) {
    const bool is_old_toolkit = manager == Manager::kConda && wanted.package->in_toolkit && cuda.known() &&
                                cuda.at(0) < 12 && wanted.range.empty();
    return is_published(manager, wanted, cuda) && !(is_old_toolkit && old_conda_toolkit(wanted, cuda).empty());
  });
}

bool admits_newest(const Range& range) {
  return every(range,
               [](const Bound& bound) { return starts_with(bound.relation, ">") || bound.version.parts.size() == 1; });
}

}  // namespace csc
