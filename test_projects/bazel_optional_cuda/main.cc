#include <cstdio>

#ifdef WITH_CUDA
#include <cuda_runtime_api.h>
#endif

int main() {
  int gpus = 0;
#ifdef WITH_CUDA
  cudaGetDeviceCount(&gpus);
#endif
  std::printf("%d GPUs\n", gpus);
}
