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
            "update the driver, or build machine code for this GPU"),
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
  };
}

}  // namespace csc
