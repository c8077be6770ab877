#pragma once

// What the name of a library tells.

#include <string>
#include <vector>

#include "model/component.h"
#include "model/package.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

// The component that a library is, or is a part of; null for one that we do not know, or know `only_in_builds`.
const Component* component_of_library(const std::string& path);
// Its package, also for those, and for NVIDIA's libraries that are no component.
const Package* package_of_library(const std::string& path);

// The component whose `family_prefix` the library has, or null.
const Component* family_of_library(const std::string& path);

bool is_nvidia_library(const std::string& path);
// Whether it comes with the CUDA toolkit, unlike cuDNN, NCCL and TensorRT.
bool is_toolkit_library(const std::string& path);
// Whether it is one of a component's sub-libraries, such as libcudnn_ops.
bool is_sublibrary(const std::string& path);
// Whether only its own component opens it, and nothing links it.
bool is_opened_part(const std::string& path);
// Whether it belongs to an add-on, such as TensorRT.
bool is_addon_library(const std::string& path);

// The driver's libraries come with a GPU, so their absence is no fault.
bool is_driver_library(const std::string& path);
constexpr const char* kDriverLibrary = "libcuda.so.1";
// Whether it is that one, under any of its names.
bool is_cuda_driver(const std::string& path);
// Whether a library that we could not read may have the symbol. We know the names of only two of the driver's.
bool may_define(const std::string& library, const std::string& symbol);

// The CUDA majors that have a library of this SONAME, lowest first; none if the name does not narrow them down.
std::vector<int> cuda_majors_of(const std::string& soname);
// The SONAME of a toolkit library in a CUDA release; "" for other libraries.
std::string toolkit_soname(const std::string& link, const Version& cuda);
// The libraries by which to recognise an installed toolkit. Some installations have cuBLAS without the runtime.
Strings toolkit_landmarks();

// The name of a package's wheel for a CUDA major, such as "nvidia-cudnn-cu12"; "" if there is none.
std::string wheel_name(const Package& package, int cuda);
// The part of a wheel's name that its builds share: "nvidia-cudnn" for nvidia-cudnn-cu12.
std::string wheel_family(const std::string& name);
// What to ask pip for to get a library, such as "nvidia-cudnn-cu12==9.*"; "" if there is no such wheel.
std::string wheel_for(const std::string& soname, int cuda);

}  // namespace csc
