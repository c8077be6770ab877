"""A replacement for TensorFlow's tensorrt_configure."""

load(":addons.bzl", "ADDON_ATTRIBUTES", "check_addon", "read_cuda", "write_addon_headers")
load(":files.bzl", "PYTHON_LOAD", "parent", "show", "unavailable", "write", "write_build_file", "write_common_files")
load(":libraries.bzl", "link_options", "linking_target", "soname_suffix", "why_unusable")
load(":ready_made.bzl", "take_ready_made")
load(":text.bzl", "code", "target")
load(":variables.bzl", "VARIABLES", "switch")

# TensorFlow's target also links the first of these, and Apollo's all of them.
_COMPANIONS = ["nvinfer_plugin", "nvonnxparser", "nvparsers"]

_BUILD_DEFS = '''"""Whether TensorRT is on."""

def if_tensorrt(if_true, if_false = []):
    return %s

if_tensorrt_exec = if_tensorrt
'''

def _is_wanted(rctx):
    wanted = switch(rctx, "TF_NEED_TENSORRT")
    if wanted == None:
        return bool(rctx.attr.require or rctx.attr.symbols)
    return wanted

def _companions(rctx, tensorrt):
    """Those of the same release beside libnvinfer. A program only needs the ones that it calls."""
    paths = ["%s/lib%s.so.%s" % (parent(tensorrt["library"]), name, soname_suffix(tensorrt)) for name in _COMPANIONS]
    return ["--push-state", "--as-needed"] + [path for path in paths if rctx.path(path).exists] + ["--pop-state"]

def _library_targets(rctx, tensorrt, cuda):
    if not tensorrt:
        return [target("cc_library", "tensorrt", deps = [":tensorrt_headers"])]
    if not tensorrt["usable"]:
        return [unavailable("tensorrt", why_unusable("tensorrt", tensorrt))]
    options = link_options(rctx, _companions(rctx, tensorrt) + tensorrt["libraries"], tensorrt["run_path"])
    choice = {":use_static_tensorrt": ":static", "//conditions:default": ":shared"}
    return [
        linking_target("shared", options, deps = [":tensorrt_headers", cuda.repository + "//cuda"]),
        unavailable("static", "tensorrt_configure links only the shared libraries; remove --define=TF_TENSORRT_STATIC=1"),
        target("alias", "tensorrt", actual = code("select(%r)" % choice)),
    ]

def _tensorrt_configure_impl(rctx):
    cuda = read_cuda(rctx)
    if take_ready_made(rctx, "TF_TENSORRT_CONFIG_REPO", "//:build_defs.bzl"):
        return
    write_common_files(rctx)
    if switch(rctx, "TF_NEED_TENSORRT") and not cuda.is_on:
        show("TensorRT is off, as CUDA is; pass --repo_env=TF_NEED_CUDA=1")
    tensorrt = check_addon(rctx, "tensorrt", cuda, is_required = True) if _is_wanted(rctx) and cuda.is_on else None
    version = soname_suffix(tensorrt)
    write(rctx, "build_defs.bzl", _BUILD_DEFS % ("if_true" if tensorrt else "if_false"))
    write(rctx, "tensorrt/tensorrt_config.py", "config = %r\n" % ({"tensorrt_version": version} if version else {}))
    targets = write_addon_headers(rctx, "tensorrt", tensorrt, cuda, version) + _library_targets(rctx, tensorrt, cuda)
    targets += [
        target("config_setting", "use_static_tensorrt", define_values = {"TF_TENSORRT_STATIC": "1"}),
        target("filegroup", "build_defs_bzl", srcs = ["build_defs.bzl"]),
        target("py_library", "tensorrt_config_py", srcs = ["tensorrt/tensorrt_config.py"]),
    ]
    write_build_file(rctx, "", targets, loads = [PYTHON_LOAD])

tensorrt_configure = repository_rule(
    implementation = _tensorrt_configure_impl,
    attrs = ADDON_ATTRIBUTES,
    environ = VARIABLES + ["TF_NEED_TENSORRT", "TF_TENSORRT_CONFIG_REPO"],
    configure = True,
    doc = "Checks TensorRT, and offers it under the labels of TensorFlow's @local_config_tensorrt.",
)
