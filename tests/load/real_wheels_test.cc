// Real packages from PyPI. This machine's own CUDA is hidden, since its cache would supply libcudnn.so.9.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"
#include "util/text.h"

namespace csc {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string kLoad = "without_cuda cuda-stack-check load --python env/bin/python";
const std::string kWheelsOnPath = "export LD_LIBRARY_PATH=$(printf '%s:' $site/nvidia/*/lib)/nowhere; ";
// Some wheels ask for an executable stack, which from glibc 2.41 would stop them before the fault under test.
const std::string kAllowExecutableStack = "remember GLIBC_TUNABLES=glibc.rtld.execstack=2";

class RealWheels : public Sandbox {
 protected:
  void SetUp() override {
    NEEDS("namespaces", "$wheels", "$cudnn8_wheel", "$onnxruntime116", "$onnxruntime119", "$onnxruntime122",
          "$onnxruntime_cpu", "$ctranslate2", "$cupy");
    write("session.py", R"(import sys, onnxruntime, onnxruntime.datasets
exec(sys.argv[1])
model = onnxruntime.datasets.get_example("mul_1.onnx")
onnxruntime.InferenceSession(model, providers=["CUDAExecutionProvider"]).get_providers()
)");
  }

  // What onnxruntime says when a session asks for the GPU.
  [[nodiscard]] std::string session(const std::string& before = "", const std::string& first = "") const {
    return sh(before + " LD_DEBUG=files without_cuda env/bin/python session.py '" + first +
              R"(' 2>&1 | grep -E 'init: .*providers_cuda|^[^ ]')")
        .output;
  }

