"""The repository rules as tags."""

load(":addons.bzl", "ADDON_ATTRIBUTES", "FILE_OF_CUDA")
load(":cuda_configure.bzl", "CONFIGURE_ATTRIBUTES", "cuda_configure")
load(":cuda_stack.bzl", "STACK_ATTRIBUTES", "cuda_stack")
load(":nccl_configure.bzl", "nccl_configure")
load(":roots.bzl", "absolute_label", "labels_in")
load(":tensorrt_configure.bzl", "tensorrt_configure")

def _tag(rule, attributes, default_name):
    own = {key: attribute for key, attribute in attributes.items() if key != "labels"}
    return struct(rule = rule, keys = own.keys(), kind = tag_class(attrs = dict(own, name = attr.string(default = default_name))))

_TAGS = {
    "cuda_configure": _tag(cuda_configure, CONFIGURE_ATTRIBUTES, "local_config_cuda"),
    "cuda_stack": _tag(cuda_stack, STACK_ATTRIBUTES, "stack"),
    "nccl_configure": _tag(nccl_configure, ADDON_ATTRIBUTES, "local_config_nccl"),
    "tensorrt_configure": _tag(tensorrt_configure, ADDON_ATTRIBUTES, "local_config_tensorrt"),
}

def _labels(values):
    """Bazel resolves these among the extension's own repositories and those that inject_repo adds."""
    texts = [text for root in values["roots"].values() for text in labels_in(root)]
    if "cuda" in values:
        texts.append(values["cuda"] + FILE_OF_CUDA)
    return {absolute_label(text): text for text in texts}

def _declare(mctx, tag_name):
    """Every module's requirements count. The rest describes the machine, so it comes from the module nearest the root."""
    repositories = {}
    for module in mctx.modules:
        for tag in getattr(module.tags, tag_name):
            values = {key: getattr(tag, key) for key in _TAGS[tag_name].keys}
            merged = repositories.setdefault(tag.name, dict(values, require = [], symbols = []))
            for key in ["require", "symbols"]:
                merged[key] = merged[key] + [item for item in values[key] if item not in merged[key]]
    for name, values in repositories.items():
        _TAGS[tag_name].rule(name = name, labels = _labels(values), **values)

def _stack_impl(mctx):
    for tag_name in _TAGS:
        _declare(mctx, tag_name)

stack = module_extension(implementation = _stack_impl, tag_classes = {name: tag.kind for name, tag in _TAGS.items()})
