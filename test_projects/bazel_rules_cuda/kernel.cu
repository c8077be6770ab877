#include <cuda_runtime.h>
#include <cudnn.h>

#include <cstdio>

__global__ void do_nothing() {}

void launch() {
  do_nothing<<<1, 1>>>();
  std::printf("compiled for cuDNN %d, and running with %zu\n", CUDNN_VERSION, cudnnGetVersion());
}
