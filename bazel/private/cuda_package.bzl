"""@local_config_cuda//cuda: TensorFlow's labels and include spellings."""

load(":components.bzl", "LIBRARIES")
load(":cuda_settings.bzl", "cuda_settings")
load(":files.bzl", "PYTHON_LOAD", "base_name", "list_directory", "parent", "unavailable", "write", "write_build_file")
load(":headers.bzl", "link_headers", "own_headers", "toolkit_headers")
load(
    ":libraries.bzl",
    "defines",
    "for_linker",
    "library_file_name",
    "link_options",
    "linking_target",
    "run_path_of",
    "soname_suffix",
    "why_unusable",
)
load(":text.bzl", "c_string", "code", "files_under", "target")
load(":variables.bzl", "capability_number")

_SPELLED = "cuda/spelled/third_party/gpus/"

# rules_ml_toolchain has a target for the headers of each of these, which here are all in cuda_headers.
_TOOLKIT_PARTS = ["cccl", "crt", "cudart", "nvcc", "nvjitlink", "nvtx", "profiler_api"]

_NOT_ENABLED = ("CUDA is configured but not enabled, so cuda_library compiles its kernels as plain C++; " +
                "pass --@local_config_cuda//:enable_cuda")

def _headers_label(name):
    return "cudnn_header" if name == "cudnn" else name + "_headers"

