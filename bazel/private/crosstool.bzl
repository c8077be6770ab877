"""@local_config_cuda//crosstool: a C++ toolchain whose compiler sends `-x cuda` sources to nvcc."""

load(
    ":files.bzl",
    "TEMPLATES",
    "bazel_major",
    "first_existing",
    "parent",
    "unavailable",
    "write",
    "write_build_file",
    "write_cc_template",
)
load(":text.bzl", "code", "shell_word", "shell_words", "target", "unique")
load(":variables.bzl", "bazel_options", "check_absolute", "switch", "variable")

_WRAPPER = "crosstool_wrapper_driver_is_not_gcc"
_TOOLCHAIN_TYPE = "@bazel_tools//tools/cpp:toolchain_type"

def _search_path(rctx, stack, flags):
    command = [stack.compiler.path, "-no-canonical-prefixes", "-E", "-v", "-xc++", "/dev/null"] + flags
    log = rctx.execute(command, environment = {"LC_ALL": "C"}).stderr
    listed = log.partition("#include <...> search starts here:")[2].partition("End of search list.")[0]
    return [line.strip() for line in listed.splitlines() if line.strip()]

def _nvcc_include_directories(rctx, stack, search_path):
    """Those that nvcc adds with -I, except for the compiler's own, whose order must stay."""
    if not stack.toolkit.nvcc:
        return []
    log = rctx.execute([stack.toolkit.nvcc, "--dryrun", "-ccbin", stack.compiler.path, "-x", "cu", "-E", "/dev/null"]).stderr
    words = log.partition("#$ INCLUDES=")[2].partition("\n")[0].split('"')
    directories = [word[2:] for word in words if word.startswith("-I") and rctx.path(word[2:]).exists]
    own = [rctx.path(directory).realpath for directory in search_path if rctx.path(directory).exists]
    return [directory for directory in directories if rctx.path(directory).realpath not in own]

def _clangs_toolkit(rctx, stack):
    """Clang knows only the layout of NVIDIA's installer. For another, such as conda's, it gets our symlinks."""
    if not switch(rctx, "TF_CUDA_CLANG"):
        return ""
    parts = ["bin/ptxas", "include/cuda.h", "nvvm/libdevice"]
    is_usual = all([rctx.path(stack.toolkit.root + "/" + part).exists for part in parts])
    return stack.toolkit.root if is_usual or not stack.toolkit.libdevice else str(rctx.path("cuda/cuda"))

def _builtin_include_directories(rctx, stack, search_path):
    """Bazel rejects a header with an absolute path that is in none of these."""
    directories = search_path + [stack.toolkit.root, stack.toolkit.real_root] + stack.usable["cuda"]["include_dirs"]
    if stack.toolkit.nvcc:
        directories += [parent(parent(path)) for path in [stack.toolkit.nvcc, str(rctx.path(stack.toolkit.nvcc).realpath)]]
    directories.append(_clangs_toolkit(rctx, stack))
    paths = [rctx.path(directory) for directory in directories if directory]
    return unique([str(path) for path in paths] + [str(path.realpath) for path in paths if path.exists])

def _tool_paths(rctx, stack):
    prefix = variable(rctx, "GCC_HOST_COMPILER_PREFIX")
    if prefix:
        check_absolute("GCC_HOST_COMPILER_PREFIX", prefix)
    directories = ([prefix] if prefix else []) + [parent(stack.compiler.path)]
    tools = {"gcc": _WRAPPER}
    for name in ["ar", "cpp", "dwp", "gcov", "ld", "nm", "objcopy", "objdump", "strip"]:
        tools[name] = first_existing(rctx, [directory + "/" + name for directory in directories]) or str(rctx.which(name) or "/bin/false")
    return tools

def _linker_flags(rctx, stack, tools):
    """The binutils that the user names, else lld or gold as in Bazel's toolchain.

    GNU ld cannot link a program with a cc_shared_library that needs another.
    """
    if variable(rctx, "GCC_HOST_COMPILER_PREFIX"):
        return ["-B" + parent(tools["ld"])]

    # The wrapper can count on no more of PATH than this.
    environment = {"PATH": parent(stack.compiler.path) + ":/usr/bin:/bin"}
    for flag in ["-fuse-ld=lld", "-fuse-ld=gold"]:
        if rctx.execute([stack.compiler.path, flag, "-Wl,--version"], environment = environment).return_code == 0:
            return [flag]
    return []

def _toolchain(cpu, **attributes):
    return target(
        "toolchain",
        "toolchain-linux-" + cpu,
        toolchain = ":cc-compiler-local",
        toolchain_type = _TOOLCHAIN_TYPE,
        **attributes
    )

