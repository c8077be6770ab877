# shellcheck shell=bash disable=SC2154

# kit_project 'CMAKE CODE' ARGUMENT...: a project whose targets get the headers and libraries of the stand-in in kit/.
kit_project() {
  configure "include_directories(SYSTEM \${CMAKE_SOURCE_DIR}/kit/include)
link_directories(\${CMAKE_SOURCE_DIR}/kit/lib)
$1" "${@:2}"
}

# many_files COUNT: each calls the same function of cuDNN.
many_files() {
  local n
  mkdir -p src
  for ((n = 1; n <= $1; n++)); do
    printf '#include <cudnn.h>\nint f%s() { return cudnnCreate(); }\n' "$n" >"src/$n.cc"
  done
  echo 'int main() {}' >src/main.cc
}

# make_older PATH: so that what is written next is newer, however coarse the file system's clock is.
make_older() { find "$1" -type f -exec touch -d "@$(($(date +%s) - 5))" {} +; }

project_with_an_option_that_fails() {
  configure 'add_executable(app main.cc)
if(WITH_NCCL)
  find_path(NCCL_INCLUDE_DIR no_such.h)
  message(FATAL_ERROR "no NCCL")
endif()'
}

# Both programs link what the script makes, but only the one outside the default build has it run.
project_with_a_script_on_request() {
  echo 'int main() {}' >main.cc
  echo 'mkdir -p vendor && ar rcs vendor/libvendored.a' >vendor.sh
  configure "add_custom_target(vendor COMMAND sh $PWD/vendor.sh)
link_directories($PWD/build/vendor)
link_libraries(vendored)
add_executable(app main.cc)
add_executable(extra EXCLUDE_FROM_ALL main.cc)
add_dependencies(extra vendor)"
}

# The program does not know that its library needs a driver, of which there is only a stub.
project_with_a_private_driver() {
  header kit cuda.h 'int cuInit(unsigned);'
  library kit/stubs cuda 1 'int cuInit() {}'
  rm kit/stubs/libcuda.so
  mv kit/stubs/libcuda.so.1 kit/stubs/libcuda.so
  printf '%s\n' '#include <cuda.h>' 'int start() { return cuInit(0); }' >pool.cc
  echo 'int start(); int main() { return start(); }' >main.cc
  kit_project "add_library(pool SHARED pool.cc)
target_link_libraries(pool PRIVATE $PWD/kit/stubs/libcuda.so cudart)
add_executable(app main.cc)
target_link_libraries(app pool)"
}

# The build copies a header and a library into its own directory before it compiles.
project_that_makes_its_dependency() {
  echo 'int answer();' >answer.h
  echo 'int answer() { return 0; }' >answer.cc
  g++ -shared -fPIC answer.cc -o answer.bin
  printf '%s\n' '#include <cudnn.h>' '#include <made/answer.h>' 'int main() { return answer() + cudnnCreate(); }' >main.cc
  kit_project "add_custom_command(OUTPUT include/made/answer.h lib/libanswer.so
  COMMAND install -D $PWD/answer.h include/made/answer.h COMMAND install -D $PWD/answer.bin lib/libanswer.so)
add_executable(app main.cc include/made/answer.h $*)
target_include_directories(app PRIVATE $PWD/build/include)
target_link_directories(app PRIVATE $PWD/build/lib)
target_link_libraries(app answer cudnn cudart)"
}

# The project runs the protoc in MY_PROTOC through a command of its own.
project_with_its_own_protoc() {
  echo 'syntax = "proto3"; message Note { string text = 1; }' >note.proto
  printf '%s\n' '#include "note.pb.h"' 'int main() { return Note().text().size(); }' >main.cc
  configure "find_program(MY_PROTOC protoc)
add_custom_command(OUTPUT note.pb.cc note.pb.h COMMAND \${MY_PROTOC} --cpp_out . -I$PWD $PWD/note.proto)
add_executable(app main.cc note.pb.cc)
target_include_directories(app PRIVATE $PWD/build)
target_link_libraries(app protobuf)" "$@"
}

# find_cuda_project TOOLKIT ARGUMENT...: the module knows only the layout of NVIDIA's installer, not conda's.
find_cuda_project() {
  mkdir cuda
  ln -s "$1/bin" cuda/bin
  ln -s "$1/targets/x86_64-linux/include" cuda/include
  ln -s "$1/targets/x86_64-linux/lib" cuda/lib64
  configure "find_package(CUDA REQUIRED)
add_definitions(\${DEFINE})
cuda_add_executable(app k.cu)" -DCUDA_TOOLKIT_ROOT_DIR="$PWD/cuda" "${@:2}"
}

# The C++ compiler links a program whose archive has a kernel.
project_with_a_kernel_archive() {
  echo '__global__ void step() {} int go() { step<<<1, 1>>>(); return 0; }' >step.cu
  echo 'int go(); int main() { return go(); }' >main.cc
  LANGUAGES='CXX CUDA' configure 'add_library(kernels STATIC step.cu)
add_executable(app main.cc)
target_link_libraries(app kernels)' -DCMAKE_CUDA_ARCHITECTURES=80 "$@"
}

# gpu_archive NVCC: a library with relocatable GPU code, as if it were installed.
gpu_archive() {
  echo '__device__ int twice(int n) { return 2 * n; }' >twice.cu
  "$1" -dc -arch=sm_80 twice.cu -o twice.o
  ar rcs libtwice.a twice.o
}

project_with_a_device_link() {
  echo '__device__ int twice(int); __global__ void step(int* n) { *n = twice(*n); } int main() {}' >main.cu
  LANGUAGES='CXX CUDA' configure "add_executable(app main.cu)
set_target_properties(app PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
target_link_libraries(app $PWD/libtwice.a)" -DCMAKE_CUDA_ARCHITECTURES=80 "$@"
}

# kokkos_style_project 'STATEMENT': its C++ file has a kernel, which only Kokkos's launcher takes to nvcc.
kokkos_style_project() {
  echo "__global__ void step() {} void run() { step<<<1, 1>>>(); $1 }" >kernels.cpp
  printf '%s\n' '#include <cuda_runtime.h>' 'void run(); int main() { run(); }' >main.cpp
  configure "set(launcher \"$kokkos/bin/kokkos_launch_compiler $kokkos/bin/nvcc_wrapper \${CMAKE_CXX_COMPILER}\")
set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE \${launcher})
set_property(GLOBAL PROPERTY RULE_LAUNCH_LINK \${launcher})
add_library(kernels SHARED kernels.cpp)
set_target_properties(kernels PROPERTIES VERSION 1.2)
target_include_directories(kernels SYSTEM PRIVATE $PWD)
target_compile_options(kernels PUBLIC -DKOKKOS_DEPENDENCE -arch=\${ARCH} -Wall -include cuda_runtime.h)
target_link_options(kernels PUBLIC -DKOKKOS_DEPENDENCE -arch=\${ARCH})
add_executable(app main.cpp)
target_link_libraries(app kernels cudart -Wl,-rpath,$cuda126/targets/x86_64-linux/lib)" "${@:2}"
}

# compile_database 'COMMAND'
compile_database() { printf '\xef\xbb\xbf[{"directory": "%s", "file": "a.cc", "command": "%s"}]\r\n' "$PWD" "$1" >compile_commands.json; }
