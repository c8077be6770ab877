# Defines every function of the package.

# These say how CMake will read the project's variables.
foreach(_csc_policy CMP0126 CMP0128 CMP0210)
  if(POLICY ${_csc_policy})
    cmake_policy(GET ${_csc_policy} _csc_behaviour)
    set_property(GLOBAL PROPERTY _csc_${_csc_policy} "${_csc_behaviour}")
  endif()
endforeach()
unset(_csc_behaviour)

# The functions keep these policies, whatever the calling project sets.
cmake_policy(PUSH)
cmake_policy(VERSION 3.16...4.0)

get_filename_component(_csc_package_dir "${CMAKE_CURRENT_LIST_DIR}" DIRECTORY)
set(CudaStackCheck_MODULE_DIR "${_csc_package_dir}/modules" CACHE INTERNAL "CudaStackCheck's Find modules")
# Creating the cache entry would discard a plain variable that the project has set.
if(NOT DEFINED CudaStackCheck_MODE)
  set(CudaStackCheck_MODE ERROR CACHE STRING "What a broken stack does: ERROR stops, WARN warns, OFF only locates")
  set_property(CACHE CudaStackCheck_MODE PROPERTY STRINGS ERROR WARN OFF)
endif()
set_property(GLOBAL PROPERTY _csc_package_dir "${_csc_package_dir}")
unset(_csc_package_dir)

include("${CMAKE_CURRENT_LIST_DIR}/arguments.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/build_flags.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/check.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/components.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/cuda_settings.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/definition_flags.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/engine.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/find.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/found_packages.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/generator_expressions.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/link_interface.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/standard.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/target_check.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/without_engine.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../cuda_stack_check.cmake")

cmake_policy(POP)
