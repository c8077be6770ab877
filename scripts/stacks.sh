# shellcheck shell=bash
# Keeps real packages for the tests in a store, each set in a directory of its own.

store=${CSC_TEST_STACKS:-${XDG_CACHE_HOME:-$HOME/.cache}/cuda-stack-check-test-stacks}
mkdir -p "$store"
store=$(realpath "$store")

# stack NAME COMMAND...: unless it is there already, runs the command with the stack's directory as $prefix.
stack() {
  local prefix=$store/$1 recipe="${*:2}"
  [[ -f $prefix/.complete && $(<"$prefix/.complete") == "$recipe" ]] && return
  echo "installing $1"
  rm -rf "$prefix"
  "${@:2}"
  echo "$recipe" >"$prefix/.complete"
}

conda() {
  command -v micromamba >/dev/null || { echo "micromamba is needed for conda-forge's packages" >&2 && exit 2; }
  CONDA_OVERRIDE_CUDA=${driver_for:-12.6} micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@"
}