def _default_standard(stack):
    """Bazel's, as far as nvcc knows it. Before Bazel 8 that is C++14, which is older than the compilers' own default."""
    major = int(stack.usable["cuda"]["version"].partition(".")[0])
    if major >= 11:
        return "-std=c++17"
    return "-std=c++14" if major >= 9 else "-std=c++11"

def _write_package(rctx, targets, loads):
    """Adds the settings of cuda_default_copts."""
    write(rctx, "crosstool/kernel_compiler.bzl", rctx.read(TEMPLATES["kernel_compiler.bzl"]))
    wanted = {"//cuda:using_clang": "clang", "//cuda:using_nvcc": "nvcc", "//conditions:default": "off"}
    settings = [target("kernel_compiler", "kernel_compiler", wanted = code("select(%r)" % wanted))]
    for value in ["clang", "missing", "nvcc"]:
        settings.append(target("config_setting", "kernel_compiler_is_" + value, flag_values = {":kernel_compiler": value}))
    write_build_file(rctx, "crosstool/", targets + settings, loads + ['load(":kernel_compiler.bzl", "kernel_compiler")'])

def write_crosstool(rctx, stack):
    """Writes it. With CUDA off it can still be registered, and is never chosen.

    Args:
      rctx: the repository context.
      stack: the struct that cuda_configure gathers.
    """
    if not stack.usable:
        why = "this build is not configured for the GPU; pass --repo_env=TF_NEED_CUDA=1"
        targets = [unavailable(name, why) for name in ["toolchain", "cc-compiler-local", _WRAPPER]]
        _write_package(rctx, targets + [_toolchain(cpu, target_settings = ["//:never"]) for cpu in ["x86_64", "aarch64"]], [])
        return
    is_clang = "clang" in rctx.execute([stack.compiler.path, "--version"]).stdout
    sysroot = variable(rctx, "TF_SYSROOT")
    cxx_flags = bazel_options(rctx, "BAZEL_CXXOPTS") or [_default_standard(stack)]
    search_path = _search_path(rctx, stack, cxx_flags + (["--sysroot=" + sysroot] if sysroot else []))
    settings = {
        "clangs_toolkit": _clangs_toolkit(rctx, stack),
        "host_compiler": stack.compiler.path,
        "nvcc": stack.toolkit.nvcc or "",
        "toolkit": stack.toolkit.root,
    }
    write(rctx, "crosstool/" + _WRAPPER, rctx.read(TEMPLATES["compiler_wrapper.sh"]), executable = True)
    lines = ["%s=%s\n" % (name, shell_word(text)) for name, text in settings.items()]
    lines.append("nvcc_includes=(%s)\n" % shell_words(_nvcc_include_directories(rctx, stack, search_path)))
    write(rctx, "crosstool/settings.sh", "".join(lines))
    write_cc_template(rctx, "crosstool/", "toolchain_config.bzl")

    cpu = "aarch64" if rctx.os.arch == "aarch64" else "x86_64"
    platform = ["@platforms//os:linux", "@platforms//cpu:" + cpu]
    tools = _tool_paths(rctx, stack)
    files = {name + "_files": ":tools" for name in ["all", "compiler", "linker"]}
    files.update({name + "_files": ":nothing" for name in ["dwp", "objcopy", "strip"]})
    targets = [
        target("filegroup", "tools", srcs = [_WRAPPER, "settings.sh"]),
        target("filegroup", "nothing"),
        target(
            "toolchain_config",
            "config",
            builtin_include_directories = _builtin_include_directories(rctx, stack, search_path),
            c_flags = bazel_options(rctx, "BAZEL_CONLYOPTS"),
            compile_flags = bazel_options(rctx, "BAZEL_COPTS"),
            compiler = "clang" if is_clang else "gcc",
            cpu = "k8" if cpu == "x86_64" else cpu,
            cxx_flags = cxx_flags,
            link_flags = _linker_flags(rctx, stack, tools) + bazel_options(rctx, "BAZEL_LINKOPTS"),
            link_libraries = bazel_options(rctx, "BAZEL_LINKLIBS"),
            sysroot = sysroot,
            tools = tools,
        ),
        target("cc_toolchain", "cc-compiler-local", toolchain_config = ":config", supports_param_files = True, **files),
        _toolchain(cpu, exec_compatible_with = platform, target_compatible_with = platform),
    ]
    if bazel_major() < 8:
        targets.append(target("cc_toolchain_suite", "toolchain", toolchains = {name: ":cc-compiler-local" for name in ["k8", "aarch64", "local"]}))
    else:
        targets.append(target("alias", "toolchain", actual = ":cc-compiler-local"))
    _write_package(rctx, targets, ['load(":toolchain_config.bzl", "toolchain_config")'])
