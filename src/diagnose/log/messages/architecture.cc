// GPU architectures that a compiler lacks, or that code was not built for.

#include <string>

#include "components/gpu_archs.h"
#include "diagnose/causes/causes.h"
#include "diagnose/log/messages/message_rule.h"
#include "model/code.h"
#include "model/finding.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

constexpr const char* kOwnArch =
    "build for this GPU's architecture, or install a build that has it; `cuda-stack-check load PROGRAM` lists what it "
    "was built for";
constexpr const char* kNewerArch =
    "take the older architectures out of -arch, -gencode, CMAKE_CUDA_ARCHITECTURES or TORCH_CUDA_ARCH_LIST, or name "
    "your GPU's there";

// "needs CUDA 11.1 or later" for sm_86, compute_86 or 8.6; "" if we do not know.
std::string toolkits_with_arch(const std::string& arch) {
  const std::string number = replace_all(arch.substr(arch.find('_') + 1), ".", "");
  if (!leading_version(number).known()) return "";
  Strings bounds;
  for (const Bound& bound : toolkits_for_arch(number)) {
    if (bound.relation == "<") {
      bounds.push_back("was removed in CUDA " + bound.version.text());
    } else {
      bounds.push_back("needs CUDA " + bound.version.text() + " or later");
    }
  }
  if (number == "101") bounds.back() = "is called sm_110 from CUDA 13";
  return join(bounds, ", and ");
}

Finding with_arch_history(Finding finding, const std::string& arch) {
  const std::string history = toolkits_with_arch(arch);
  if (!history.empty()) finding.evidence.push_back({"history", arch + " " + history});
  return finding;
}

// The architecture is the last of the words.
Finding arch_unknown_to_compiler(const Strings& words) {
  Finding finding =
      error_finding(Code::kGpuArchUnsupported, "the CUDA compiler does not have the architecture " + words.back());
  finding.fixes = {
      "take it out of the list, or use a toolkit that has it; `cuda-stack-check check nvcc` lists what yours knows"};
  return with_arch_history(finding, words.back());
}

Finding framework_without_arch(const Strings& words) {
  Finding finding = error_finding(Code::kGpuArchUnsupported,
                                  "the framework was not built for this GPU, whose architecture is " + words[1]);
  finding.fixes = {"install a build for a CUDA that has this architecture, or build it from source"};
  return with_arch_history(finding, words[1]);
}

}  // namespace

MessageRules architecture_messages() {
  return {
      means({"nsupported gpu architecture {q}", "nsupported CUDA gpu architecture: {w}",
             "is not defined for option 'gpu-"},
            arch_unknown_to_compiler),
      means({"Unknown CUDA arch ({w}", "Unknown CUDA Architecture Name {w}"}, Code::kGpuArchUnsupported,
            "this PyTorch or CMake module does not know the GPU architecture {1}",
            "use a newer release of it, or name an older architecture with +PTX in TORCH_CUDA_ARCH_LIST"),
      means({"invalid value for --gpu-architecture"}, Code::kGpuArchUnsupported,
            "the NVRTC that loaded does not have this GPU's architecture",
            "install a build for a CUDA that supports this GPU; for a new GPU that is a newer one"),
      means({"ptxas does not support CC {w}", "ptxas too old"}, Code::kGpuArchUnsupported,
            "the ptxas that was found is too old for this GPU",
            "install a newer cuda-nvcc, and put its bin directory first on PATH")
          .warning(),
      means({"with CUDA capability {w} is not compatible", "which is of cuda capability {w}",
             "kernel binaries compatible with compute capability {w}", "with Cuda compute capability {w} The minimum"},
            framework_without_arch),
      means({"requires CUDA_VERSION >= {w}", "PyTorch no longer supports this GPU",
             "The minimum required Cuda capability is"},
            Code::kGpuArchUnsupported, "the framework was not built for this GPU", kOwnArch)
          .vague(),
      means({"no kernel image is available", "invalid device function", "NO_BINARY_FOR_GPU",
             "cudaErrorNoKernelImageForDevice", "cudaErrorInvalidDeviceFunction",
             "has no device code compatible with CUDA arch", "named symbol not found"},
            Code::kGpuArchUnsupported, "the code was not built for this GPU", kOwnArch)
          .vague(),
      means({"STATUS_ARCH_MISMATCH", "Unsupported SM: {w}", "is not supported by this TensorRT release"},
            Code::kGpuArchUnsupported, "this release of the library does not support this GPU's architecture",
            "use a release that supports the GPU: a newer one for a new GPU, an older one for an old GPU")
          .vague(),
      means({"engine plan file is generated on an incompatible device"}, Code::kGpuArchUnsupported,
            "the TensorRT engine was built for another GPU architecture", "build the engine again on this GPU"),
      means({"requires .target {w} or higher", "only supported for {w} and up"}, Code::kGpuArchUnsupported,
            "the code needs the architecture {1} or later, and is being compiled for an older one", kNewerArch)
          .only_with({"sm_"}),
      means({"not supported on .target {q}"}, Code::kGpuArchUnsupported,
            "the code uses an instruction that the architecture {1} lacks",
            "build for an architecture that has it, such as sm_90a in place of sm_90")
          .unless({".sync'"}),
      means({"no instance of overloaded function 'atomicAdd"}, Code::kGpuArchUnsupported,
            "atomicAdd has no form for this type; double needs sm_60, __half sm_70, and bfloat16 sm_80", kNewerArch)
          .warning(),
      means({"atomicAdd(double*double)' has already been defined"}, Code::kSourceIncompatible,
            "the code defines atomicAdd for double, which CUDA 8 and later have for sm_60 and later",
            "put that definition under #if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600"),
      means({"arch_list[-1] += '+PTX"}, Code::kBuildFlagMissing,
            "PyTorch found no GPU to take the architectures from, and TORCH_CUDA_ARCH_LIST is not set",
            "name them, as in export TORCH_CUDA_ARCH_LIST='8.0;8.6'"),
      means({"but no GPU was detected", "CUDA_ARCHITECTURES is empty for target",
             "CMAKE_CUDA_ARCHITECTURES must be non-empty", "CMAKE_CUDA_ARCHITECTURES must be valid"},
            Code::kBuildFlagMissing, "CMake has no GPU architectures to build for",
            "name them, as in -DCMAKE_CUDA_ARCHITECTURES=86, and check that CMake finds nvcc")
          .symptom(),
      means({"must be a virtual code architecture", "Incompatible code generation requested"},
            Code::kGpuArchUnsupported, "nvcc refuses the form of an architecture option",
            "write it as -gencode arch=compute_86,code=sm_86"),
      means({"only supports Ampere GPUs or newer", "only supported on GPUs with compute capability",
             "too old to be supported by the triton GPU compiler", "requires compute capability",
             "requires GPU with compute capability"},
            Code::kGpuArchUnsupported, "this GPU's architecture is too old for the library or for one of its features",
            "turn that feature off, or use a release that supports the GPU")
          .vague(),
      means({"Unknown compute capability", "Automatic GPU detection failed", "Could not detect the GPU architecture"},
            Code::kBuildFlagMissing, "the build saw no GPU to take the architectures from, and was given none",
            "name them in the project's variable, such as TORCH_CUDA_ARCH_LIST or CMAKE_CUDA_ARCHITECTURES")
          .warning()
          .symptom(),
  };
}

}  // namespace csc
