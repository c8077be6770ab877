// check --python, with the real nvcc of CUDA 12.6.

#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"

namespace csc {
namespace {

class TorchExtension : public Sandbox {
 protected:
  void SetUp() override {
    NEEDS("$cuda126", "nvcc-host");
    use_script("project/torch_test.sh");
    given("python_with_torch \"'12.4'\"");
  }
};

TEST_F(TorchExtension, AnotherMinorPassesAndCMakesVariablesAreIgnored) {
  expect_quiet(
      "CUDACXX=/no/nvcc CUDAHOSTCXX=/no/g++ CUDAARCHS=35 CUDAFLAGS=-bad TORCH_CUDA_ARCH_LIST='Ampere 9.0a' check "
      "--python env",
      {"torch  2.9.0  pass", "for 80-real;86;90a-real", "note[mixed-releases]: torch 2.9.0 was built for CUDA 12.4"});
}

TEST_F(TorchExtension, AnotherMajorIsRefusedAndAnInstalledToolkitTried) {
  given("a_newer_toolkit new; remember CUDA_HOME=$PWD/new CUDA_PATH=$cuda126 CMAKE_PREFIX_PATH=$cuda126");
  expect_finding("check --python env/bin/python",
                 "error[cuda-major-mismatch]: torch 2.9.0 was built for CUDA 12.4, and would build with nvcc 97.1",
                 {"(CUDA_HOME)", "tried: the check passes", "export CUDA_HOME="});
  expect_quiet("unset TORCH_CUDA_ARCH_LIST; pasted --python env", {"for 75-real;80-real;86-real;90"});
}

TEST_F(TorchExtension, FindsNvccAsTorchDoes) {
  given("a_newer_toolkit new; mkdir empty");
  expect_failure("CUDA_HOME= CUDA_PATH=new check --python env --trials 0", "./new/bin/nvcc  (CUDA_PATH)");
  expect_failure("CUDA_HOME= PATH=$PWD/new/bin:$PATH check --python env --trials 0", "./new/bin/nvcc  (PATH)");
  expect_failure("check --python env --root cuda=new --trials 0", "./new/bin/nvcc  (--root cuda)");
  expect_finding("CUDA_HOME=empty PATH=$cuda126/bin:$PATH check --python env",
                 "error[component-not-found]: torch would find no nvcc", {"export CUDA_HOME="});
}

TEST_F(TorchExtension, TheListOfArchitecturesIsJudgedByTorchAndThenByNvcc) {
  expect_finding("TORCH_CUDA_ARCH_LIST=8.0,sm_86,12.0 check --python env",
                 "error[gpu-arch-unsupported]: torch 2.9.0 refuses '8.0,sm_86,12.0'",
                 {"export TORCH_CUDA_ARCH_LIST='8.0;8.6;9.0+PTX'"});
  // The fix also leaves out what nvcc would refuse next.
  expect_finding("TORCH_CUDA_ARCH_LIST='3.5 86' check --python env",
                 "error[gpu-arch-unsupported]: torch 2.9.0 refuses '86'", {"export TORCH_CUDA_ARCH_LIST=8.6\n"});
  expect_finding("TORCH_CUDA_ARCH_LIST='8.6;' check --python env --trials 0",
                 "error[gpu-arch-unsupported]: torch 2.9.0 refuses an empty entry");
  expect_finding("TORCH_CUDA_ARCH_LIST='3.5 8.6+PTX' check --python env",
                 "error[gpu-arch-unsupported]: nvcc 12.6 no longer compiles for GPU architecture 35",
                 {"export TORCH_CUDA_ARCH_LIST=8.6+PTX", "it takes only CUDA 12"});
}

TEST_F(TorchExtension, WithoutAListItNeedsAGpuOrFlagsOfItsOwn) {
  given("remember TORCH_CUDA_ARCH_LIST=; fake_driver driver 12.8 120");
  expect_finding("check --python env --trials 0", "error[gpu-arch-unsupported]: torch has no GPU architecture",
                 {"IndexError"});
  expect_quiet("TORCH_CUDA_ARCH_LIST=junk check --python env --cudaflags=-arch=sm_80", {"for 80"});
  // torch takes a GPU that is newer than its own code for the newest that it has.
  expect_quiet("LD_LIBRARY_PATH=driver check --python env", {"for 90\n"});
}

TEST_F(TorchExtension, HoldsCxxToTorchsBoundsAndCcToNvccs) {
  given("gxx_of_major new-g++ 14; posing_as_gcc new-gcc 14");
  expect_finding("CXX=$PWD/new-g++ check --python env", "error[host-compiler-unsupported]: torch 2.9.0 refuses",
                 {"it takes GCC >=6.0.0,<14.0", "export CXX=/usr/bin/g++"});
  expect_quiet("TORCH_DONT_CHECK_COMPILER_ABI=1 CXX=$PWD/new-g++ check --python env");
  expect_finding("CXX='env g++' check --python env", "error[host-compiler-unsupported]: torch 2.9.0 cannot tell",
                 {"export CXX=g++"});
  expect_finding("CC=$PWD/new-gcc check --python env",
                 "error[host-compiler-unsupported]: nvcc 12.6 does not support GCC 14",
                 {"(CC)", "export CC=/usr/bin/g"});
}

TEST_F(TorchExtension, TheStringAbiIsThatOfTheFlagsWhichReachTheCompiler) {
  const std::string headline = "error[cxx-abi-mismatch]: torch 2.9.0 has the cxx11 std::string";
  given("ninja_on_path yes; remember OLD=-D_GLIBCXX_USE_CXX11_ABI=0");
  expect_finding("CFLAGS=\"-O2 $OLD\" check --python env", headline, {"export CFLAGS=-O2"});
  expect_quiet("CXXFLAGS=$OLD check --python env");
  expect_finding("check --python env --cudaflags=$OLD --trials 0", headline, {"extra_compile_args"});
  given("ninja_on_path no");
  expect_finding("CXXFLAGS=$OLD check --python env", headline, {"unset CXXFLAGS"});
}

TEST_F(TorchExtension, ATorchThatPassesItsOwnAbiOverrulesTheFlags) {
  given("python_with_torch \"'12.6'\" 0");
  expect_finding("check --python env --trials 0", "error[cxx-abi-mismatch]: torch 2.9.0 has the old std::string");
  given("add_to_torch utils/cpp_extension.py \"add('-D_GLIBCXX_USE_CXX11_ABI=' + abi)\"");
  expect_quiet("CPPFLAGS=-D_GLIBCXX_USE_CXX11_ABI=1 check --python env");
}

TEST_F(TorchExtension, OnlyAStandardOfSetupPyOverrulesTorchs) {
  expect_quiet("CPPFLAGS=-std=c++11 check --python env");
  for (const std::string option : {"--cxxflags", "--cudaflags"}) {
    expect_finding("check --python env " + option + "=-std=c++14",
                   "error[cxx-standard-too-old]: -std=c++14 takes the place of the C++17",
                   {"(" + option + ")  (tried"});
  }
}

TEST_F(TorchExtension, NamesWhatIsNotInstalled) {
  expect_finding("rm env/include/*/Python.h; check --python env", "error[component-not-found]: Python.h is missing");
  expect_finding("python_with_torch None; check --python env",
                 "error[component-not-found]: torch 2.9.0 was built without CUDA");
  expect_finding("rm -r $site/torch; check --python env", "error[component-not-found]: torch is not installed");
}

TEST_F(TorchExtension, TheLinkerMustFindTheToolkitsOwnRuntime) {
  NEEDS("namespaces");
  given("toolkit_without_linker_name wheel; fake_cuda other 97.1");
  expect_finding("CUDA_HOME=wheel without_cuda cuda-stack-check check --python env",
                 "error[component-not-found]: the linker would find no libcudart.so",
                 {"ln -s libcudart.so.12 ./wheel/lib/libcudart.so"});
  expect_finding("LDFLAGS=-Lother/lib check --python env",
                 "warning[cuda-major-mismatch]: the extension would be compiled by nvcc 12.6",
                 {"against libcudart.so.97", "tried: the check passes", "export LDFLAGS="});
}

TEST_F(TorchExtension, AbsentHeadersOfCudasLibrariesLeaveTheAnswerOpen) {
  given("add_to_torch include/ATen/cuda/CUDAContext.h '#include <cuda_runtime_api.h>'; fake_cuda other 97.1");
  expect_success("CPPFLAGS=-Iother/include check --python env",
                 {"torch  2.9.0  unknown", "get the headers of CUDA 97.1"});
  // No toolkit on this machine has the second header.
  given(
      "add_to_torch include/ATen/cuda/CUDAContext.h '#include <of_the_wheel.h>'; mkdir -p "
      "$site/nvidia/cusparse/{lib,include}");
  given("touch $site/nvidia/cusparse/include/{cusparse,of_the_wheel}.h");
  expect_success("check --python env --strict",
                 {"torch  2.9.0  unknown", "note[component-not-found]", "nvidia/cusparse/include"});
  expect_quiet("eval \"$(check --python env | grep -o 'export CPATH=[^ ]*')\"; check --python env");
}

TEST_F(TorchExtension, AFailureInNvccsLastStageIsFound) {
  // nvcc's own front ends take this, and the host compiler does not.
  given(
      "add_to_torch include/torch/extension.h '#ifdef __CUDACC__' 'inline void f() { asm(\"\" :: \"i\"(1), [a] "
      "\"r\"(1), [a] \"r\"(2)); }' '#endif'");
  expect_finding("check --python env --trials 0", "error[host-compiler-unsupported]: nvcc 12.6 with GCC",
                 {"cannot compile the headers of torch 2.9.0", "replay"});
}

TEST_F(TorchExtension, RequirementsAndSourcesAreCheckedBesideIt) {
  write("src/sort.cu", "#include <thrust/version.h>\n");
  expect_success("check --python env cublas --source src",
                 {"torch   2.9.0", "$cuda126/lib/libcublas", "src/    -       pass"});
}

TEST_F(TorchExtension, SaysWhatItCannotJudge) {
  expect_success("ninja_on_path yes; PYTORCH_NVCC=/other/nvcc check --python env",
                 {"unknown  $cuda126/bin/nvcc", "2 not fully checked"});
  expect_quiet("PYTORCH_NVCC=\"ccache $cuda126/bin/nvcc\" check --python env");
  expect_success(": >$site/torch/utils/cpp_extension.py; check --python env",
                 {"we cannot read how it builds", "for 86-real"});
  expect_success("sed -i \"/^hip/s/None/'6.2'/\" $site/torch/version.py; check --python env", {"unknown", "ROCm"});
}

TEST_F(TorchExtension, ABadRequestIsRefused) {
  expect_refusal("check --python nowhere", "found no Python interpreter");
  expect_refusal("CPPFLAGS=-std=bogus check --python env", "cannot compile an empty file");
  expect_refusal("check --python ''", "--python takes a Python environment");
  expect_refusal("check --python env --caffe .", "give only one of");
  expect_refusal("check --python env --sysroot env", "takes no --sysroot");
  expect_refusal("cuda-stack-check list --python env", "--python is an option of");
}

using RealTorch = Sandbox;

TEST_F(RealTorch, ItsRulesAreReadAndItsHeadersCompile) {
  NEEDS("$cuda126", "nvcc-host", "$torch26", "$wheels");
  given(
      "remember CUDA_HOME=$cuda126 CPATH=$cuda126/targets/x86_64-linux/include:$(printf %s: "
      "$wheels/lib/*/site-packages/nvidia/cu{sparse,solver}/include)");
  expect_finding("TORCH_CUDA_ARCH_LIST='Hopper 12.0' check --python $torch26 --trials 0",
                 "error[gpu-arch-unsupported]: torch 2.6.0 refuses '12.0'",
                 {"9.0 9.0a 10.0  (", "built for CUDA 12.4"});
  // This release has the old std::string, although its libraries export functions with the new one too.
  expect_failure("TORCH_CUDA_ARCH_LIST=86 check --python $torch26 --trials 0 --format json", R"("string_abi": "old")");
  expect_quiet("TORCH_CUDA_ARCH_LIST=Ada check --python $torch26", {"torch/extension.h compiles with GCC", "for 89\n"});
}

}  // namespace
}  // namespace csc
