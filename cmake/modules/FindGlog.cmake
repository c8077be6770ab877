#[=======================================================================[.rst:
find_package(Glog [<version>] [EXACT] [REQUIRED] [QUIET])

Finds and checks glog, and defines ``CudaStack::glog``. docs/cmake.md lists the hints and the result variables.
#]=======================================================================]

include("${CMAKE_CURRENT_LIST_DIR}/../detail/functions.cmake")
_csc_find_module(Glog)
