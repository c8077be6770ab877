"""A repository rule cannot see the resolved toolchain or the worker; this test checks again with both."""

load(":destination.bzl", "destination_arguments")
load(":text.bzl", "shell_words")

def _check_arguments(ctx, inputs):
    check = ["check", "--bazel-rule=cuda_stack_test"]
    check += ["--arguments-from=" + inputs[name] for name in ["toolchain", "request"]]
    check += ["--require=" + text for text in ctx.attr.require] + ["--symbol=" + name for name in ctx.attr.symbols]
    check += ["--origin=attribute:copts", "--cxxflags=" + shell_words(ctx.attr.copts)]
    return check + ["--origin=attribute:linkopts", "--ldflags=" + shell_words(ctx.attr.linkopts)]

def _commands(ctx):
    inputs = {file.basename: file.short_path for file in ctx.files.stack}
    binaries = ["./" + file.short_path for file in ctx.files.binaries if file.extension not in ["a", "lo"]]
    common = ["--allow=" + code for code in ctx.attr.allow] + destination_arguments(ctx.attr)
    lines = []
    calls = []
    if inputs:
        engine = inputs["engine"]
        calls.append(_check_arguments(ctx, inputs))
    elif ctx.files.engine:
        engine = "./" + ctx.files.engine[0].short_path
        lines.append("echo 'CudaStackCheck: CUDA is off, so only the binaries are checked'")
    else:
        return ["echo 'CudaStackCheck: skipped, as CUDA is off'"]
    if binaries:
        calls.append(["load", "--may-run-elsewhere"] + binaries)
    return lines + [shell_words([engine] + call + common) + " || status=1" for call in calls]

def _test_impl(ctx):
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(
        script,
        "\n".join(["#!/bin/sh", "status=0"] + _commands(ctx) + ['exit "$status"', ""]),
        is_executable = True,
    )
    needed = [one[DefaultInfo].default_runfiles for one in [ctx.attr.stack] + ctx.attr.binaries]
    return [DefaultInfo(executable = script, runfiles = ctx.runfiles(ctx.files.binaries + ctx.files.engine).merge_all(needed))]

_stack_test = rule(
    implementation = _test_impl,
    attrs = {
        "allow": attr.string_list(),
        "binaries": attr.label_list(allow_files = True),
        "copts": attr.string_list(),
        "driver": attr.string(),
        "engine": attr.label(allow_files = True),
        "gpus": attr.string_list(),
        "linkopts": attr.string_list(),
        "require": attr.string_list(),
        "stack": attr.label(mandatory = True),
        "symbols": attr.string_list(),
    },
    test = True,
)

def cuda_stack_test(name, stack = "@local_config_cuda", always_load = False, **attributes):
    """Checks a repository's components with the real C++ toolchain and --cxxopt, and runs `load` on binaries.

    Args:
      name: the test's name.
      stack: a repository that one of our rules made, such as "@stack".
      always_load: whether to run `load` on the binaries even if that repository has CUDA off.
      **attributes: `binaries`; more `require`, `symbols` and `allow`; `copts` and `linkopts`; `gpus` and `driver`; and
        those of any test.
    """
    if always_load and not attributes.get("binaries"):
        fail("cuda_stack_test %s has always_load, but no binaries" % name)
    engine = stack + "//check:program" if always_load else None
    _stack_test(name = name, stack = stack + "//check", engine = engine, **attributes)
