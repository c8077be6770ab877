"""Lets a select see whether the C++ toolchain can take the flags of cuda_default_copts."""

load("//:resolved_toolchain.bzl", "TOOLCHAIN_ATTRIBUTES", "TOOLCHAIN_TYPE", "resolved_toolchain")

def _refuses(program, wanted):
    """Only a compiler under its usual name is known to; any other program may be a wrapper that translates."""
    parts = [part for part in program.rpartition("/")[2].split("-") if not part.replace(".", "").isdigit()]
    name = parts[-1] if parts and program.startswith("/") else ""
    return name in ["gcc", "g++"] or (name in ["cc", "clang", "clang++"] and wanted == "nvcc")

def _kernel_compiler_impl(ctx):
    value = ctx.attr.wanted
    if value != "off" and _refuses(resolved_toolchain(ctx).compiler_executable or "", value):
        value = "missing"
    return [config_common.FeatureFlagInfo(value = value)]

kernel_compiler = rule(
    implementation = _kernel_compiler_impl,
    attrs = dict(TOOLCHAIN_ATTRIBUTES, wanted = attr.string(values = ["nvcc", "clang", "off"])),
    fragments = ["cpp"],
    toolchains = [TOOLCHAIN_TYPE],
)
