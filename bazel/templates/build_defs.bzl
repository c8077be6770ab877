"""The macros that users of TensorFlow's @local_config_cuda load, of its releases 1.15 and 2.16."""

load("//:cc.bzl", "cc_library", "cc_test")
load(":settings.bzl", "CAPABILITIES", "CUDA_VERSION")

def _choose(setting, if_true, if_false):
    return select({str(Label(setting)): if_true, "//conditions:default": if_false})

def _fixed(value):
    """The if_ macros give selects, which callers add to others."""
    return select({"//conditions:default": value})

def cuda_is_configured():
    return CUDA_VERSION != [0, 0]

def cuda_gpu_architectures():
    return list(CAPABILITIES)

def if_cuda(if_true, if_false = []):
    """Goes by the build's flags, unlike if_cuda_is_configured."""
    return _choose("//:is_cuda_enabled", if_true, if_false)

def if_cuda_clang(if_true, if_false = []):
    return _choose("//cuda:using_clang", if_true, if_false)

def if_cuda_clang_opt(if_true, if_false = []):
    return _choose("//cuda:using_clang_opt", if_true, if_false)

def if_cuda_is_configured(x, no_cuda = []):
    return _fixed(x if cuda_is_configured() else no_cuda)

def if_cuda_exec(if_true, if_false = []):
    """Holds for the tools of a build too, which do not get its flags."""
    return if_cuda_is_configured(if_true, if_false)

def if_cuda_newer_than(wanted_ver, if_true, if_false = []):
    """Despite its name, "11_0" includes 11.0."""
    wanted = [int(part) for part in wanted_ver.split("_")]
    return _fixed(if_true if cuda_is_configured() and CUDA_VERSION >= wanted else if_false)

def cuda_compiler(if_cuda_clang, if_nvcc, neither = []):
    return select({
        str(Label("//cuda:using_clang")): if_cuda_clang,
        str(Label("//cuda:using_nvcc")): if_nvcc,
        "//conditions:default": neither,
    })

def cuda_default_copts():
    """Flags in Clang's spelling, which the crosstool translates for nvcc.

    Returns:
      A select.
    """
    flags = ["-x", "cuda", "-DGOOGLE_CUDA=1", "--no-cuda-include-ptx=all"]
    for capability in CAPABILITIES:
        machine = capability.replace("compute_", "sm_")
        flags += ["--cuda-gpu-arch=" + machine] + (["--cuda-include-ptx=" + machine] if machine != capability else [])
    return if_cuda(flags) + cuda_compiler([], ["-nvcc_options=expt-relaxed-constexpr"]) + if_cuda_clang_opt(["-O3"])

def cuda_library(name, copts = [], **attributes):
    cc_library(name = name, copts = cuda_default_copts() + copts, **attributes)

def cuda_cc_test(name, copts = [], **attributes):
    cc_test(name = name, copts = copts + if_cuda(["-DGOOGLE_CUDA=1"]), **attributes)

def cuda_header_library(name, hdrs, include_prefix = None, strip_include_prefix = None, deps = [], **attributes):
    """Headers that can be included both under the prefix and by their own paths."""
    cc_library(
        name = name + "_virtual",
        hdrs = hdrs,
        include_prefix = include_prefix,
        strip_include_prefix = strip_include_prefix,
        deps = deps,
        visibility = ["//visibility:private"],
    )
    cc_library(name = name, textual_hdrs = hdrs, deps = deps + [":%s_virtual" % name], **attributes)

def _enable_cuda_flag_impl(ctx):
    return [config_common.FeatureFlagInfo(value = str(ctx.build_setting_value or ctx.attr.enable_override))]

enable_cuda_flag = rule(
    implementation = _enable_cuda_flag_impl,
    attrs = {"enable_override": attr.bool()},
    build_setting = config.bool(flag = True),
)
