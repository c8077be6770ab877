"""A repository rule cannot see the resolved toolchain or the worker; this test checks again with both."""

load(":text.bzl", "shell_words")

_TOOLCHAIN_TYPE = "@bazel_tools//tools/cpp:toolchain_type"

def _toolchain_commands(ctx, toolchain):
    features = cc_common.configure_features(
        ctx = ctx,
        cc_toolchain = toolchain,
        requested_features = ctx.features,
        unsupported_features = ctx.disabled_features,
    )
    common = dict(feature_configuration = features, cc_toolchain = toolchain)
    options = ctx.fragments.cpp
    variables = {
        "c++-compile": cc_common.create_compile_variables(
            user_compile_flags = options.copts + options.cxxopts + ctx.attr.copts,
            use_pic = True,
            **common
        ),
        "c++-link-executable": cc_common.create_link_variables(user_link_flags = options.linkopts + ctx.attr.linkopts, **common),
    }
    flags = [
        cc_common.get_memory_inefficient_command_line(feature_configuration = features, action_name = action, variables = values)
        for action, values in variables.items()
    ]
    return [[cc_common.get_tool_for_action(feature_configuration = features, action_name = "c++-compile")]] + flags

def _from_runfiles(word):
    """The toolchain's paths start at the execution root; a test starts among its runfiles."""
    for start in ["", "-I", "-L", "-B", "-isystem", "--sysroot="]:
        if word.startswith(start + "external/"):
            return start + "../" + word.removeprefix(start + "external/")
    return word

def _test_impl(ctx):
    toolchain = ctx.toolchains[_TOOLCHAIN_TYPE] if ctx.toolchains else None
    toolchain = getattr(toolchain, "cc", toolchain) or ctx.attr._cc_toolchain[cc_common.CcToolchainInfo]
    compiler, cxxflags, ldflags = [shell_words([_from_runfiles(word) for word in words]) for words in _toolchain_commands(ctx, toolchain)]
    stack = {file.basename: file.short_path for file in ctx.files.stack}
    lines = ["#!/bin/sh", "status=0"]
    if stack:
        allowed = ["--allow=" + code for code in ctx.attr.allow]
        check = ["check", "--bazel-rule=cuda_stack_test", "--arguments-from=" + stack["request"]]
        check += ["--require=" + text for text in ctx.attr.require] + ["--symbol=" + name for name in ctx.attr.symbols]
        check += ["--origin=the C++ toolchain", "--cxx=" + compiler, "--origin=the toolchain's flags and --cxxopt", "--cxxflags=" + cxxflags]
        check += ["--origin=the toolchain's flags and --linkopt", "--ldflags=" + ldflags]
        binaries = ["./" + file.short_path for file in ctx.files.binaries if file.extension not in ["a", "lo"]]
        for command in [check] + ([["load"] + binaries] if binaries else []):
            lines.append(shell_words([stack["engine"]] + command + allowed) + " || status=1")
    else:
        lines.append("echo 'CudaStackCheck: skipped, as CUDA is off'")
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(script, "\n".join(lines + ['exit "$status"', ""]), is_executable = True)
    runfiles = ctx.runfiles(ctx.files.stack + ctx.files.binaries, transitive_files = toolchain.all_files)
    runfiles = runfiles.merge_all([binary[DefaultInfo].default_runfiles for binary in ctx.attr.binaries])
    return [DefaultInfo(executable = script, runfiles = runfiles)]

_stack_test = rule(
    implementation = _test_impl,
    attrs = {
        "allow": attr.string_list(),
        "binaries": attr.label_list(allow_files = True),
        "copts": attr.string_list(),
        "linkopts": attr.string_list(),
        "require": attr.string_list(),
        "stack": attr.label(mandatory = True),
        "symbols": attr.string_list(),
        "_cc_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain"),
    },
    fragments = ["cpp"],
    toolchains = [_TOOLCHAIN_TYPE],
    test = True,
)

def cuda_stack_test(name, stack = "@local_config_cuda", **attributes):
    """Checks a repository's components with the real C++ toolchain and --cxxopt, and runs `load` on binaries.

    Args:
      name: the test's name.
      stack: a repository that cuda_configure or cuda_stack made, such as "@stack".
      **attributes: `binaries`; more `require`, `symbols` and `allow`; `copts` and `linkopts`; and those of any test.
    """
    _stack_test(name = name, stack = stack if "//" in stack else stack + "//:check", **attributes)
