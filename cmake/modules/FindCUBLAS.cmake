#[=======================================================================[.rst:
find_package(CUBLAS [<version>] [EXACT] [REQUIRED] [QUIET])

Finds and checks cuBLAS, and defines ``CudaStack::cublas``. docs/cmake.md lists the hints and the result variables.
#]=======================================================================]

include("${CMAKE_CURRENT_LIST_DIR}/../detail/functions.cmake")
_csc_find_module(CUBLAS)
