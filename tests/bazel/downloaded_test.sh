# shellcheck shell=bash

# As NVIDIA publishes them: the runtime's header needs one from nvcc's archive. The cuDNN in wrong/ is for another CUDA.
pack_archives() {
  local name
  fake_cuda cudart 97.1
  echo '#include "crt/host_defines.h"' >>cudart/include/cuda_runtime_api.h
  INCLUDE=include/crt header nvcc host_defines.h '#define FROM_NVCC 3'
  fake_cublas cublas 97.1.2
  fake_cudnn cudnn/files 96.4.0 97
  fake_cudnn wrong 96.4.0 95
  for name in cudart nvcc cublas cudnn wrong; do
    tar -cf "$name.tar" -C "$name" .
    rm -r "$name"
  done
}

# declare_archives FILE: in a MODULE.bazel after the extension, or in a WORKSPACE.
declare_archives() {
  local name rules=@bazel_tools//tools/build_defs/repo:http.bzl
  if [[ $1 == *WORKSPACE ]]; then
    echo "load('$rules', 'http_archive')"
  else
    echo "http_archive = use_repo_rule('$rules', 'http_archive')"
  fi >>"$1"
  for name in cudart nvcc cublas cudnn wrong; do
    echo "http_archive(name = '$name', url = 'file://$PWD/$name.tar', build_file_content = '#')"
    [[ $1 == *WORKSPACE ]] || echo "inject_repo(stack, '$name')"
  done >>"$1"
}
