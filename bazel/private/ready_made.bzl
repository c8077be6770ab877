"""TF_CUDA_CONFIG_REPO and its like are for remote builds, whose stack is on another machine and cannot be checked here."""

load(":files.bzl", "show")
load(":variables.bzl", "variable")

def take_ready_made(rctx, variable_name, known_file):
    """Fills this repository from the one that a variable names, if it is set.

    Args:
      rctx: the repository context, with nothing written yet.
      variable_name: the variable.
      known_file: a label in such a repository, without the repository's name.

    Returns:
      Whether it was set.
    """
    name = variable(rctx, variable_name)
    if not name:
        return False
    if not name.startswith("@") or "//" in name:
        fail("%s is a repository such as @remote_cuda, not %r" % (variable_name, name))
    label = Label(name + known_file)
    directory = rctx.path(label).dirname
    if label.package:
        directory = directory.dirname
    for entry in directory.readdir():
        if not entry.basename.startswith(("WORKSPACE", "MODULE", "REPO")):
            rctx.symlink(entry, entry.basename)
    show("nothing was checked, as %s names a ready-made repository" % variable_name)
    return True
