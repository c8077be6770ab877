#include "components/library_names.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "components/other_packages.h"
#include "components/registry.h"
#include "model/component.h"
#include "model/library_name.h"
#include "model/package.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

constexpr int kFirstListedCuda = 10;  // in Numbering::own_numbers

bool has_link_name(const Strings& patterns, const std::string& link) {
  return any(patterns, [&](std::string_view pattern) {
    if (!ends_with(pattern, "*")) return link == pattern;
    return starts_with(link, pattern.substr(0, pattern.size() - 1));
  });
}

}  // namespace

const Component* component_of_library(const std::string& path) {
  const std::string link = plain_name(path);
  return first(catalog(), [&](const Component& component) {
    if (component.only_in_builds) return false;
    return has(component.libraries, link) || has(component.companions, link) ||
           has_link_name(component.relatives, link);
  });
}

const Package* package_of_library(const std::string& path) {
  const std::string link = plain_name(path);
  for (const Component& component : catalog()) {
    if (has_link_name(component.package.libraries, link)) return &component.package;
  }
  return first(other_nvidia_packages(), [&](const Package& package) { return has_link_name(package.libraries, link); });
}

const Component* family_of_library(const std::string& path) {
  return first(catalog(), [&](const Component& component) {
    return !component.family_prefix.empty() && starts_with(link_name(path), component.family_prefix);
  });
}

bool is_nvidia_library(const std::string& path) {
  const Package* package = package_of_library(path);
  return (package != nullptr && package->nvidia) || is_driver_library(path);
}

bool is_toolkit_library(const std::string& path) {
  const Package* package = package_of_library(path);
  return package != nullptr && package->in_toolkit;
}

bool is_sublibrary(const std::string& path) {
  return any(catalog(), [&](const Component& component) { return is_sublibrary_of(component, path); });
}

bool is_opened_part(const std::string& path) {
  const Component* component = component_of_library(path);
  return component != nullptr && starts_with_any(link_name(path), component->opened_parts);
}

bool is_addon_library(const std::string& path) {
  const Component* component = component_of_library(path);
  return component != nullptr && component->is_addon;
}

bool is_driver_library(const std::string& path) {
  return starts_with_any(base_name(path), {"libcuda.so", "libnvidia-", "libnvcuvid.so", "libnvoptix.so", "libnvdla",
                                           "libcudla.so", "libnvmedia", "libnvrm"});
}

bool is_cuda_driver(const std::string& path) { return link_name(path) == link_name(kDriverLibrary); }

bool may_define(const std::string& library, const std::string& symbol) {
  if (is_cuda_driver(library)) return starts_with(symbol, "cu");
  return link_name(library) != "nvidia-ml" || starts_with(symbol, "nvml");
}

std::vector<int> cuda_majors_of(const std::string& soname) {
  const Version number = name_version(soname);
  if (!number.known() || !is_toolkit_library(soname)) return {};
  const Numbering& numbering = package_of_library(soname)->numbering;
  const int major = number.at(0);
  // Up to CUDA 10.0, every library had the toolkit's major and minor.
  const bool is_old = number.parts.size() == 2 && compare(number, {{10, 0}}) <= 0 && major >= 6;
  if (numbering.follows_cuda || is_old) {
    const bool is_a_year = major >= 100;  // as in libcupti.so.2024.3.2
    if (is_a_year) return {};
    return {major};
  }
  std::vector<int> majors;
  for (size_t i = 0; i < numbering.own_numbers.size(); ++i) {
    const int cuda = kFirstListedCuda + static_cast<int>(i);
    const bool by_exception = any(numbering.exceptions, [&](const SonameException& exception) {
      return exception.number == std::to_string(major) && satisfies({{cuda}}, exception.cuda).value_or(true);
    });
    if (numbering.own_numbers[i] == major || by_exception) majors.push_back(cuda);
  }
  return majors;
}

std::string toolkit_soname(const std::string& link, const Version& cuda) {
  const std::string stem = "lib" + link + ".so.";
  if (!cuda.known() || !is_toolkit_library(stem)) return "";
  const Numbering& numbering = package_of_library(stem)->numbering;
  const int major = cuda.at(0);
  const std::string with_minor = std::to_string(major) + "." + std::to_string(cuda.at(1));
  if (major < kFirstListedCuda || with_minor == "10.0") return stem + with_minor;
  for (const SonameException& exception : numbering.exceptions) {
    if (satisfies(cuda, exception.cuda).value_or(false))
      return stem + (exception.number.empty() ? with_minor : exception.number);
  }
  if (numbering.follows_cuda) return stem + std::to_string(major);
  const auto index = static_cast<size_t>(major - kFirstListedCuda);
  return index < numbering.own_numbers.size() ? stem + std::to_string(numbering.own_numbers[index]) : "";
}

Strings toolkit_landmarks() { return {"libcudart.so", "libcublas.so"}; }

std::string wheel_name(const Package& package, int cuda) {
  if (cuda < package.first_wheel_cuda || package.wheel.empty()) return "";
  // From CUDA 13 the toolkit's wheels have no suffix.
  if (package.in_toolkit && cuda >= 13) return package.wheel;
  return package.wheel + "-cu" + std::to_string(cuda);
}

std::string wheel_family(const std::string& name) {
  const size_t suffix = name.rfind("-cu1");
  return suffix != std::string::npos && to_number(name.substr(suffix + 3)) ? name.substr(0, suffix) : name;
}

std::string wheel_for(const std::string& soname, int cuda) {
  const Package* package = package_of_library(soname);
  if (package == nullptr) return "";
  std::string name = wheel_name(*package, cuda);
  // Without a suffix, only the version says which SONAME a wheel has.
  const bool needs_major = package->wheel_needs_major || name == package->wheel;
  if (name.empty() || !needs_major) return name;
  return name + "==" + name_version(soname).first(1).text() + ".*";
}

}  // namespace csc
