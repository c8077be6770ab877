"""What nccl_configure and tensorrt_configure share. Each checks one library against the CUDA of another repository."""

load(":check.bzl", "CHECK_ATTRIBUTES", "is_supported", "run_check", "write_nothing_checked")
load(":compiler.bzl", "find_host_compiler")
load(":files.bzl", "bazel_major", "unavailable", "write")
load(":headers.bzl", "link_headers", "own_headers")
load(":libraries.bzl", "defines", "why_unusable")
load(":roots.bzl", "resolve_label")
load(":text.bzl", "c_string", "files_under", "shell_words", "target")
load(":variables.bzl", "switch", "version_requirements")

ADDON_ATTRIBUTES = dict(
    CHECK_ATTRIBUTES,
    cuda = attr.string(default = "@local_config_cuda", doc = "The repository that cuda_configure made."),
)

# TensorFlow's own cuda_configure has this file too.
FILE_OF_CUDA = "//cuda:build_defs.bzl"

def _label_in_cuda(rctx):
    # Bazel 6 does not resolve the name of a repository of the same extension, but their canonical names start alike.
    if bazel_major() == 6 and "~" in rctx.name:
        prefix = "@@" + rctx.name.rpartition("~")[0]  # buildifier: disable=canonical-repository
        return Label(prefix + "~" + rctx.attr.cuda.lstrip("@") + FILE_OF_CUDA)
    return resolve_label(rctx, rctx.attr.cuda + FILE_OF_CUDA)

def read_cuda(rctx):
    """Fetches the repository in the attribute `cuda`.

    Args:
      rctx: the repository context.

    Returns:
      A struct of that repository's name, whether CUDA is on, and the engine's arguments for the files that it chose.
    """
    label = _label_in_cuda(rctx)
    repository = str(label).partition("//")[0]
    file = rctx.path(label).dirname.get_child("chosen.json")
    if not file.exists:
        return struct(repository = repository, is_on = switch(rctx, "TF_NEED_CUDA") and is_supported(rctx), arguments = [])
    chosen = json.decode(rctx.read(file))
    if not chosen:
        return struct(repository = repository, is_on = False, arguments = [])
    run_path = [word for directory in chosen["run_path"] for word in ["-Xlinker", "-rpath", "-Xlinker", directory]]
    return struct(repository = repository, is_on = True, arguments = [
        "--origin=target:" + rctx.attr.cuda,
        "--header-dir=cuda=" + chosen["header_dir"],
        "--library=cuda=" + chosen["library"],
        "--ldflags=" + shell_words(run_path),
    ])

def check_addon(rctx, name, cuda, is_required):
    """Checks it. Unless something requires it, its faults are warnings.

    Args:
      rctx: the repository context, with ADDON_ATTRIBUTES.
      name: the component.
      cuda: from read_cuda.
      is_required: whether it is required whatever the attributes and its version variable say.

    Returns:
      The engine's answer for that component.
    """
    required = list(rctx.attr.require)
    version = version_requirements(rctx).get(name)
    if version or is_required or rctx.attr.require or rctx.attr.symbols:
        required.append(version or name)
    optional = [] if required else [name]
    compiler = find_host_compiler(rctx, for_cuda = True)
    return run_check(rctx, name + "_configure", compiler, required, optional, cuda.arguments).components[name]

def write_addon_headers(rctx, name, component, cuda, version):
    """Offers them as <nccl.h> and as "third_party/nccl/nccl.h", with TensorFlow's header for the version.

    Args:
      rctx: the repository context.
      name: the component.
      component: the engine's answer, or None if the library is off.
      cuda: from read_cuda.
      version: the value of the macro, such as TF_NCCL_VERSION.

    Returns:
      The targets NAME_config, NAME_headers and LICENSE.
    """
    spelled = "spelled/third_party/" + name
    config = "%s/%s_config.h" % (spelled, name)
    write(rctx, config, "#pragma once\n#define TF_%s_VERSION %s\n" % (name.upper(), c_string(version)))
    targets = [
        target("cc_library", name + "_config", hdrs = [config], includes = ["spelled"]),
        # NVIDIA's packages keep the licence in no fixed place.
        target("filegroup", "LICENSE"),
    ]
    if not component:
        write_nothing_checked(rctx)
        return targets + [target("cc_library", name + "_headers", deps = [":%s_config" % name])]
    if not component["usable"]:
        return targets + [unavailable(name + "_headers", why_unusable(name, component))]
    entries = own_headers(rctx, name, component)
    link_headers(rctx, entries, "include")
    link_headers(rctx, entries, spelled)
    return targets + [target(
        "cc_library",
        name + "_headers",
        hdrs = files_under("include", "spelled"),
        includes = ["include"],
        defines = defines(rctx, component),
        deps = [":%s_config" % name, cuda.repository + "//cuda:cuda_headers"],
    )]
