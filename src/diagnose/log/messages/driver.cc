// NVIDIA's driver.

#include "components/library_names.h"
#include "diagnose/causes/causes.h"
#include "diagnose/log/messages/message_rule.h"
#include "model/code.h"
#include "model/finding.h"
#include "util/text.h"

namespace csc {
namespace {

constexpr const char* kNewerDriver =
    "update the driver, or use a build for an older CUDA; `cuda-stack-check check cuda` compares the two";
constexpr const char* kWorkingDriver =
    "run nvidia-smi; if it fails, reboot or install the driver again, and start a container with --gpus all";

// Many programs print only the number of one of CUDA's errors.
MessageRule numbered_error(const Strings& numbers, Code code, const char* headline, const char* fix) {
  const Strings patterns = {"UDA error {w}",       "uda error {w}",
                            "UDA error: {w}",      "uda error: {w}",
                            "UDA Error {w}",       "UDA Error: {w}",
                            "river error {w}",     "untime error ({w}",
                            "UDA failure {w}",     "uda failure {w}",
                            "uda failure: {w}",    "error code {w}",
                            "error code: {w}",     "cudaGetDeviceCount returned {w}",
                            "cuInit returned {w}", "cuInit failed: {w}",
                            "cuInit err: {w}"};
  return means(patterns, code, headline, fix).about(numbers).only_with({"CUDA", "Cuda", "cuda", "cuInit"}).vague();
}

Finding stub_as_driver(const Strings& /*words*/) {
  LoadedStub stub;
  stub.witness = Witness::kRunLog;
  stub.name = kDriverLibrary;
  return loaded_stub(stub);
}

}  // namespace

MessageRules driver_messages() {
  return {
      means({"driver version is insufficient", "driver on your system is too old", "cudaErrorInsufficientDriver",
             "CUDA initialization failure with error: 35", "CUDA initialization failure with error 35"},
            Code::kDriverTooOld, "the driver is too old for this CUDA runtime, or there is none", kNewerDriver),
      means({"unsatisfied condition: cuda>={w}"}, Code::kDriverTooOld,
            "the driver is too old for the container's CUDA {1}",
            "update the driver, or use an image for the CUDA that nvidia-smi shows"),
      means({"API call is not supported in the installed CUDA driver", "cudaErrorCallRequiresNewerDriver",
             "Driver does not support the required nvenc API"},
            Code::kDriverTooOld, "the driver is too old for a function that the program calls", kNewerDriver),
      means({"PTX was compiled with an unsupported toolchain", "UNSUPPORTED_PTX_VERSION",
             "cudaErrorUnsupportedPtxVersion"},
            Code::kDriverTooOld, "the driver is older than the toolkit that made this PTX",
            "update the driver, or build machine code for this GPU")
          .vague(),
      means({"which is older than the ptxas CUDA version", "which is older than the PTX compiler version"},
            Code::kDriverTooOld, "the driver is older than ptxas, so XLA compiles more slowly",
            "update the driver if that matters")
          .note(),
      means({"device kernel image is invalid", "CUDA_ERROR_INVALID_IMAGE", "a PTX JIT compilation failed",
             "CUDA_ERROR_INVALID_PTX"},
            Code::kDriverTooOld,
            "the driver cannot load this GPU code, which is from a newer CUDA or for another GPU architecture",
            "update the driver, or use a build for the CUDA that nvidia-smi shows and for this GPU")
          .symptom(),
      means({"forward compatibility was attempted", "COMPAT_NOT_SUPPORTED_ON_DEVICE",
             "cudaErrorCompatNotSupportedOnDevice"},
            Code::kDriverTooOld, "the forward-compatible driver loaded on a GPU that does not support it",
            "take the toolkit's compat directory off the loader's path, or reboot if the driver was just updated"),
      means({"Driver/library version mismatch", "driver/library version mismatch", "does not match DSO version",
             "NVRM: API mismatch"},
            Code::kMixedReleases, "the driver's libraries do not fit its kernel module",
            "reboot, or install the driver again"),
      means({"unsupported display driver / cuda driver combination", "SYSTEM_DRIVER_MISMATCH",
             "cudaErrorSystemDriverMismatch"},
            Code::kMixedReleases, "the driver's libraries do not fit its kernel module",
            "reboot, or take a compat directory off the loader's path"),
      means(
          {"driver is a stub library", "CUDA_ERROR_STUB_LIBRARY", "cudaErrorStubLibrary",
           "failed call to cuInit: UNKNOWN ERROR (34)", "You should always run with libnvidia-ml.so that is installed"},
          stub_as_driver),
      means({"system not yet initialized", "CUDA_ERROR_SYSTEM_NOT_READY", "cudaErrorSystemNotReady"},
            Code::kDriverNotWorking,
            "the driver is not ready (error 802), as on an NVSwitch machine without the fabric manager",
            "install and start the nvidia-fabricmanager of exactly the driver's version"),
      means({"t communicate with the NVIDIA driver", "Driver Not Loaded", "nvml error: driver not loaded",
             "NVML_ERROR_DRIVER_NOT_LOADED"},
            Code::kDriverNotWorking, "the driver's kernel module is not loaded",
            "install the driver's module for the running kernel, sign it if Secure Boot is on, and reboot"),
      means({"Found no NVIDIA driver on your system", "The NVIDIA Driver was not detected"}, Code::kLibraryNotFound,
            "NVIDIA's driver was not found", "install the driver, or start the container with --gpus all")
          .vague(),
      means({"could not select device driver", "nknown runtime specified nvidia",
             "unknown or invalid runtime name: nvidia"},
            Code::kDriverNotWorking, "Docker cannot hand the driver to a container",
            "install the NVIDIA Container Toolkit, and restart Docker")
          .only_with({"gpu", "nvidia"}),
      means({"CUDA unknown error - this may be due", "cuInit: CUDA_ERROR_UNKNOWN",
             "Failed to initialize NVML: Unknown Error", "CUDA driver initialization failed",
             "CUDA initialization failure with error"},
            Code::kDriverNotWorking, "the driver did not start",
            "load the module nvidia_uvm again or reboot, and restart the container if there is one")
          .symptom(),
      means({"no CUDA-capable device is detected", "CUDA_ERROR_NO_DEVICE", "No CUDA GPUs are available",
             "cudaErrorNoDevice"},
            Code::kDriverNotWorking, "the driver shows this process no GPU",
            "check nvidia-smi and CUDA_VISIBLE_DEVICES, and start a container with --gpus all")
          .warning()
          .symptom(),
      means({"failed call to cuInit", "Unexpected error from cudaGetDeviceCount"}, Code::kDriverNotWorking,
            "the driver did not start, or there is none", kWorkingDriver)
          .unless({"NO_DEVICE", "out of memory"})
          .warning()
          .symptom(),
      means({"nvidia-container-cli: initialization error", "nvidia-container-cli: mount error",
             "nvidia-container-cli: detection error"},
            Code::kDriverNotWorking, "the NVIDIA Container Toolkit cannot use the host's driver", kWorkingDriver)
          .symptom(),
      means({"nvidia-smi: command not found", "nvidia-smi: not found", "NVML Shared Library Not Found"},
            Code::kLibraryNotFound, "NVIDIA's driver was not found",
            "install the driver, or start the container with --gpus all")
          .warning()
          .symptom(),
      means({"libcuda.so cannot found"}, Code::kLibraryNotFound, "Triton did not find the driver's libcuda.so",
            "run ldconfig on the directory of the driver's libraries, or link libcuda.so to libcuda.so.1"),
      numbered_error({"35", "36"}, Code::kDriverTooOld, "the driver is too old for this CUDA runtime, or there is none",
                     kNewerDriver),
      numbered_error({"222"}, Code::kDriverTooOld, "the driver is older than the toolkit that made this PTX",
                     kNewerDriver),
      numbered_error({"804"}, Code::kDriverTooOld,
                     "the forward-compatible driver loaded on a GPU that does not support it (error 804)",
                     "take the toolkit's compat directory off the loader's path, or update the driver"),
      numbered_error({"803"}, Code::kMixedReleases, "the driver's libraries do not fit its kernel module (error 803)",
                     "reboot, or take a compat directory off the loader's path"),
      numbered_error({"802"}, Code::kDriverNotWorking,
                     "the driver is not ready (error 802), as on an NVSwitch machine without the fabric manager",
                     "install and start the nvidia-fabricmanager of exactly the driver's version"),
      numbered_error({"209"}, Code::kGpuArchUnsupported, "the code was not built for this GPU (error 209)",
                     "build for this GPU's architecture, or install a build that has it"),
      numbered_error({"100", "999"}, Code::kDriverNotWorking,
                     "the driver did not start, or shows this process no GPU (error {1})", kWorkingDriver)
          .warning()
          .symptom(),
  };
}

}  // namespace csc
