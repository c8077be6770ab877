# shellcheck shell=bash

# bin/app needs cudart and cuBLAS, which needs cuBLASLt; all are in kit/lib.
an_app_with_its_kit_off_the_path() {
  fake_cuda kit 97.1
  library kit/lib cublasLt 97.1.2 'int cublasLtNew() {}'
  library kit/lib cublas 97.1.2 'int cublasCreate_v2() { return cublasLtNew(); }' -Lkit/lib -lcublasLt
  mkdir -p bin
  program bin/app 'int main() {}' -Lkit/lib -lcublas -lcudart -Wl,-rpath-link,kit/lib
}

# Of what bin/app needs, one library is gone, one is empty, and the only CUDA, in new/, is of another major.
an_app_with_three_faults() {
  library gone extra 1 ''
  library kit/lib tool 1 ''
  program bin/app 'int main() {}' -Lkit/lib -lcudart -ltool -Lgone -lextra
  rm -r gone
  : >kit/lib/libtool.so.1
  rm kit/lib/libcudart*
  fake_cuda new 98.2
}

# a_program_that_also_lacks_a_symbol NAME: it needs the driver, and `gone`, which its library in root/ has lost.
a_program_that_also_lacks_a_symbol() {
  plugin root/lib/libtool.so 'int gone() {}'
  program "$1" 'int main() { return cuInit() + gone(); }' -Lhidden -lcuda -Lroot/lib -ltool
  plugin root/lib/libtool.so ''
}

# One is libgflags.so, which app links and plain does not; the other is inside own.so.
two_copies_of_gflags() {
  local code='int _ZN6google21ParseCommandLineFlagsEPiPPPcb() {}'
  library . gflags 2 "$code"
  plugin own.so "$code"
  program app 'int main() {}' -L. -lgflags -Wl,-rpath,.
  program plain 'int main() {}'
}

# ext.so needs libhigh, which needs liblow. Only ext.so has an RPATH.
a_wheel_with_bundled_libraries() {
  library wheel/pkg.libs low 1 ''
  library wheel/pkg.libs high 1 '' -Lwheel/pkg.libs -llow
  plugin wheel/pkg/ext.so 'int PyInit_ext() { return PyErr_Clear(); }' -Lwheel/pkg.libs -lhigh \
    "-Wl,--disable-new-dtags,-rpath,\$ORIGIN/../pkg.libs"
}

a_program_among_eight_other_files() {
  mkdir -p "$1/sub"
  program "$1/app" 'int main() {}'
  echo text >"$1/notes.so"
  touch "$1/empty"
  mkfifo "$1/fifo"
  ln -s loop "$1/loop"
  ln -s .. "$1/sub/up"
  gcc -c -xc - -o "$1/x.o" <<<'int x;'
  ar rc "$1/libx.a" "$1/x.o"
  cp "$1/app" "$1/other"
  mark_as_ppc64 "$1/other"
}

four_plugins_for_a_cuda_that_is_gone() {
  local name
  fake_cuda old 97.1
  fake_cublas old 97.1.2
  for name in a b c; do
    plugin "$1/$name.so" '' -Lold/lib -lcudart
  done
  plugin "$1/z.so" '' -Lold/lib -lcublas
  rm -r old
}

# starts LOADER FILE: in its tracing mode, the loader maps and binds a program without running it.
starts() {
  "$1" --verify "$2" || return
  ! LD_TRACE_LOADED_OBJECTS=1 LD_WARN=1 LD_BIND_NOW=1 "$1" "$2" 2>&1 | grep -qE 'not found|undefined'
}

# load_all_that_start FILE...: fails unless they are more than a hundred.
load_all_that_start() {
  local loader file programs=()
  loader=$(ldd /bin/sh | awk '$1 ~ /^\// { print $1 }')
  for file; do
    if file=$(realpath -e "$file") && starts "$loader" "$file"; then
      programs+=("$file")
    fi
  done 2>/dev/null
  ((${#programs[@]} > 100)) && load "${programs[@]}"
}
