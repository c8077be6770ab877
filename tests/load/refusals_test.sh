# shellcheck shell=bash

# tls_plugin FILE BYTES MODEL FLAG...
tls_plugin() { plugin "$1" "static __thread char own[$2]; char* f() { return own; }" "-ftls-model=$3" "${@:4}"; }

# plugin_for_isa_levels FILE BITS: with the note that -z x86-64-v2 and its like write.
plugin_for_isa_levels() {
  printf '%s\n' '.section .note.gnu.property, "a"' '.p2align 3' '.long 4, 16, 5' '.asciz "GNU"' \
    ".long 0xc0008002, 4, $2, 0" '.section .note.GNU-stack, ""' | gcc -shared -nostdlib -xassembler - -o "$1"
}

# two_libraries_with_one_proto FLAG
two_libraries_with_one_proto() {
  echo 'syntax = "proto3"; message Note {}' >my_note.proto
  protoc --cpp_out=. my_note.proto
  g++ -w -fPIC "$1" -c my_note.pb.cc
  g++ -shared my_note.pb.o -o libone.so -lprotobuf
  g++ -shared my_note.pb.o -o libtwo.so -lprotobuf
  program app 'int main() {}' -L. -lone -ltwo "-Wl,-rpath,$PWD"
}
