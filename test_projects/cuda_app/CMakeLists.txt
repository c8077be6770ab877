cmake_minimum_required(VERSION 3.16)
project(cuda_app CXX)

find_package(CudaStackCheck REQUIRED)
cuda_stack_check(REQUIRE "cuda>=10" cublas OPTIONAL_COMPONENTS "cudnn>=8" SYMBOLS cublasGemmStridedBatchedEx)

add_executable(app main.cc)
target_link_libraries(app PRIVATE CudaStack::cuda CudaStack::cublas)
if(CudaStackCheck_cudnn_FOUND)
  target_link_libraries(app PRIVATE CudaStack::cudnn)
  target_compile_definitions(app PRIVATE WITH_CUDNN)
endif()
