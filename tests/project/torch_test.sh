# shellcheck shell=bash

declare site cuda126

# python_with_torch CUDA [ABI]: the environment `env`, with a torch that has small headers and the tables of a real one.
# Its interpreter is never run, so any program will do.
python_with_torch() {
  remember "site=$PWD/env/lib/python3.12/site-packages" "CUDA_HOME=$cuda126" TORCH_CUDA_ARCH_LIST=8.6
  mkdir -p env/{bin,include/python3.12} "$site"/torch/{utils,lib,include/{torch,ATen/cuda}}
  cp /bin/true env/bin/python3.12
  ln -sf python3.12 env/bin/python
  touch env/include/python3.12/Python.h "$site"/torch/{__init__.py,include/ATen/cuda/CUDAContext.h}
  printf '%s\n' "__version__ = '2.9.0+cu1'" "cuda: Optional[str] = $1" 'hip: Optional[str] = None' >"$site/torch/version.py"
  echo 'namespace c10 { void fail(const std::string&) {} }' |
    g++ -include string "-D_GLIBCXX_USE_CXX11_ABI=${2:-1}" -shared -fPIC -x c++ - -o "$site/torch/lib/libc10.so"
  cat >"$site/torch/include/torch/extension.h" <<'END'
#include <Python.h>
#if __cplusplus < 201703L
#error C++17 or later compatible compiler is required to use PyTorch.
#endif
namespace at { struct Tensor { template <class T> T* data_ptr(); }; }
struct Module { template <class F> void def(const char*, F); };
#define PYBIND11_MODULE(name, variable) void name(Module variable)
END
  cat >"$site/torch/utils/cpp_extension.py" <<'END'
CUDA_GCC_VERSIONS: VersionMap = {
    '12.6': ((6, 0, 0), (14, 0)),
}
COMMON_NVCC_FLAGS = ['--expt-relaxed-constexpr']
def _check_cuda_version(max_excl_compiler_version):
    cpp_flag = prefix + 'c++17'
    named_arches = dict([('Ampere', '8.0;8.6+PTX')])
    supported_arches = ['3.5', '7.5', '8.0', '8.6', '9.0', '9.0a']
    nvcc = getenv("PYTORCH_NVCC")
END
}

# add_to_torch FILE LINE...
add_to_torch() { printf '%s\n' "${@:2}" >>"$site/torch/$1"; }

# a_newer_toolkit DIR: one of which only the release is ever asked.
a_newer_toolkit() {
  mkdir -p "$1/bin"
  printf '#!/bin/sh\necho "Cuda compilation tools, release 97.1, V97.1.0"\n' >"$1/bin/nvcc"
  chmod +x "$1/bin/nvcc"
}

# gxx_of_major FILE MAJOR: a g++ that gives another version when torch asks.
gxx_of_major() {
  # shellcheck disable=SC2016
  printf '#!/bin/sh\n[ "$1" != -dumpfullversion ] || exec echo %s.1.0\nexec g++ "$@"\n' "$2" >"$1"
  chmod +x "$1"
}

# pasted ARGUMENT...: runs the check, pastes the lines of its tried fix, and runs it again.
pasted() {
  local fix
  fix=$(check "$@" | grep -E '^ +(export|unset) ') || return
  eval "$fix"
  check "$@"
}

# ninja_on_path yes|no
ninja_on_path() {
  mkdir "ninja-$1"
  find /usr/bin -mindepth 1 ! -name ninja -exec ln -s -t "ninja-$1" {} +
  [[ $1 == no ]] || ln -s /bin/true "ninja-$1/ninja"
  remember "PATH=$PRODUCT/bin:$PWD/ninja-$1"
}

# toolkit_without_linker_name DIR: CUDA 12.6 with only libcudart.so.12, as NVIDIA's wheels have it.
toolkit_without_linker_name() {
  mkdir -p "$1"/{bin,lib}
  printf '#!/bin/sh\nexec %s/bin/nvcc "$@"\n' "$cuda126" >"$1/bin/nvcc"
  chmod +x "$1/bin/nvcc"
  ln -s "$cuda126/lib/libcudart.so.12" "$1/lib"
}
