#include "components/names_in_logs.h"

#include <cstddef>
#include <string>

#include "components/library_names.h"
#include "components/ownership.h"
#include "components/python/package.h"
#include "components/python/registry.h"
#include "components/registry.h"
#include "components/symbol_history.h"
#include "model/component.h"
#include "model/library_name.h"
#include "model/package.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// By a lower-case word of its name, its header or a library.
const Component* component_of_part_word(const std::string& word) {
  static const Variables other_names = {{"cudatoolkit", "cuda"},
                                        {"libcuda", "cuda_driver"},
                                        {"absl", "abseil"},
                                        {"protoc", "protobuf"},
                                        {"thrust", "cccl"},
                                        {"cub", "cccl"},
                                        {"libcudacxx", "cccl"},
                                        {"nvtx3", "nvtx"},
                                        {"cublaslt", "cublas"},
                                        {"nvonnxparser", "tensorrt"},
                                        {"nvinferversion", "tensorrt"}};
  if (const Component* named = find_component(value_of(other_names, word))) return named;
  if (const Component* named = find_component(word)) return named;
  if (starts_with_any(word, {"nppi", "npps", "nppc"})) return find_component("npp");
  const Component* by_library = first(catalog(), [&](const Component& component) {
    return !component.libraries.empty() && lower(component.libraries[0]) == word;
  });
  if (by_library != nullptr || !starts_with(word, "lib")) return by_library;
  return component_of_part_word(word.substr(3));
}

}  // namespace

const Component* nvidia_component_of_symbol(const std::string& symbol) {
  const Component* owner = first(catalog(), [&](const Component& component) {
    return component.owns_internal_symbol != nullptr && component.owns_internal_symbol(symbol);
  });
  if (owner != nullptr || !is_identifier(symbol)) return owner;
  return component_of_function(symbol);
}

const Component* component_of_cxx_name(const std::string& name) {
  // The types of its parameters may be another library's.
  const std::string function = before(name, "(");
  return first(catalog(), [&](const Component& component) {
    return component.owns_cxx_name != nullptr && component.owns_cxx_name(function);
  });
}

std::string framework_of_cxx_name(const std::string& name) {
  const std::string function = before(name, "(");
  if (contains_any(function, {"tensorflow::", "tsl::"})) return "TensorFlow";
  if (contains_any(" " + function, {"c10::", "c10d::", "torch::", "caffe2::", " at::"})) return "PyTorch";
  if (starts_with_any(function, {"THPVariable", "THCuda", "THCState"})) return "PyTorch";
  return "";
}

Strings marks_of_known_symbols() {
  // The driver's prefix, "cu", is in too many other words.
  constexpr size_t kShortestMark = 3;
  Strings marks = {"nvJit", "c10", "torch", "tensorflow"};
  for (const Component& component : catalog()) {
    if (component.only_in_builds) continue;
    add_all_once(marks, component.log_marks);
    for (const ApiPart& part : component.api) {
      if (part.prefix.size() >= kShortestMark) add_once(marks, part.prefix);
    }
  }
  return marks;
}

const Component* component_of_part(const std::string& name) {
  const Strings words = split(lower(base_name(replace_all(name, "\\", "/"))), "_:.-*");
  if (words.empty()) return nullptr;
  const Component* component = component_of_part_word(words[0]);
  if (component == nullptr || !component->is_cuda_runtime() || words.size() == 1) return component;
  // CMake puts "CUDA" before the names of the toolkit's libraries.
  if (is_one_of(words[1], {"cuda", "driver"})) return find_component("cuda_driver");
  // Most projects search for libcuda under these names, and it is the one that a machine without a driver lacks.
  if (words.size() == 2 && words[0] == "cuda" && is_one_of(words[1], {"lib", "library"}))
    return find_component("cuda_driver");
  if (const Component* part = component_of_part_word(words[1])) return part;
  return component;
}

const Component* component_of_program(const std::string& path) {
  const std::string name = before(base_name(replace_all(path, "\\", "/")), ".exe");
  if (is_one_of(name, {"nvcc", "cicc", "ptxas", "cudafe++", "fatbinary", "nvlink"})) return &nvcc_component();
  if (name == protoc_component().generator->program) return &protoc_component();
  return nullptr;
}

