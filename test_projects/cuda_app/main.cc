#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#ifdef WITH_CUDNN
#include <cudnn.h>
#endif

#include <cstdio>

int main() {
  int major = 0;
  cublasGetProperty(MAJOR_VERSION, &major);
  std::printf("CUDA %d, cuBLAS %d\n", CUDART_VERSION / 1000, major);
#ifdef WITH_CUDNN
  cudnnGetProperty(MAJOR_VERSION, &major);
  std::printf("cuDNN %d\n", major);
#endif
}
