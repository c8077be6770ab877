# cuda_stack_check(TARGET). A target's final flags exist only once the build files are written, so a step of the build
# reads them from there, before the target's first source compiles.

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
  set(checker ${target}_stack_check)
  _csc_mode(mode)
  if(mode STREQUAL "OFF" OR TARGET ${checker})
    return()
  elseif(NOT CMAKE_HOST_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    message(STATUS "CudaStackCheck: skipped, as only Linux is supported")
    return()
  elseif(NOT CMAKE_GENERATOR MATCHES "Ninja|Unix Makefiles")
    message(STATUS "CudaStackCheck: ${target} is skipped, as only Makefiles and Ninja are supported")
    return()
  elseif(mode STREQUAL "WARN")
    string(APPEND options "--warn-only\n")
  endif()
  _csc_add_each(options --allow CudaStackCheck_ALLOW)
  _csc_engine(engine)

  # Each configure writes this file anew, and so has the check repeated.
  set(dir "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/CudaStackCheck")
  set(before "${options}${request}")
  _csc_add(before --build-dir "${CMAKE_BINARY_DIR}")
  _csc_add(before --target ${target})
  file(WRITE "${dir}/${target}.before" "${before}")
  set(stamp "${dir}/${target}.checked")
  get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(multi_config AND CMAKE_VERSION VERSION_GREATER_EQUAL 3.20)
    string(APPEND stamp "-$<CONFIG>")
  endif()
  add_custom_command(
    OUTPUT "${stamp}"
    COMMAND "${engine}" check "--arguments-from=${dir}/${target}.before" --config=$<CONFIG>
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    DEPENDS "${dir}/${target}.before"
    COMMENT "Checking the stack of ${target}"
    VERBATIM
  )
  add_custom_target(${checker} DEPENDS "${stamp}")
  add_dependencies(${target} ${checker})
  if(type MATCHES "^(EXECUTABLE|SHARED_LIBRARY|MODULE_LIBRARY)$")
    _csc_load_target(${target} "${engine}" "${options}" "${dir}/${target}.after")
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
  file(WRITE "${file}" "${options}--quiet\n")
  set(command "${engine}" load "--arguments-from=${file}" "$<TARGET_FILE:${target}>")
  get_target_property(home ${target} SOURCE_DIR)
  if(home STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    add_custom_command(TARGET ${target} POST_BUILD COMMAND ${command} VERBATIM)
  else()
    # CMake lets only a target's own folder add steps to it.
    add_custom_target(${target}_load_check ALL COMMAND ${command} VERBATIM)
    add_dependencies(${target}_load_check ${target})
  endif()
endfunction()
