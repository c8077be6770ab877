"""A checked cc_library for each required component."""

load(":check.bzl", "CHECK_ATTRIBUTES", "component_name", "is_supported", "run_check", "write_nothing_checked")
load(":compiler.bzl", "find_host_compiler")
load(":files.bzl", "bazel_major", "show", "unavailable", "write", "write_build_file", "write_common_files")
load(":headers.bzl", "has_another_copy", "link_headers", "own_headers", "toolkit_headers")
load(":libraries.bzl", "defines", "link_options", "linking_target", "run_path_of", "why_unusable")
load(":roots.bzl", "labels_in")
load(":text.bzl", "files_under", "target")
load(":variables.bzl", "VARIABLES", "check_absolute", "version_requirements")

STACK_ATTRIBUTES = dict(CHECK_ATTRIBUTES, protoc = attr.string(doc = "The protoc to check and to offer as :protoc."))

def _write_forwarders(rctx, name, entries, cuda):
    """For a library of which the toolkit has another copy.

    nvcc and rules_cuda add the toolkit with -I, which beats any system directory. These headers get an -I of their own.
    """
    for entry in entries:
        if entry.endswith(".h"):
            write(rctx, "forwarders/" + entry, '#pragma GCC system_header\n#include "include/nvidia/%s"\n' % entry)
    if bazel_major() >= 9 and labels_in(rctx.attr.roots.get("cuda", "")):
        rival = "%s has the headers of another %s" % (cuda["header_dir"], name)
        show("%s; in deps, list :%s before any target of that toolkit" % (rival, name))

def _nvidia_headers(rctx, components, cuda):
    """NVIDIA's headers include each other. With one directory for all, the order of a user's deps cannot matter."""
    usable = {name: one for name, one in components.items() if one["nvidia"] and one["usable"]}
    if not usable:
        return []
    include_dirs = cuda["include_dirs"] + [directory for one in usable.values() for directory in one["include_dirs"]]
    libraries = {name: own_headers(rctx, name, one) for name, one in usable.items() if name not in ["cuda", "cuda_static"]}
    link_headers(rctx, toolkit_headers(rctx, dict(cuda, include_dirs = include_dirs), libraries), "include/nvidia")
    for name, entries in libraries.items():
        if cuda["header"] and has_another_copy(rctx, cuda["header_dir"], usable[name]):
            _write_forwarders(rctx, name, entries, cuda)
    return [target(
        "cc_library",
        "forwarding_headers",
        hdrs = files_under("forwarders"),
        strip_include_prefix = "forwarders",
        visibility = ["//visibility:private"],
    )]

def _library(rctx, name, components):
    component = components[name]
    if not component["usable"]:
        return unavailable(name, why_unusable(name, component))
    directory = "include/nvidia"
    run_path = component["run_path"]
    if component["nvidia"]:
        run_path = run_path + run_path_of({key: one for key, one in components.items() if one["nvidia"]})
    else:
        directory = "include/" + name
        link_headers(rctx, own_headers(rctx, name, component), directory)
    return linking_target(
        name,
        link_options(rctx, component["libraries"], run_path),
        hdrs = files_under(directory),
        includes = [directory],
        deps = [":forwarding_headers"] if component["nvidia"] else [],
        defines = defines(rctx, component),
    )

def _protoc(rctx, protobuf):
    if not protobuf["protoc"]:
        return unavailable("protoc", "found no protoc; install it, or name it in the rule's protoc")
    rctx.symlink(protobuf["protoc"], "bin/protoc")
    return target("alias", "protoc", actual = "bin/protoc") + 'exports_files(["bin/protoc"])\n'

def _plugin(rctx, name, path):
    if not path:
        return unavailable(name, "found no %s beside the library or on PATH" % name)
    rctx.symlink(path, "bin/" + name)
    return target("alias", name, actual = "bin/" + name) + 'exports_files(["bin/%s"])\n' % name

def _cuda_stack_impl(rctx):
    write_common_files(rctx)
    if not rctx.attr.require and not rctx.attr.symbols:
        fail("cuda_stack needs at least one component in require")
    names = [component_name(text) for text in rctx.attr.require]
    if not is_supported(rctx):
        write_nothing_checked(rctx)
        write_build_file(rctx, "", [unavailable(name, "only Linux is supported") for name in names])
        return
    required = rctx.attr.require + [text for name, text in version_requirements(rctx).items() if name in names]
    extra = []
    if rctx.attr.protoc:
        check_absolute("protoc", rctx.attr.protoc)
        extra = ["--origin=attribute:protoc", "--protoc=" + rctx.attr.protoc]
    answer = run_check(rctx, "cuda_stack", find_host_compiler(rctx, for_cuda = False), required, extra = extra)
    components = answer.components
    targets = _nvidia_headers(rctx, components, answer.cuda)
    targets += [_library(rctx, name, components) for name in components]
    protobuf = components.get("protobuf") or components.get("protobuf_static")
    if protobuf:
        targets.append(_protoc(rctx, protobuf))
    plugins = {one["plugin_name"]: one["plugin"] for one in components.values() if one["plugin_name"]}
    targets += [_plugin(rctx, name, path) for name, path in plugins.items()]
    write_build_file(rctx, "", targets)

cuda_stack = repository_rule(
    implementation = _cuda_stack_impl,
    attrs = STACK_ATTRIBUTES,
    environ = VARIABLES,
    configure = True,
    doc = "Checks the required components, and gives each a cc_library of its name.",
)
