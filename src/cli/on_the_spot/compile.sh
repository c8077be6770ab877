#!/bin/sh
# Prints the path of an engine for these sources, which is compiled once into the user's cache with none of a project's
# flags. CMake and Bazel share it.
# Usage: compile.sh FALLBACK_DIR [--compile [COMPILER]]
# Status 3 says that --compile is needed. Status 4 says that no compiler succeeded, and in place of the path, why.
set -eu
project_compiler=${3:-}
umask 077
cd "$(dirname "$0")/../.."
version=$(sed -n 's/^set(CudaStackCheck_VERSION \([0-9.]*\)).*/\1/p' ../cmake/detail/version.cmake)
engines_kept=4

# The user's own, and nobody else can write to it.
is_private() { [ -n "$(find -H "$1" -prune -user "$(id -u)" ! -perm /022)" ]; }

# Whether anyone could put another directory in its place.
is_movable() {
  above=$(cd -P "$1/.." && pwd)
  [ -n "$(find "$above" -prune -perm -002 ! -perm -1000)" ] || { [ "$above" != / ] && is_movable "$above"; }
}

# The sources in the order of their layers, without those that only the whole command needs (see main.cc).
sources() {
  for layer in util model platform components gather diagnose builds fix output commands cli; do
    find -L "$layer" -name '*.cc' | LC_ALL=C sort
  done | grep -Ev '^cli/main\.cc$|/(diff|explain|list)[/.]|/logs?/|^output/(github|json|markdown)|^builds/(any_build_dir|compile_commands|make|meson|oci|setuptools|tensorflow)[/.]'
}

digest=$({ echo "$version" && uname -m && find -L . -type f | LC_ALL=C sort | xargs cat; } | sha256sum | cut -c-16)
case ${XDG_CACHE_HOME:-} in
  /*) home=$XDG_CACHE_HOME/cuda-stack-check ;;
  *) home=${HOME:-/nonexistent}/.cache/cuda-stack-check ;;
esac
dir=$home/engines/$digest
if ! { mkdir -p "$dir" && [ -w "$dir" ] && is_private "$home" && is_private "$home/engines" && is_private "$dir" &&
  ! is_movable "$home" && { [ ! -e "$dir/cuda-stack-check" ] || is_private "$dir/cuda-stack-check"; }; } 2>/dev/null; then
  dir=$1/engines/$digest
fi

answer_if_ready() { if [ -x "$dir/cuda-stack-check" ]; then printf '%s\n' "$dir/cuda-stack-check" && exit; fi; }
answer_if_ready
if [ "${2:-}" != --compile ]; then exit 3; fi
mkdir -p "$dir"
exec 9>"$dir/lock"
flock 9 2>/dev/null || true # without flock, two configures only do the work twice
answer_if_ready

echo "-- CudaStackCheck: compiling the engine, once, into $dir" >&2
work=$(mktemp -d "$dir/draft.XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'exit 1' INT TERM HUP
unset CPATH CPLUS_INCLUDE_PATH LIBRARY_PATH
export LC_ALL=C # first_error reads English

# One file for each processor, up to four. Neighbours stay together, since they share their templates. Tables and
# messages cost less time than their size suggests.
parts=$(nproc 2>/dev/null || echo 1)
sources | xargs wc -c | sed '$d' | work=$work awk -v parts="$((parts > 4 ? 4 : parts))" '
  { size[NR] = $1 * ($2 ~ /^components/ ? 0 : $2 ~ /^diagnose/ ? 0.5 : 1); name[NR] = $2; total += size[NR] }
  END { for (i = 1; i <= NR; done += size[i++]) print "#include \"" name[i] "\"" > (ENVIRON["work"] "/" int(done * parts / (total + 1)) ".cc") }'

# Clang takes half the time, so it comes first. Where the default compiler is too old, a newer one often has a number.
compilers() {
  printf '%s\n' clang++ c++ g++ ${project_compiler:+"$project_compiler"}
  echo "$PATH" | tr : '\n' | while read -r bin; do
    find -H "$bin" -maxdepth 1 \( -name 'g++-[0-9]*' -o -name 'clang++-[0-9]*' \) -printf '%f\n' 2>/dev/null || true
  done | sort -t- -k2,2nr
}

# The same for two names of one compiler, such as c++ and g++. The path alone would not do: ccache's links share theirs.
identity() { echo "$(readlink -f "$(command -v "$compiler")") $("$compiler" --version 2>&1 | sed -n '1s/^[^ ]*//p')"; }

