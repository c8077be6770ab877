"""Runs the engine for a repository rule, and shows its report."""

load(":destination.bzl", "destination_arguments")
load(":engine.bzl", "find_engine", "write_engine_package")
load(":files.bzl", "TEMPLATES", "list_directory", "parent", "show", "watch", "write", "write_build_file")
load(":headers.bzl", "has_another_copy", "link_headers", "own_headers")
load(":libraries.bzl", "RUN_PATH_KIND")
load(":roots.bzl", "labels_in", "root_directories")
load(":text.bzl", "shell_words", "target")
load(":toolkit.bzl", "toolkits_nvcc")
load(":variables.bzl", "bazel_options", "check_absolute", "location_arguments", "variable")

CHECK_ATTRIBUTES = {
    "allow": attr.string_list(doc = "Finding codes that become notes."),
    "cxxflags": attr.string_list(doc = "The build's compile flags. The targets pass on the -D ones."),
    "driver": attr.string(doc = 'The oldest driver that the programs will run under: "550".'),
    "gpus": attr.string_list(doc = 'The GPUs that the programs are for: "8.6", "H100".'),
    "labels": attr.label_keyed_string_dict(
        allow_files = True,
        doc = "For use_repo_rule: each label in the other attributes, as a key and as its value.",
    ),
    "ldflags": attr.string_list(doc = "The build's link flags. The targets pass them on."),
    "require": attr.string_list(doc = 'Components, each with an optional range: "cudnn>=8,<10".'),
    "roots": attr.string_dict(doc = "For a component, the directory to take it from, or labels."),
    "symbols": attr.string_list(doc = "Functions of NVIDIA's libraries that must be declared and exported."),
}

def is_supported(rctx):
    """Says in one line if it is not."""
    if rctx.os.name != "linux":
        show("skipped, as only Linux with glibc is supported")
    return rctx.os.name == "linux"

def component_name(requirement):
    for mark in ["<", ">", "=", "!"]:
        requirement = requirement.partition(mark)[0]
    return requirement.strip().lower()

def _root_arguments(rctx, rule):
    roots = root_directories(rctx)
    arguments = ["--origin=attribute:roots"] + ["--root=%s=%s" % root for root in roots.items()]

    # This rule offers every library that it finds, and those on this machine are no part of a downloaded CUDA.
    if rule == "cuda_configure" and labels_in(rctx.attr.roots.get("cuda", "")):
        arguments += ["--only-prefixes", "--prefix=" + roots["cuda"]]
    return arguments

def _flag_arguments(rctx, compiler):
    arguments = ["--origin=variable:" + compiler.origin, "--cxx=" + shell_words([compiler.cxx or compiler.path])]
    for option, origin, flags in [
        ("--cxxflags", "variable:BAZEL_CXXOPTS", bazel_options(rctx, "BAZEL_CXXOPTS")),
        ("--cxxflags", "attribute:cxxflags", rctx.attr.cxxflags),
        ("--ldflags", "variable:BAZEL_LINKOPTS", bazel_options(rctx, "BAZEL_LINKOPTS")),
        ("--ldflags", "attribute:ldflags", rctx.attr.ldflags),
        (
            "--ldflags",
            "fixed:the rule",
            [RUN_PATH_KIND] + ([] if compiler.cxx else ["-Wl,--no-as-needed", "-lstdc++", "-lm"]),
        ),
    ]:
        arguments += ["--origin=" + origin, option + "=" + shell_words([flag for flag in flags if flag])]
    if variable(rctx, "TF_SYSROOT"):
        check_absolute("TF_SYSROOT", variable(rctx, "TF_SYSROOT"))
        arguments += ["--origin=variable:TF_SYSROOT", "--sysroot=" + variable(rctx, "TF_SYSROOT")]
    return arguments

def _watch_inputs(rctx, report):
    if hasattr(rctx, "getenv"):
        for name in report["variables"]:
            rctx.getenv(name)
    for path in report["absent"]:
        watch(rctx, path)
    for component in report["components"].values():
        if component["header"]:
            watch(rctx, component["header"])
        if component["library"]:
            list_directory(rctx, parent(component["library"]))

def _ask(rctx, rule, command):
    # Fixes for the rules that stand in for TensorFlow's are worded alike.
    wording = rule if rule == "cuda_stack" else "cuda_configure"
    answer = rctx.path("report.json")
    result = rctx.execute(command + ["--bazel-rule=" + wording, "--bazel-output=%s" % answer], timeout = 3600)
    if result.return_code not in [0, 1]:
        fail("%s: %s" % (rule, result.stderr.strip().removeprefix("cuda-stack-check: ")))
    return json.decode(rctx.read(answer))

def _locate(rctx, rule, command):
    """Where each component would come from. That includes CUDA if only its headers are needed."""
    command = command + ["--locate-only", "--trials=0"]
    located = _ask(rctx, rule, command)["components"]
    if "cuda" not in located and any([component["nvidia"] for component in located.values()]):
        located["cuda"] = _ask(rctx, rule, command + ["--optional=cuda"])["components"]["cuda"]
    return located

