// Real kernels and real driver libraries. Without a GPU, the judges are cuobjdump, nvJitLink, the driver's compiler of
// PTX, and the runtime, which compares versions before it looks for a device.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "harness/sandbox.h"
#include "util/text.h"

namespace csc {
namespace {

using testing::HasSubstr;
using testing::Not;

class GpuFiles : public Sandbox {
 protected:
  GpuFiles() { use_script("gpu/gpu_code_test.sh"); }

  void SetUp() override {
    NEEDS("$cuda126", "$cuda13_compiler", "nvcc-host", "python3");
    given("kernel_source");
  }

  void expect_same_listing(const std::string& file) {
    const std::string theirs = sh("listed_by_cuobjdump " + file).output;
    EXPECT_THAT(theirs, HasSubstr("_"));
    EXPECT_EQ(sh("listed_by_us " + file).output, theirs) << file;
  }
};

TEST_F(GpuFiles, TheReaderAgreesWithCuobjdump) {
  NEEDS("$cuobjdump", "$wheels");
  given(
      "$cuda126/bin/nvcc -c step.cu -o old.o -gencode arch=compute_70,code=[sm_70,compute_70] -Xfatbin -compress-all");
  given(
      "nvcc13 -c step.cu -o new.o -gencode arch=compute_90a,code=sm_90a -gencode "
      "arch=compute_100f,code=[sm_100f,compute_100f]");
  given("nvcc13 -dc step.cu -o rdc.o -gencode arch=compute_86,code=[sm_86,lto_86]; ar qc both.a old.o rdc.o");
  for (const char* file : {"old.o", "new.o", "rdc.o", "both.a", "$(echo $wheels/lib/*/*/nvidia/curand/lib/*.so.10)"})
    expect_same_listing(file);
}

TEST_F(GpuFiles, TheChoiceOfCodeAgreesWithNvJitLink) {
  const std::string gpus = " 75 80 86 89 90 100 103 120 121";
  for (const std::string code :
       {"sm_80", "sm_86", "sm_90a", "sm_100f", "sm_120a", "compute_86", "compute_90a", "compute_100f"}) {
    given("nvcc13 -fatbin -rdc=true step.cu -o code -gencode arch=compute_" + after(code, "_") + ",code=" + code +
          "; wrapped code");
    const std::string theirs = sh("taken_by_nvjitlink code" + gpus).output;
    EXPECT_NE(trim(theirs), "");
    EXPECT_EQ(sh("taken_by_us code.o" + gpus).output, theirs) << code;
  }
}

TEST_F(GpuFiles, CodeWithoutKernelsSaysNothing) {
  // Both main.cu and nvcc's link step add code for 5.2, the former with PTX.
  given("app12 app -gencode arch=compute_80,code=sm_80; strip app");
  expect_quiet("load app --gpu 'RTX 3090' --verbose",
               {"GPU 8.6", "./app: sm_80; the static runtime of CUDA 12", "driver 525"});
  expect_finding("load app --gpu m60", "error[gpu-arch-unsupported]: app has no code that runs on M60 (5.2)");
  expect_finding("load app --gpu sm_90", "error[gpu-arch-unsupported]", {"sm_80, and no PTX", "code=sm_90"});
  expect_finding("load app --gpu orin", "warning[gpu-arch-unsupported]");
}

TEST_F(GpuFiles, PtxNeedsADriverThatKnowsItsVersion) {
  NEEDS("$driver535", "$driver575");
  given(
      "app12 app -arch=sm_80; $cuda126/bin/nvcc -ptx -arch=sm_80 step.cu; compiles_ptx $driver575/cuda-compat step.ptx "
      "90");
  EXPECT_EQ(sh("compiles_ptx $driver535/usr/lib/*/nvidia/current step.ptx 90").status, 7);
  expect_quiet("load app --gpu h100 --driver 575", {"note[gpu-arch-unsupported]: app has only PTX for H100"});
  expect_finding("load app --gpu h100 --driver 535", "error[driver-too-old]", {"only up to 8.2", "driver 555"});
  expect_quiet("load app --gpu a100 --driver 535.261.03");
  // The package in front of that driver brings its own compiler.
  expect_quiet("LD_LIBRARY_PATH=$driver575/cuda-compat load app --gpu h100 --driver 535", {"forward-compatibility"});
  expect_failure("LD_LIBRARY_PATH=$driver575/cuda-compat load app --gpu h100 --driver 545", "only up to 8.3");
}

TEST_F(GpuFiles, TheDriverThatWouldLoadIsJudgedAsTheRuntimeJudgesIt) {
  NEEDS("$driver535", "$driver575");
  given("app12 app12; app13; mkdir copy; cp -L $driver575/cuda-compat/libcuda.so.1 copy");
  for (const std::string driver :
       {"$driver535/usr/lib/x86_64-linux-gnu/nvidia/current", "$driver575/cuda-compat", "copy"}) {
    given("remember LD_LIBRARY_PATH=" + driver);
    EXPECT_THAT(sh("./app12").output, Not(HasSubstr("InsufficientDriver")));
    expect_quiet("load app12", {"driver"});
    EXPECT_THAT(sh("./app13").output, HasSubstr("InsufficientDriver"));
    expect_finding("load app13", "error[driver-too-old]: app13 needs a driver for CUDA 13", {"driver 580"});
  }
  expect_finding("load app13 --may-run-elsewhere", "warning[driver-too-old]");
  expect_quiet("load app13 --driver 580");
}

TEST_F(GpuFiles, ThisMachinesGpusCountIfNoneIsNamed) {
  NEEDS("$driver575");
  given("app12 app -gencode arch=compute_80,code=sm_80; remember LD_LIBRARY_PATH=$driver575/cuda-compat");
  expect_finding("smi '7.5, Tesla T4'; load app", "error[gpu-arch-unsupported]: app has no code that runs on Tesla T4");
  expect_finding("load app --may-run-elsewhere", "warning[gpu-arch-unsupported]");
  expect_quiet("load app --gpu 8.0");
  expect_quiet("smi '7.5, Tesla T4' '8.0, NVIDIA A100'; load app", {"note[gpu-arch-unsupported]"});
}

TEST_F(GpuFiles, NvidiasLibrariesPassForEachGpuOfTheirRelease) {
  NEEDS("$wheels", "$cudnn8_wheel");
  const std::string gpus = " --gpu 5.0,5.2,6.0,6.1,7.0,7.5,8.0,8.6,8.9,9.0";
  expect_quiet("load $wheels/lib/*/site-packages/nvidia" + gpus);
  expect_quiet("LD_LIBRARY_PATH=$cuda126/lib load $cudnn8_wheel/lib/*/site-packages/nvidia/cudnn/lib/libcudnn.so.8" +
               gpus);
  expect_finding("load $cuda126/lib/libcublas.so.12 --gpu k80", "error[gpu-arch-unsupported]: cuBLAS has no code");
}

TEST_F(GpuFiles, ARealTorchLacksTheGpusThatCameLater) {
  NEEDS("$torch25", "$wheels");
  given("environment env $torch25 $wheels");
  expect_quiet("load --python env --gpu 9.0 --driver 535");
  expect_finding("load --python env --gpu 12.0", "error[gpu-arch-unsupported]: torch 2.5.1 has no code", {">=12.8"});
}

TEST_F(GpuFiles, DamagedCodeIsUnknownWithTheReason) {
  given("$cuda126/bin/nvcc -fatbin -arch=sm_80 step.cu -o sound");
  for (const auto& [damage, reason] : {std::pair{"truncate -s 300 code", "a container's size is out of range"},
                                       {R"(overwrite code 16 '\x07')", "an entry of kind 7"},
                                       {R"(overwrite code 31 '\x7f')", "an entry's size is out of range"},
                                       {"overwrite code 0 x", "a header that we do not know"}}) {
    expect_success(std::string("cp sound code; ") + damage + "; wrapped code; load code.o --gpu 7.0",
                   {"unknown", reason});
  }
}

TEST_F(GpuFiles, ABuildIsJudgedByItsToolkitAndItsArchitectures) {
  given("remember CUDA_HOME=$cuda126 CUDAARCHS=80-real");
  expect_quiet("check nvcc cublas --gpu a10 --driver 535", {"GPU 8.6", "release 535"});
  expect_finding("check nvcc --gpu h100",
                 "error[gpu-arch-unsupported]: none of the requested architectures runs on H100",
                 {"tried", "80-real;90-real"});
  expect_finding("CUDAARCHS=80 check nvcc --gpu h100 --driver 535", "error[driver-too-old]", {"PTX 8.5"});
  expect_finding("check nvcc --gpu 12.0", "error[gpu-arch-unsupported]", {"use CUDA >=12.8"});
  expect_finding("check cuda cublas --gpu k80",
                 "error[gpu-arch-unsupported]: CUDA 12.6 has no code for K80 (3.7) any more");
  expect_finding("check cublas --driver 470", "error[driver-too-old]", {"driver 525"});
  expect_failure(
      "configure 'find_package(CudaStackCheck REQUIRED)\ncuda_stack_check(REQUIRE cuda GPUS \"RTX 4090\" 9.0 DRIVER "
      "470)'",
      "driver 470 does not know RTX 4090");
}

using GpuNames = Sandbox;

TEST_F(GpuNames, ASlipGetsTheNearestMatch) {
  expect_quiet("load /bin/true --gpu 'NVIDIA A100-SXM4-80GB' --gpu rtx4070ti,sm_90a,75",
               {"GPU 8.0", "GPU 8.9", "GPU 9.0", "GPU 7.5"});
  expect_refusal("load /bin/true --gpu H1000", "unknown GPU 'H1000'; did you mean 'H100'?");
  expect_refusal("load /bin/true --gpu 8.5", "unknown GPU '8.5'; did you mean");
  expect_refusal("load /bin/true --driver 12.4", "did you mean '550', the driver of CUDA 12.4?");
  expect_refusal("load /bin/true --driver 550.x", "a driver is a release such as 550");
}

}  // namespace
}  // namespace csc
