"""The module extension. docs/bazel.md describes it."""

load("//bazel/private:extension.bzl", _stack = "stack")

stack = _stack
