# shellcheck shell=bash disable=SC2016

# checked CODE ARGUMENT...: configures a project that runs the code and then asks for a function that old/ lacks.
checked() {
  rm -rf build
  configure "$1
find_package(CudaStackCheck REQUIRED)
cuda_stack_check(SYMBOLS cublasNew ${KIND:-})" "${@:2}"
}

# Has CMake and the package each evaluate some generator expressions.
compare_expressions() {
  cat >expressions.txt <<'END'
lib/$<CONFIG>
$<CONFIG:debug>$<CONFIG:Release>
$<UPPER_CASE:$<CONFIG>>
$<$<STREQUAL:$<CONFIG>,Debug>:-g>
$<IF:$<CONFIG:Release>,-O2,-O0>
$<$<AND:$<PLATFORM_ID:Linux>,$<NOT:$<BOOL:OFF>>>:-pthread>
$<OR:0,0>$<OR:0,1>$<AND:1,1>$<AND:1,0>
$<$<VERSION_GREATER_EQUAL:$<CXX_COMPILER_VERSION>,5>:-Wextra>
$<$<VERSION_LESS:$<CXX_COMPILER_VERSION>,5>:-std=c++0x>
$<CXX_COMPILER_ID>
$<CXX_COMPILER_ID:MSVC,Intel>
$<PLATFORM_ID>
$<1:-Wl$<COMMA>-z$<COMMA>now>
$<IF:1,a$<COMMA>b,c>
a$<ANGLE-R>b
$<EQUAL:1,01>
$<IN_LIST:b,a$<SEMICOLON>b>
$<BUILD_INTERFACE:-Ia>$<INSTALL_INTERFACE:-Ib>
-I$<JOIN:$<TARGET_PROPERTY:own,INTERFACE_INCLUDE_DIRECTORIES>, -I>
$<TARGET_EXISTS:own>
$<0:$<TARGET_FILE:own>>kept
$<BOOL:>$<BOOL:x-NOTFOUND>$<BOOL:yes>
END
  configure 'find_package(CudaStackCheck REQUIRED)
add_library(own INTERFACE)
target_include_directories(own INTERFACE /a /b)
file(READ expressions.txt text)
file(GENERATE OUTPUT by_cmake CONTENT "${text}" TARGET own)
_csc_evaluate(text "${text}" CXX Debug)
file(WRITE ${CMAKE_BINARY_DIR}/by_us "${text}")' -DCMAKE_BUILD_TYPE=Debug &&
    diff build/by_cmake build/by_us && echo "all $(wc -l <build/by_us) agree"
}

# short_directories GENERATOR DIR: builds a checked target that takes cuBLAS from that directory.
short_directories() {
  rm -rf build
  printf '#include <cublas_v2.h>\nint main() { return cublasNew(); }\n' >main.cc
  configure "find_package(CudaStackCheck REQUIRED)
add_executable(my-app main.cc)
target_include_directories(my-app PRIVATE kit/include)
target_link_libraries(my-app $PWD/$2/lib/libcublas.so)
cuda_stack_check(TARGET my-app SYMBOLS cublasNew)" -G "$1" -DCMAKE_INTERMEDIATE_DIR_STRATEGY=SHORT && [[ -d build/.o ]] && "$CMAKE" --build build
}

project_with_pending_flags() {
  echo 'extern "C" void own_function() {} int main() { return GENERATED; }' >main.cc
  checked 'file(GENERATE OUTPUT config.h CONTENT "#define GENERATED 0")
file(GENERATE OUTPUT exports.map CONTENT "{ global: main; };")
add_compile_options(-include ${CMAKE_BINARY_DIR}/config.h)
add_link_options(-Wl,--require-defined=own_function "LINKER:SHELL:--version-script exports.map")
add_executable(app main.cc)' && "$CMAKE" --build build && build/app
}

# paste_into_project CODE: the code breaks the stack. Configures again with the lines of the fix after it.
paste_into_project() {
  local lines
  lines=$(checked "$1" 2>&1 | grep '^ *set(') && checked "$1"$'\n'"$lines"
}

compiles_in_second_configure() {
  sleep 2.1 # the cache keeps nothing about a file that is newer
  configure 'find_package(CudaStackCheck REQUIRED COMPONENTS cuda cublas)' >/dev/null || return
  strace -f -qq -e trace=execve -o programs "$CMAKE" build >/dev/null || return
  echo "$(grep -c cc1 programs) compiles"
}

# Writes a main.cc that calls gflags or glog with a std::string.
program_for() {
  case $1 in
    gflags) printf '#include <gflags/gflags.h>\nint main() { gflags::SetUsageMessage(""); }\n' ;;
    glog) printf '#include <glog/logging.h>\nint main() { LOG(INFO) << std::string(); }\n' ;;
  esac >main.cc
}

# beside_the_build COMPONENT CODE ARGUMENT...: prints how a project that runs the code before the check fares, first in
# its configure and then in its build, unchecked if need be.
beside_the_build() {
  local configured=passes built=passes
  local code="$2
find_package(CudaStackCheck REQUIRED COMPONENTS $1)
add_executable(app main.cc)
target_link_libraries(app CudaStack::$1)"
  rm -rf build
  program_for "$1"
  if ! configure "$code" "${@:3}"; then
    configured=fails
    configure "$code" -DCudaStackCheck_MODE=OFF >/dev/null || return
  fi
  "$CMAKE" --build build >/dev/null 2>&1 || built=fails
  echo "configure $configured, build $built"
}

# CMake quotes the plain definitions among these for the shell, and pastes the rest.
harmless_definitions() {
  cat <<'END'
add_definitions(-Wall "-DWORDS=it's (a) [b] c*" "-DLIST=a;b" "-I/x -DPASTED='a b'" -DFOR=$<CONFIG> /DSLASH)
add_definitions("-DONE=1 -D_GLIBCXX_USE_CXX11_ABI=0" -fno-such-flag)
remove_definitions(-fno-such-flag)
END
}

target_with_variables_only() {
  program_for glog
  configure 'set(CMAKE_CXX_STANDARD 11)
find_package(CudaStackCheck REQUIRED COMPONENTS glog)
add_executable(app main.cc)
target_include_directories(app PRIVATE ${CudaStackCheck_glog_INCLUDE_DIRS})
target_compile_definitions(app PRIVATE ${CudaStackCheck_glog_DEFINITIONS})
target_link_libraries(app ${CudaStackCheck_glog_LIBRARIES})
cuda_stack_check(TARGET app)' >/dev/null 2>&1 && "$CMAKE" --build build
}

# make_host NAME [MAJOR]: a host compiler, which may claim to be that release of GCC.
make_host() {
  printf '#!/bin/sh\nexec g++ %s "$@"\n' "${2:+-w -U__GNUC__ -D__GNUC__=$2}" >"$1"
  chmod +x "$1"
}

# with_cuda COMPONENTS ARGUMENT...: checks them, enables the language, and prints what CMake has chosen.
with_cuda() {
  configure "find_package(CudaStackCheck REQUIRED COMPONENTS $1)"'
enable_language(CUDA)
message(STATUS "compiler is ${CMAKE_CUDA_COMPILER}, host is ${CMAKE_CUDA_HOST_COMPILER}")
message(STATUS "runtime is ${CudaStackCheck_cuda_VERSION}")' "${@:2}"
}
