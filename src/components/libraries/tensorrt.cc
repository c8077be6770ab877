#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "components/cuda_build.h"
#include "components/late_needs.h"
#include "components/libraries/conventions.h"
#include "components/libraries/entries.h"
#include "components/library_names.h"
#include "model/binary.h"
#include "model/component.h"
#include "model/inspector.h"
#include "model/library_name.h"
#include "model/load_result.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// Where TensorRT does not link the toolkit's libraries, it can do without them.
CudaBuild read_tensorrt_build(const Inspector& inspector, const std::string& path, const ElfInfo& /*elf*/) {
  CudaBuild build = build_by_names(path, named_cublas(inspector, path), "can open");
  if (!build.cuda.known()) build = build_by_names(path, named_libraries(inspector, path, "libnv"), "can open");
  build.needs.clear();
  return build;
}

constexpr const char* kBuilderResource = "libnvinfer_builder_resource";

// A wheel's file has only the major in its name. On x86-64, getInferLibVersion is `mov $n, %eax`.
Version read_tensorrt_release(const Inspector& inspector, const std::string& path, const ElfInfo& elf) {
  Version named = refined(name_version(elf.soname), name_version(inspector.real_path(path)).first(3));
  const std::string code = inspector.symbol_bytes(path, "getInferLibVersion");
  const size_t move = code.find('\xb8');
  if (named.parts.size() > 1 || move == std::string::npos || code.size() < move + 5) return named;
  int packed = 0;
  for (size_t i = 3; i > 0; --i) packed = packed * 256 + static_cast<unsigned char>(code[move + i]);
  const int major_place = named.at(0) < 10 ? 1000 : 10000;
  return refined(named, {{packed / major_place, packed % major_place / 100, packed % 100}});
}

// From 8.2 the builder opens a resource, whose name it puts together from its release. Later releases of TensorRT 10
// split that into one file for each GPU architecture and one of PTX. Only the GPU's own is needed, so people delete the
// others, and any one will do. Those for Windows serve only engines that are built for it.
std::optional<Opening> composed_builder_resource(const Inspector& inspector, const LoadedObject& library) {
  const Version release = read_tensorrt_release(inspector, library.file, *library.elf);
  // The real library's data is too large to search, but it has kernels.
  const bool has_builder = inspector.has_section(library.file, ".nv_fatbin") ||
                           !inspector.data_strings(library.file, kBuilderResource).empty();
  if (!has_builder || release.parts.size() < 3 || compare(release, {{8, 2}}) < 0) return std::nullopt;
  const std::string suffix = ".so." + release.text();
  Opening opening{concat({kBuilderResource, release.at(0) > 10 ? "_ptx" : "", suffix}), Need::kExpected,
                  Need::kExpected};
  opening.tried = inspector.list_dir(dir_name(inspector.real_path(library.file)), kBuilderResource);
  remove_where(opening.tried,
               [&](const std::string& name) { return contains(name, "_win") || !ends_with(name, suffix); });
  if (!opening.tried.empty()) opening.name = opening.tried[0];
  for (const char* part : {"", "_ptx"}) add_once(opening.tried, concat({kBuilderResource, part, suffix}));
  return opening;
}

std::vector<Opening> opened_by_tensorrt(const Inspector& inspector, const LoadResult& loads,
                                        const LoadedObject& library) {
  if (!is_one_of(plain_name(library.elf->soname), {"nvinfer", "nvinfer_lean"})) return {driver_opening()};
  const std::optional<Strings> calls = calls_into(inspector, loads, library);
  const bool builds_engines = !calls || has(*calls, "createInferBuilder_INTERNAL");
  Strings names = named_libraries(inspector, library.file, "libnv");
  append(names, named_libraries(inspector, library.file, "libcu"));
  std::vector<Opening> openings;
  for (const std::string& name : names) {
    if (!name_version(name).known() || is_driver_library(name) || name == library.elf->soname) continue;
    // Only building an engine takes the resources. cuBLAS, cuDNN and NVRTC serve some of its tactics.
    const bool is_resource = link_name(name) == "nvinfer_builder_resource";
    const Need need = builds_engines && is_resource ? Need::kExpected : Need::kOptional;
    openings.push_back({name, need, need});
  }
  const bool names_resource = any(openings, [](const Opening& opening) {
    return starts_with(opening.name, kBuilderResource + std::string(".so"));
  });
  const bool is_full = plain_name(library.elf->soname) == "nvinfer";
  if (is_full && builds_engines && !names_resource) {
    if (const std::optional<Opening> resource = composed_builder_resource(inspector, library))
      openings.push_back(*resource);
  }
  openings.push_back(driver_opening());
  return openings;
}

}  // namespace

