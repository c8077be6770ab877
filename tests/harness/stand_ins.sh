# shellcheck shell=bash
# Small libraries with the names, macros and layout of NVIDIA's, for the cases that no real package shows.
# $INCLUDE and $LIB choose the directories under a prefix, and $KIT_CC the compiler.

mkdir -p "$HOME"
# shellcheck disable=SC1091
[[ -f $HOME/remembered ]] && . "$HOME/remembered"

remember() {
  local assignment
  for assignment; do printf 'export %q\n' "$assignment" >>"$HOME/remembered"; done
  export "${@?}"
}

check() { cuda-stack-check check "$@"; }

# configure 'CMAKE CODE' ARGUMENT...: configures a project that consists of that code.
configure() {
  printf 'cmake_minimum_required(VERSION %s)\nproject(user %s)\n%s\n' "${POLICIES:-3.16}" "${LANGUAGES:-CXX}" "$1" >CMakeLists.txt
  "$CMAKE" -S . -B build -DCudaStackCheck_DIR="$PRODUCT/share/cmake/CudaStackCheck" "${@:2}"
}

# example NAME ARGUMENT...: configures and builds one of test_projects/.
example() {
  "$CMAKE" -S "$CHECKOUT/test_projects/$1" -B build -DCMAKE_PREFIX_PATH="$PRODUCT" "${@:2}" && "$CMAKE" --build build
}

# compile_c ARGUMENT...: the tests' C leaves out declarations, which GCC from 14 and C23 otherwise demand.
compile_c() { "${KIT_CC:-gcc}" -w -std=gnu17 -Wno-implicit-function-declaration -x c - -x none "$@"; }

# library DIR NAME VERSION 'C CODE' FLAG...: libNAME.so.VERSION with the major as its SONAME, and the usual symlinks.
library() {
  local dir=$1 file=lib$2.so version=$3
  mkdir -p "$dir"
  compile_c -shared -fPIC -o "$dir/$file.$version" -Wl,-soname,"$file.${version%%.*}" -Wl,--no-as-needed "${@:5}" \
    <<<"$4" || return
  [[ $version != *.* ]] || ln -sf "$file.$version" "$dir/$file.${version%%.*}"
  ln -sf "$file.${version%%.*}" "$dir/$file"
}

# header PREFIX NAME 'C CODE'
header() {
  mkdir -p "$1/${INCLUDE:-include}"
  printf '#pragma once\n#ifdef __cplusplus\nextern "C" {\n#endif\n%s\n#ifdef __cplusplus\n}\n#endif\n' "$3" >"$1/${INCLUDE:-include}/$2"
}

version_macros() {
  local major minor patch
  IFS=. read -r major minor patch <<<"$1"
  printf '#define %s %s\n' "$2" "$major" "$3" "$minor" "$4" "$patch"
}

property_getter() { echo "int $1GetProperty(int i, int* out) { int v[] = {${2//./,}}; *out = v[i]; return 0; }"; }

