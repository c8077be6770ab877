// Faults in a build's GPU code. The real nvcc confirms each verdict.

#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"

namespace csc {
namespace {

class GpuSources : public Sandbox {
 protected:
  void SetUp() override { NEEDS("make", "$cuda126", "nvcc-host"); }

  void kernel(const std::string& code, const std::string& flags) {
    write("a.cu", code + "\n");
    write("Makefile", "all: ; $(NVCC) " + flags + " -c a.cu\n");
  }

  void expect_broken(const std::string& headline, const std::string& proof, const std::string& options = "") {
    expect_finding("check --make . --trials 0 " + options + " -- NVCC=$cuda126/bin/nvcc", headline, {proof});
    given("! make NVCC=$cuda126/bin/nvcc");
  }

  void expect_healthy() { given("check --make . --strict -- NVCC=$cuda126/bin/nvcc; make NVCC=$cuda126/bin/nvcc"); }
};

constexpr const char* kIncompatible = "error[source-incompatible]: a.cu does not compile against CUDA 12.6";
constexpr const char* kOldAndNew = "-gencode arch=compute_80,code=sm_80 -gencode arch=compute_52,code=sm_52";

TEST_F(GpuSources, TextureReferencesAreGone) {
  kernel("texture<float, 2> image;", "");
  expect_broken(kIncompatible, "texture: removed in CUDA 12");
}

TEST_F(GpuSources, AnOldSpellingOfABuiltInFunctionHasASuccessor) {
  kernel("__global__ void k(float* n) { *n = int_as_float(1); }", "");
  expect_broken(kIncompatible, "use __int_as_float");
}

TEST_F(GpuSources, AVariableCalledTextureIsNotCudas) {
  kernel("int f() { return texture + 1; }", "");
  expect_finding("check --make . -- NVCC=$cuda126/bin/nvcc", "warning[probe-failed]: a.cu did not compile");
}

TEST_F(GpuSources, WarpFunctionsWithoutSyncAreJudgedForTheNewestArchitecture) {
  const std::string votes = "__global__ void k(int* n) { *n = __ballot(*n); }";
  kernel(votes, kOldAndNew);
  expect_broken(kIncompatible, "use __ballot_sync");
  kernel("__global__ void k(int* n) { *n = __shfl_down(*n, 1); }", kOldAndNew);
  expect_broken(kIncompatible, "use __shfl_down_sync");
  kernel(votes, "-arch=sm_60");
  expect_healthy();
}

TEST_F(GpuSources, AProjectsOwnCopyOfABuiltInFunctionCollides) {
  kernel("__device__ double atomicAdd(double*, double n) { return n; }", "-arch=sm_80");
  expect_broken(kIncompatible, "has already been defined");
}

TEST_F(GpuSources, AKernelCannotWaitForAnother) {
  kernel("__global__ void k() { cudaDeviceSynchronize(); }", "-arch=sm_80 -rdc=true");
  expect_broken(kIncompatible, "cudaDeviceSynchronize");
}

TEST_F(GpuSources, CodeForNewerGpusFailsForTheOldestArchitecture) {
  const std::string code = "__global__ void k(int* n) { *n = __dp4a(*n, *n, 0); }";
  kernel(code, kOldAndNew);
  expect_broken("error[gpu-arch-unsupported]: a.cu does not compile for GPU architecture 52", "compiles it for 90");
  kernel(code, "");
  expect_broken("error[gpu-arch-unsupported]: a.cu does not compile for nvcc's default", "__dp4a");
  kernel(code, "-arch=sm_61");
  expect_healthy();
  // The build never compiles it for the default.
  kernel(code, "-arch=sm_120");
  expect_broken("error[gpu-arch-unsupported]: nvcc 12.6", "1 error, 0");
}

TEST_F(GpuSources, WithoutABudgetEachKernelIsAssembled) {
  kernel("__global__ void k() { asm(\"cp.async.wait_all;\"); }", "-arch=sm_75");
  expect_broken("error[gpu-arch-unsupported]: a.cu does not compile for GPU architecture 75", "cp.async",
                "--budget all");
}

TEST_F(GpuSources, PtxasJudgesNeitherPtxThatIsShippedNorAGuessedArchitecture) {
  write("a.cu", "#include <cuda_runtime.h>\n__global__ void k() { asm(\"cp.async.wait_all;\"); }\n");
  write("Makefile", "all: ; $(NVCC) -arch=sm_75 -ptx a.cu\n");
  given("check --make . --budget all --strict -- NVCC=$cuda126/bin/nvcc; make NVCC=$cuda126/bin/nvcc");
  expect_success("CUDA_HOME=$cuda126 CUDACXX=$cuda126/bin/nvcc check nvcc --source a.cu", {"1 compiled"});
}

// As in xgboost 2.1: many files include the header, and the one that instantiates its template is the largest.
TEST_F(GpuSources, ADefectOfTheReleaseIsMetInTheFileThatInstantiatesIt) {
  write("unique.cuh", R"(#include <thrust/execution_policy.h>
#include <thrust/unique.h>
struct SameId {
  template <class T> __host__ __device__ bool operator()(const T& a, const T& b) const { return a.id == b.id; }
};
template <class Key>
void unique(Key* keys, int* values) {
  thrust::unique_by_key(thrust::device, keys, keys + 9, values,
                        SameId{});
}
)");
  write("includer.cu", "#include \"unique.cuh\"\n");
  const auto with_key = [&](const std::string& members) {
    write("a.cu", "#include \"unique.cuh\"\nstruct Key { int id; " + members +
                      " };\nvoid f(Key* keys, int* values) { unique(keys, values); }\n");
  };
  write("Makefile", "all: ; $(NVCC) -c includer.cu && $(NVCC) -c a.cu\n");
  with_key("");
  expect_finding("check --make . --trials 0 -- NVCC=$cuda126/bin/nvcc",
                 "error[source-incompatible]: a.cu does not compile against CCCL 2.5",
                 {"call     ./unique.cuh:", "even if it is given a predicate", "give the keys' type an operator=="});
  given("! make NVCC=$cuda126/bin/nvcc");
  with_key("__host__ __device__ bool operator==(const Key& other) const { return id == other.id; }");
  expect_healthy();
}

TEST_F(GpuSources, AConstantOfANewerReleaseIsMissing) {
  kernel("int f() { return CUDA_R_4F_E2M1; }", "");
  expect_broken(kIncompatible, "CUDA_R_4F_E2M1");
}

TEST_F(GpuSources, IncludeDirectoriesForTheHostCompilerStayIntact) {
  write("one/one.h", "");
  write("two/two.h", "");
  write("three/three.h", "");
  kernel("#include <one.h>\n#include <two.h>\n#include <three.h>",
         "-Xcompiler -isystem,one,-fPIC,-Itwo -Xcompiler -isystem -Xcompiler three");
  expect_healthy();
}

}  // namespace
}  // namespace csc
