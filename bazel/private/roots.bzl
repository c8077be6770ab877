"""The attribute `roots`: for each component, an absolute directory or labels that lead to downloaded files."""

load(":files.bzl", "is_directory", "list_directory")
load(":variables.bzl", "check_absolute")

def labels_in(root):
    """The labels in a value of `roots`; none if it is a path."""
    if not root.startswith(("@", "//")):
        return []
    return [text.strip() for text in root.split(",") if text.strip()]

def absolute_label(text):
    """Without this, a label that names no repository would be one of ours."""
    return "@@" + text if text.startswith("//") else text  # buildifier: disable=canonical-repository

def resolve_label(rctx, text):
    """Makes a label of text. Under bzlmod, only Bazel knows whose names those are, and says so through `labels`.

    Args:
      rctx: the repository context.
      text: the label as the user wrote it.

    Returns:
      A Label.
    """
    for label, written in rctx.attr.labels.items():
        if written == text:
            return label
    label = Label(absolute_label(text))
    if "[unknown repo" in str(label):
        fail("this rule cannot see the repository of %s; also give it labels = %r" % (text, {text: text}))
    return label

def _directory_of(rctx, text):
    label = resolve_label(rctx, text)
    path = str(rctx.path(label))
    return path if is_directory(rctx, path) else path.removesuffix("/" + label.name)

def _join(rctx, directories, destination):
    """Makes one installation of several, such as NVIDIA's archives of cudart, nvcc and CCCL.

    bin/ must be a real directory, or nvcc would look for its other parts in its own archive.
    """
    pending = [(destination, directories)]
    for depth in range(32):
        deeper = []
        for joined, parts in pending:
            copies = {}
            for part in parts:
                for name in list_directory(rctx, part):
                    copies.setdefault(name, []).append(part + "/" + name)
            for name, paths in copies.items():
                if (depth == 0 or len(paths) > 1) and is_directory(rctx, paths[0]):
                    deeper.append((joined + "/" + name, paths))
                elif depth > 0:
                    rctx.symlink(paths[0], joined + "/" + name)
        pending = deeper

    # The archives have lib/, and nvcc links from lib64/.
    if rctx.path(destination + "/lib").exists and not rctx.path(destination + "/lib64").exists:
        rctx.symlink(destination + "/lib", destination + "/lib64")
    return str(rctx.path(destination))

def root_directories(rctx):
    """Fetches the repositories that `roots` names.

    Args:
      rctx: the repository context.

    Returns:
      An absolute directory for each of those components.
    """
    roots = {}
    for index, (name, root) in enumerate(rctx.attr.roots.items()):
        directories = [_directory_of(rctx, text) for text in labels_in(root)]
        if not directories:
            check_absolute("roots[%r]" % name, root, " or a label")
            roots[name] = root
        elif len(directories) == 1:
            roots[name] = directories[0]
        else:
            roots[name] = _join(rctx, directories, "roots/%d" % index)
    return roots