  // The loader calls a library's constructors only once all is mapped and bound. Without a driver, these then crash.
  static void expect_loaded(const std::string& output) {
    EXPECT_THAT(output, testing::AllOf(HasSubstr("calling init"), Not(HasSubstr("Failed to load"))));
  }
};

TEST_F(RealWheels, Onnxruntime116WithOnlyCuda12) {
  given("environment env $onnxruntime116 $wheels; " + kAllowExecutableStack);
  EXPECT_THAT(session(kWheelsOnPath), HasSubstr("libcublasLt.so.11: cannot open"));
  expect_finding(kWheelsOnPath + kLoad,
                 "error[cuda-major-mismatch]: onnxruntime-gpu 1.16.3 was built for CUDA 11; this machine has CUDA 12.4",
                 {"libcublasLt.so.11", "libcublas.so.11", "libcudnn.so.8", "libcufft.so.10", "libcudart.so.11.0",
                  "pip install 'onnxruntime-gpu>=1.19,<1.27'", "nvidia-cublas-cu11 'nvidia-cudnn-cu11==8.*'"});
}

TEST_F(RealWheels, Onnxruntime116IsRefusedWhereGlibcRefusesItsExecutableStack) {
  given("environment env $onnxruntime116 $wheels");
  const Shell real = sh("env/bin/python -c 'import onnxruntime'");
  const Shell ours = sh(kWheelsOnPath + kLoad);
  EXPECT_EQ(contains(real.output, "cannot enable executable stack"), real.status != 0) << real.output;
  EXPECT_EQ(contains(ours.output, "error[library-refused]: onnxruntime_pybind11_state"), real.status != 0)
      << ours.output;
}

TEST_F(RealWheels, Onnxruntime119WithCudnn8) {
  given(
      "environment env $onnxruntime119 $wheels; rm -r $site/nvidia/cudnn $site/nvidia_cudnn*; cp -rsf "
      "$cudnn8_wheel/lib/*/site-packages/nvidia* $site");
  EXPECT_THAT(session(kWheelsOnPath), HasSubstr("libcudnn.so.9: cannot open"));
  expect_finding(kWheelsOnPath + kLoad,
                 "error[library-not-found]: onnxruntime-gpu 1.19.2 needs cuDNN 9; this machine has cuDNN 8.9.7",
                 {"pip install 'nvidia-cudnn-cu12==9.*'", "onnxruntime-gpu==1.18.0 --index-url"});
}

TEST_F(RealWheels, Onnxruntime119WithCudnn9OffThePath) {
  given("environment env $onnxruntime119 $wheels");
  const std::string all_but_cudnn = "export LD_LIBRARY_PATH=$(printf '%s:' $site/nvidia/cu{b,f,r,da_}*/lib)/nowhere; ";
  EXPECT_THAT(session(all_but_cudnn), HasSubstr("libcudnn.so.9: cannot open"));
  expect_finding(all_but_cudnn + kLoad, "error[library-not-found]",
                 {"needs libcudnn.so.9, which is on this machine but off", "site-packages/nvidia/cudnn/lib"});
  EXPECT_THAT(session(), HasSubstr("libcublasLt.so.12: cannot open"));
  expect_loaded(session("eval \"$(" + kLoad + " | sed -n 's/^ *export /export /p')\";"));
}

TEST_F(RealWheels, Onnxruntime119WithCudnn9OnThePath) {
  given("environment env $onnxruntime119 $wheels");
  expect_loaded(session(kWheelsOnPath));
  expect_quiet(kWheelsOnPath + kLoad, {"built for CUDA 12 and cuDNN 9", "9.1.0", "TensorRT is not installed"});
  expect_quiet(kWheelsOnPath + "without_cuda cuda-stack-check load $onnxruntime119/lib/*/site-packages/onnxruntime",
               {"TensorRT is not installed"});
}

TEST_F(RealWheels, PreloadDllsSuppliesTheWheels) {
  given("environment env $onnxruntime122 $wheels");
  EXPECT_THAT(session(), HasSubstr("cannot open"));
  expect_finding(kLoad, "error[library-not-found]", {"or         call onnxruntime.preload_dlls()"});
  expect_loaded(session("", "onnxruntime.preload_dlls()"));
}

TEST_F(RealWheels, TheCpuBuildOverwritesTheGpuBuild) {
  given("environment env $onnxruntime119 $wheels $onnxruntime_cpu");
  EXPECT_THAT(session(kWheelsOnPath), HasSubstr("not in available provider names"));
  expect_finding(kWheelsOnPath + kLoad,
                 "error[duplicate-library]: onnxruntime has overwritten the files of onnxruntime-gpu",
                 {"pip install onnxruntime-gpu==1.19.2"});
  given("rm -r env; environment env $onnxruntime_cpu $onnxruntime119 $wheels");
  expect_loaded(session(kWheelsOnPath));
  expect_finding(kWheelsOnPath + kLoad, "warning[duplicate-library]", {"now that of onnxruntime-gpu"});
}

TEST_F(RealWheels, Ctranslate2BringsCudnn8WithoutItsParts) {
  given("environment env $ctranslate2 $wheels; " + kAllowExecutableStack);
  const std::string use = "opens $site/ctranslate2.libs/libcudnn-*.so.8.9.7 'cudnnOpsInferVersionCheck()'";
  expect_failure(kWheelsOnPath + use, "libcudnn_ops_infer.so.8");
  expect_finding(kWheelsOnPath + kLoad, "error[library-not-found]",
                 {"libcudnn_ops_infer.so.8", "'nvidia-cudnn-cu12==8.*'", "'ctranslate2>=4.6'"});
  given("cp -rsf $cudnn8_wheel/lib/*/site-packages/nvidia* $site");
  expect_success(kWheelsOnPath + use, {});
  expect_quiet(kWheelsOnPath + kLoad, {"built for CUDA 12 and cuDNN 8"});
}

TEST_F(RealWheels, Cupy13DoesNotLookIntoTheWheels) {
  given("environment env $cupy $wheels");
  const std::string use =
      " without_cuda env/bin/python -c 'from cupy_backends.cuda.libs import cublas, cusolver, nvrtc; "
      "nvrtc.getVersion()'";
  expect_failure(use, "libcublas.so.12");
  expect_finding(kLoad, "error[library-not-found]: cupy-cuda12x 13.6.0", {"libnvrtc.so.12", "libcublas.so.12"});
  expect_success(kWheelsOnPath + use, {});
  expect_quiet(kWheelsOnPath + kLoad);
}

}  // namespace
}  // namespace csc
