"""Written from src/components by scripts/update-generated-files. Do not edit."""

# The libraries that have a label in @local_config_cuda.
LIBRARIES = [
    "cublas",
    "cudnn",
    "cufft",
    "curand",
    "cusolver",
    "cusparse",
    "nvrtc",
]

# TensorFlow's variables, and the component that each is about.
ROOT_VARIABLES = {
    "CUDA_TOOLKIT_PATH": "cuda",
    "CUDNN_INSTALL_PATH": "cudnn",
    "NCCL_INSTALL_PATH": "nccl",
    "TENSORRT_INSTALL_PATH": "tensorrt",
}

HEADER_VARIABLES = {
    "NCCL_HDR_PATH": "nccl",
}

VERSION_VARIABLES = {
    "TF_CUBLAS_VERSION": "cublas",
    "TF_CUDA_VERSION": "cuda",
    "TF_CUDNN_VERSION": "cudnn",
    "TF_NCCL_VERSION": "nccl",
    "TF_TENSORRT_VERSION": "tensorrt",
}
