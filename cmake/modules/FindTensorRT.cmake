#[=======================================================================[.rst:
find_package(TensorRT [<version>] [EXACT] [REQUIRED] [QUIET])

Finds and checks TensorRT, and defines ``CudaStack::tensorrt``. docs/cmake.md lists the hints and the result variables.
#]=======================================================================]

include("${CMAKE_CURRENT_LIST_DIR}/../detail/functions.cmake")
_csc_find_module(TensorRT)