def _hide_each_other(rctx, first, second):
    return has_another_copy(rctx, first["header_dir"], second) and has_another_copy(rctx, second["header_dir"], first)

def _separate_headers(rctx, located):
    """Where cuDNN comes from a second toolkit, no order of the two include directories gives the chosen headers of both.

    The targets have only each component's own, so the probes get such a directory too.
    """
    found = {name: component for name, component in located.items() if component["header"]}
    arguments = []
    for name, component in found.items():
        if name.startswith("cuda") or not any([_hide_each_other(rctx, component, other) for other in found.values()]):
            continue
        link_headers(rctx, own_headers(rctx, name, component), "separated/" + name)
        arguments += [
            "--origin=fixed:chosen from " + component["header_dir"],
            "--header-dir=%s=%s" % (name, rctx.path("separated/" + name)),
        ]
        arguments += ["--library=%s=%s" % (name, component["library"])] if component["library"] else []
    return arguments

def run_check(rctx, rule, compiler, required, optional = [], extra = [], kernels = []):
    """Checks the stack. An error fails the fetch.

    Args:
      rctx: the repository context, with CHECK_ATTRIBUTES.
      rule: the rule's name.
      compiler: from find_host_compiler.
      required: requirements.
      optional: components that may be absent, and whose faults only warn.
      extra: more arguments for the engine.
      kernels: its arguments for nvcc, which cuda_stack_test repeats.

    Returns:
      A struct. `components` has the engine's answer for each, by its name, and `cuda` that for the toolkit whose headers
      they include, or None. `nvcc` is the one that was checked, else that toolkit's, or None. Also
      writes the package //check, for cuda_stack_test.
    """
    question = ["--require=" + text for text in required] + ["--symbol=" + name for name in rctx.attr.symbols]
    question += ["--allow=" + name for name in rctx.attr.allow]
    arguments = location_arguments(rctx) + _root_arguments(rctx, rule) + _flag_arguments(rctx, compiler) + extra + kernels
    arguments += destination_arguments(rctx.attr)
    engine = find_engine(rctx, compiler)
    rctx.report_progress("Checking " + ", ".join(required or optional))
    command = [engine, "check"] + question + arguments + ["--optional=" + name for name in optional]
    located = _locate(rctx, rule, command)
    report = _ask(rctx, rule, command + _separate_headers(rctx, located))
    _watch_inputs(rctx, report)

    # Bazel repeats the text of fail() several times.
    if report["verdict"] != "ok":
        show("\n" + report["text"])
    if report["verdict"] == "error":
        fail("the stack is broken; CudaStackCheck's report is above")
    cuda = report["components"].get("cuda") or located.get("cuda")

    answer = struct(components = report["components"], cuda = cuda, nvcc = report["nvcc"] or toolkits_nvcc(rctx, cuda))
    _write_request(rctx, engine, question + kernels, answer)
    return answer

def _write_request(rctx, engine, question, answer):
    """For cuda_stack_test: the same question, about the very files that were chosen."""
    lines = question + ["--origin=target:@" + rctx.name.split("~")[-1].split("+")[-1]]
    if answer.nvcc:
        lines.append("--cudacxx=" + answer.nvcc)
    if answer.cuda and answer.cuda["header_dir"] and "cuda" not in answer.components:
        lines.append("--header-dir=cuda=" + answer.cuda["header_dir"])
    for name, component in answer.components.items():
        if not component["usable"]:
            continue
        lines += ["--library=%s=%s" % (name, component["library"])] if component["library"] else []
        lines.append("--header-dir=%s=%s" % (name, component["header_dir"]))
        lines += ["--optional=" + name] if component["optional"] else []
        lines += ["--protoc=" + component["protoc"]] if component["protoc"] else []
    lines += ["--origin=attribute:cxxflags", "--cxxflags=" + shell_words([flag for flag in rctx.attr.cxxflags if flag.startswith("-D")])]
    lines += ["--origin=attribute:ldflags", "--ldflags=" + shell_words(rctx.attr.ldflags + [RUN_PATH_KIND])]
    write(rctx, "check/request", "\n".join(lines) + "\n")
    rctx.symlink(engine, "check/engine")
    write(rctx, "check/check_inputs.bzl", rctx.read(TEMPLATES["check_inputs.bzl"]))
    inputs = target("check_inputs", "check", srcs = ["engine", "request"])
    targets = [inputs, target("alias", "program", actual = "engine")]
    write_build_file(rctx, "check/", targets, loads = ['load(":check_inputs.bzl", "check_inputs")'])

def write_nothing_checked(rctx):
    """Writes //check for a repository that is off. Only a test with always_load builds :program.

    Args:
      rctx: the repository context.
    """
    sources = []
    if rctx.os.name == "linux":
        write_engine_package(rctx)
        sources = ["//engine"]
    program = target("filegroup", "program", srcs = sources, tags = ["manual"])
    write_build_file(rctx, "check/", [target("filegroup", "check"), program])
