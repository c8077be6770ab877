# shellcheck shell=bash

declare cuda126 cuda13_compiler cuobjdump

nvcc13() { "$(echo "$cuda13_compiler"/lib/python3*/site-packages/nvidia/cu13/bin/nvcc)" "$@"; }

kernel_source() { printf '%s\n' '__global__ void step(int* n) { ++*n; }' 'void go() { step<<<1, 1>>>(0); }' >step.cu; }

# app12 NAME FLAG...: a program of CUDA 12.6 with its static runtime. It prints what the runtime says of the driver.
app12() {
  kernel_source
  printf '%s\n' '#include <stdio.h>' 'int main() { int n; puts(cudaGetErrorName(cudaGetDeviceCount(&n))); }' >main.cu
  "$cuda126/bin/nvcc" -c step.cu "${@:2}" && "$cuda126/bin/nvcc" main.cu step.o -o "$1"
}

# wrapped NAME: NAME.o, whose section of GPU code is the file NAME.
wrapped() { printf '%s\n' '.section .nv_fatbin, "a"' ".incbin \"$1\"" | as -o "$1.o"; }

# listed_by_cuobjdump FILE and listed_by_us FILE: each architecture once, such as "sm_80 compute_80".
listed_by_cuobjdump() {
  "$cuobjdump/bin/cuobjdump" -all "$1" 2>/dev/null | awk '/^Fatbin elf/ { kind = "sm" } /^Fatbin ptx/ { kind = "compute" }
    /^Fatbin (nvvm|lto)/ { kind = "lto" } /^arch = / { sub(/.*_/, "", $3); print kind "_" $3 }' | sort -u | xargs
}
listed_by_us() {
  { load "$1" --driver 580 --format json || true; } | python3 -c 'import json, os, sys
for file in json.load(sys.stdin)["gpu_code"]:
    if os.path.samefile(file["path"], sys.argv[1]):
        print(*file["machine_code"], *file["ptx"], *file["lto"], sep="\n")' "$1" | sort -u | xargs
}

# taken_by_nvjitlink FATBIN ARCH... and taken_by_us OBJECT ARCH...: those for which there is code.
taken_by_nvjitlink() {
  python3 - "$cuda13_compiler"/lib/python3*/site-packages/nvidia/cu13/lib/libnvJitLink.so.13 "$@" <<'END' 2>/dev/null | xargs
import ctypes as c, sys
linker, code = c.CDLL(sys.argv[1]), open(sys.argv[2], "rb").read()
for arch in sys.argv[3:]:
    handle = c.c_void_p()
    # From 9.0, the architecture with an "a" stands for the real device.
    option = c.c_char_p(f"-arch=sm_{arch}{'a' if int(arch) >= 90 else ''}".encode())
    assert linker.nvJitLinkCreate(c.byref(handle), 1, c.byref(option)) == 0
    if linker.nvJitLinkAddData(handle, 4, code, c.c_size_t(len(code)), b"code") == 0:
        print(arch)
END
}
taken_by_us() {
  local arch
  for arch in "${@:2}"; do
    if load "$1" --gpu "$arch" >/dev/null; then echo "$arch"; fi
  done | xargs
}

# compiles_ptx DRIVER_DIR FILE ARCH: by the driver's own compiler.
compiles_ptx() {
  python3 - "$1/libnvidia-ptxjitcompiler.so.1" "${@:2}" <<'END'
import ctypes as c, sys
compiler, ptx, handle = c.CDLL(sys.argv[1]), open(sys.argv[2], "rb").read(), c.c_void_p()
assert compiler.nvPTXCompilerCreate(c.byref(handle), c.c_size_t(len(ptx)), ptx) == 0
sys.exit(compiler.nvPTXCompilerCompile(handle, 1, c.byref(c.c_char_p(b"--gpu-name=sm_" + sys.argv[3].encode()))))
END
}

# A program with the shared runtime of CUDA 13, which prints what that says of the driver.
app13() {
  local lib
  lib=$(echo "$cuda13_compiler"/lib/python3*/site-packages/nvidia/cu13/lib)
  program app13 'char* cudaGetErrorName(); int main() { int n; puts(cudaGetErrorName(cudaGetDeviceCount(&n))); }' \
    "$lib/libcudart.so.13" "-Wl,-rpath,$lib"
}

# smi 'LINE'...: puts a stand-in for nvidia-smi on PATH.
smi() {
  mkdir -p bin
  { echo '#!/bin/sh' && printf 'echo "%s"\n' "$@"; } >bin/nvidia-smi
  chmod +x bin/nvidia-smi
  remember "PATH=$PWD/bin:$PATH"
}
