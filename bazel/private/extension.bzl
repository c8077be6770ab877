"""The repository rules as tags."""

load(":check.bzl", "CHECK_ATTRIBUTES")
load(":cuda_configure.bzl", "cuda_configure")
load(":cuda_stack.bzl", "STACK_ATTRIBUTES", "cuda_stack")

def _declare(mctx, tag_name, rule, attributes):
    """Every module's requirements count. The rest describes the machine, so it comes from the module nearest the root."""
    repositories = {}
    for module in mctx.modules:
        for tag in getattr(module.tags, tag_name):
            values = {key: getattr(tag, key) for key in attributes}
            merged = repositories.setdefault(tag.name, dict(values, require = [], symbols = []))
            for key in ["require", "symbols"]:
                merged[key] = merged[key] + [item for item in values[key] if item not in merged[key]]
    for name, values in repositories.items():
        rule(name = name, **values)

def _stack_impl(mctx):
    _declare(mctx, "cuda_configure", cuda_configure, CHECK_ATTRIBUTES)
    _declare(mctx, "cuda_stack", cuda_stack, STACK_ATTRIBUTES)

stack = module_extension(
    implementation = _stack_impl,
    tag_classes = {
        "cuda_configure": tag_class(attrs = dict(CHECK_ATTRIBUTES, name = attr.string(default = "local_config_cuda"))),
        "cuda_stack": tag_class(attrs = dict(STACK_ATTRIBUTES, name = attr.string(default = "stack"))),
    },
)
