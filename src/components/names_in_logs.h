#pragma once

// What the names in a tool's message tell. Unlike those in a binary, they are often demangled.

#include <string>

#include "model/component.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

// The one of NVIDIA's libraries that should define a symbol, even an internal one; or null.
const Component* nvidia_component_of_symbol(const std::string& symbol);
// The C++ library that has a demangled name in its namespace, or null.
const Component* component_of_cxx_name(const std::string& name);
// Likewise "PyTorch" or "TensorFlow", for which people build extensions; or "".
std::string framework_of_cxx_name(const std::string& name);
// Words of which every name that the three functions above know has one, for a quick test.
Strings marks_of_known_symbols();

// The component that a build system means by a package, a target, a variable or a file: "CUDAToolkit", "CUDA::nvrtc",
// "CUDNN_INCLUDE_DIR", "libcublas.so.10". Null for any other.
const Component* component_of_part(const std::string& name);
// The component that brings a program such as ptxas, or null.
const Component* component_of_program(const std::string& path);
// Like owner_of_header, but also for the headers that those include, and not for a project's own in a directory "cuda".
const Component* component_of_lost_header(const std::string& name);

// The component that -lNAME asks for, even one that is known `only_in_builds`; or null.
const Component* owner_of_link_name(const std::string& name);

// "PyTorch" or "TensorFlow" for one of their own libraries; else "".
std::string framework_of_library(const std::string& name);

bool is_dll(const std::string& name);
// The SONAME that a DLL has on Linux, such as libcudnn.so.8 for cudnn64_8.dll. Other names stay as they are.
std::string as_soname(const std::string& name);
// Whether the library is NVIDIA's, another component's or a framework's.
bool is_library_of_stack(const std::string& name);

// 12.1 for __nvJitLinkAddData_12_1; unknown for other names.
Version nvjitlink_release(const std::string& symbol);
// Whether only nvcc's device link defines the symbol.
bool is_from_device_link(const std::string& symbol);
// Whether every release of the component exports the function.
bool is_in_every_release(const Component& component, const std::string& function);
// Whether symbol_history knows all the functions of the library that this one is named after.
bool is_in_sampled_library(const Component& component, const std::string& function);
// Whether generated code includes this header, which only some releases of protobuf have.
bool is_header_of_some_protocs(const std::string& name);

}  // namespace csc
