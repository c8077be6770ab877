#[=======================================================================[.rst:
For ``-DCMAKE_PROJECT_INCLUDE``, with the path that ``cuda-stack-check --cmake-include`` prints.

Checks the whole build of a project that knows nothing of CudaStackCheck, before its first source compiles. An error
stops the build. ``CudaStackCheck_MODE`` and ``CudaStackCheck_ALLOW`` work as they do with the package.
#]=======================================================================]

# CMake reads this file after each project(), also in subdirectories.
get_property(_csc_is_included GLOBAL PROPERTY _csc_checks_project)
if(NOT _csc_is_included)
  set_property(GLOBAL PROPERTY _csc_checks_project TRUE)
  if(CMAKE_VERSION VERSION_LESS 3.19)
    message(WARNING "CudaStackCheck: CMAKE_PROJECT_INCLUDE needs CMake 3.19; run `cuda-stack-check check --build-dir`")
  else()
    include("${CMAKE_CURRENT_LIST_DIR}/detail/functions.cmake")
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _csc_check_project)
  endif()
endif()
unset(_csc_is_included)
