// torch reaches NVIDIA's wheels through its RPATH. It loads them by their paths if that fails, and in later releases
// anyway.

#include <string>

#include "components/library_names.h"
#include "components/python/environment.h"
#include "components/python/importer.h"
#include "components/python/package.h"
#include "model/facts/python.h"
#include "model/inspector.h"
#include "model/load_result.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

ImportSteps import_torch(const PythonEnvironment& python) {
  const Inspector& files = python.files;
  const std::string dir = python.package_dir("torch");
  const std::string lib = path_join(dir, "lib");
  const std::string deps_file = shared_object_in(files, lib, "libtorch_global_deps");
  if (dir.empty() ||
      (shared_object_in(files, lib, "libtorch_cuda").empty() && !any(files.needed(deps_file), is_nvidia_library)))
    return {};
  const std::string source = files.text(path_join(dir, "__init__.py"));
  const bool falls_back = contains(source, "_preload_cuda_deps");
  const Strings all = {"cublasLt", "cublas", "cudnn",        "nvrtc",     "nvrtc-builtins", "cudart",
                       "cupti",    "cufft",  "curand",       "nvJitLink", "cusparse",       "cusparseLt",
                       "cusolver", "nccl",   "nvshmem_host", "cufile",    "nvToolsExt"};
  Strings always;
  if (contains(source, "/proc/self/maps")) always = {"nvrtc", "nvJitLink"};
  if (contains_any(source, {"_preload_cuda_deps()", "_preload_cuda_deps(required"})) always = all;
  const Version cuda = version_after(files.text(path_join(dir, "version.py")), "\ncuda");
  return [=](Importer& importer) {
    const Opening global_deps{deps_file, Need::kRequired, Need::kRequired, {}, true};
    if (!global_deps.name.empty() && !importer.try_open(global_deps, 0)) {
      if (falls_back) importer.preload_wheels(all, cuda);
      importer.open(global_deps, 0);
    }
    importer.preload_wheels(always, cuda);
    importer.open_file(dir, "_C");
    importer.open_file(lib, "libtorch_cuda");
  };
}

ImportSteps import_any_torch(const PythonEnvironment& python) {
  if (ImportSteps with_cuda = import_torch(python)) return with_cuda;
  return [dir = python.package_dir("torch")](Importer& importer) {
    if (dir.empty()) return;
    importer.open_file(path_join(dir, "lib"), "libtorch_global_deps", Need::kRequired, true);
    importer.open_file(dir, "_C");
  };
}

// torchvision's minor is 15 ahead of torch 2's. From 2.10 the companions keep to a stable interface and their own pace.
Version release_of_companion(const std::string& name, const Version& torch) {
  if (torch.at(0) != 2 || torch.at(1) < 1 || torch.at(1) > 10) return {};
  if (name == "torchvision") return {{0, torch.at(1) + 15}};
  return name == "torchaudio" ? torch.first(2) : Version{};
}

Uses find_torch(const PythonEnvironment& python) {
  const Inspector& files = python.files;
  const std::string dir = python.package_dir("torch");
  if (dir.empty()) return {};
  const Distribution* distribution = python.distribution_of(dir, {"torch"});
  PackageUse torch{package_target("torch", dir, distribution), {}};
  torch.target.oldest_cudnn = required_cudnn_wheel(files, distribution).oldest;
  const std::string settings = files.text(path_join(dir, "include/caffe2/core/macros.h"));
  if (const Version built_with = version_after(settings, "\"CUDNN_VERSION\""); built_with.known()) {
    torch.target.oldest_cudnn = built_with.first(2);
    torch.target.refuses_older_cudnn = true;
  } else if (distribution != nullptr) {
    // Its wheels pin the very cuDNN of their build.
    torch.target.refuses_older_cudnn = any(distribution->pins, [](const Pin& pin) {
      return starts_with(pin.name, "nvidia-cudnn") && pin.exact().known();
    });
  }
  if (const ImportSteps import = import_torch(python)) {
    torch.steps = [=](Importer& importer) {
      import(importer);
      for (const char* part : {"libcaffe2_nvrtc", "libtorch_cuda_linalg"})
        importer.open_file(path_join(dir, "lib"), part, Need::kExpected);
    };
  }
  return {torch};
}

}  // namespace

PythonPackage torch_entry() {
  PythonPackage package;
  package.name = "torch";
  package.find = find_torch;
  package.import_first = import_torch;
  package.finds_wheels = true;
  package.library_dirs = {"torch/lib"};
  package.import_for_extension = import_any_torch;
  package.libraries = {"torch",          "torch_cpu",    "torch_cuda", "torch_cuda_cu",
                       "torch_cuda_cpp", "torch_python", "c10",        "c10_cuda"};
  package.symbol_families = {"3c10", "4c10d", "2at", "5torch", "6caffe2", "8pybind11", "aoti", "torch"};
  package.wheel_index = "https://download.pytorch.org/whl/";
  package.companions = {"torchvision", "torchaudio"};
  package.companion_release = release_of_companion;
  return package;
}

}  // namespace csc
