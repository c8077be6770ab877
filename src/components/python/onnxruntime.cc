// A provider is opened when a session asks for it. If that fails, onnxruntime logs a line and uses the CPU.

#include <cstddef>
#include <string>

#include "components/python/environment.h"
#include "components/python/importer.h"
#include "components/python/package.h"
#include "components/python/registry.h"
#include "model/facts/python.h"
#include "model/inspector.h"
#include "model/load_result.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

ImportSteps use_provider(const Inspector& files, const std::string& capi, const std::string& provider) {
  return [=, &files](Importer& importer) {
    for (const std::string& line : lines(files.text(path_join(capi, "_ld_preload.py")))) {
      if (starts_with(trim(line), "#")) continue;
      const std::string name = before(after(line, "CDLL(\""), "\"");
      if (!name.empty()) importer.open({name, Need::kRequired, Need::kRequired, {}, true}, 0);
    }
    importer.open_file(capi, "onnxruntime_pybind11_state");
    importer.open_file(capi, "libonnxruntime_providers_shared", Need::kRequired, true);
    const size_t index = importer.open_file(capi, provider);
    // Later releases for CUDA 13 do not link cuDNN, and open it for the operators that use it.
    const Strings needed = importer.loads().objects[index].elf->needed;
    if (has(needed, "libcublas.so.13") && !has(needed, "libcudnn.so.9"))
      importer.open_names(index, {"libcudnn.so.9"}, Need::kExpected);
  };
}

// It looks only beside its own package.
ImportSteps preload_dlls(const Inspector& files, const std::string& capi) {
  const Version cuda = version_after(files.text(path_join(capi, "build_and_package_info.py")), "cuda_version").first(1);
  return [=](Importer& importer) {
    importer.preload_wheels({"cublasLt", "cublas", "nvrtc", "curand", "cufft", "cudart", "cudnn"},
                            cuda.known() ? cuda : Version{{12}}, dir_name(dir_name(capi)));
  };
}

ImportSteps import_tensorrt(const Inspector& files, const std::string& libs) {
  return [=, &files](Importer& importer) {
    for (const std::string& name : files.list_dir(libs, "lib"))
      importer.try_open({path_join(libs, name), Need::kOptional, Need::kOptional}, 0);
  };
}

Uses find_onnxruntime(const PythonEnvironment& python) {
  const Inspector& files = python.files;
  const std::string dir = python.package_dir("onnxruntime");
  if (dir.empty()) return {};
  const std::string capi = path_join(dir, "capi");
  const Distribution* distribution =
      python.distribution_of(dir, {"onnxruntime-gpu", "onnxruntime", "onnxruntime-training", "ort-nightly*"});
  Uses providers;
  for (const char* provider : {"libonnxruntime_providers_cuda", "libonnxruntime_providers_tensorrt"}) {
    const std::string file = shared_object_in(files, capi, provider);
    if (file.empty()) break;
    providers.push_back({package_target("onnxruntime", file, distribution), use_provider(files, capi, provider)});
    if (contains(files.text(path_join(dir, "__init__.py")), "def preload_dlls")) {
      providers.back().preludes.emplace_back("call onnxruntime.preload_dlls() before creating a session",
                                             preload_dlls(files, capi));
    }
  }
  if (providers.empty()) return {{package_target("onnxruntime", dir, distribution), {}}};
  if (providers.size() == 1) return providers;
  PackageUse& tensorrt = providers.back();
  tensorrt.target.name = "onnxruntime-tensorrt";
  tensorrt.target.title = "the TensorRT provider of " + tensorrt.target.title;
  tensorrt.target.addon = addon_served_by(tensorrt.target.path);
  if (const std::string libs = python.package_dir("tensorrt_libs"); !libs.empty()) {
    tensorrt.preludes.emplace_back("put `import tensorrt` before `import onnxruntime`", import_tensorrt(files, libs));
  }
  return providers;
}

}  // namespace

PythonPackage onnxruntime_entry() {
  PythonPackage package;
  package.name = "onnxruntime";
  package.find = find_onnxruntime;
  // PyPI's 1.18 is for CUDA 11, and the 1.18.1 of Microsoft's index for CUDA 12 needs cuDNN 9.
  package.releases = {
      {13, 9, "pip install 'onnxruntime-gpu>=1.27'", parse_range(">=1.27"), parse_range(">=3.11")},
      {12, 9, "pip install 'onnxruntime-gpu>=1.19,<1.27'", parse_range(">=1.19,<1.27"), parse_range(">=3.8")},
      {12, 8,
       "pip install --force-reinstall --no-deps onnxruntime-gpu==1.18.0 --index-url "
       "https://aiinfra.pkgs.visualstudio.com/PublicPackages/_packaging/onnxruntime-cuda-12/pypi/simple/",
       parse_range("==1.18.0"), parse_range(">=3.8,<=3.12")},
      {11, 8, "pip install 'onnxruntime-gpu<1.19'", parse_range("<1.19"), parse_range("<=3.12")}};
  package.library_dirs = {"tensorrt_libs", "tensorrt"};
  package.variants = {"onnxruntime-", "ort-nightly"};
  package.cpu_distribution = "onnxruntime";
  package.gpu_distribution = "onnxruntime-gpu";
  package.addon_file = "libonnxruntime_providers_tensorrt.so";
  package.addon = "tensorrt";
  return package;
}

}  // namespace csc
