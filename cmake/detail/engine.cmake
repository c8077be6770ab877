# Finds the engine: $CUDA_STACK_CHECK, else an installed one of this version, else one that is compiled here, once.

function(_csc_is_our_engine out program)
  get_property(package_dir GLOBAL PROPERTY _csc_package_dir)
  include("${package_dir}/detail/version.cmake")
  execute_process(COMMAND "${program}" --version OUTPUT_VARIABLE answer ERROR_QUIET TIMEOUT 20)
  string(COMPARE EQUAL "${answer}" "cuda-stack-check ${CudaStackCheck_VERSION}\n" same)
  set(${out} ${same} PARENT_SCOPE)
endfunction()

# The user's cache, or the build folder if the user has none that is theirs alone.
function(_csc_engine_home out)
  set(home "$ENV{XDG_CACHE_HOME}")
  if(NOT IS_ABSOLUTE "${home}")
    set(home "$ENV{HOME}/.cache")
  endif()
  string(APPEND home "/cuda-stack-check")
  set(script [[mkdir -p -m 700 "$1" && test -w "$1" -a -O "$1" && test -z "$(find "$1/." -prune -perm /022)"]])
  execute_process(
    COMMAND sh -c "${script}" sh "${home}"
    RESULT_VARIABLE status
    OUTPUT_QUIET
    ERROR_QUIET
  )
  if(NOT status EQUAL 0 OR "$ENV{HOME}$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(home "${CMAKE_BINARY_DIR}/CMakeFiles/CudaStackCheck")
  endif()
  set(${out} "${home}" PARENT_SCOPE)
endfunction()

# Compiles dir/unity.cc into dir/draft with none of the project's flags. Sets `out` to "" or to what went wrong.
function(_csc_compile_with out compiler source_dir dir)
  include("${source_dir}/../cmake/detail/version.cmake")
  set(
    clean
    "${CMAKE_COMMAND}"
    -E
    env
    --unset=CPATH
    --unset=CPLUS_INCLUDE_PATH
    --unset=LIBRARY_PATH
  )
  execute_process(
    COMMAND
      ${clean} "${compiler}" -std=c++17 -w -DCSC_WITHOUT_JSON "-DCSC_VERSION=\"${CudaStackCheck_VERSION}\""
      "-I${source_dir}" -c unity.cc -o unity.o
    WORKING_DIRECTORY "${dir}"
    OUTPUT_VARIABLE log
    ERROR_VARIABLE log
  )
  # Statically if possible: the engine has to start under an old libstdc++ on LD_LIBRARY_PATH.
  foreach(linkage -static -static-libstdc++ -s)
    execute_process(
      COMMAND ${clean} "${compiler}" ${linkage} -s unity.o -o draft
      WORKING_DIRECTORY "${dir}"
      ERROR_QUIET
    )
    _csc_is_our_engine(works "${dir}/draft")
    if(works)
      break()
    endif()
  endforeach()
  file(REMOVE "${dir}/unity.o")
  string(SUBSTRING "${log}" 0 600 log)
  set(${out} "${compiler} gave no program that runs here. ${log}\n" PARENT_SCOPE)
  if(works)
    set(${out} "" PARENT_SCOPE)
  endif()
endfunction()

function(_csc_compile_engine out source_dir)
  string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${source_dir}")
  file(GLOB_RECURSE files RELATIVE "${source_dir}" "${pattern}/*.cc" "${pattern}/*.h")
  file(READ "${source_dir}/../cmake/detail/version.cmake" identity)
  string(APPEND identity "${CMAKE_HOST_SYSTEM_PROCESSOR}")
  set(unity "")
  foreach(name IN LISTS files)
    file(SHA256 "${source_dir}/${name}" digest)
    string(APPEND identity "${digest}")
    if(name MATCHES "\\.cc$")
      string(APPEND unity "#include \"${name}\"\n")
    endif()
  endforeach()
  string(SHA256 digest "${identity}")
  string(SUBSTRING ${digest} 0 16 digest)
  _csc_engine_home(home)
  set(dir "${home}/engines/${digest}")
  set(${out} "${dir}/cuda-stack-check" PARENT_SCOPE)
  if(NOT EXISTS "${dir}/cuda-stack-check")
    file(LOCK "${dir}/lock" GUARD FUNCTION)
  endif()
  if(EXISTS "${dir}/cuda-stack-check")
    return()
  endif()

  message(STATUS "CudaStackCheck: compiling the engine, once, into ${dir}")
  file(WRITE "${dir}/unity.cc" "${unity}")
  set(compilers c++ g++ clang++)
  if(CMAKE_CXX_COMPILER AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND compilers "${CMAKE_CXX_COMPILER}")
  endif()
  set(problems "")
  foreach(compiler IN LISTS compilers)
    _csc_compile_with(problem "${compiler}" "${source_dir}" "${dir}")
    if(problem STREQUAL "")
      file(RENAME "${dir}/draft" "${dir}/cuda-stack-check")
      return()
    endif()
    string(APPEND problems "${problem}")
  endforeach()
  message(
    FATAL_ERROR
    "CudaStackCheck: the engine needs a C++17 compiler for this machine (GCC 9 or Clang 10), or a ready one in CUDA_STACK_CHECK.\n${problems}"
  )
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
