"""TensorFlow's variables. A malformed one fails with one sentence that names it."""

load(":components.bzl", "HEADER_VARIABLES", "ROOT_VARIABLES", "VERSION_VARIABLES")
load(":files.bzl", "list_directory")
load(":text.bzl", "unique")

# From Bazel 7.1 the engine's own list is watched too. Before, only these are.
VARIABLES = ROOT_VARIABLES.keys() + HEADER_VARIABLES.keys() + VERSION_VARIABLES.keys() + [
    "BAZEL_CONLYOPTS",
    "BAZEL_COPTS",
    "BAZEL_CXXOPTS",
    "BAZEL_LINKLIBS",
    "BAZEL_LINKOPTS",
    "CC",
    "CLANG_CUDA_COMPILER_PATH",
    "CMAKE_PREFIX_PATH",
    "CONDA_PREFIX",
    "CUDA_HOME",
    "CUDA_PATH",
    "CUDA_STACK_CHECK",
    "CUDNN_ROOT",
    "GCC_HOST_COMPILER_PATH",
    "GCC_HOST_COMPILER_PREFIX",
    "LD_LIBRARY_PATH",
    "NVVMIR_LIBRARY_DIR",
    "PATH",
    "PROTOC",
    "TF_CUDA_CLANG",
    "TF_CUDA_COMPUTE_CAPABILITIES",
    "TF_CUDA_CONFIG_REPO",
    "TF_CUDA_PATHS",
    "TF_DOWNLOAD_CLANG",
    "TF_NEED_CUDA",
    "TF_NVCC_CLANG",
    "TF_SYSROOT",
]

def variable(rctx, name):
    value = rctx.os.environ.get(name, "").strip()
    if "\n" in value:
        fail("%s has a line break in it" % name)
    return value

def bazel_options(rctx, name):
    """The flags in a variable such as BAZEL_CXXOPTS. Colons part them, and a percent sign escapes one or itself."""
    parted = [text.replace(":", "\n").replace("%\n", ":") for text in variable(rctx, name).split("%%")]
    return [flag for flag in "%".join(parted).split("\n") if flag]

def switch(rctx, name):
    """A variable that is an integer.

    Args:
      rctx: the repository context.
      name: the variable.

    Returns:
      Whether it is on, or None if it is not set.
    """
    value = variable(rctx, name)
    if value and not value.isdigit():
        fail("%s is 0 or 1, not %r" % (name, value))
    return int(value) != 0 if value else None

def _is_version(text):
    return all([part.isdigit() for part in text.split(".")])

def _items(text):
    return [item.strip() for item in text.split(",") if item.strip()]

def _expand(rctx, pattern):
    """A pattern's directories, newest first. Unquoted and with no separators, a variable is matched but never run."""
    if not any([mark in pattern for mark in ["*", "?", "["]]):
        return [pattern]
    fixed = pattern.replace("?", "*").replace("[", "*").partition("*")[0]
    list_directory(rctx, fixed.rpartition("/")[0] or "/")
    script = 'IFS=; for path in $1; do if test -d "$path"; then printf "%s\\n" "$path"; fi; done | sort -rV'
    return rctx.execute(["sh", "-c", script, "sh", pattern]).stdout.splitlines()

def check_absolute(what, path, or_else = ""):
    if not path.startswith("/") or "\n" in path:
        fail("%s must be an absolute path on one line%s, not %r" % (what, or_else, path))

def search_directories(rctx):
    """The directories of TF_CUDA_PATHS.

    Args:
      rctx: the repository context.

    Returns:
      The directories that exist. As in TensorFlow, some may not.
    """
    directories = []
    patterns = _items(variable(rctx, "TF_CUDA_PATHS"))
    for pattern in patterns:
        check_absolute("each entry of TF_CUDA_PATHS", pattern)
        for directory in _expand(rctx, pattern):
            list_directory(rctx, directory)

            # Bazel 7 cannot find a path from a variable by itself unless it is ASCII.
            if rctx.execute(["test", "-d", directory]).return_code == 0:
                directories.append(directory)
    if patterns and not directories:
        fail("TF_CUDA_PATHS is %r, and none of these is a directory" % ",".join(patterns))
    return directories

def version_requirements(rctx):
    """A version in these variables is a prefix, which is what == means to the engine.

    Args:
      rctx: the repository context.

    Returns:
      A requirement for each component whose variable is set.
    """
    requirements = {}
    for name, component in VERSION_VARIABLES.items():
        value = variable(rctx, name)
        if value and not _is_version(value):
            fail("%s is a version such as 12 or 12.6, not %r" % (name, value))
        if value:
            requirements[component] = component + "==" + ".".join(value.split(".")[:2 if component == "cuda" else 3])
    return requirements

def location_arguments(rctx):
    """Where the variables say that NVIDIA's components are.

    Args:
      rctx: the repository context.

    Returns:
      Arguments for the engine.
    """
    directories = search_directories(rctx)
    arguments = ["--origin=variable:TF_CUDA_PATHS", "--only-prefixes"] if directories else ["--origin=variable:TF_CUDA_VERSION"]
    version = variable(rctx, "TF_CUDA_VERSION")
    if not directories and version and _is_version(version):
        directories = _expand(rctx, "/usr/local/cuda-%s*" % version)
    arguments += ["--prefix=" + directory for directory in directories]
    for name, component in ROOT_VARIABLES.items() + HEADER_VARIABLES.items():
        path = variable(rctx, name)
        if path:
            check_absolute(name, path)
            option = "--header-dir" if name in HEADER_VARIABLES else "--root"
            arguments += ["--origin=variable:" + name, "%s=%s=%s" % (option, component, path)]
    return arguments

def named_components(rctx):
    """The components for which a variable names a directory that exists."""
    paths = [(component, variable(rctx, name)) for name, component in ROOT_VARIABLES.items() + HEADER_VARIABLES.items()]
    return unique([component for component, path in paths if path.startswith("/") and rctx.path(path).exists])

def _parse_capability(item):
    if item.count(".") == 1 and _is_version(item) and len(item.partition(".")[2]) == 1:
        return "compute_" + item.replace(".", "")
    kind, _, number = item.partition("_")
    digits = number[:-1] if number[-1:] in ["a", "f"] else number
    if kind not in ["sm", "compute"] or not digits.isdigit() or len(digits) not in [2, 3]:
        fail("TF_CUDA_COMPUTE_CAPABILITIES has %r, but its entries look like 8.6, sm_86 or compute_86" % item)
    return item

def capability_number(capability):
    return int(capability.partition("_")[2].rstrip("af"))

def capabilities(rctx):
    """TF_CUDA_COMPUTE_CAPABILITIES.

    Args:
      rctx: the repository context.

    Returns:
      sm_XY for machine code and compute_XY for machine code with PTX; nothing if it is not set.
    """
    items = _items(variable(rctx, "TF_CUDA_COMPUTE_CAPABILITIES"))
    parsed = [_parse_capability(item) for item in items]
    if not items or not all(["." in item for item in items]):
        return parsed
    ordered = sorted({name: None for name in parsed}.keys(), key = capability_number)
    return [name.replace("compute_", "sm_") for name in ordered[:-1]] + ordered[-1:]
