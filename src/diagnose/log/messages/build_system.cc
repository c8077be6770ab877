// What CMake, Bazel and MSBuild say of the stack. That a part was not found is a sign in gather/logs/signs.cc.

#include "diagnose/log/messages/message_rule.h"
#include "model/code.h"

namespace csc {
namespace {

constexpr const char* kVisualStudioIntegration =
    "run the CUDA installer again with Visual Studio Integration selected, or copy "
    "extras/visual_studio_integration/MSBuildExtensions into Visual Studio's BuildCustomizations; the Ninja generator "
    "needs neither";
constexpr const char* kCheckNvcc =
    "`cuda-stack-check check nvcc` shows whether nvcc is found and works with the host compiler; name it with "
    "-DCMAKE_CUDA_COMPILER";

}  // namespace

MessageRules build_system_messages() {
  return {
      means({"No CUDA toolset found"}, Code::kComponentNotFound, "CUDA's Visual Studio integration is not installed",
            kVisualStudioIntegration),
      means({"BuildCustomizations{r}"}, Code::kComponentNotFound,
            "CUDA's Visual Studio integration is not installed for the CUDA that the project names",
            kVisualStudioIntegration)
          .only_with({"MSB4019"}),
      means({"The CUDA Toolkit {w} directory '' does not exist", "The CUDA Toolkit directory '' does not exist"},
            Code::kComponentNotFound, "Visual Studio does not know the CUDA toolkit's directory",
            "set CUDA_PATH and CUDA_PATH_V12_6 (with your version) to it, and start Visual Studio again"),
      means({"Failed to detect a default CUDA architecture", "Failed to extract nvcc implicit link line",
             "CUDA compiler identification is unknown", "t find CUDA library root"},
            Code::kComponentNotFound, "CMake found no nvcc that works", kCheckNvcc)
          .symptom(),
      means({"Check for working CUDA compiler: {w} - broken", "Check for working CUDA compiler: {w} -- broken",
             "Compiling the CUDA compiler identification source file", "Failed to find a working CUDA architecture",
             "Compiler nvcc cannot compile programs", "Compiler nvcc can not compile programs",
             "Detecting CUDA compiler ABI info - failed"},
            Code::kHostCompilerUnsupported,
            "nvcc cannot compile a test program; most often the host compiler (GCC or Visual Studio) is one that it "
            "does not support",
            "`cuda-stack-check check nvcc` shows why; name a supported compiler in CUDAHOSTCXX, or use a newer toolkit")
          .symptom(),
      means({"requires the language dialect 'CUDA{w}"}, Code::kVersionOutOfRange,
            "nvcc or CMake is too old for the C++ standard that the CUDA code asks for",
            "C++17 needs CUDA 11 and CMake 3.18, and C++20 needs CUDA 12 and CMake 3.25.2; name the right nvcc with "
            "-DCMAKE_CUDA_COMPILER"),
      means({"FindCUDA says CUDA version is {w}", "Found two conflicting CUDA installs"}, Code::kMixedReleases,
            "CMake found the nvcc of one CUDA toolkit and the headers of another",
            "delete the build directory, and set CUDA_HOME, CMAKE_CUDA_COMPILER and CUDA_TOOLKIT_ROOT_DIR to one "
            "toolkit"),
      means({"cuDNN version >3 is required"}, Code::kSourceIncompatible,
            "the project looks for cuDNN's version in cudnn.h, and from cuDNN 8 it is in cudnn_version.h",
            "have its CMake code read cudnn_version.h, or use cuDNN 7"),
      means(
          {"PyTorch requires {w} {w} or above", "PyTorch requires {w} {w} and above", "PyTorch needs {w} {w} or above"},
          Code::kVersionOutOfRange, "PyTorch needs {1} {2} or later", "install that release, and point the build at it")
          .only_with({"CUDA", "cuDNN", "CuDNN"}),
      means({"is only supported on CUDA {w} and above", "CUDA version must be at least {w}",
             "or higher is required to build", "or higher is required for compute capability", "requires CUDA {w} or",
             "requires CUDA >= {w}", "requires at least CUDA {w}"},
            Code::kVersionOutOfRange, "the project needs a newer CUDA than the one that it found",
            "install the release that the message names, and point CUDA_HOME and PATH at it")
          .only_with({"CUDA"})
          .unless({"#if", "raise ", "warning", "-- "}),
      means({"Inconsistent CUDA toolkit path: {w} vs {w}"}, Code::kMixedReleases,
            "TensorFlow's configuration found nvcc under {1} and nvvm/libdevice under {2}",
            "use a toolkit that has bin and nvvm in one directory, such as NVIDIA's /usr/local/cuda, and name it in "
            "TF_CUDA_PATHS"),
      means({"None of the libraries match their SONAME"}, Code::kSonameMismatch,
            "a CUDA library has another SONAME than TensorFlow's configuration expects",
            "use the CUDA that this release of TensorFlow was tested with; `cuda-stack-check check --tensorflow DIR` "
            "compares them"),
      means({"version detected from {w} *does not match"}, Code::kVersionOutOfRange,
            "the installed CUDA or cuDNN is not the version that TensorFlow was configured for",
            "run ./configure again, or correct TF_CUDA_VERSION and TF_CUDNN_VERSION")
          .only_with({"TF_CUD"}),
      means({"The supported {w} versions are"}, Code::kVersionOutOfRange,
            "the hermetic build does not have this version of {1}",
            "set HERMETIC_{1}_VERSION to one that the message lists")
          .only_with({"CUDA", "CUDNN"}),
      means({"or higher is required", "or newer is required", "or later is required", "or above is required",
             "version must be at least", "version is too old", "version is not supported", "version is too low",
             "nsupported CUDA version", "nsupported cuda toolkit version", "nsupported cuDNN version",
             "nsupported TensorRT version", "requires cuDNN {w}", "requires TensorRT {w}"},
            Code::kVersionOutOfRange, "the project refuses the version of CUDA, cuDNN, NCCL or TensorRT that it found",
            "install a release that it supports, and point the build at it")
          .only_with({"CUDA", "cuda", "cuDNN", "CUDNN", "NCCL", "TensorRT"})
          .unless({"raise ", "CMake "})
          .warning()
          .symptom(),
      means({"Cuda Configuration Error", "CUDA Configuration Error"}, Code::kComponentNotFound,
            "TensorFlow's configuration did not find the CUDA or cuDNN that it was told to use",
            "`cuda-stack-check check --tensorflow DIR` compares the configuration with what is installed")
          .symptom(),
      means({"but you have {w} {w} which is incompatible"}, Code::kVersionOutOfRange,
            "an installed package needs another version of {1} than {2}", "install the version that the message names")
          .only_with({"have protobuf", "have nvidia-", "have torch "})
          .warning()
          .symptom(),
  };
}

}  // namespace csc
