// PyTorch, TensorFlow, JAX, onnxruntime and the packages that extend them.

#include "diagnose/causes/causes.h"
#include "diagnose/log/messages/message_rule.h"
#include "model/code.h"
#include "model/finding.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

constexpr const char* kWhatItLacks = "`cuda-stack-check load --python PYTHON` names what it lacks";
constexpr const char* kBuildForThisTorch =
    "install its release for this PyTorch and CUDA, or build it again with pip install --no-build-isolation "
    "--no-cache-dir";

Finding pytorch_for_other_cuda(const Strings& words) {
  OtherCudaBuild build;
  build.witness = Witness::kBuildLog;
  build.subject = build.product = "PyTorch";
  build.built_for = leading_version(words[2]);
  build.at_hand = {leading_version(words[1])};
  Finding finding = other_cuda_build(build);
  finding.fixes.insert(finding.fixes.begin(), "point CUDA_HOME at CUDA " + words[2]);
  return finding;
}

}  // namespace

MessageRules framework_messages() {
  return {
      means({"The detected CUDA version ({w}) mismatches *compile PyTorch ({w}",
             "Installed CUDA version {w} does not match the version torch was compiled with {w}"},
            pytorch_for_other_cuda)
          .unless({"APIs are compatible"}),
      means({"has a minor version mismatch with the version that was used"}, Code::kCudaMajorMismatch,
            "nvcc and PyTorch are of different minor releases of CUDA, which PyTorch accepts",
            "nothing needs to change")
          .note(),
      means({"with a version of Cuda that does not match the version used to compile Pytorch"},
            Code::kCudaMajorMismatch,
            "nvcc is of another CUDA than PyTorch was built for, which this extension refuses",
            "point CUDA_HOME at the CUDA that torch.version.cuda names"),
      means({"PyTorch has CUDA Version={w} and {w} has CUDA Version={w}",
             "PyTorch has CUDA version {w} *nd {w} has CUDA version {w}"},
            Code::kCudaMajorMismatch, "PyTorch was built for CUDA {1}, and {2} for CUDA {3}",
            "install both in one pip command, from the index for one CUDA"),
      means({"were compiled with different CUDA"}, Code::kCudaMajorMismatch,
            "PyTorch and a package that extends it were built for different CUDA releases", kBuildForThisTorch)
          .vague(),
      means({"operator torchvision::nms does not exist", "t load custom C++ ops", "No such operator torchvision::"},
            Code::kVersionOutOfRange, "torchvision was built for another release or another CUDA of PyTorch",
            "install torch and torchvision in one pip command, from one index"),
      means({"xFormers was built for", "t build with CUDA support", "t load C++/CUDA extensions"},
            Code::kVersionOutOfRange, "xFormers was built without CUDA, or for another PyTorch or CUDA",
            kBuildForThisTorch)
          .warning(),
      means({"Torch not compiled with CUDA enabled", "PyTorch is not linked with support for cuda devices",
             "Cannot initialize CUDA without ATen_cuda library"},
            Code::kComponentNotFound, "this PyTorch is a build without CUDA, or its CUDA library was not linked",
            "install a build for CUDA, as pytorch.org describes"),
      means({"Not compiled with GPU support", "Not compiled with CUDA support",
             "Could not run 'torchvision::nms' with arguments from the 'CUDA"},
            Code::kComponentNotFound, "an extension of PyTorch was built without CUDA",
            "install its build for CUDA, or build it again with CUDA_HOME set and FORCE_CUDA=1"),
      means({"THC/THC.h: No such file", "THCNumerics.cuh: No such file", "include file: 'THC/THC"},
            Code::kSourceIncompatible, "the code includes THC headers, which PyTorch 1.11 removed",
            "port it to ATen and c10, or use PyTorch 1.10"),
      means({"AT_CHECK' was not declared", "AT_CHECK' is undefined", "AT_CHECK': identifier not found"},
            Code::kSourceIncompatible, "the code uses AT_CHECK, which PyTorch 1.5 removed",
            "write TORCH_CHECK in its place"),
      means({"DeprecatedTypeProperties' to 'c10::ScalarType"}, Code::kSourceIncompatible,
            "the code dispatches on tensor.type(), which newer releases of PyTorch refuse",
            "write tensor.scalar_type() in its place"),
      means({"Found CUDA version {w} but JAX was built against version {w}",
             "Found cuDNN version {w} but JAX was built against version {w}",
             "Found cuBLAS version {w} but JAX was built against version {w}",
             "Found cuSOLVER version {w} but JAX was built against version {w}",
             "Found cuSPARSE version {w} but JAX was built against version {w}",
             "Found cuFFT version {w} but JAX was built against version {w}",
             "Found cuPTI version {w} but JAX was built against version {w}"},
            Code::kVersionOutOfRange,
            "a CUDA library that loaded ({1}) is older than the one that JAX was built with ({2})",
            "take the older toolkit off LD_LIBRARY_PATH, or update it"),
      means({"Outdated {w} installation found"}, Code::kVersionOutOfRange,
            "the {1} that loaded is older than JAX needs", "take the older toolkit off LD_LIBRARY_PATH, or update it"),
      means({"Unable to load {w} Is it installed"}, Code::kLibraryNotFound, "JAX could not load {1}",
            "take other toolkits off LD_LIBRARY_PATH; `cuda-stack-check load --python PYTHON` names what it lacks")
          .symptom(),
      means({"CUDA-enabled jaxlib is not installed"}, Code::kComponentNotFound,
            "this JAX has no CUDA plugin, and uses the CPU", "pip install 'jax[cuda12]'")
          .warning(),
      means({"CUDAExecutionProvider' is not in available provider names"}, Code::kComponentNotFound,
            "this onnxruntime is the build without CUDA, or that build hides onnxruntime-gpu",
            "pip uninstall -y onnxruntime onnxruntime-gpu && pip install onnxruntime-gpu")
          .warning(),
      means({"Failed to create CUDAExecutionProvider", "CUDA_PATH is set but CUDA wasn"}, Code::kLibraryNotFound,
            "onnxruntime could not load its CUDA provider, which needs the CUDA and cuDNN majors that it was built for",
            kWhatItLacks)
          .symptom(),
      means({"Cannot dlopen some GPU libraries"}, Code::kLibraryNotFound,
            "TensorFlow could not load its CUDA libraries, and uses the CPU", kWhatItLacks)
          .symptom(),
      means({"TF-TRT Warning: Could not find TensorRT"}, Code::kLibraryNotFound,
            "TensorFlow did not find TensorRT, and does without it", "nothing needs to change, unless you use TF-TRT")
          .note(),
      means({"CUDA Setup failed despite", "CUDA SETUP: Setup Failed", "bitsandbytes was compiled without GPU support"},
            Code::kLibraryNotFound, "bitsandbytes did not find the CUDA libraries, or has no binary for this CUDA",
            "update bitsandbytes, and put the directory of libcudart on LD_LIBRARY_PATH")
          .warning()
          .symptom(),
      means({"has no member", "is not a member of", "no member named"}, Code::kSourceIncompatible,
            "the code uses a name that this release of PyTorch does not have",
            "use the release of PyTorch that the code was written for, or adapt those lines")
          .only_with({"'at::", "'at'", "'c10::", "'c10'", "'torch::", "'torch'",
                      "class at::", "class c10::", "struct at::", "struct c10::", "class torch::", "struct torch::"})
          .warning()
          .symptom(),
      means({"not compiled with CUDA", "not compiled with GPU", "not built with CUDA", "not built with GPU",
             "compiled without CUDA", "compiled without GPU", "built without CUDA", "built without GPU",
             "Cannot use GPU in CPU-only Caffe", "Compile with USE_CUDA=1", "GPU Tree Learner was not enabled",
             "CUDA Tree Learner was not enabled", "Cannot use GPU because you have installed CPU version"},
            Code::kComponentNotFound, "the package is a build without CUDA, for the CPU only",
            "install its build for CUDA, or build it again with CUDA turned on and nvcc on PATH")
          .unless({"Torch not", "bitsandbytes"})
          .warning()
          .symptom(),
      means({"multiple CuPy packages are installed"}, Code::kDuplicateLibrary,
            "several builds of CuPy are installed over each other",
            "uninstall all of them, and install the one for your CUDA")
          .warning(),
      means({"torch/extension.h: No such file", "torch/torch.h: No such file", "torch/script.h: No such file",
             "ATen/ATen.h: No such file"},
            Code::kComponentNotFound,
            "the compiler did not find PyTorch's headers; they are off the include path, or this PyTorch is too old to "
            "have them",
            "build with torch.utils.cpp_extension or find_package(Torch), and with PyTorch 1.0 or later"),
      means({"implementation for device cuda", "with arguments from the 'CUDA' backend"}, Code::kComponentNotFound,
            "an extension of PyTorch has no CUDA form of an operator, as when it was built without CUDA",
            "install its build for CUDA, or build it again with CUDA_HOME set and FORCE_CUDA=1")
          .warning()
          .symptom(),
  };
}

}  // namespace csc
