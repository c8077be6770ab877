"""The host compiler, chosen as TensorFlow and then Bazel would choose it."""

load(":files.bzl", "base_name", "parent")
load(":variables.bzl", "switch", "variable")

def _cxx_beside(rctx, compiler):
    """Bazel drives C++ with the C compiler and adds -lstdc++ itself; the probes need no such help from this one."""
    name = base_name(compiler)
    for c, cxx in [("clang", "clang++"), ("gcc", "g++"), ("cc", "c++")]:
        candidate = parent(compiler) + "/" + cxx.join(name.rsplit(c, 1))
        if c in name and "++" not in name and rctx.path(candidate).exists:
            return candidate
    return None

def find_host_compiler(rctx, for_cuda):
    """Finds it, or fails.

    Args:
      rctx: the repository context.
      for_cuda: whether TensorFlow's variables count.

    Returns:
      A struct of its path, the variable that chose it, and the C++ driver for the probes or None.
    """
    names, default = ["CC"], "gcc"
    if for_cuda and (switch(rctx, "TF_CUDA_CLANG") or switch(rctx, "TF_NVCC_CLANG")):
        names, default = ["CLANG_CUDA_COMPILER_PATH"], "clang"
    elif for_cuda:
        names = ["GCC_HOST_COMPILER_PATH", "CC"]
    origin = ([name for name in names if variable(rctx, name)] + names)[0]
    wanted = variable(rctx, origin) or default
    path = rctx.path(wanted) if wanted.startswith("/") else None if "/" in wanted else rctx.which(wanted)
    if not path or not path.exists:
        fail("found no compiler %r; set %s to a program on PATH or an absolute path" % (wanted, origin))
    return struct(path = str(path), origin = origin, cxx = _cxx_beside(rctx, str(path)))