# fake_cuda PREFIX MAJOR.MINOR
fake_cuda() {
  local packed=$((${2%.*} * 1000 + ${2#*.} * 10))
  header "$1" cuda_runtime_api.h "#define CUDART_VERSION $packed
enum { cudaSuccess }; enum { MAJOR_VERSION, MINOR_VERSION, PATCH_LEVEL };
int cudaMalloc(void); int cudaGetDeviceProperties(void); int cudaRuntimeGetVersion(int*);"
  library "$1/${LIB:-lib}" cudart "$2.0" "int cudaMalloc() {} int cudaGetDeviceProperties() {}
int cudaRuntimeGetVersion(int* out) { *out = $packed; return 0; }"
}

# fake_cublas PREFIX VERSION FUNCTION...
fake_cublas() {
  local name declared="" defined=""
  for name in cublasCreate_v2 cublasGemmStridedBatchedEx "${@:3}"; do
    declared+="int $name(void);"
    defined+="int $name() {}"
  done
  header "$1" cublas_v2.h "#include <cuda_runtime_api.h>
$(version_macros "$2" CUBLAS_VER_{MAJOR,MINOR,PATCH})
#define cublasCreate cublasCreate_v2
int cublasGetProperty(int, int*); $declared"
  library "$1/${LIB:-lib}" cublas "$2" "$(property_getter cublas "$2") $defined"
}

# fake_cudnn PREFIX VERSION CUDA_MAJOR: like cuDNN 9, it shows its CUDA only in a string of a sub-library.
fake_cudnn() {
  header "$1" cudnn.h "#include <cuda_runtime_api.h>
$(version_macros "$2" CUDNN_{MAJOR,MINOR,PATCHLEVEL})
int cudnnGetProperty(int, int*); int cudnnCreate(void);"
  library "$1/${LIB:-lib}" cudnn "$2" "$(property_getter cudnn "$2") int cudnnCreate() {}" -Wl,-rpath,\$ORIGIN
  library "$1/${LIB:-lib}" cudnn_graph "$2" "const char* opens() { return \"libcublas.so.$3\"; }" -Wl,-rpath,\$ORIGIN
}

# fake_nccl PREFIX VERSION CUDA
fake_nccl() {
  header "$1" nccl.h "$(version_macros "$2" NCCL_{MAJOR,MINOR,PATCH})
int ncclCommInitAll(void);"
  library "$1/${LIB:-lib}" nccl "$2" "const char* ncclCommInitAll() { return \"NCCL version $2+cuda$3\"; }"
}

# fake_tensorrt PREFIX VERSION FLAG...: its version macros name other macros, as from TensorRT 10.11.
fake_tensorrt() {
  header "$1" NvInfer.h "#include <cuda_runtime_api.h>
$(version_macros "$2" TRT_{MAJOR,MINOR,PATCH}_ENTERPRISE)
$(version_macros TRT_MAJOR_ENTERPRISE.TRT_MINOR_ENTERPRISE.TRT_PATCH_ENTERPRISE NV_TENSORRT_{MAJOR,MINOR,PATCH})
int getInferLibVersion(void);"
  library "$1/${LIB:-lib}" nvinfer "$2" "int getInferLibVersion() { int v[] = {${2//./,}}; return v[0] * 10000 + v[1] * 100 + v[2]; }" "${@:3}"
}

# fake_kit PREFIX: a sound CUDA 97.1. No machine has that major, so nothing installed can stand in for a part of it.
fake_kit() { fake_cuda "$1" 97.1 && fake_cublas "$1" 97.1.2 "${@:2}" && fake_cudnn "$1" 96.4.0 97; }

# fake_driver DIR CUDA CAPABILITY [STATUS]: a libcuda.so.1 with one GPU, whose cuInit returns STATUS.
fake_driver() {
  library "$1" cuda 1 "int cuDriverGetVersion(int* out) { *out = $((${2%.*} * 1000 + ${2#*.} * 10)); return 0; }
int cuInit(unsigned flags) { return ${4:-0}; }
int cuDeviceGetCount(int* out) { *out = 1; return 0; }
int cuDeviceGetName(char* out, int size, int device) { __builtin_strcpy(out, \"Test GPU\"); return 0; }
int cuDeviceGetAttribute(int* out, int which, int device) { *out = which == 75 ? $3 / 10 : $3 % 10; return 0; }"
}

# The names, sizes and times of all files beneath these paths.
tree_state() { find "$@" -type f -printf '%p %s %T@\n' | sort; }

# as_program FILE FUNCTION WORD...: a program that calls the function with these words and then its own arguments.
as_program() {
  {
    echo '#!/bin/bash'
    declare -f
    echo "$(printf '%q ' "${@:2}")" '"$@"'
  } >"$1"
  chmod +x "$1"
}

# gxx_that FUNCTION ARGUMENT...: g++, except that it first calls the function when it is to compile a probe.
gxx_that() {
  [[ " $* " != *" -c "* ]] || "$@"
  exec g++ "${@:2}"
}

# repository DIR PATH...: a Git repository with these parts of the checkout on its branch main.
repository() {
  local part
  git init -q "$1"
  for part in "${@:2}"; do cp -r "$CHECKOUT/$part" "$1"; done
  git -C "$1" checkout -qb main
  git -C "$1" add .
  git -C "$1" -c user.name=test -c user.email=test@example.com commit -qm copy
}

# posing_as_gcc FILE MAJOR: a g++ that gives another major in its macros.
posing_as_gcc() {
  printf '#!/bin/sh\nexec g++ -w -U__GNUC__ -D__GNUC__=%s "$@"\n' "$2" >"$1" && chmod +x "$1"
}

# only_an_old_compiler: leaves on PATH no engine, and no C++ compiler but a g++, also called c++, that knows no C++17.
only_an_old_compiler() {
  mkdir bin
  find /usr/bin -mindepth 1 ! -name '*++*' ! -name cuda-stack-check -exec ln -s -t bin {} +
  printf '#!/bin/sh\nexec /usr/bin/g++ "$@" -std=c++11\n' >bin/g++ && chmod +x bin/g++
  ln -s g++ bin/c++
  remember "PATH=$PWD/bin"
}

# shellcheck source=tests/harness/processes.sh
. "$CHECKOUT/tests/harness/processes.sh"

# fix_lines COMMAND...: the lines that a check prints for its tried fix. Fails if there are none.
fix_lines() { { "$@" || true; } | sed -n '/(tried: /,/^  [a-z]/s/^ \{8,\}//p' | awk '!seen[$0]++' | grep .; }

# paste_fix COMMAND...: runs those lines in this shell.
paste_fix() {
  local lines
  lines=$(fix_lines "$@") && eval "${lines/#cmake /\"\$CMAKE\" }"
}
