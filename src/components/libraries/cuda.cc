// The CUDA runtime, and the driver's interface, which is linked through the toolkit's stub.

#include <string>
#include <vector>

#include "components/libraries/entries.h"
#include "model/component.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

namespace {

// Those of CUDA 13 come from a comparison of the headers of 12.6 and 13.0.
std::vector<RemovedApi> changes_of_cuda() {
  const auto attribute = [](const std::string& field, const std::string& name) {
    return RemovedApi{"." + field, {{13}}, "cudaDeviceGetAttribute with cudaDevAttr" + name, {"cudaDeviceProp"}};
  };
  const auto changed = [](const std::string& name, const std::string& parameters) {
    return RemovedApi{name, {{13}}, "the form that takes " + parameters, {}, true};
  };
  std::vector<RemovedApi> changes = {
      {".memoryType", {{11}}, "the field type", {"cudaPointerAttributes"}},
      {".isManaged", {{11}}, "the field type", {"cudaPointerAttributes"}},
      attribute("clockRate", "ClockRate"),
      attribute("memoryClockRate", "MemoryClockRate"),
      attribute("computeMode", "ComputeMode"),
      attribute("kernelExecTimeoutEnabled", "KernelExecTimeout"),
      attribute("singleToDoublePrecisionPerfRatio", "SingleToDoublePrecisionPerfRatio"),
      {".deviceOverlap", {{13}}, "the field asyncEngineCount", {"cudaDeviceProp"}},
      {".maxTexture1DLinear", {{13}}, "cudaDeviceGetTexture1DLinearMaxWidth", {"cudaDeviceProp"}},
      {".cooperativeMultiDeviceLaunch", {{13}}, "", {"cudaDeviceProp"}},
      changed("cuCtxCreate", "a CUctxCreateParams pointer, which may be null"),
  };
  for (const char* header :
       {"cuda_surface_types.h", "cuda_texture_types.h", "surface_functions.h", "texture_fetch_functions.h"})
    changes.push_back({header, {{13}}, "cuda_runtime.h"});
  const Strings no_template = {"is not a template", "no template named", "does not name a type"};
  for (const std::string kind : {"texture", "surface"}) {
    const std::string objects = kind + " objects";
    append(changes, {{kind, {{12}}, objects, no_template}, {kind + "Reference", {{12}}, objects}});
  }
  for (const std::string name : {"int_as_float", "float_as_int", "uint_as_float", "float_as_uint"})
    changes.push_back({name, {}, "__" + name, {"is undefined", "undeclared"}});
  // These went with architecture 70, and not with a release.
  for (const std::string name : {"__shfl", "__shfl_up", "__shfl_down", "__shfl_xor", "__ballot", "__any", "__all"})
    changes.push_back({name, {}, name + "_sync"});
  for (const std::string api : {"cuda", "cu"}) {
    const std::string location = api == "cuda" ? "a cudaMemLocation" : "a CUmemLocation";
    append(changes, {changed(api + "MemAdvise", location), changed(api + "MemPrefetchAsync", location + " and flags")});
    for (const char* name : {"GraphAddDependencies", "GraphRemoveDependencies", "GraphAddNode", "GraphGetEdges",
                             "GraphNodeGetDependencies", "GraphNodeGetDependentNodes", "StreamGetCaptureInfo",
                             "StreamUpdateCaptureDependencies"})
      changes.push_back(changed(api + name, "the edges' data, which may be null"));
  }
  return changes;
}

}  // namespace

Component cuda_entry() {
  Component c;
  c.name = "cuda";
  c.title = "CUDA";
  c.role = Role::kCudaRuntime;
  c.nvidia = true;

  c.header = "cuda_runtime_api.h";
  c.extra_headers = {"crt/host_defines.h", "nv/target", "thrust/version.h"};
  c.other_headers = {"cuda_runtime.h",
                     "cuda.h",
                     "cuda_fp16.h",
                     "cuda_bf16.h",
                     "cuda_profiler_api.h",
                     "driver_types.h",
                     "device_launch_parameters.h",
                     "cuComplex.h",
                     "curand_kernel.h"};
  c.separate_headers = {{"crt/",
                         "install cuda-crt (NVIDIA's or conda-forge's), or the nvidia-cuda-nvcc wheel for your CUDA, "
                         "and name its include directory"},
                        {"nv/",
                         "install cuda-cccl (NVIDIA's or conda-forge's), or the nvidia-cuda-cccl wheel for your CUDA, "
                         "and name its include directory"}};
  c.version_macros = {"CUDART_VERSION"};
  c.version_places = {1000, 10};
  c.version_parts = 2;

  c.libraries = {"cudart", "cudart_static"};
  c.api = {{"cu", "cuda.h", "cuda"}, {"cuda"}};
  c.basic_functions = {"cudaMalloc", "cudaFree", "cudaGetErrorString", "cudaGetLastError", "__cudaRegisterFatBinary"};
  c.owns_internal_symbol = [](const std::string& symbol) { return starts_with(symbol, "__cuda"); };
  c.removed = changes_of_cuda();

  c.root_variables = {"CUDAToolkit_ROOT", "CUDA_ROOT", "CUDA_TOOLKIT_ROOT_DIR",
                      "CUDA_HOME",        "CUDA_PATH", "CUDA_TOOLKIT_PATH"};
  c.usual_root_variable = "CUDA_HOME";
  c.cmake_targets = {"CUDA::cudart", "CUDA::cuda"};
  c.tensorflow = {TensorFlowUse::kAlways, false, "CUDA_TOOLKIT_PATH", "TF_CUDA_VERSION", "LOCAL_CUDA_PATH"};

  c.package.in_toolkit = true;
  c.package.numbering = {true, {}, {{parse_range("==10"), ""}, {parse_range("==11"), "11.0"}}};
  c.package.conda = "cuda-toolkit";
  c.package.apt = {"cuda-toolkit"};
  c.package.wheel = "nvidia-cuda-runtime";
  c.package.wheel_has_cuda_version = true;
  c.package.where_to_get = "cuda-toolkit from NVIDIA or conda-forge, or nvidia-cuda-dev from apt";

  c.probe_body = R"(  int packed = 0;
  KEEP(cudaMalloc);
  KEEP(cudaGetDeviceProperties);
  if (cudaRuntimeGetVersion(&packed) == cudaSuccess) major = packed / 1000, minor = packed % 1000 / 10;
)";
  return c;
}

}  // namespace csc
