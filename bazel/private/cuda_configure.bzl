"""A replacement for TensorFlow's cuda_configure that checks the stack first."""

load(":check.bzl", "CHECK_ATTRIBUTES", "component_name", "is_supported", "run_check", "write_nothing_checked")
load(":compiler.bzl", "find_host_compiler")
load(":components.bzl", "LIBRARIES")
load(":crosstool.bzl", "write_crosstool")
load(":cuda_package.bzl", "write_cuda_package")
load(":cuda_settings.bzl", "root_settings")
load(":files.bzl", "TEMPLATES", "show", "write", "write_build_file", "write_common_files")
load(":libraries.bzl", "run_path_of")
load(":ready_made.bzl", "take_ready_made")
load(":text.bzl", "unique")
load(":toolkit.bzl", "default_capabilities", "find_toolkit")
load(":variables.bzl", "VARIABLES", "capabilities", "named_components", "switch", "version_requirements")

CONFIGURE_ATTRIBUTES = dict(
    CHECK_ATTRIBUTES,
    plain_values = attr.bool(doc = "if_cuda_is_configured and if_cuda_newer_than give their argument, not a select."),
)

_OFF = struct(components = {}, usable = {}, toolkit = None, compiler = None, capabilities = [])

def _is_on(rctx):
    wanted = switch(rctx, "TF_NEED_CUDA")
    if wanted == None:
        wanted = bool(rctx.attr.require or rctx.attr.symbols)
    return wanted and is_supported(rctx)

def _gather(rctx):
    if switch(rctx, "TF_DOWNLOAD_CLANG"):
        fail("TF_DOWNLOAD_CLANG is not supported, as this rule downloads nothing; name a Clang in CLANG_CUDA_COMPILER_PATH")
    architectures = capabilities(rctx)
    compiler = find_host_compiler(rctx, for_cuda = True)
    versions = [text for name, text in version_requirements(rctx).items() if name in ["cuda"] + LIBRARIES]
    required = ["cuda"] + rctx.attr.require + versions

    # If NCCL is named, the toolkit's nccl.h must not come with cuda_headers in its place.
    offered = unique(LIBRARIES + named_components(rctx))
    optional = [name for name in offered if name not in [component_name(text) for text in required]]
    kernels = ["--origin=variable:" + compiler.origin, "--cudahostcxx=" + compiler.path]
    kernels += ["--origin=variable:TF_CUDA_COMPUTE_CAPABILITIES", "--cudaarchs=" + ",".join(architectures or [])]
    answer = run_check(rctx, "cuda_configure", compiler, required, optional, kernels = kernels)
    components = answer.components
    if not components["cuda"]["usable"]:
        show("CUDA is off, as it cannot be used: " + components["cuda"]["reason"])
        return _OFF
    usable = {name: component for name, component in components.items() if component["usable"]}
    toolkit = find_toolkit(rctx, usable, answer.nvcc)
    return struct(
        components = components,
        usable = usable,
        toolkit = toolkit,
        compiler = compiler,
        capabilities = architectures or default_capabilities(rctx, toolkit.nvcc),
    )

def _write_macros(rctx, stack):
    version = [int(part) for part in stack.usable["cuda"]["version"].split(".")] if stack.usable else [0, 0]
    settings = {"CAPABILITIES": stack.capabilities, "CUDA_VERSION": version, "PLAIN_VALUES": rctx.attr.plain_values}
    write(rctx, "cuda/settings.bzl", "".join(["%s = %r\n" % setting for setting in settings.items()]))
    write(rctx, "cuda/build_defs.bzl", rctx.read(TEMPLATES["build_defs.bzl"]))

def _write_choice(rctx, stack):
    """For nccl_configure and tensorrt_configure."""
    chosen = {}
    if stack.usable:
        chosen = {key: stack.usable["cuda"][key] for key in ["header_dir", "library"]}
        chosen["run_path"] = unique(run_path_of(stack.components))
    write(rctx, "cuda/chosen.json", json.encode(chosen))

def _cuda_configure_impl(rctx):
    is_on = _is_on(rctx)
    if is_on and take_ready_made(rctx, "TF_CUDA_CONFIG_REPO", "//cuda:build_defs.bzl"):
        return
    write_common_files(rctx)
    stack = _gather(rctx) if is_on else _OFF
    if not stack.usable:
        write_nothing_checked(rctx)
    write_build_file(rctx, "", root_settings("clang" if stack.usable and switch(rctx, "TF_CUDA_CLANG") else "nvcc"))
    write_cuda_package(rctx, stack)
    write_crosstool(rctx, stack)
    _write_macros(rctx, stack)
    _write_choice(rctx, stack)

cuda_configure = repository_rule(
    implementation = _cuda_configure_impl,
    attrs = CONFIGURE_ATTRIBUTES,
    environ = VARIABLES,
    configure = True,
    doc = "Checks CUDA and its libraries, and offers them under the labels of TensorFlow's @local_config_cuda.",
)
