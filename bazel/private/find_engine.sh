#!/bin/sh
# Prints the engine's path: $CUDA_STACK_CHECK, else an installed one of this version, else one that is compiled here,
# once. The digest is the CMake package's, so the two share a compiled engine.
# Usage: find_engine.sh CHECKOUT FALLBACK_DIR [--compile]; without --compile, status 3 says that it is needed.
set -eu
checkout=$1
version=$(sed -n 's/^set(CudaStackCheck_VERSION \(.*\))$/\1/p' "$checkout/cmake/detail/version.cmake")

is_ours() { [ "$("$1" --version 2>/dev/null)" = "cuda-stack-check $version" ]; }
answer() { printf '%s\n' "$1" && exit; }
refuse() { printf '%s\n' "$1" >&2 && exit 1; }

for name in "${CUDA_STACK_CHECK:-}" cuda-stack-check; do
  if [ -z "$name" ]; then continue; fi
  if is_ours "$name"; then answer "$(command -v "$name")"; fi
  if [ "$name" != cuda-stack-check ]; then refuse "CUDA_STACK_CHECK names '$name', which is not cuda-stack-check $version"; fi
done

# The user's cache, if it is theirs alone.
case ${XDG_CACHE_HOME:-} in
  /*) home=$XDG_CACHE_HOME/cuda-stack-check ;;
  *) home=${HOME:-/nonexistent}/.cache/cuda-stack-check ;;
esac
(umask 077 && mkdir -p "$home") 2>/dev/null && [ -w "$home" ] &&
  [ -n "$(find "$home/." -prune -user "$(id -u)" ! -perm /022)" ] || home=$2

cd "$checkout/src"
sources() { find -L . -name '*.cc' -o -name '*.h' | cut -c3- | LC_ALL=C sort; }
digest=$({
  cat ../cmake/detail/version.cmake
  { uname -m && sources | xargs sha256sum | cut -c-64; } | tr -d '\n'
} | sha256sum | cut -c-16)
dir=$home/engines/$digest
if [ -x "$dir/cuda-stack-check" ]; then answer "$dir/cuda-stack-check"; fi
if [ "${3:-}" != --compile ]; then exit 3; fi

mkdir -p "$dir"
exec 9>"$dir/shell-lock"
flock 9 2>/dev/null || true # without flock, two fetches only do the work twice
if [ -x "$dir/cuda-stack-check" ]; then answer "$dir/cuda-stack-check"; fi
work=$(mktemp -d "$dir/draft.XXXXXX")
trap 'rm -rf "$work"' EXIT
sources | sed -n 's/.*\.cc$/#include "&"/p' >"$work/unity.cc"
unset CPATH CPLUS_INCLUDE_PATH LIBRARY_PATH
for compiler in c++ g++ clang++; do
  "$compiler" -std=c++17 -w -DCSC_WITHOUT_JSON "-DCSC_VERSION=\"$version\"" -I. -c "$work/unity.cc" -o "$work/unity.o" \
    2>>"$work/log" || continue
  # Statically if possible: the engine has to start under an old libstdc++ on LD_LIBRARY_PATH.
  for linkage in -static -static-libstdc++ -s; do
    if "$compiler" "$linkage" -s "$work/unity.o" -o "$work/engine" 2>>"$work/log" && is_ours "$work/engine"; then
      mv "$work/engine" "$dir/cuda-stack-check"
      answer "$dir/cuda-stack-check"
    fi
  done
done
refuse "the engine needs a C++17 compiler (GCC 9 or Clang 10), or a ready one in CUDA_STACK_CHECK: $(head -c 600 "$work/log")"
