cmake_minimum_required(VERSION 3.16)
project(fetch_content CXX)

set(CUDA_STACK_CHECK_URL "" CACHE STRING "CudaStackCheck's git repository")
include(FetchContent)
FetchContent_Declare(CudaStackCheck GIT_REPOSITORY "${CUDA_STACK_CHECK_URL}" GIT_TAG main)
FetchContent_MakeAvailable(CudaStackCheck)

find_package(CudaStackCheck REQUIRED COMPONENTS cuda)

add_executable(app main.cc)
target_link_libraries(app PRIVATE CudaStack::cuda)
