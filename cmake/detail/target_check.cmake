# cuda_stack_check(TARGET) and CudaStackCheckProject.cmake. The final flags exist only once the build files are written,
# so a step of the build reads them from there, before the first source compiles.

# Adds the target `checker`, which checks `target` or, if that is empty, the default build. Sets `engine_out` to the
# engine and adds to `options_variable`, unless there is to be no check.
function(
  _csc_add_checker
  checker
  target
  request
  options_variable
  engine_out
)
  set(${engine_out} "" PARENT_SCOPE)
  set(options "${${options_variable}}")
  set(subject "${target}")
  if(target STREQUAL "")
    set(subject "${PROJECT_NAME}")
  endif()

  _csc_mode(mode)
  if(mode STREQUAL "OFF" OR TARGET ${checker})
    return()
  elseif(NOT CMAKE_HOST_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    message(STATUS "CudaStackCheck: skipped, as only Linux is supported")
    return()
  elseif(NOT CMAKE_GENERATOR MATCHES "Ninja|Unix Makefiles")
    message(STATUS "CudaStackCheck: ${subject} is skipped, as only Makefiles and Ninja are supported")
    return()
  elseif(mode STREQUAL "WARN")
    string(APPEND options "--warn-only\n")
  endif()
  _csc_add_each(options --allow CudaStackCheck_ALLOW)
  _csc_engine(engine)
  if(engine STREQUAL "")
    return()
  endif()

  # Each configure writes this file anew, and so has the check repeated.
  set(arguments "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/CudaStackCheck/${checker}.arguments")
  set(text "${options}${request}")
  _csc_add(text --build-dir "${CMAKE_BINARY_DIR}")
  if(NOT target STREQUAL "")
    _csc_add(text --target ${target})
  endif()
  file(WRITE "${arguments}" "${text}")
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/CudaStackCheck/${checker}.checked")
  get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(multi_config AND CMAKE_VERSION VERSION_GREATER_EQUAL 3.20)
    string(APPEND stamp "-$<CONFIG>")
  endif()
  add_custom_command(
    OUTPUT "${stamp}"
    COMMAND "${engine}" check "--arguments-from=${arguments}" --config=$<CONFIG>
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    DEPENDS "${arguments}"
    COMMENT "Checking the stack of ${subject}"
    VERBATIM
  )
  add_custom_target(${checker} DEPENDS "${stamp}")
  set(${options_variable} "${options}" PARENT_SCOPE)
  set(${engine_out} "${engine}" PARENT_SCOPE)
endfunction()

function(_csc_make_wait_for checker dir)
  get_property(targets DIRECTORY "${dir}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(NOT type MATCHES "^(INTERFACE_LIBRARY|UTILITY)$")
      add_dependencies(${target} ${checker})
    endif()
  endforeach()
  get_property(subdirectories DIRECTORY "${dir}" PROPERTY SUBDIRECTORIES)
  foreach(subdirectory IN LISTS subdirectories)
    _csc_make_wait_for(${checker} "${subdirectory}")
  endforeach()
endfunction()

# Runs at the end of the top directory, when all targets are there.
function(_csc_check_project)
  set(options "")
  _csc_add_checker(cuda_stack_check_project "" "" options engine)
  if(NOT engine STREQUAL "")
    _csc_make_wait_for(cuda_stack_check_project "${CMAKE_SOURCE_DIR}")
  endif()
endfunction()

# `request` holds the requirements, and `options` what holds for `load` too.
function(_csc_check_target target request options)
  if(NOT TARGET "${target}")
    message(FATAL_ERROR "cuda_stack_check: '${target}' is not a target; call this after add_executable or add_library")
  endif()
  get_target_property(aliased ${target} ALIASED_TARGET)
  if(aliased)
    set(target ${aliased})
  endif()
  get_target_property(type ${target} TYPE)
  get_target_property(imported ${target} IMPORTED)
  if(imported OR type MATCHES "^(INTERFACE_LIBRARY|UTILITY)$")
    message(FATAL_ERROR "cuda_stack_check: '${target}' compiles nothing here; name a target that uses it")
  endif()
  _csc_add_checker(${target}_stack_check ${target} "${request}" options engine)
  if(engine STREQUAL "")
    return()
  endif()
  add_dependencies(${target} ${target}_stack_check)
  if(type MATCHES "^(EXECUTABLE|SHARED_LIBRARY|MODULE_LIBRARY)$")
    _csc_load_target(
      ${target}
      "${engine}"
      "${options}"
      "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/CudaStackCheck/${target}.after"
    )
  endif()
endfunction()

function(_csc_load_target target engine options file)
  if(CMAKE_CROSSCOMPILING AND NOT CMAKE_SYSROOT)
    message(STATUS "CudaStackCheck: without CMAKE_SYSROOT, what ${target} loads is not checked")
    return()
  elseif(CMAKE_SYSROOT)
    _csc_add(options --sysroot "${CMAKE_SYSROOT}")
  endif()
  # Such a binary is not meant to start from the build tree.
  get_target_property(install_rpath ${target} BUILD_WITH_INSTALL_RPATH)
  get_target_property(no_rpath ${target} SKIP_BUILD_RPATH)
  if(install_rpath OR no_rpath OR CMAKE_SKIP_RPATH OR CMAKE_SYSROOT)
    string(APPEND options "--warn-only\n")
  endif()
  file(WRITE "${file}" "${options}--quiet\n--may-run-elsewhere\n")
  set(command "${engine}" load "--arguments-from=${file}" "$<TARGET_FILE:${target}>")
  get_target_property(home ${target} SOURCE_DIR)
  if(home STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    add_custom_command(TARGET ${target} POST_BUILD COMMAND ${command} VERBATIM)
  else()
    # CMake lets only a target's own directory add steps to it.
    add_custom_target(${target}_load_check ALL COMMAND ${command} VERBATIM)
    add_dependencies(${target}_load_check ${target})
  endif()
endfunction()
