# shellcheck shell=bash

# watched_check ARGUMENT...: a check that leaves in `calls` the programs which it started.
watched_check() {
  local status=0
  strace --follow-forks --successful-only --trace=execve --signal=none -qq --output=trace cuda-stack-check check "$@" || status=$?
  tail -n +2 trace >calls
  return "$status"
}

# kit/ has cublasNew and old/ lacks it. The flags put the empty early/ before both.
a_stack_old_enough_to_cache() {
  printf '#!/bin/sh\nexec g++ "$@"\n' >cxx && chmod +x cxx
  fake_kit kit cublasNew
  fake_cublas old 97.1.2
  mkdir -p early/{include,lib}
  sleep 3 # files must be two seconds old to be cached
  remember "CXX=$PWD/cxx" "CUDA_HOME=$PWD/kit" CXXFLAGS=-Iearly/include LDFLAGS=-Learly/lib
}

# spoil_through_a_mapping FILE COMMAND...: runs the command while the file is sound and mapped, with its last page
# written to already. The write that then spoils it leaves its time stamps as they are.
spoil_through_a_mapping() {
  echo '//rror spoiled' >>"$1"
  compile_c -o mapper <<'END' && ./mapper "$1" "sleep 3; cuda-stack-check ${*:2} >/dev/null"
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
int main(int count, char** arguments) {
  int file = open(arguments[1], O_RDWR | O_CLOEXEC);
  long size = lseek(file, 0, SEEK_END);
  char* line = (char*)mmap(0, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) + size - strlen("//rror spoiled\n");
  memcpy(line, "//", 2);
  int status = system(arguments[2]);
  memcpy(line, "#e", 2);
  return status != 0;
}
END
}

# compiles HEADER: whether the compiler takes that header of kit/.
compiles() { "$CXX" -fsyntax-only -Ikit/include -include "$1" -x c++ /dev/null 2>/dev/null; }

# checks_at_once COUNT ARGUMENT...: prints all their reports.
checks_at_once() {
  local i
  for ((i = 1; i <= $1; i++)); do
    check "${@:2}" >"out$i" &
  done
  wait
  cat out*
}

# A build with every kind of input that a compiler, a linker or a wrapper can have. It lies in world/, as symlinks to
# files that are old enough to cache, so a change can be undone without waiting for them to settle again.
a_build_with_many_inputs() {
  mkdir -p pristine/{bin,quoted,deps,early/{include,lib,deps},more/include/optional} && cd pristine || return
  fake_kit kit
  printf '#include "cublas_api.h"\n#if __has_include(<optional/tuning.h>)\n#include <optional/tuning.h>\n#endif\n' \
    >>kit/include/cublas_v2.h
  echo '#define CUBLAS_API' >more/include/cublas_api.h
  library deps dep 1 'int dep() { return 0; }'
  library kit/lib extra 1 'int extra() { return dep(); }' -Ldeps -ldep
  # shellcheck disable=SC2016
  printf '#!/bin/sh\nread -r own <wrapper.flags\nexec g++ $own $WRAPPER_FLAGS "$@"\n' >cxx
  chmod +x cxx
  echo -pthread >wrapper.flags
  echo '-z now' >link.options
  echo 'SECTIONS { .extra : { *(.extra) } } INSERT AFTER .data;' >extra.ld
  printf '%%include <more.specs>\n' >build.specs
  printf '*cpp:\n+ -DFROM_SPECS\n\n' >more.specs
  printf '#include <cublas_v2.h>\nint main() { int major; return cublasGetProperty(0, &major); }\n' >main.cc
  cd .. && cp -rs "$PWD/pristine" world && sleep 3
  local here=$PWD/world
  remember CXX=./cxx "PATH=$here/bin:$PATH" \
    "CXXFLAGS=-iquote quoted -Iearly/include -Ikit/include -Imore/include -B. -specs=build.specs" \
    "LDFLAGS=-Wl,@link.options,-T,extra.ld -Learly/lib -Lkit/lib -Wl,--no-as-needed -l:libextra.so.1 -lcublas \
      -Wl,-rpath-link,early/deps:deps -Wl,--disable-new-dtags,-rpath,$here/kit/lib:$here/deps"
}

# Every change that `with_change` can make.
possible_changes() {
  (cd world && find . -type l | sort | sed 's/^/spoil /; p; s/^spoil/remove/')
  printf 'spoil %s\n' bin/{as,ld,g++} \
    {.,quoted,{early,kit,more}/include}/{cublas_api.h,cuda_runtime_api.h,stdio.h,optional/tuning.h} \
    {.,deps,early/{lib,deps},kit/lib}/{libextra.so.1,libdep.so.1,libcublas.so,libcublas.so.97,libm.so,crti.o}
  printf 'export %s\n' WRAPPER_FLAGS=-labsent GCC_EXEC_PREFIX=/absent/ GCC_COMPARE_DEBUG=-absent LDEMULATION=absent \
    GNUTARGET=absent LD_LIBRARY_PATH=early/lib LD_PRELOAD=deps/libdep.so CPATH=quoted
}

# Gives a file what no tool can make sense of.
spoil() { rm -f "$1" && mkdir -p "$(dirname "$1")" && printf -- '-(spoiled\n#error spoiled\n' >"$1" && chmod +x "$1"; }

remove() { rm "$1"; }

verdict() {
  check cublas --trials 0 2>&1 | sed '/replay/d; s/cuda-stack-check-[[:alnum:]]*\|cc[[:alnum:]]\{6\}\.//g'
  echo "status ${PIPESTATUS[0]}"
}

# with_change ACTION WHAT COMMAND...: fills the cache, makes the change, runs the command, and undoes the change.
with_change() (
  cd world && check cublas >/dev/null || exit
  trap '[[ $1 == export ]] || { rm -f "$2"; [[ ! -e ../pristine/$2 ]] || ln -s "${PWD%/world}/pristine/${2#./}" "$2"; }' EXIT
  "$1" "$2" && "${@:3}"
)

# Prints the exit status if the answer with the cache is the same as without it, and else both.
compare_with_fresh() {
  local cached fresh
  cached=$(verdict)
  fresh=$(XDG_CACHE_HOME=/dev/null/none TMPDIR=$HOME verdict)
  if [[ $cached == "$fresh" ]]; then tail -n 1 <<<"$cached"; else printf 'cached:\n%s\nfresh:\n%s\n' "$cached" "$fresh"; fi
}

both_build_and_check_fail() {
  # shellcheck disable=SC2086
  ! { $CXX $CXXFLAGS main.cc -o ../app $LDFLAGS && ../app; } && ! check cublas --trials 0
}