const Component* component_of_lost_header(const std::string& name) {
  // A generated header is the project's own, and those of libcu++ have no extension.
  if (is_generated_header(name) || (starts_with(name, "cuda/") && contains(name, "."))) return nullptr;
  if (const Component* owner = owner_of_header(name)) return owner;
  const Component* owner = first(catalog(), [&](const Component& component) {
    return has(component.extra_headers, name) || has(component.version_headers, name) ||
           any(component.separate_headers, [&](const SeparateHeaders& part) { return starts_with(name, part.prefix); });
  });
  if (owner != nullptr) return owner;
  const std::string file = base_name(name);
  if (is_one_of(file, {"cuda_fp8.h", "cuda_fp4.h", "cuda_gl_interop.h", "cooperative_groups.h", "math_functions.hpp",
                       "host_defines.h", "vector_types.h", "cudaTypedefs.h"}))
    return &cuda_component();
  if (is_one_of(file, {"cublas.h", "cublasLt.h", "cublas_api.h", "cublasXt.h"})) return find_component("cublas");
  if (starts_with(name, "NvInfer") || name == "NvUtils.h") return find_component("tensorrt");
  // TensorFlow includes them through directories of its own.
  if (starts_with(name, "third_party/gpus/") || contains(name, "cuda/include/"))
    return owner_of_header(base_name(name));
  return nullptr;
}

const Component* owner_of_link_name(const std::string& name) {
  const std::string file = "lib" + name + ".so";
  if (const Component* component = component_of_library(file)) return component;
  const Package* package = package_of_library(file);
  return first(catalog(), [&](const Component& component) {
    return has(component.libraries, name) || &component.package == package;
  });
}

std::string framework_of_library(const std::string& name) {
  const std::string link = link_name(as_soname(name));
  if (starts_with_any(link, {"torch_", "c10", "caffe2"}) || link == "torch") return "PyTorch";
  if (starts_with(link, "tensorflow")) return "TensorFlow";
  return "";
}

bool is_dll(const std::string& name) { return ends_with(lower(name), ".dll"); }

std::string as_soname(const std::string& name) {
  if (!is_dll(name)) return name;
  const std::string stem = name.substr(0, name.size() - 4);
  if (stem == "nvcuda") return kDriverLibrary;
  if (stem == "nvml") return "libnvidia-ml.so.1";
  if (stem == "nvinfer_10") return "libnvinfer.so.10";
  std::string number = before(after(stem, "64_"), "_");
  if (number.empty()) return "lib" + stem + ".so";
  // 110 stands for 11.0 and 92 for 9.2, but 11 for itself.
  if (number.size() == 3 || (number.size() == 2 && number[0] > '5')) number.insert(number.size() - 1, ".");
  return "lib" + before(stem, "64_") + ".so." + number;
}

bool is_library_of_stack(const std::string& name) {
  const std::string soname = as_soname(name);
  if (is_nvidia_library(soname) || package_of_library(soname) != nullptr) return true;
  if (component_of_library(soname) != nullptr || family_of_library(soname) != nullptr) return true;
  if (starts_with_any(link_name(soname),
                      {"torch", "c10", "caffe2", "onnxruntime", "proto", "grpc", "cud", "nv", "npp"}))
    return true;
  return any(python_packages(), [&](const PythonPackage& package) { return package.has_library(soname); });
}

Version nvjitlink_release(const std::string& symbol) {
  if (!starts_with(symbol, "__nvJitLink")) return {};
  const std::string suffix = after(after(symbol, "__"), "_");
  return leading_version(replace_all(suffix, "_", "."));
}

bool is_from_device_link(const std::string& symbol) { return starts_with(symbol, "__cudaRegisterLinkedBinary"); }

bool is_in_every_release(const Component& component, const std::string& function) {
  const bool creates_handle = ends_with(before(function, "_v2"), component.name + "Create");
  return creates_handle || has(component.basic_functions, function);
}

bool is_in_sampled_library(const Component& component, const std::string& function) {
  const ApiPart* part = api_part(component, function);
  if (part == nullptr) return false;
  const std::string& library = part->library.empty() ? component.libraries[0] : part->library;
  return contains(kSampledExports, "@" + library + ",");
}

bool is_header_of_some_protocs(const std::string& name) {
  const Component& component = protoc_component();
  return offers_header(component, name) && contains_any(name, component.generator->headers_of_some_releases);
}

}  // namespace csc
