"""The parts of a CUDA toolkit that the engine does not check: its tools, libdevice and some libraries."""

load(":files.bzl", "base_name", "first_existing", "list_directory", "parent")
load(":variables.bzl", "capability_number", "search_directories", "variable")

_TOOLS = ["bin2c", "fatbinary", "nvdisasm", "nvlink", "nvprune", "ptxas", "crt/link.stub"]

def _root_of(header_dir):
    root = parent(header_dir)
    return parent(parent(root)) if base_name(parent(root)) == "targets" else root

def _under(directories, names):
    return [directory + "/" + name for directory in directories for name in names]

def _versioned(rctx, directories, stem):
    """The name with a version that is shortest, which is the SONAME."""
    for directory in directories:
        names = sorted([name for name in list_directory(rctx, directory) if name.startswith(stem + ".")], key = len)
        if names:
            return directory + "/" + names[0]
    return None

def _roots(rctx, cuda):
    """The toolkit as it was named, where its symlinks lead, and TF_CUDA_PATHS."""
    real_root = _root_of(parent(str(rctx.path(cuda["header"]).realpath)))
    return [_root_of(cuda["header_dir"]), real_root] + search_directories(rctx)

def toolkits_nvcc(rctx, cuda):
    """The nvcc of the CUDA that the engine chose, or None."""
    return first_existing(rctx, _under(_roots(rctx, cuda), ["bin/nvcc"])) if cuda and cuda["header"] else None

def find_toolkit(rctx, usable, nvcc):
    """Looks around the CUDA that the engine chose.

    Args:
      rctx: the repository context.
      usable: the engine's answer for each usable component. A part that was required, and so checked, is taken from here.
      nvcc: its path, or None.

    Returns:
      A struct of paths, each None if it is absent.
    """

    def checked(name, key = "library"):
        return usable[name][key] if name in usable else None

    cuda = usable["cuda"]
    roots = _roots(rctx, cuda)
    root, real_root = roots[:2]
    libraries = [
        parent(cuda["library"]),
        parent(str(rctx.path(cuda["library"]).realpath)),
        parent(cuda["header_dir"]) + "/lib",
    ]
    bins = [parent(nvcc), root + "/lib/nvidia-cuda-toolkit/bin"] if nvcc else []
    libdevice_directories = [variable(rctx, "NVVMIR_LIBRARY_DIR") or root + "/nvvm/libdevice"]
    libdevice_directories += _under(roots, ["nvvm/libdevice", "lib/nvidia-cuda-toolkit/libdevice", "share/cuda", "lib"])
    cupti_header = checked("cupti", "header") or first_existing(
        rctx,
        [cuda["header_dir"] + "/cupti.h"] + _under(roots, ["extras/CUPTI/include/cupti.h"]),
    )
    cupti_directories = [parent(checked("cupti"))] if checked("cupti") else libraries + _under(roots, ["extras/CUPTI/lib64"])
    return struct(
        root = root,
        real_root = real_root,
        nvcc = nvcc,
        tools = {name: first_existing(rctx, _under(bins, [name])) for name in _TOOLS},
        libdevice = first_existing(rctx, _under(libdevice_directories, ["libdevice.10.bc"])),
        cupti_headers = parent(cupti_header) if cupti_header else None,
        cupti = _versioned(rctx, cupti_directories, "libcupti.so"),
        cudart_static = checked("cuda_static") or first_existing(rctx, _under(libraries, ["libcudart_static.a"])),
        driver = checked("cuda_driver") or first_existing(rctx, _under(libraries, ["stubs/libcuda.so", "libcuda.so"])),
        nvml = checked("nvml") or first_existing(rctx, _under(libraries, ["stubs/libnvidia-ml.so", "libnvidia-ml.so"])),
        nvjitlink = checked("nvjitlink") or _versioned(rctx, libraries + [parent(root) + "/nvjitlink/lib"], "libnvJitLink.so"),
        nvptxcompiler = first_existing(rctx, _under(libraries, ["libnvptxcompiler_static.a"])),
    )

def default_capabilities(rctx, nvcc):
    """TensorFlow's 3.5 and 5.2 as far as this nvcc still has them, else its oldest.

    Args:
      rctx: the repository context.
      nvcc: its path, or None.

    Returns:
      A list like that of `capabilities`.
    """
    listed = rctx.execute([nvcc, "--list-gpu-arch"]).stdout.splitlines() if nvcc else []
    known = sorted([name for name in listed if name.startswith("compute_")], key = capability_number)
    return [name for name in ["compute_35", "compute_52"] if name in known or not known] or known[:1]