Component tensorrt_entry() {
  Component c = nvidia_library("TensorRT");
  c.cxx = true;
  c.is_addon = true;

  c.header = "NvInfer.h";
  c.other_headers = {"NvInferRuntime.h", "NvInferPlugin.h", "NvOnnxParser.h"};
  c.own_entries = {"NvInfer", "NvOnnx", "NvUff", "NvCaffe", "NvUtils", "impl"};
  c.clues = {{"NvInfer.h", "", 11}};
  c.version_macros = {"NV_TENSORRT_MAJOR", "NV_TENSORRT_MINOR", "NV_TENSORRT_PATCH"};
  c.version_headers = {"NvInferVersion.h"};
  c.read_release = read_tensorrt_release;
  c.read_cuda_build = read_tensorrt_build;

  c.libraries = {"nvinfer", "nvinfer_static"};
  c.relatives = {"nvinfer*", "nvonnxparser*", "nvparsers*"};
  c.opened_parts = {"nvinfer_builder"};
  c.opens = opened_by_tensorrt;
  c.api = {{"createInfer"}, {"getInferLib"}, {"getPluginRegistry"}};

  c.code_namespaces = {"nvinfer1"};
  const std::initializer_list<std::pair<const char*, const char*>> removed_in_10 = {
      {".getNbBindings", "getNbIOTensors"},
      {".getBindingIndex", "the tensor's name, as in setTensorAddress"},
      {".getBindingName", "getIOTensorName"},
      {".getBindingDimensions", "getTensorShape"},
      {".getBindingDataType", "getTensorDataType"},
      {".bindingIsInput", "getTensorIOMode"},
      {".setBindingDimensions", "setInputShape"},
      {".enqueueV2", "enqueueV3"},
      {".setMaxWorkspaceSize", "setMemoryPoolLimit"},
      {".setMaxBatchSize", "an explicit batch dimension"},
      {".getMaxBatchSize", "an explicit batch dimension"},
      {".buildEngineWithConfig", "buildSerializedNetwork"},
      {".addConvolution", "addConvolutionNd"},
      {".addDeconvolution", "addDeconvolutionNd"},
      {".addPooling", "addPoolingNd"},
      {".addFullyConnected", "addMatrixMultiply"},
  };
  for (const auto& [name, successor] : removed_in_10) c.removed.push_back({name, {{10}}, successor, {"nvinfer1::"}});
  for (const char* header : {"NvCaffeParser.h", "NvUffParser.h"})
    c.removed.push_back({header, {{10}}, "NvOnnxParser.h"});
  append(c.root_variables, {"TENSORRT_DIR", "TENSORRT_HOME", "TENSORRT_INSTALL_PATH"});
  c.header_variables.emplace_back("TensorRT_INCLUDE_DIR");
  c.library_variables.emplace_back("TensorRT_LIBRARY");
  prepend(c.cmake_targets, {"TensorRT::nvinfer", "TensorRT::TensorRT"});
  c.tensorflow = {TensorFlowUse::kIfSwitchedOn, false, "TENSORRT_INSTALL_PATH", "TF_TENSORRT_VERSION"};
  c.tensorflow.switch_variable = "TF_NEED_TENSORRT";
  c.tensorflow.config = "tensorrt";

  // To get any but the newest, apt must be told the release of several packages, and which those are keeps changing.
  c.package.apt_names_for = [](const Range& range, const Version& cuda) {
    return range.empty() && !cuda.known() ? Strings{"libnvinfer-dev"} : Strings{};
  };
  c.package.wheel = "tensorrt";
  c.package.wheel_needs_major = true;
  c.package.releases = {published("<11", ">=5,<9"), published("==11", ">=7.1,<=10.13"), published("==12", ">=8.6,<12"),
                        published("==13", ">=10.13,<12")};
  c.package.wheel_releases = {published("==11", ">=10,<=10.13"), published("==12", ">=10,<12"),
                              published("==13", ">=10.13,<12")};
  c.package.where_to_get = "libnvinfer-dev or the TensorRT archive from NVIDIA";

  c.probe_preamble = "namespace nvinfer1 {}\nusing namespace nvinfer1;\n";
  c.probe_body = R"(  const int packed = getInferLibVersion(), place = packed < 100000 ? 1000 : 10000;
  major = packed / place, minor = packed % place / 100, patch = packed % 100;
)";
  c.hides_gpu_code = true;
  return c;
}

}  // namespace csc
