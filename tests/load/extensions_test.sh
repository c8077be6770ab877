# shellcheck shell=bash
# Stand-ins that Python can really import, so that the import is the judge.

declare site

# cxx_library FILE 'C++ CODE' FLAG...: in $site.
cxx_library() {
  mkdir -p "$(dirname "$site/$1")"
  g++ -w -xc++ - -xnone -shared -fPIC -include string -o "$site/$1" -Wl,--no-as-needed "${@:3}" <<<"$2"
}

# requires NAME VERSION REQUIREMENT...: the record of a distribution, without a list of files.
requires() {
  rm -rf "$site/${1//-/_}"-*.dist-info
  mkdir -p "$site/${1//-/_}-$2.dist-info"
  { echo "Name: $1" && printf 'Requires-Dist: %s\r\n' "${@:3}"; } >"$site/${1//-/_}-$2.dist-info/METADATA"
}

# An environment with torch 2.9.0 for CUDA 97, whose libc10 has size(int) and, with the old string ABI, fail(string).
environment_with_torch() {
  environment env
  fake_cuda "$site/nvidia/cuda_runtime" 97.1
  cxx_library torch/lib/libc10.so 'namespace c10 { void size(int) {} void fail(std::string) {} }' \
    -D_GLIBCXX_USE_CXX11_ABI=0 -Wl,-soname,libc10.so
  cxx_library torch/lib/libtorch_cuda.so '' -Wl,-soname,libtorch_cuda.so "-L$site/torch/lib" -lc10 \
    "-L$site/nvidia/cuda_runtime/lib" -lcudart "-Wl,-rpath,\$ORIGIN:\$ORIGIN/../../nvidia/cuda_runtime/lib"
  printf '%s\n' 'import ctypes' 'ctypes.CDLL(__path__[0] + "/lib/libtorch_cuda.so")' >"$site/torch/__init__.py"
  requires torch 2.9.0
}

# extension PACKAGE FILE 'DECLARATION' 'CALL' FLAG...: the package loads its _C.so after torch.
extension() {
  cxx_library "$1/$2" "namespace c10 { void $3; } void run() { c10::$4; }" "-L$site/torch/lib" -lc10 "${@:5}"
  printf '%s\n' 'import ctypes, torch' 'ctypes.CDLL(__path__[0] + "/_C.so", 2)' >"$site/$1/__init__.py"
}

fitting_extension() { extension "$1" "$2" 'size(int)' 'size(1)' "${@:3}"; }
unfit_extension() { extension "$1" "$2" 'size(int, bool)' 'size(1, true)' "${@:3}"; }

imports() { env/bin/python -B -c "import $1"; }

# A library for each release of torch, a plugin for a codec that is not installed, and one that needs another of its own.
add_files_that_it_can_do_without() {
  unfit_extension vision addon_torch27.so
  unfit_extension vision addon_torch28.so
  library gone codec 1 ''
  fitting_extension vision video.so -Lgone -lcodec
  cxx_library vision/libbase.so '' -Wl,-soname,libbase.so
  fitting_extension vision above.so "-L$site/vision" -lbase
}

# torch pins the wheel of cuDNN 8, and onnxruntime needs cuDNN 9.
add_onnxruntime_for_another_cudnn() {
  library gone cudart 12 '' && library gone cudnn 9 ''
  library "$site/nvidia/cuda_runtime/lib" cudart 12.4.1 ''
  package onnxruntime
  plugin "$site/onnxruntime/capi/libonnxruntime_providers_cuda.so" '' -Lgone -lcudart -lcudnn \
    "-Wl,-rpath,$site/nvidia/cuda_runtime/lib"
  requires onnxruntime-gpu 1.22.0
  library "$site/nvidia/cudnn/lib" cudnn 8.9.2 '' "-L$site/nvidia/cuda_runtime/lib" -l:libcudart.so.12
  requires nvidia-cudnn-cu12 8.9.2.26
  requires torch 2.3.1 'nvidia-cudnn-cu12 (==8.9.2.26) ; platform_system == "Linux"'
}
