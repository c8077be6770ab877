"""Paths, and the files that every generated repository has."""

load(":text.bzl", "target")

FIND_ENGINE = Label("//bazel/private:find_engine.sh")

TEMPLATES = {name: Label("//bazel/templates:" + name) for name in [
    "build_defs.bzl",
    "check_inputs.bzl",
    "compiler_wrapper.sh",
    "kernel_compiler.bzl",
    "resolved_toolchain.bzl",
    "rules.bzl",
    "toolchain_config.bzl",
]}

PYTHON_LOAD = 'load("//:python.bzl", "py_library")'

_CC_RULES = ["cc_library", "cc_test", "cc_toolchain"]

def bazel_major():
    """A development build has no version, and counts as the newest."""
    major = native.bazel_version.partition(".")[0]
    return int(major) if major.isdigit() else 99

def show(text):
    print("CudaStackCheck: " + text)  # buildifier: disable=print

def parent(path):
    return path.rstrip("/").rpartition("/")[0] or "/"

def base_name(path):
    return path.rpartition("/")[2]

def first_existing(rctx, paths):
    for path in paths:
        if rctx.path(path).exists:
            return path
    return None

def is_directory(rctx, path):
    found = rctx.path(path)
    return found.is_dir if hasattr(found, "is_dir") else rctx.execute(["test", "-d", path]).return_code == 0

def list_directory(rctx, directory):
    """The names in a directory. From Bazel 7.1, a change of them causes a new fetch.

    Args:
      rctx: the repository context.
      directory: a path that need not exist.

    Returns:
      The sorted names.
    """
    path = rctx.path(directory)
    if not rctx.path(directory + "/.").exists:
        watch(rctx, directory)
        return []
    return sorted([entry.basename for entry in path.readdir()])

def watch(rctx, path):
    """Bazel takes a digest of the file, so this is not for the libraries.

    Args:
      rctx: the repository context.
      path: a file that need not exist. For one of this repository's own symlinks, its target is watched.
    """
    own = rctx.path(".")
    if path.startswith("%s/" % own) and rctx.path(path).exists:
        path = str(rctx.path(path).realpath)
    if hasattr(rctx, "watch") and not (path + "/").startswith(("%s/" % own, "%s/" % own.realpath)):
        rctx.watch(path)

def write(rctx, name, text, executable = False):
    rctx.file(name, text, executable = executable, legacy_utf8 = False)

def write_build_file(rctx, package, targets, loads = []):
    head = loads + [
        'load("//:cc.bzl", %s)' % ", ".join([repr(name) for name in _CC_RULES]),
        'load("//:rules.bzl", "bool_flag", "notice", "string_flag", "unavailable")',
        "",
        # From Bazel 9, `includes` are system directories only with this feature.
        'package(default_visibility = ["//visibility:public"], features = ["system_include_paths"])',
        "",
    ]
    if not package:
        head.append('exports_files(["empty.cc"])\n')
    write(rctx, package + "BUILD.bazel", "\n".join(head + targets))

def _rules_file(names, source):
    """Takes the rules from that file, or with None from Bazel itself."""
    if not source:
        return "".join(["def %s(**attributes):\n    native.%s(**attributes)\n" % (name, name) for name in names])
    lines = ["load(%r, %s)" % (source, ", ".join(["_%s = %r" % (name, name) for name in names]))]
    return "\n".join(lines + ["%s = _%s" % (name, name) for name in names]) + "\n"

def write_common_files(rctx):
    """Comes first in each rule.

    Args:
      rctx: the repository context.
    """

    # Bazel 6 starts the rule again at each label's first use, which must not come after the check.
    for label in TEMPLATES.values() + [FIND_ENGINE]:
        rctx.path(label)

    # Bazel 8 has no Python rules of its own and 9 no C++ rules. Before, a WORKSPACE need not have their repositories.
    write(rctx, "cc.bzl", _rules_file(_CC_RULES, "@rules_cc//cc:defs.bzl" if bazel_major() >= 9 else None))
    write(rctx, "python.bzl", _rules_file(["py_library"], "@rules_python//python:defs.bzl" if bazel_major() >= 8 else None))
    write(rctx, "rules.bzl", rctx.read(TEMPLATES["rules.bzl"]))
    write(rctx, "empty.cc", "")  # for linking_target
    write_cc_template(rctx, "", "resolved_toolchain.bzl")

def write_cc_template(rctx, package, name):
    """For one that uses cc_common, which in Bazel 9 is only whole in rules_cc."""
    head = 'load("@rules_cc//cc/common:cc_common.bzl", "cc_common")\n' if bazel_major() >= 9 else ""
    write(rctx, package + name, head + rctx.read(TEMPLATES[name]))

def unavailable(name, message):
    """A target that fails whatever depends on it, and nothing else."""
    return target("unavailable", name, message = message, tags = ["manual"])