def _write_config(rctx, stack):
    def suffix(name):
        return soname_suffix(stack.usable.get(name))

    cuda_version = stack.usable["cuda"]["version"] if stack.usable else ""
    strings = {"TF_%s_VERSION" % name.upper(): suffix(name) for name in LIBRARIES}
    strings.update(
        TF_CUDA_VERSION = cuda_version,
        TF_CUDART_VERSION = suffix("cuda"),
        TF_CUDA_LIB_VERSION = suffix("cublas"),
        TF_CUPTI_VERSION = base_name(stack.toolkit.cupti or "").partition(".so.")[2] if stack.toolkit else "",
        TF_CUDA_TOOLKIT_PATH = stack.toolkit.root if stack.toolkit else "",
    )
    numbers = [capability_number(name) for name in stack.capabilities]
    lines = ["#pragma once"] + ["#define %s %s" % (name, c_string(text)) for name, text in strings.items()]
    lines.append("#define TF_CUDA_COMPUTE_CAPABILITIES " + ", ".join([str(number) for number in numbers]))
    lines.append("#define TF_CUDA_CAPABILITIES " + ", ".join(['CudaVersion("%d.%d")' % (number // 10, number % 10) for number in numbers]))
    write(rctx, "cuda/cuda/cuda_config.h", "\n".join(lines) + "\n")
    write(rctx, "cuda/cuda/cuda_config.py", "config = %r\n" % {
        "cpu_compiler": stack.compiler.path if stack.compiler else "",
        "cuda_compute_capabilities": stack.capabilities,
        "cuda_version": cuda_version,
        "cudnn_version": suffix("cudnn"),
    })

def _link_files(rctx, stack):
    toolkit = stack.toolkit
    libraries = {
        name: own_headers(rctx, name, component)
        for name, component in stack.usable.items()
        if component["nvidia"] and name not in ["cuda", "cuda_static"]
    }
    entries = toolkit_headers(rctx, stack.usable["cuda"], libraries)
    for name in LIBRARIES:
        own = libraries.get(name, {})
        link_headers(rctx, own, "cuda/%s/include" % name)
        if name == "cudnn":
            link_headers(rctx, own, _SPELLED + "cudnn")
            link_headers(rctx, own, _SPELLED + "cudnn/include")
    link_headers(rctx, entries, "cuda/cuda/include")
    if toolkit.cupti_headers:
        names = [name for name in list_directory(rctx, toolkit.cupti_headers) if name.startswith((
            "cupti",
            "generated_",
            "cuda_stdint",
            "nvperf",
        ))]
        link_headers(rctx, {name: toolkit.cupti_headers + "/" + name for name in names}, "cuda/cuda/extras/CUPTI/include")
    files = {"lib/" + library_file_name(component): component["library"] for component in stack.usable.values()}
    files.update({"bin/" + name: path for name, path in toolkit.tools.items()})
    files.update({
        "lib/" + base_name(toolkit.cupti or "libcupti.so"): toolkit.cupti,
        "lib/libcudart_static.a": toolkit.cudart_static,
        "lib/libnvptxcompiler_static.a": toolkit.nvptxcompiler,
        "nvml/include/nvml.h": entries.get("nvml.h"),
        "nvvm/libdevice/libdevice.10.bc": toolkit.libdevice,
    })
    for name, path in files.items():
        if path:
            rctx.symlink(path, "cuda/cuda/" + name)
    return entries

def _header_targets(rctx, stack, entries):
    def spelled(*directories):
        return files_under(*(list(directories) + ["spelled/third_party/gpus/" + directory for directory in directories]))

    def part(name, present, why, **attributes):
        if stack.usable and not present:
            return unavailable(name, why)
        return target("cc_library", name, deps = [":cuda_headers"], **attributes)

    config = ["cuda/cuda_config.h", "spelled/third_party/gpus/cuda/cuda_config.h"]
    targets = [target(
        "cc_library",
        "cuda_headers",
        hdrs = code("%r + %s" % (config, spelled("cuda/include").code)),
        includes = [".", "cuda/include", "spelled"],
        defines = defines(rctx, stack.usable["cuda"]) if stack.usable else [],
    )]
    for name in LIBRARIES:
        why = why_unusable(name, stack.components[name]) if stack.usable else ""
        targets.append(part(_headers_label(name), name in stack.usable, why, hdrs = spelled(name)))
    targets += [target("alias", name + "_headers", actual = ":cuda_headers") for name in _TOOLKIT_PARTS]
    return targets + [
        # Under this name, cuda_library can add it to deps that may already have it.
        target("alias", "implicit_cuda_headers_dependency", actual = ":cuda_headers"),
        part("cub_headers", "cub" in entries, "this CUDA has no CUB; install its CCCL headers"),
        part("nvml_headers", "nvml.h" in entries, "this CUDA has no nvml.h", hdrs = spelled("cuda/nvml")),
        part(
            "cupti_headers",
            stack.toolkit and stack.toolkit.cupti_headers,
            "this CUDA has no cupti.h; install CUPTI",
            hdrs = spelled("cuda/extras"),
            includes = ["cuda/extras/CUPTI/include"],
        ),
    ]

def _checked_library_targets(rctx, stack):
    components = {"cublasLt": "cublas", "cudart": "cuda"}
    components.update({name: name for name in LIBRARIES})
    targets = []
    for label, name in components.items():
        if not stack.usable:
            targets.append(target("cc_library", label))
        elif name in stack.usable:
            targets.append(linking_target(label, link_options(rctx, stack.usable[name]["libraries"], run_path_of(stack.components))))
        else:
            targets.append(unavailable(label, why_unusable(name, stack.components[name])))
    return targets

def _toolkit_library_targets(rctx, stack):
    if not stack.usable:
        names = ["cudart_static", "cuda_driver", "cupti_dsos", "nvidia_ml", "nvjitlink", "nvptxcompiler"]
        return [target("cc_library", name) for name in names]
    toolkit = stack.toolkit

    def absent(name, file):
        return unavailable(name, "the CUDA in %s has no %s" % (toolkit.root, file))

    def stub(name, path, file, **attributes):
        # With no RPATH, or the stub would load in place of the driver's library.
        return linking_target(name, for_linker(rctx, [path]), **attributes) if path else absent(name, file)

    def archive(name, path, file, linkopts):
        return target("cc_library", name, srcs = ["cuda/lib/" + file], linkopts = linkopts) if path else absent(name, file)

    targets = [
        archive("cudart_static", toolkit.cudart_static, "libcudart_static.a", ["-ldl", "-lpthread", "-lrt"]),
        archive("nvptxcompiler", toolkit.nvptxcompiler, "libnvptxcompiler_static.a", ["-lpthread"]),
        stub("cuda_driver", toolkit.driver, "stubs/libcuda.so"),
        stub("nvidia_ml", toolkit.nvml, "stubs/libnvidia-ml.so", deps = [":cuda_headers"]),
    ]
    if toolkit.nvjitlink:
        run_path = run_path_of(stack.components) + [parent(toolkit.nvjitlink)]
        targets.append(linking_target("nvjitlink", link_options(rctx, [toolkit.nvjitlink], run_path)))
    else:
        targets.append(absent("nvjitlink", "libnvJitLink.so"))
    if toolkit.cupti:
        targets.append(target("cc_library", "cupti_dsos", data = ["cuda/lib/" + base_name(toolkit.cupti)]))
    else:
        targets.append(absent("cupti_dsos", "libcupti.so"))
    return targets

def _tool_targets(stack):
    tools = stack.toolkit.tools if stack.toolkit else {}
    files = {name: "cuda/bin/" + name for name, path in tools.items() if path}
    targets = [
        "exports_files(%r)\n" % files.values(),
        target("filegroup", "cuda_root", srcs = [files[name] for name in ["bin2c", "fatbinary"] if name in files]),
    ]

    # XLA and JAX list these as data, and at run time also look on PATH. So one that is absent fails no build.
    for name in ["fatbinary", "nvdisasm", "nvlink", "ptxas"]:
        targets.append(target("filegroup", "runtime_" + name, srcs = [files[name]] if name in files else []))
    return targets

def _file_targets(stack):
    directories = {"cuda-bin": "bin", "cuda-extras": "extras", "cuda-include": "include", "cuda-lib": "lib", "cuda-nvvm": "nvvm", "nvml": "nvml"}
    targets = [target("filegroup", name, srcs = files_under("cuda/" + directory)) for name, directory in directories.items()]
    targets += [target("filegroup", name + "-include", srcs = files_under(name + "/include")) for name in LIBRARIES]
    if stack.toolkit and not stack.toolkit.libdevice:
        targets.append(unavailable(
            "libdevice_root",
            "the CUDA in %s has no libdevice; set NVVMIR_LIBRARY_DIR" % stack.toolkit.root,
        ))
    else:
        targets.append(target("cc_library", "libdevice_root", data = [":cuda-nvvm"]))
    return targets + [
        target("cc_library", "cuda_libs", data = [":cuda-lib"]),
        target("filegroup", "build_defs_bzl", srcs = ["build_defs.bzl", "settings.bzl"]),
        target("py_library", "cuda_config_py", srcs = ["cuda/cuda_config.py"]),
        'exports_files(["build_defs.bzl", "cuda/cuda_config.h", "cuda/cuda_config.py"])\n',
    ]

def write_cuda_package(rctx, stack):
    """Writes it. With CUDA off, the same targets are empty.

    Args:
      rctx: the repository context.
      stack: the struct that cuda_configure gathers.
    """
    _write_config(rctx, stack)
    entries = _link_files(rctx, stack) if stack.usable else {}
    for name in ["cuda"] + [name for name in LIBRARIES if name in stack.usable and name != "cudnn"]:
        rctx.symlink("cuda/" + name, _SPELLED + name)

    # Its users need not use all of these, so one that is absent is left out.
    common = ["cudart"] + [name for name in ["cublas", "cudnn", "cufft", "curand"] if name in stack.usable]
    umbrella = target("cc_library", "cuda", deps = [":cuda_headers"] + [":" + name for name in common])
    targets = cuda_settings() + _header_targets(rctx, stack, entries) + _checked_library_targets(rctx, stack)
    targets += _toolkit_library_targets(rctx, stack) + _tool_targets(stack) + _file_targets(stack)
    targets += [
        umbrella,
        target("alias", "cuda_runtime", actual = ":cudart_static", tags = ["manual"]),
        target("notice", "not_enabled", message = _NOT_ENABLED, tags = ["manual"]),
    ]
    write_build_file(rctx, "cuda/", targets, loads = [PYTHON_LOAD])
