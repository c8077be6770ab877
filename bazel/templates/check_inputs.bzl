"""What cuda_stack_test needs: the engine, the repository's request, and the commands of the resolved C++ toolchain."""

load("//:resolved_toolchain.bzl", "TOOLCHAIN_ATTRIBUTES", "TOOLCHAIN_TYPE", "cc", "resolved_toolchain")

def _commands(ctx, toolchain):
    features = cc.configure_features(
        ctx = ctx,
        cc_toolchain = toolchain,
        requested_features = ctx.features,
        unsupported_features = ctx.disabled_features,
    )
    common = dict(feature_configuration = features, cc_toolchain = toolchain)
    options = ctx.fragments.cpp
    variables = {
        "c++-compile": cc.create_compile_variables(
            user_compile_flags = options.copts + options.cxxopts,
            use_pic = True,
            **common
        ),
        "c++-link-executable": cc.create_link_variables(user_link_flags = options.linkopts, **common),
    }
    flags = [
        cc.get_memory_inefficient_command_line(
            feature_configuration = features,
            action_name = action,
            variables = values,
        )
        for action, values in variables.items()
    ]
    return [[cc.get_tool_for_action(feature_configuration = features, action_name = "c++-compile")]] + flags

def _word(text):
    """The toolchain's paths start at the execution root, and a test starts among its runfiles."""
    for start in ["", "-I", "-L", "-B", "-isystem", "--sysroot="]:
        if text.startswith(start + "external/"):
            text = start + "../" + text.removeprefix(start + "external/")
    return "'" + text.replace("'", "'\\''").replace("\n", " ") + "'"

def _check_inputs_impl(ctx):
    toolchain = resolved_toolchain(ctx)
    compiler, cxxflags, ldflags = [" ".join([_word(text) for text in words]) for words in _commands(ctx, toolchain)]
    lines = ["--origin=fixed:the C++ toolchain", "--cxx=" + compiler]
    lines += ["--origin=fixed:the toolchain's flags and --cxxopt", "--cxxflags=" + cxxflags]
    lines += ["--origin=fixed:the toolchain's flags and --linkopt", "--ldflags=" + ldflags]
    arguments = ctx.actions.declare_file("toolchain")
    ctx.actions.write(arguments, "\n".join(lines) + "\n")
    files = ctx.files.srcs + [arguments]
    return [DefaultInfo(files = depset(files), runfiles = ctx.runfiles(files, transitive_files = toolchain.all_files))]

check_inputs = rule(
    implementation = _check_inputs_impl,
    attrs = dict(TOOLCHAIN_ATTRIBUTES, srcs = attr.label_list(allow_files = True)),
    fragments = ["cpp"],
    toolchains = [TOOLCHAIN_TYPE],
)
