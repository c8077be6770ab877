"""The public rules. docs/bazel.md describes them."""

load("//bazel/private:cuda_configure.bzl", _cuda_configure = "cuda_configure")
load("//bazel/private:cuda_stack.bzl", _cuda_stack = "cuda_stack")
load("//bazel/private:cuda_stack_test.bzl", _cuda_stack_test = "cuda_stack_test")

cuda_configure = _cuda_configure
cuda_stack = _cuda_stack
cuda_stack_test = _cuda_stack_test
