#[=======================================================================[.rst:
find_package(GFlags [<version>] [EXACT] [REQUIRED] [QUIET])

Finds and checks gflags, and defines ``CudaStack::gflags``. docs/cmake.md lists the hints and the result variables.
#]=======================================================================]

include("${CMAKE_CURRENT_LIST_DIR}/../detail/functions.cmake")
_csc_find_module(GFlags)