known_flags() { for flag; do if "$compiler" "$flag" -E -x c++ /dev/null >/dev/null 2>&1; then echo "$flag"; fi; done; }

# Both steps leave the compiler's messages in $work/log.
compile_parts() {
  rm -f "$work"/*.o
  quicker=$(known_flags --param=ggc-min-heapsize=400000 -ffold-simple-inlines -fira-algorithm=priority -fno-dwarf2-cfi-asm)
  jobs=
  for part in "$work"/*.cc; do
    # shellcheck disable=SC2086
    "$compiler" -std=c++17 -w -Wfatal-errors -pipe -fno-pie -fno-rtti -fno-threadsafe-statics -fomit-frame-pointer \
      $quicker "-DCSC_VERSION=\"$version\"" -I. -c "$part" -o "$part.o" >"$part.log" 2>&1 9>&- &
    jobs="$jobs $!"
  done
  status=0
  for job in $jobs; do wait "$job" || status=$?; done
  cat "$work"/*.cc.log >"$work/log"
  return "$status"
}

# Statically if possible: the engine has to start under an old libstdc++ on LD_LIBRARY_PATH.
link_parts() {
  for linkage in -static -static-libstdc++ -s; do
    "$compiler" "$linkage" -no-pie -s "$work"/*.o -o "$work/engine" >"$work/log" 2>&1 || continue
    if [ "$("$work/engine" --version 2>"$work/log")" = "cuda-stack-check $version" ]; then return; fi
  done
  return 1
}

# GNU ld does not call its errors that, and neither does a shell that cannot start a program.
first_error() {
  grep -aE -m 1 '[Ee]rror: |undefined reference|cannot find' "$work/log" || grep -a -m 1 . "$work/log" ||
    echo "it failed without a message"
}

remove_old_engines() {
  find "$dir/.." -mindepth 1 -maxdepth 1 -printf '%T@ %f\n' | sort -rn | tail -n "+$((engines_kept + 1))" |
    while read -r _ old; do rm -rf "${dir:?}/../$old"; done
}

compilers >"$work/compilers"
touch "$work/tried" "$work/errors"
rm -f "$dir/compile.log"
failed=
while read -r compiler <&3; do
  command -v "$compiler" >/dev/null || continue
  if identity | grep -qxFf "$work/tried"; then continue; fi
  identity >>"$work/tried"
  [ -z "$failed" ] || echo "-- CudaStackCheck: $failed could not compile it; trying $compiler" >&2
  if compile_parts && link_parts; then
    mv "$work/engine" "$dir/cuda-stack-check"
    remove_old_engines
    answer_if_ready
  fi
  failed=$compiler
  printf '  %s: %.400s\n' "$compiler" "$(first_error)" >>"$work/errors"
  { echo "== $compiler" && cat "$work/log"; } >>"$dir/compile.log"
done 3<"$work/compilers"

if [ -n "$failed" ]; then
  echo "the engine could not be compiled. It needs GCC 9, Clang 10 or later. The first error of each compiler was:"
  cat "$work/errors"
  printf 'Their full messages are in %s.\n' "$dir/compile.log"
else
  echo "the engine could not be compiled, as there is no C++ compiler for this machine on PATH. It needs GCC 9, Clang 10 or later."
fi
echo "To go on, install the command cuda-stack-check $version, and put it on PATH or name it in CUDA_STACK_CHECK."
echo "It is one static program, so a wheel, .deb or .tar.gz that was built on another machine will do."
exit 4
