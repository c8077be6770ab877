cmake_minimum_required(VERSION 3.16)
project(module_path CXX)

set(CUDA_STACK_CHECK_COPY "${PROJECT_SOURCE_DIR}/third_party/cuda-stack-check" CACHE PATH "Holds cmake/ and src/")
list(APPEND CMAKE_MODULE_PATH "${CUDA_STACK_CHECK_COPY}/cmake")

find_package(CudaStackCheck REQUIRED COMPONENTS cuda)

add_executable(app main.cc)
target_link_libraries(app PRIVATE CudaStack::cuda)
