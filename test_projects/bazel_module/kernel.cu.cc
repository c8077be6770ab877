#include <cuda_runtime.h>

__global__ void do_nothing() {}

const char* launch() {
  do_nothing<<<1, 1>>>();
  return cudaGetErrorName(cudaGetLastError());
}
