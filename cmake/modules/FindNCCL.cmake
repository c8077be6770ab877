#[=======================================================================[.rst:
find_package(NCCL [<version>] [EXACT] [REQUIRED] [QUIET])

Finds and checks NCCL, and defines ``CudaStack::nccl``. docs/cmake.md lists the hints and the result variables.
#]=======================================================================]

include("${CMAKE_CURRENT_LIST_DIR}/../detail/functions.cmake")
_csc_find_module(NCCL)
