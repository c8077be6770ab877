"""The macros that users of TensorFlow's @local_config_cuda load, of its releases 1.15 and 2.16, and of XLA and JAX."""

load("//:cc.bzl", "cc_library", "cc_test")
load(":settings.bzl", "CAPABILITIES", "CUDA_VERSION", "PLAIN_VALUES")

_NO_CROSSTOOL = ("this C++ toolchain cannot compile CUDA; register the toolchains @local_config_cuda//crosstool:all, " +
                 "or in Bazel 6 pass --crosstool_top=@local_config_cuda//crosstool:toolchain")
_NOT_CONFIGURED = "CUDA is enabled but not configured; pass TF_NEED_CUDA=1 with --repo_env, not with --action_env"

def _choose(setting, if_true, if_false):
    return select({str(Label(setting)): if_true, "//conditions:default": if_false})

def _fixed(value):
    """TensorFlow 2.16 gives a select, which may repeat a label. JAX needs the value, to put it into a select."""
    return value if PLAIN_VALUES else select({"//conditions:default": value})

def cuda_is_configured():
    return CUDA_VERSION != [0, 0]

is_cuda_configured = cuda_is_configured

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

# buildifier: disable=unused-variable
def _never(if_true, if_false = []):
    return if_false

# These ask for what only rules_ml_toolchain does.
if_cuda_hermetic_clang = _never
if_static_cuda = _never
if_static_cudnn = _never
if_static_nvrtc = _never

def _numbers(version):
    return [int(part) for part in version.split(".")]

def if_version_equal_or_greater_than(lib_version, dist_version, if_true, if_false = []):
    return if_true if lib_version and _numbers(lib_version) >= _numbers(dist_version) else if_false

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

    # A compiler that would refuse those flags gets one that says why. Unlike fail(), that spares a target with no sources.
    advice = _NO_CROSSTOOL if cuda_is_configured() else _NOT_CONFIGURED
    return select({
        str(Label("//crosstool:kernel_compiler_is_clang")): flags,
        str(Label("//crosstool:kernel_compiler_is_missing")): ["'--CudaStackCheck: %s'" % advice],
        str(Label("//crosstool:kernel_compiler_is_nvcc")): flags + ["-nvcc_options=expt-relaxed-constexpr"],
        "//conditions:default": [],
    }) + if_cuda_clang_opt(["-O3"])

def _always_has_kernels(srcs):
    return type(srcs) == "list" and any([str(source).endswith((".cu", ".cu.cc", ".cu.cpp")) for source in srcs])

def cuda_library(name, copts = [], deps = [], data = [], **attributes):
    """A cc_library of CUDA sources. It always gets the checked headers, or nvcc would fall back on its toolkit's.

    Args:
      name: the target's name.
      copts: more flags.
      deps: more dependencies.
      data: as in cc_library.
      **attributes: the rest of cc_library's.
    """
    deps = (deps or []) + if_cuda([str(Label("//cuda:implicit_cuda_headers_dependency"))])
    if cuda_is_configured() and _always_has_kernels(attributes.get("srcs")):
        data = (data or []) + if_cuda([], [str(Label("//cuda:not_enabled"))])
    cc_library(name = name, copts = cuda_default_copts() + copts, deps = deps, data = data, **attributes)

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
