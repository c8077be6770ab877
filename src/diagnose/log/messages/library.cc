// What cuDNN, cuBLAS, TensorRT, NCCL and NVRTC say at run time, and what their users say of them.

#include "diagnose/log/messages/message_rule.h"
#include "model/code.h"

namespace csc {
namespace {

constexpr const char* kOneCudnn =
    "take the other cuDNN off LD_LIBRARY_PATH, or install the release that is asked for; `cuda-stack-check load` shows "
    "which one loads";
constexpr const char* kWhichCopies =
    "`cuda-stack-check load --python PYTHON` or `cuda-stack-check load PROGRAM` shows which copies load";

}  // namespace

MessageRules library_messages() {
  return {
      means({"Loaded runtime CuDNN library: {w} *source was compiled with: {w}",
             "Loaded runtime CuDNN library: {w} *source was compiled with {w}"},
            Code::kHeaderLibraryMismatch, "the program was compiled with cuDNN {2}, but {1} loaded", kOneCudnn),
      means({"cuDNN version incompatibility", "cuDNN version mismatch"}, Code::kHeaderLibraryMismatch,
            "PyTorch loaded another cuDNN than it was compiled with", kOneCudnn),
      means({"SUBLIBRARY_VERSION_MISMATCH", "CUDNN_STATUS_VERSION_MISMATCH"}, Code::kMixedReleases,
            "cuDNN's sub-libraries are of different releases", kOneCudnn),
      means({"SUBLIBRARY_LOADING_FAILED"}, Code::kLibraryNotFound, "cuDNN could not load one of its sub-libraries",
            "put the directory with all of cuDNN's libraries on LD_LIBRARY_PATH")
          .symptom(),
      means({"CUDNN_STATUS_NOT_INITIALIZED", "Could not create cudnn handle", "could not create cudnn handle",
             "DNN library initialization failed", "DNN library is not found"},
            Code::kProbeFailed,
            "cuDNN did not start; the GPU may be out of memory, or cuDNN may not fit the program, CUDA or the driver",
            kWhichCopies)
          .warning()
          .symptom(),
      means({"was linked against {w} {w} but loaded {w} {w}",
             "was compiled against {w} {w} but is linked against {w} {w}"},
            Code::kHeaderLibraryMismatch, "the program was built with {1} {2}, but {4} loaded",
            "if it fails, put the directory of {1} {2} first on LD_LIBRARY_PATH")
          .only_with({"TensorRT", "cuDNN", "cuBLAS"})
          .warning(),
      means({"engine plan file is not compatible with this version of TensorRT", "Version tag does not match",
             "Serialized Engine Version"},
            Code::kVersionOutOfRange, "the engine was built with another release of TensorRT than the one that loaded",
            "build the engine again with this TensorRT, or use the release that built it"),
      means({"Magic tag does not match"}, Code::kVersionOutOfRange,
            "the file is not an engine of this release of TensorRT", "build the engine again with this TensorRT")
          .vague(),
      means({"Loaded TensorRT {w} but linked TensorFlow against TensorRT {w}"}, Code::kHeaderLibraryMismatch,
            "TensorFlow was built with TensorRT {2}, but {1} loaded", "install TensorRT {2}"),
      means({"has no attribute {q}"}, Code::kSourceIncompatible,
            "the code uses {1}, which this release of TensorRT does not have",
            "port the code to the installed TensorRT, or install the release that it was written for; TensorRT 8 and "
            "10 removed much")
          .only_with({"'tensorrt.", "'tensorrt_bindings.", "module 'tensorrt'"}),
      means({"Mismatched NCCL version detected", "NCCL version mismatch"}, Code::kMixedReleases,
            "the processes use different releases of NCCL", "install one release on every machine"),
      means({"failed to open libnvrtc-builtins{w}", "failed to open nvrtc-builtins{w}", "failed to load builtins"},
            Code::kLibraryNotFound, "NVRTC did not find libnvrtc-builtins of its own release",
            "put the directory of that libnvrtc on LD_LIBRARY_PATH (PATH on Windows), or install its package again"),
      means({"libdevice not found", "t find libdevice directory", "Cannot find libdevice", "Unable to find libdevice",
             "libdevice is required by this HLO module"},
            Code::kComponentNotFound, "XLA did not find libdevice, which is in the toolkit's nvvm directory",
            "install cuda-nvcc, and export XLA_FLAGS=--xla_gpu_cuda_data_dir=DIR, where DIR has nvvm/libdevice"),
      means({"Missing libdevice file", "libNVVM cannot be found", "NvvmSupportError"}, Code::kComponentNotFound,
            "Numba did not find libnvvm or libdevice, which are in the toolkit's nvvm directory",
            "install cuda-nvcc, or set CUDA_HOME to a whole toolkit"),
      means({"t invoke ptxas", "Failed to launch ptxas", "t get ptxas version", "t get ptxas/nvlink version",
             "t find a suitable version of ptxas", "Cannot find ptxas", "No PTX compilation provider is available"},
            Code::kComponentNotFound, "the program did not find ptxas, which comes with nvcc",
            "install cuda-nvcc, and put its bin directory on PATH")
          .warning(),
      means({"overridden function is", "that of overridden function", "overriding 'virtual",
             "is protected within this context"},
            Code::kSourceIncompatible,
            "the code implements or deletes one of TensorRT's interfaces in the way of another release; TensorRT 8 "
            "made their methods noexcept",
            "use the release of TensorRT that the code was written for, or adapt those declarations")
          .only_with({"nvinfer1::"}),
      means({"cuDNN reports version {w} which *with the version {w}", "cuDNN lib mismatch",
             "but CUDNN version in your machine is"},
            Code::kHeaderLibraryMismatch, "the program was compiled with another cuDNN than the one that loaded",
            kOneCudnn)
          .warning(),
      means({"No module named {q}"}, Code::kComponentNotFound,
            "TensorRT's Python package is not installed in this environment", "pip install tensorrt")
          .about({"tensorrt", "tensorrt_bindings", "tensorrt_libs"})
          .warning(),
      means({"_static.a({w}): In function", "_static.a({w}): in function"}, Code::kBuildFlagMissing,
            "one of NVIDIA's static libraries misses symbols of the libraries that it needs",
            "link those after it: cuBLAS needs -lcublasLt_static from CUDA 10.1, and all need -lculibos and "
            "-lcudart_static")
          .only_with({"libcublas", "libcusolver", "libcusparse", "libcufft", "libcurand", "libcudnn", "libnpp"})
          .symptom(),
      means({"cudaGetErrorString symbol not found", "Error loading CUDA libraries"}, Code::kLibraryNotFound,
            "the framework could not load the CUDA runtime of the major version that it was built for", kWhichCopies)
          .warning()
          .symptom(),
  };
}

}  // namespace csc
