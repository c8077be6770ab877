# Finds the engine: $CUDA_STACK_CHECK, else an installed one of this version, else one that is compiled here, once.

function(_csc_is_our_engine out program)
  get_property(package_dir GLOBAL PROPERTY _csc_package_dir)
  include("${package_dir}/detail/version.cmake")
  execute_process(COMMAND "${program}" --version OUTPUT_VARIABLE answer ERROR_QUIET TIMEOUT 20)
  string(COMPARE EQUAL "${answer}" "cuda-stack-check ${CudaStackCheck_VERSION}\n" same)
  set(${out} ${same} PARENT_SCOPE)
endfunction()

function(_csc_compile_engine out source_dir)
  set(compiler "")
  if(NOT CMAKE_CROSSCOMPILING)
    set(compiler "${CMAKE_CXX_COMPILER}")
  endif()
  # The script says what it does, and what went wrong, on standard error.
  execute_process(
    COMMAND sh "${source_dir}/lean/engine.sh" "${CMAKE_BINARY_DIR}/CMakeFiles/CudaStackCheck" --compile "${compiler}"
    OUTPUT_VARIABLE engine
    OUTPUT_STRIP_TRAILING_WHITESPACE
    RESULT_VARIABLE status
  )
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "CudaStackCheck: the engine could not be compiled; the reason is above")
  endif()
  set(${out} "${engine}" PARENT_SCOPE)
endfunction()

function(_csc_find_engine out)
  get_property(package_dir GLOBAL PROPERTY _csc_package_dir)
  set(engine "$ENV{CUDA_STACK_CHECK}")
  if(NOT engine STREQUAL "")
    _csc_is_our_engine(ours "${engine}")
    if(NOT ours)
      message(
        FATAL_ERROR
        "CudaStackCheck: CUDA_STACK_CHECK names '${engine}', which is not this version's cuda-stack-check"
      )
    endif()
    set(${out} "${engine}" PARENT_SCOPE)
    return()
  endif()
  foreach(engine "${package_dir}/../../../bin/cuda-stack-check" cuda-stack-check)
    _csc_is_our_engine(ours "${engine}")
    if(ours)
      set(${out} "${engine}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  if(NOT EXISTS "${package_dir}/../src/cli/main.cc")
    message(
      FATAL_ERROR
      "CudaStackCheck: found neither the program cuda-stack-check nor its sources (src/ beside ${package_dir}); install it, or set CUDA_STACK_CHECK"
    )
  endif()
  _csc_compile_engine(engine "${package_dir}/../src")
  set(${out} "${engine}" PARENT_SCOPE)
endfunction()

function(_csc_engine out)
  get_property(engine GLOBAL PROPERTY _csc_engine)
  if(NOT engine)
    _csc_find_engine(engine)
    set_property(GLOBAL PROPERTY _csc_engine "${engine}")
  endif()
  set(${out} "${engine}" PARENT_SCOPE)
endfunction()
