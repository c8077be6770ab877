#[=======================================================================[.rst:
find_package(CudaStackCheck [REQUIRED] [QUIET] [COMPONENTS <name>...] [OPTIONAL_COMPONENTS <name>...])

Locates and checks the components, and defines ``CudaStack::<name>`` for each that is usable, ``cuda_stack_check()``
and ``CudaStackCheck_MODULE_DIR``. Without components it checks nothing.
#]=======================================================================]

include("${CMAKE_CURRENT_LIST_DIR}/detail/version.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/detail/functions.cmake")
_csc_find_components()
