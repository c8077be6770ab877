#!/bin/bash
# Stands in for the host compiler. A command with `-x cuda` has Clang's flags, and goes to nvcc in its own.
set -euo pipefail
host_compiler='' nvcc='' toolkit='' clangs_toolkit='' nvcc_includes=()
# shellcheck disable=SC1091
. "${0%/*}/settings.sh"
# The compilers look for the assembler and the linker on PATH, which Bazel may leave empty.
export PATH=${PATH:+$PATH:}${host_compiler%/*}:/usr/bin:/bin

words=()
for word; do
  if [[ $word == @* && -f ${word#@} ]]; then
    mapfile -d '' -O "${#words[@]}" words < <(xargs printf '%s\0' <"${word#@}")
  else
    words+=("$word")
  fi
done
printf -v joined '\n%s' "${words[@]}"
[[ $joined$'\n' =~ $'\n'-x$'\n'?cuda$'\n' ]] || exec "$host_compiler" "$@"

for_clang=() for_nvcc=() for_host=() source='' standard=''
set -- "${words[@]}"
while (($#)); do
  word=$1
  shift
  case $word in
    -nvcc_options) set -- "$word=$1" "${@:2}" && continue ;;
    # TensorFlow's users write the name that this option had in CUDA 7.
    -nvcc_options=relaxed-constexpr) for_nvcc+=(--expt-relaxed-constexpr) && continue ;;
    -nvcc_options=*) for_nvcc+=("--${word#*=}") && continue ;;
    -x | -c | -o | -MF | -include | -Xcuda-fatbinary | -Xcuda-ptxas) pair=("$word" "$1") && shift ;;
    *) pair=("$word") ;;
  esac
  for_clang+=("${pair[@]}")
  case $word in
    -x | -xcuda | --no-cuda-include-ptx=* | -fcuda-*) ;;
    --cuda-gpu-arch=sm_*) for_nvcc+=("-gencode=arch=compute_${word##*_},code=sm_${word##*_}") ;;
    --cuda-include-ptx=sm_*) for_nvcc+=("-gencode=arch=compute_${word##*_},code=compute_${word##*_}") ;;
    -Xcuda-fatbinary=*) for_nvcc+=("-Xfatbin=${word#*=}") ;;
    -Xcuda-fatbinary) for_nvcc+=("-Xfatbin=${pair[1]}") ;;
    -Xcuda-ptxas) for_nvcc+=("-Xptxas=${pair[1]}") ;;
    -std=*) standard=${word/gnu/c} && standard=${standard/0x/11} ;;
    -c) source=${pair[1]} ;; # Bazel puts the source right after it
    -o | -MD | -MF | -include) for_nvcc+=("${pair[@]}") ;;
    *) for_host+=("$word") ;;
  esac
done

[[ -z $clangs_toolkit ]] || exec "$host_compiler" "--cuda-path=$clangs_toolkit" "${for_clang[@]}"
if [[ -z $nvcc ]]; then
  echo "$source needs nvcc, and the CUDA in $toolkit has no bin/nvcc; install it there, or add its directory to TF_CUDA_PATHS" >&2
  exit 1
fi

# nvcc adds its toolkit with -I, which would beat the checked headers in Bazel's -isystem. A directory that has both
# options keeps the place of its -isystem.
for directory in "${nvcc_includes[@]}"; do for_host+=(-isystem "$directory"); done

# nvcc splits its arguments at commas and hands them to a shell. In a file, they reach the host compiler as they are.
file=$(mktemp)
trap 'rm -f "$file"' EXIT
for word in "${for_host[@]}"; do
  word=${word//\\/\\\\}
  printf '"%s"\n' "${word//\"/\\\"}"
done >"$file"
"$nvcc" -x cu -ccbin "$host_compiler" -Xcompiler "@$file" ${standard:+"$standard"} "${for_nvcc[@]}" -c "$source"
