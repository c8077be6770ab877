#!/bin/sh
# Prints the path of an engine for these sources, which is compiled once into the user's cache with none of a project's
# flags. CMake and Bazel share it.
# Usage: engine.sh FALLBACK_DIR [--compile [COMPILER]]; without --compile, status 3 says that it is needed.
set -eu
umask 077
cd "$(dirname "$0")/.."
version=$(sed -n 's/^set(CudaStackCheck_VERSION \([0-9.]*\)).*/\1/p' ../cmake/detail/version.cmake)
engines_kept=4

# The user's own, and nobody else can write to it.
is_private() { [ -n "$(find -H "$1" -prune -user "$(id -u)" ! -perm /022)" ]; }

# Whether anyone could put another folder in its place.
is_movable() {
  above=$(cd -P "$1/.." && pwd)
  [ -n "$(find "$above" -prune -perm -002 ! -perm -1000)" ] || { [ "$above" != / ] && is_movable "$above"; }
}

# Those that gather facts come first, and then all others.
sources() {
  for folder in support elf loader catalog request toolchain locate inspect probe gpu survey scan .; do
    find -L "$folder" -name '*.cc' | sed 's|^\./||' | LC_ALL=C sort
  done | awk '!seen[$0]++' |
    grep -Ev '^(diff|explain|list|python)/|^report/json|^project/(bazelrc|caffe|known_profiles|makefile_config|profile|tensorflow)\.'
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

# One file for each processor, up to four. Neighbours stay together, since they share their templates. Tables and
# messages cost less time than their size suggests.
parts=$(nproc 2>/dev/null || echo 1)
sources | xargs wc -c | sed '$d' | work=$work awk -v parts="$((parts > 4 ? 4 : parts))" '
  { size[NR] = $1 * ($2 ~ /^catalog/ ? 0 : $2 ~ /^diagnose/ ? 0.5 : 1); name[NR] = $2; total += size[NR] }
  END { for (i = 1; i <= NR; done += size[i++]) print "#include \"" name[i] "\"" > (ENVIRON["work"] "/" int(done * parts / (total + 1)) ".cc") }'

known_flags() { for flag; do if "$compiler" "$flag" -E -x c++ /dev/null >/dev/null 2>&1; then echo "$flag"; fi; done; }

# Clang takes half the time, and the flags save a little more.
for compiler in clang++ c++ g++ ${3:+"$3"}; do
  command -v "$compiler" >/dev/null || continue
  rm -f "$work"/*.o
  quicker=$(known_flags --param=ggc-min-heapsize=400000 -ffold-simple-inlines -fira-algorithm=priority -fno-dwarf2-cfi-asm)
  for part in "$work"/*.cc; do
    # shellcheck disable=SC2086
    "$compiler" -std=c++17 -w -pipe -fno-pie -fno-rtti -fno-threadsafe-statics -fomit-frame-pointer $quicker \
      "-DCSC_VERSION=\"$version\"" -I. -c "$part" -o "$part.o" 2>>"$work/log" 9>&- &
  done
  wait
  # Statically if possible: the engine has to start under an old libstdc++ on LD_LIBRARY_PATH.
  for linkage in -static -static-libstdc++ -s; do
    "$compiler" "$linkage" -no-pie -s "$work"/*.o -o "$work/engine" 2>>"$work/log" || continue
    [ "$("$work/engine" --version)" = "cuda-stack-check $version" ] || continue
    mv "$work/engine" "$dir/cuda-stack-check"
    find "$dir/.." -mindepth 1 -maxdepth 1 -printf '%T@ %f\n' | sort -rn | tail -n "+$((engines_kept + 1))" |
      while read -r _ old; do rm -rf "${dir:?}/../$old"; done
    answer_if_ready
  done
done
echo "the engine needs a C++17 compiler for this machine (GCC 9 or Clang 10), or a ready one in CUDA_STACK_CHECK: $(head -c 600 "$work/log")" >&2
exit 1
