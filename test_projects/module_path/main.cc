#include <cuda_runtime_api.h>

#include <cstdio>

int main() {
  int version = 0;
  cudaRuntimeGetVersion(&version);
  std::printf("CUDA runtime %d\n", version);
}
