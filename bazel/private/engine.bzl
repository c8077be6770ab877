"""Finds or compiles the engine: during the fetch, or with CUDA off only when a test asks for it."""

load(":files.bzl", "FIND_ENGINE", "show", "write_build_file")
load(":text.bzl", "files_under", "option_word", "target")
load(":variables.bzl", "variable")

def _checkout(rctx):
    return rctx.path(FIND_ENGINE).dirname.dirname.dirname

def find_engine(rctx, compiler):
    """Finds it, or fails.

    Args:
      rctx: the repository context.
      compiler: from find_host_compiler.

    Returns:
      Its path.
    """
    command = ["sh", rctx.path(FIND_ENGINE), _checkout(rctx), rctx.path("compiled")]
    result = rctx.execute(command)
    if result.return_code == 3:
        show("compiling the engine, once")
        result = rctx.execute(command + ["--compile", compiler.cxx or ""], timeout = 1800)
    if result.return_code == 4:
        fail(result.stdout.strip())
    if result.return_code != 0:
        fail(result.stderr.strip())
    engine = result.stdout.strip()
    if "/engines/" in engine and hasattr(rctx, "watch_tree"):
        rctx.watch_tree(_checkout(rctx).get_child("src"))
    return engine

def write_engine_package(rctx):
    """Writes //engine, which finds the engine when it is built. It runs outside the sandbox, to reach the user's cache.

    Args:
      rctx: the repository context.
    """
    rctx.symlink(_checkout(rctx).get_child("src"), "engine/src")
    names = [name for name in ["CUDA_STACK_CHECK", "HOME", "PATH", "XDG_CACHE_HOME"] if variable(rctx, name)]
    words = ["env"] + [name + "=" + variable(rctx, name) for name in names]
    words += ["sh", str(rctx.path(FIND_ENGINE)), str(_checkout(rctx)), str(rctx.path("compiled")), "--compile"]
    command = " ".join([option_word(word) for word in words])
    write_build_file(rctx, "engine/", [target(
        "genrule",
        "engine",
        srcs = files_under("src"),
        outs = ["cuda-stack-check"],
        cmd = 'found=$$(%s) || { echo "$$found" >&2; exit 1; }; cp "$$found" $@' % command,
        local = True,
        message = "Finding CudaStackCheck's engine",
        tags = ["manual"],
    )])
