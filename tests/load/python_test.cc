// Environments of stand-ins. Each package's __init__.py would end the interpreter, were it imported.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"
#include "util/text.h"

namespace csc {
namespace {

class Python : public Sandbox {
 protected:
  Python() { use_script("load/python_test.sh"); }

  void SetUp() override {
    NEEDS("python3");
    given("an_environment_with_cuda_wheels");
  }

  void install_onnxruntime(const std::string& source = "") const { given("install_onnxruntime '" + source + "'"); }

  void install_torch(const std::string& source, const std::string& run_path) const {
    given("install_torch '" + source + "' '" + run_path + "'");
  }
};

const std::string kWheelPath = "$ORIGIN/../../nvidia/cuda_runtime/lib:$ORIGIN/../../nvidia/cublas/lib";

TEST_F(Python, AnEnvironmentWithoutGpuPackagesIsSkipped) {
  expect_success("load --python env/bin/python", {"skipped", "none of its packages uses the stack"});
  expect_success("package torch; package onnxruntime; load --python env",
                 {"a build without CUDA", "0 passed, 2 skipped"});
}

TEST_F(Python, PackagesAreFoundWhereImportFindsThem) {
  install_torch("", kWheelPath);
  given("remember directory=$(basename $(dirname $site)); mv $site elsewhere; mkdir $site");
  const auto expect_seen = [&](const std::string& before, bool seen) {
    SCOPED_TRACE(before);
    EXPECT_EQ(
        sh(before + " env/bin/python -c 'import importlib.util as u; exit(not u.find_spec(\"torch\"))'").status == 0,
        seen);
    EXPECT_EQ(contains(sh(before + " load --python env/bin/python").output, "2.5.1"), seen);
  };
  expect_seen("", false);
  expect_seen("PYTHONPATH=elsewhere", true);
  given(R"(printf '# ours\r\nimport os\r\n../../../../elsewhere\r\n' >$site/more.pth)");
  expect_seen("", true);
  given(
      "rm $site/more.pth; mkdir -p $HOME/.local/lib/$directory; ln -s $PWD/elsewhere "
      "$HOME/.local/lib/$directory/site-packages");
  expect_seen("", false);
  given(R"(sed -i 's/= false/=  True \r/' env/pyvenv.cfg)");
  expect_seen("", true);
  expect_seen("PYTHONNOUSERSITE=1", false);
}

TEST_F(Python, ImportTorchIsAdvisedOnlyIfItSuppliesEverything) {
  install_onnxruntime();
  install_torch("", kWheelPath);
  expect_finding("load --python env", "error[library-not-found]: onnxruntime-gpu 1.22.0",
                 {"put `import torch` before `import onnxruntime`"});
  given("plugin $site/torch/lib/libtorch_cuda.so ''");
  EXPECT_THAT(sh("load --python env").output, testing::AllOf(testing::HasSubstr("export LD_LIBRARY_PATH"),
                                                             testing::Not(testing::HasSubstr("import torch"))));
}

TEST_F(Python, PreloadDllsIsAdvisedOnlyForWheelsBesideThePackage) {
  install_onnxruntime("def preload_dlls(): pass");
  expect_finding("load --python env", "error[library-not-found]", {"call onnxruntime.preload_dlls()"});
  given("mkdir more; mv $site/nvidia more");
  EXPECT_THAT(sh("PYTHONPATH=more load --python env").output,
              testing::AllOf(testing::HasSubstr("./more/nvidia"), testing::Not(testing::HasSubstr("preload_dlls"))));
}

TEST_F(Python, TorchFallsBackOnTheWheelsOnlyIfItsSourceDoes) {
  install_torch("", "/nowhere");
  expect_finding("load --python env", "error[library-not-found]: torch 2.5.1");
  install_torch("def _preload_cuda_deps(directory, name): pass", "/nowhere");
  expect_quiet("load --python env");
}

TEST_F(Python, TheTensorRtProviderMattersOnlyWhereThereIsATensorRt) {
  install_onnxruntime();
  given("add_the_tensorrt_provider; remember LD_LIBRARY_PATH=$site/nvidia/cuda_runtime/lib:$site/nvidia/cublas/lib");
  expect_success("load --python env", {"TensorRT is not installed", "1 passed, 1 skipped"});
  given("package tensorrt_libs; library $site/tensorrt_libs nvinfer 94.1 ''");
  expect_finding("load --python env", "warning[library-not-found]",
                 {"needs TensorRT 95; this machine has TensorRT 94.1"});
  given("cp -P trt/* $site/tensorrt_libs");
  expect_finding("load --python env", "warning[library-not-found]", {"put `import tensorrt` before"});
}

TEST_F(Python, TensorFlowOpensItsLibrariesByName) {
  given("install_tensorflow_for_cuda11_beside_cuda12");
  expect_finding("load --python env", "error[cuda-major-mismatch]: tensorflow 2.14.1 was built for CUDA 11",
                 {"libcudart.so.11.0", "libcufft.so.10", "libcudnn.so.8", "pip install 'tensorflow>=2.18'"});
  given("put_cuda11_on_tensorflows_run_path");
  expect_quiet("load --python env", {"built for CUDA 11 and cuDNN 8"});
}

TEST_F(Python, JaxPreloadsTheWheelsAndAsksForARecentCudnn) {
  given("install_jax_with_its_wheels");
  expect_quiet("load --python env", {"built for CUDA 12 and cuDNN 9"});
  given("rm $site/nvidia/cudnn/lib/*; split_cudnn $site/nvidia/cudnn/lib 9.1.0 12");
  expect_finding("load --python env", "warning[version-out-of-range]", {"asks for cuDNN 9.8, but would load 9.1.0"});
}

TEST_F(Python, CupysFinderTriesTheWheelsAndThenCudasRoot) {
  given("install_cupy_with_a_toolkit kit");
  expect_quiet("CUDA_HOME=$PWD/kit load --python env",
               {"nvidia/cublas/lib/libcublas.so.97", "./kit/lib64/libnvrtc.so.97"});
  expect_finding("load --python env", "error[library-not-found]", {"libnvrtc.so.97", "nvidia-cuda-nvrtc"});
}

TEST_F(Python, TwoWheelsThatOwnOneLibraryAreNamedWithTheWinner) {
  given("install_wheels_for_two_cudas");
  expect_finding("load --python env", "warning[duplicate-library]: nvidia-nccl-cu11 2.19.3 and nvidia-nccl-cu12 2.21.5",
                 {"now that of nvidia-nccl-cu11"});
}

}  // namespace
}  // namespace csc
