"""The public rules. docs/bazel.md describes them."""

load("//bazel/private:cuda_configure.bzl", _cuda_configure = "cuda_configure")
load("//bazel/private:cuda_stack.bzl", _cuda_stack = "cuda_stack")
load("//bazel/private:cuda_stack_test.bzl", _cuda_stack_test = "cuda_stack_test")
load("//bazel/private:nccl_configure.bzl", _nccl_configure = "nccl_configure")
load("//bazel/private:tensorrt_configure.bzl", _tensorrt_configure = "tensorrt_configure")

cuda_configure = _cuda_configure
cuda_stack = _cuda_stack
cuda_stack_test = _cuda_stack_test
nccl_configure = _nccl_configure
tensorrt_configure = _tensorrt_configure
