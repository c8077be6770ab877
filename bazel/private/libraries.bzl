"""Turns the engine's answer into link options. Nothing is copied."""

load(":files.bzl", "base_name", "write")
load(":text.bzl", "option_word", "target", "unique")

# An RPATH also serves what the libraries open later, such as cuDNN's cuBLAS; a RUNPATH does not.
RUN_PATH_KIND = "-Wl,--disable-new-dtags"

def for_linker(rctx, words):
    """Passes words to the linker. A `linkopts` entry that did not start with a dash would be taken for a label.

    Args:
      rctx: the repository context.
      words: the linker's own arguments.

    Returns:
      A value for `linkopts`.
    """
    if any([mark in word for word in words for mark in " \t'\"\\".elems()]):
        # Some toolchains write link options into a file without quoting them, so these go into one of our own.
        text = "".join(['"%s"\n' % word.replace("\\", "\\\\").replace('"', '\\"') for word in words])
        name = "linker/%d" % hash(text)
        write(rctx, name, text)
        return ["-Wl,@" + option_word(str(rctx.path(name)))]
    return ["-Xlinker " + option_word(word) for word in words]

def link_options(rctx, libraries, run_path):
    """Links the libraries where they are, as the probes did.

    Through `srcs`, Bazel would load each from a directory of symlinks, in which cuDNN's $ORIGIN has none of its parts.

    Args:
      rctx: the repository context.
      libraries: paths, and -lNAME.
      run_path: directories.

    Returns:
      A value for `linkopts`.
    """
    options = for_linker(rctx, libraries + [word for directory in unique(run_path) for word in ["-rpath", directory]])
    if rctx.attr.ldflags:
        # Bazel takes an entry that does not start with a dash for a label, so an option goes in front.
        options.append(RUN_PATH_KIND + " " + " ".join([option_word(flag) for flag in rctx.attr.ldflags]))
    return options + [RUN_PATH_KIND] if run_path else options

def linking_target(name, linkopts, **attributes):
    """A cc_library that has only link options to give.

    cc_shared_library drops the options of a target that compiles nothing, so this one has an empty source. The tag lets
    several shared libraries of one program use it.

    Args:
      name: the target's name.
      linkopts: from link_options.
      **attributes: its other attributes.

    Returns:
      The text.
    """
    tags = ["LINKABLE_MORE_THAN_ONCE"]
    return target("cc_library", name, srcs = ["//:empty.cc"], linkopts = linkopts, linkstatic = True, tags = tags, **attributes)

def defines(rctx, component):
    flags = [flag[2:] for flag in rctx.attr.cxxflags if flag.startswith("-D") and flag != "-D"]
    return [option_word(text) for text in unique([text.removeprefix("-D") for text in component["definitions"]] + flags)]

def run_path_of(components):
    """NVIDIA's libraries open each other by name, so each gets the directories of all."""
    return [directory for component in components.values() if component["usable"] for directory in component["run_path"]]

def why_unusable(name, component):
    return "%s cannot be used: %s" % (name, component["reason"])

def library_file_name(component):
    return component["soname"] or base_name(component["library"])

def soname_suffix(component):
    """TensorFlow's version macros are what follows ".so." in the name that it opens; "" for no usable component."""
    return library_file_name(component).partition(".so.")[2] if component and component["usable"] else ""
