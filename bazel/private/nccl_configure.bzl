"""A replacement for TensorFlow's nccl_configure. It takes an installed NCCL, and never builds one."""

load(":addons.bzl", "ADDON_ATTRIBUTES", "check_addon", "read_cuda", "write_addon_headers")
load(":files.bzl", "unavailable", "write_build_file", "write_common_files")
load(":libraries.bzl", "link_options", "linking_target", "soname_suffix", "why_unusable")
load(":ready_made.bzl", "take_ready_made")
load(":text.bzl", "target")
load(":variables.bzl", "VARIABLES")

def _library(rctx, nccl):
    if not nccl:
        return target("cc_library", "nccl")
    if not nccl["usable"]:
        return unavailable("nccl", why_unusable("nccl", nccl))
    return linking_target("nccl", link_options(rctx, nccl["libraries"], nccl["run_path"]), deps = [":nccl_headers"])

def _nccl_configure_impl(rctx):
    cuda = read_cuda(rctx)
    if cuda.is_on and take_ready_made(rctx, "TF_NCCL_CONFIG_REPO", "//:BUILD"):
        return
    write_common_files(rctx)
    nccl = check_addon(rctx, "nccl", cuda, is_required = False) if cuda.is_on else None
    targets = write_addon_headers(rctx, "nccl", nccl, cuda, soname_suffix(nccl))
    write_build_file(rctx, "", targets + [_library(rctx, nccl)])

nccl_configure = repository_rule(
    implementation = _nccl_configure_impl,
    attrs = ADDON_ATTRIBUTES,
    environ = VARIABLES + ["TF_NCCL_CONFIG_REPO"],
    configure = True,
    doc = "Checks NCCL, and offers it under the labels of TensorFlow's @local_config_nccl.",
)
