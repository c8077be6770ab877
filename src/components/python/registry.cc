#include "components/python/registry.h"

#include <string>
#include <vector>

#include "components/python/package.h"
#include "components/registry.h"
#include "model/component.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {

const std::vector<PythonPackage>& python_packages() {
  static const std::vector<PythonPackage> packages = {
      onnxruntime_entry(), torch_entry(), tensorflow_entry(), jax_entry(), cupy_entry(), ctranslate2_entry(),
  };
  return packages;
}

const PythonPackage* find_python_package(const std::string& name) {
  return first(python_packages(), [&](const PythonPackage& package) { return package.name == name; });
}

const PythonPackage* package_of_distribution(const std::string& distribution) {
  return first(python_packages(),
               [&](const PythonPackage& package) { return starts_with_any(distribution + "-", package.variants); });
}

bool is_judged_by_name(const std::string& distribution) {
  if (find_python_package(distribution) != nullptr) return true;
  // Only these of TensorFlow's family are TensorFlow itself; the others, such as tensorflow-text, extend it.
  if (starts_with(distribution, "tensorflow-"))
    return is_one_of(after(distribution, "-"), {"gpu", "cpu", "aarch64", "cpu-aws"});
  return package_of_distribution(distribution) != nullptr || starts_with_any(distribution, {"jaxlib", "jax-cuda"});
}

const PythonRelease* fitting_release(const PythonPackage& package, int cuda, int cudnn) {
  return first(package.releases, [&](const PythonRelease& release) {
    return release.cuda == cuda && (cudnn == 0 || release.cudnn == 0 || release.cudnn == cudnn);
  });
}

const Component* addon_served_by(const std::string& path) {
  for (const PythonPackage& package : python_packages()) {
    if (package.addon_file == base_name(path)) return find_component(package.addon);
  }
  return nullptr;
}

}  // namespace csc
