"""The crosstool's flags, which are those of the toolchain that Bazel detects. Bazel's built-in features supply the rest.

Bazel reads features as plain structs. Their constructors are in another repository in each of its releases, so these
are built here.
"""

_CXX = ["c++-compile", "c++-header-parsing", "c++-module-compile", "linkstamp-compile"]
_COMPILE = _CXX + ["c-compile", "assemble", "preprocess-assemble"]
_LINK = ["c++-link-executable", "c++-link-dynamic-library", "c++-link-nodeps-dynamic-library"]

def _flag_set(actions, flags):
    conditions = ["expand_if_" + name for name in ["available", "not_available", "true", "false", "equal"]]
    fields = {name: None for name in conditions + ["iterate_over"]}

    # In a flag, a percent sign starts a variable.
    group = struct(type_name = "flag_group", flags = [flag.replace("%", "%%") for flag in flags], flag_groups = [], **fields)
    return struct(type_name = "flag_set", actions = actions, flag_groups = [group], with_features = [])

def _feature(name, enabled, *flags_for_actions):
    sets = [_flag_set(actions, flags) for actions, flags in flags_for_actions if flags]
    return struct(
        type_name = "feature",
        name = name,
        enabled = enabled,
        flag_sets = sets,
        env_sets = [],
        requires = [],
        implies = [],
        provides = [],
    )

def _compile_flags(ctx):
    flags = ["-U_FORTIFY_SOURCE", "-fstack-protector", "-Wall", "-fno-omit-frame-pointer"]
    if ctx.attr.compiler == "gcc":
        flags += ["-Wunused-but-set-parameter", "-Wno-free-nonheap-object"]
    else:
        flags += ["-Wthread-safety", "-Wself-assign", "-fcolor-diagnostics"]

    # Headers reach the compiler as symlinks, and Bazel must see them under the paths that it knows.
    flags += ["-no-canonical-prefixes"] + (["-fno-canonical-system-headers"] if ctx.attr.compiler == "gcc" else [])

    # The same sources give the same objects on any day.
    flags += ["-Wno-builtin-macro-redefined"] + ['-D%s="redacted"' % name for name in ["__DATE__", "__TIMESTAMP__", "__TIME__"]]
    return flags + ctx.attr.compile_flags

def _link_flags(ctx):
    libraries = ctx.attr.link_libraries
    if not libraries:
        libraries = [flag for name in ["-lstdc++", "-lm"] for flag in ["-Wl,--push-state,-as-needed", name, "-Wl,--pop-state"]]
    exit_codes = ["-pass-exit-codes"] if ctx.attr.compiler == "gcc" else []
    return ["-Wl,-z,relro,-z,now"] + exit_codes + ctx.attr.link_flags + libraries

def _sanitizer(name, kind):
    flag = "-fsanitize=" + kind
    return _feature(name, False, (_COMPILE, ["-fno-sanitize-recover=all", flag]), (_LINK, [flag]))

def _toolchain_config_impl(ctx):
    # buildifier: disable=native-cc-common
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        toolchain_identifier = "local_cuda",
        compiler = ctx.attr.compiler,
        target_cpu = ctx.attr.cpu,
        target_libc = "glibc",
        target_system_name = "local",
        builtin_sysroot = ctx.attr.sysroot or None,
        cxx_builtin_include_directories = ctx.attr.builtin_include_directories,
        tool_paths = [struct(type_name = "tool_path", name = name, path = path) for name, path in ctx.attr.tools.items()],
        features = [
            _feature("supports_pic", True),
            _feature("gcc_quoting_for_param_files", True),
            _feature("supports_dynamic_linker", True),
            _feature(
                "default_compile_flags",
                True,
                (_COMPILE, _compile_flags(ctx)),
                (["c-compile"], ctx.attr.c_flags),
                (_CXX, ctx.attr.cxx_flags),
                # Only a feature of this name comes before the built-in ones, and so before the libraries.
                (_LINK, ["-Wl,-no-as-needed"]),
            ),
            _feature("default_link_flags", True, (_LINK, _link_flags(ctx))),
            _feature("treat_warnings_as_errors", False, (_COMPILE, ["-Werror"]), (_LINK, ["-Wl,-fatal-warnings"])),
            _sanitizer("asan", "address"),
            _sanitizer("tsan", "thread"),
            _sanitizer("ubsan", "undefined"),
            _feature("dbg", False, (_COMPILE, ["-g"])),
            _feature(
                "opt",
                False,
                (_COMPILE, ["-g0", "-O2", "-D_FORTIFY_SOURCE=1", "-DNDEBUG", "-ffunction-sections", "-fdata-sections"]),
                (_LINK, ["-Wl,--gc-sections"]),
            ),
        ],
    )

toolchain_config = rule(
    implementation = _toolchain_config_impl,
    attrs = {
        "builtin_include_directories": attr.string_list(),
        "c_flags": attr.string_list(),
        "compile_flags": attr.string_list(),
        "compiler": attr.string(),
        "cpu": attr.string(),
        "cxx_flags": attr.string_list(),
        "link_flags": attr.string_list(),
        "link_libraries": attr.string_list(),
        "sysroot": attr.string(),
        "tools": attr.string_dict(),
    },
)
