"""Which headers belong to a component. They reach the build as symlinks, so that no other copy's come along."""

load(":files.bzl", "list_directory", "parent", "watch")
load(":text.bzl", "unique")

_TOOLKIT_HEADERS = (
    "builtin_types cccl channel_descriptor common_functions cooperative_groups crt cu device_ driver_ fatbinary " +
    "generated_ host_ library_types math_constants math_functions mma.h npp nv sm_ surface_ texture_ thrust vector_"
).split(" ")

# These have CUDA's prefixes, and are not the toolkit's.
_NOT_THE_TOOLKITS = ["curl", "curses", "cups", "cudnn", "nvme"]

def _starts(name, prefixes):
    return any([name.startswith(prefix) for prefix in prefixes])

def _is_shared_directory(rctx, directory):
    return parent(directory) in ["/usr", "/usr/include", "/usr/local"] or rctx.path(parent(directory) + "/conda-meta").exists

def has_another_copy(rctx, directory, component):
    """Whether an include directory has the component's main header, and not the one that was chosen."""
    rival = rctx.path(directory + component["header"].removeprefix(component["header_dir"]))
    return rival.exists and rival.realpath != rctx.path(component["header"]).realpath

def own_headers(rctx, name, component):
    """A component's entries in its include directories.

    Args:
      rctx: the repository context.
      name: the component. For "cuda" that is the whole toolkit.
      component: the engine's answer.

    Returns:
      The path of each, by its name.
    """
    entries = {}
    for directory in unique([component["header_dir"]] + component["include_dirs"]):
        if has_another_copy(rctx, directory, component):
            continue
        shared = _is_shared_directory(rctx, directory)
        for entry in list_directory(rctx, directory):
            if name == "cuda":
                is_own = not _starts(entry, _NOT_THE_TOOLKITS) and (not shared or _starts(entry, _TOOLKIT_HEADERS))
            else:
                is_own = _starts(entry, component["own_entries"])
            if is_own and rctx.path(directory + "/" + entry).exists:
                entries.setdefault(entry, directory + "/" + entry)
    return entries

def toolkit_headers(rctx, cuda, libraries):
    """All of NVIDIA's headers for one directory, as in a toolkit. A checked library's replace the toolkit's copies.

    Args:
      rctx: the repository context.
      cuda: the engine's answer for that component.
      libraries: for each other component, what own_headers gives.

    Returns:
      The path of each, by its name.
    """
    replaced = [name.removesuffix("_static") for name in libraries if not name.startswith(("cuda", "cccl"))]
    toolkit = own_headers(rctx, "cuda", cuda) if cuda["header"] else {}
    entries = {entry: path for entry, path in toolkit.items() if not _starts(entry, replaced)}
    for own in libraries.values():
        entries.update(own)
    return entries

def link_headers(rctx, entries, directory):
    for name, path in entries.items():
        rctx.symlink(path, directory + "/" + name)
        if name.endswith(".h"):
            watch(rctx, path)
