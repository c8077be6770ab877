#[=======================================================================[.rst:
find_package(CUDNN [<version>] [EXACT] [REQUIRED] [QUIET])

Finds and checks cuDNN, and defines ``CudaStack::cudnn``. docs/cmake.md lists the hints and the result variables.
#]=======================================================================]

include("${CMAKE_CURRENT_LIST_DIR}/../detail/functions.cmake")
_csc_find_module(CUDNN)
