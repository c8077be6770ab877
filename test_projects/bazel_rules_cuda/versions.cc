#include <cudnn.h>
#include <nccl.h>

#include <cstdio>

int main() {
  int nccl = 0;
  ncclGetVersion(&nccl);
  std::printf("CUDA %d, cuDNN %zu, NCCL %d\n", CUDART_VERSION, cudnnGetVersion(), nccl);
}
