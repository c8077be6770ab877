#include <gflags/gflags.h>
#include <glog/logging.h>

#include "third_party/gpus/cuda/cuda_config.h"
#include "third_party/gpus/cuda/include/cublas_v2.h"
#include "third_party/gpus/cudnn/cudnn.h"
#include "versions.pb.h"

int main(int argc, char** argv) {
  gflags::ParseCommandLineFlags(&argc, &argv, true);
  int major = 0;
  cublasGetProperty(MAJOR_VERSION, &major);
  Versions versions;
  versions.set_cublas(major);
  versions.set_cudnn(cudnnGetVersion());
  LOG(INFO) << "CUDA " << TF_CUDA_VERSION << ", " << versions.ShortDebugString();
}
