#include <cudnn.h>

#include <cstdio>

int main() {
  int major = 0;
  cudnnGetProperty(MAJOR_VERSION, &major);
  std::printf("cuDNN headers %d, library %d\n", CUDNN_MAJOR, major);
}
