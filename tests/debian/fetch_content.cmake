# As CMAKE_PROJECT_INCLUDE, this makes any of the example projects get the package through FetchContent.
include(FetchContent)
FetchContent_Declare(CudaStackCheck GIT_REPOSITORY "${CUDA_STACK_CHECK_URL}" GIT_TAG main)
FetchContent_MakeAvailable(CudaStackCheck)
