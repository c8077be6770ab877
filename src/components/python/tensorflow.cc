// TensorFlow links none of NVIDIA's libraries, and registers the GPU only if it can open all of them.

#include <cstddef>
#include <string>

#include "components/python/environment.h"
#include "components/python/importer.h"
#include "components/python/package.h"
#include "model/facts/python.h"
#include "model/inspector.h"
#include "model/load_result.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// Its libraries lend their symbols to the operators that are loaded later.
ImportSteps import_tensorflow(const PythonEnvironment& python) {
  return [dir = python.package_dir("tensorflow")](Importer& importer) {
    for (const char* library : {"libtensorflow_framework", "libtensorflow_cc"})
      importer.open_file(dir, library, Need::kRequired, true);
  };
}

Uses find_tensorflow(const PythonEnvironment& python) {
  const Inspector& files = python.files;
  std::string dir = python.package_dir("tensorflow_core");
  if (dir.empty()) dir = python.package_dir("tensorflow");
  if (dir.empty()) return {};
  const Distribution* distribution =
      python.distribution_of(dir, {"tensorflow-gpu", "tensorflow", "tensorflow-cpu", "tf-nightly*"});
  const std::string info = files.text(path_join(dir, "python/platform/build_info.py"));
  const CudnnWheel wheel = required_cudnn_wheel(files, distribution);
  const bool says_versions = contains(info, "cuda_version");
  const Version cuda = says_versions ? version_after(info, "cuda_version") : wheel.cuda;
  Strings names = toolkit_sonames({"cudart", "cublas", "cufft", "cusolver", "cusparse"}, cuda);
  names.push_back(cudnn_soname(says_versions ? version_after(info, "cudnn_version") : wheel.oldest));

  PackageUse tensorflow{package_target("tensorflow", dir, distribution), {}};
  tensorflow.target.oldest_cudnn = wheel.oldest;
  const bool has_cuda = contains(after(info, "is_cuda_build").substr(0, 8), "True");
  if (info.empty() || (has_cuda && !cuda.known())) tensorflow.target.skipped = kUnknownCuda;
  if (!has_cuda) return {tensorflow};
  tensorflow.steps = [=](Importer& importer) {
    const size_t framework = importer.open_file(dir, "libtensorflow_framework");
    importer.open_file(dir, "libtensorflow_cc");
    importer.open_names(framework, names);
  };
  return {tensorflow};
}

}  // namespace

PythonPackage tensorflow_entry() {
  PythonPackage package;
  package.name = "tensorflow";
  package.find = find_tensorflow;
  package.finds_wheels = true;
  package.releases = {
      {12, 9, "pip install 'tensorflow>=2.18'", parse_range(">=2.18"), parse_range(">=3.9")},
      {12, 8, "pip install 'tensorflow>=2.15,<2.18'", parse_range(">=2.15,<2.18"), parse_range(">=3.9,<=3.12")},
      {11, 8, "pip install 'tensorflow>=2.5,<2.15'", parse_range(">=2.5,<2.15"), parse_range("<=3.11")}};
  package.import_for_extension = import_tensorflow;
  package.libraries = {"tensorflow_framework", "tensorflow_cc"};
  package.symbol_families = {"10tensorflow", "3tsl"};
  package.variants = {"tensorflow-", "tf-nightly"};
  return package;
}

}  // namespace csc
