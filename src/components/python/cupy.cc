// In CuPy every array operation compiles a kernel, and most programs multiply matrices. The rest serves submodules.

#include <cstddef>
#include <string>

#include "components/library_names.h"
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

// NVIDIA's cuda.pathfinder, which CuPy uses from 14, tries the wheels, conda, the loader's search and CUDA's root.
void open_by_pathfinder(const Inspector& files, Importer& importer, size_t caller, const std::string& link,
                        const Version& cuda, Need need) {
  Opening opening{toolkit_soname(link, cuda), need, need};
  const auto add_under = [&](const char* variable, const char* lib) {
    if (!files.variable(variable).empty())
      opening.tried.push_back(join({files.variable(variable), lib, opening.name}, "/"));
  };
  if (const std::string wheel = importer.wheel_file(link, cuda); !wheel.empty()) opening.tried.push_back(wheel);
  add_under("CONDA_PREFIX", "lib");
  opening.tried.push_back(opening.name);
  for (const char* variable : {"CUDA_PATH", "CUDA_HOME"}) {
    add_under(variable, "lib64");
    add_under(variable, "lib");
  }
  const LoadedObject* loaded = importer.loads().find(opening.name);
  if (loaded != nullptr && loaded->is_mapped()) opening.tried.clear();
  if (!opening.name.empty()) importer.open(opening, caller);
}

Version cuda_of_cupy(const Inspector& files, const std::string& dir, const Distribution* distribution) {
  Version cuda = version_after(files.text(path_join(dir, ".data/_wheel.json")), "\"cuda\"");
  if (!cuda.known() && distribution != nullptr) cuda = version_after(distribution->name, "-cuda");
  // cupy-cuda102 is for 10.2, and cupy-cuda12x for any 12.
  const bool names_minor = cuda.at(0) > 79 && distribution != nullptr && !ends_with(distribution->name, "x");
  return names_minor ? Version{{cuda.at(0) / 10, cuda.at(0) % 10}} : cuda;
}

Uses find_cupy(const PythonEnvironment& python) {
  const Inspector& files = python.files;
  const std::string dir = python.package_dir("cupy");
  if (dir.empty()) return {};
  const Distribution* distribution = python.distribution_of(dir, {"cupy-*", "cupy"});
  PackageUse cupy{package_target("cupy", dir, distribution), {}};
  if (distribution != nullptr && contains(distribution->name, "rocm")) return {cupy};
  const std::string backends = dir_name(dir) + "/cupy_backends/cuda";
  const Version cuda = cuda_of_cupy(files, dir, distribution);
  const bool has_pathfinder = contains(files.text(path_join(backends, "libs/__init__.py")), "pathfinder");
  // Without the finder, its modules' own needs tell.
  if (has_pathfinder && !cuda.known()) cupy.target.skipped = kUnknownCuda;
  cupy.steps = [=, &files](Importer& importer) {
    importer.open_file(backends + "/api", "runtime");
    const size_t caller = importer.open_file(backends + "/libs", "nvrtc");
    if (has_pathfinder) {
      open_by_pathfinder(files, importer, caller, "nvJitLink", cuda, Need::kOptional);
      open_by_pathfinder(files, importer, caller, "cublasLt", cuda, Need::kRequired);
    } else {
      importer.open_names(caller, {toolkit_soname("nvrtc", cuda)});
    }
    for (const std::string link : {"nvrtc", "cublas", "curand", "cufft", "cusparse", "cusolver"}) {
      const Need need = link == "nvrtc" || link == "cublas" ? Need::kRequired : Need::kExpected;
      if (has_pathfinder) open_by_pathfinder(files, importer, caller, link, cuda, need);
      importer.open_file(link == "cufft" ? dir + "/cuda" : backends + "/libs", link, need);
    }
  };
  return {cupy};
}

}  // namespace

PythonPackage cupy_entry() {
  PythonPackage package;
  package.name = "cupy";
  package.find = find_cupy;
  for (const int cuda : {13, 12, 11}) {
    package.releases.push_back({cuda, 0,
                                concat({"pip uninstall -y ", kInstalledDistribution, " && pip install cupy-cuda",
                                        std::to_string(cuda), "x"})});
  }
  package.variants = {"cupy-"};
  return package;
}

}  // namespace csc
