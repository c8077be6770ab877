"""How a rule gets the build's C++ toolchain."""

TOOLCHAIN_TYPE = "@bazel_tools//tools/cpp:toolchain_type"
TOOLCHAIN_ATTRIBUTES = {"_cc_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain")}

# Bazel 9 has it from rules_cc, and the repository rule then puts a load in front of this file.
cc = cc_common  # buildifier: disable=native-cc-common

def resolved_toolchain(ctx):
    """For a rule with TOOLCHAIN_ATTRIBUTES and TOOLCHAIN_TYPE."""

    # Bazel 6 resolves toolchains only on request.
    if hasattr(cc, "is_cc_toolchain_resolution_enabled_do_not_use") and not cc.is_cc_toolchain_resolution_enabled_do_not_use(ctx = ctx):
        return ctx.attr._cc_toolchain[cc.CcToolchainInfo]
    return getattr(ctx.toolchains[TOOLCHAIN_TYPE], "cc", ctx.toolchains[TOOLCHAIN_TYPE])
