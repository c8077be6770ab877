# shellcheck shell=bash

# toolkit/ is CUDA 12.6 with a cuDNN 96.4 in it, and mine/ has cuDNN 96.2.
a_toolkit_with_another_cudnn() {
  # shellcheck disable=SC2154
  cp -rs "$cuda126" toolkit
  fake_cudnn "$(echo toolkit/targets/*)" 96.4.0 12
  fake_cudnn mine 96.2.0 12
  sed -i '1a #include <library_types.h>' mine/include/cudnn.h
  remember "TF_CUDA_PATHS=$PWD/toolkit" "CUDNN_INSTALL_PATH=$PWD/mine"
}

# flags_of LOG: the options that bazel --subcommands shows for plain.cc and its link, except for those with paths and those that
# only group objects. Of the standards, the crosstool takes Bazel 8's.
flags_of() {
  grep -E ' -o [^ ]*plain\.(pic\.)?o' "$1" | tr -d "')" | tr ' ' '\n' | cat - "$1.link" |
    grep '^-' | grep -vE '/|^-Wl,--(start|end)-lib' | sed 's/^-std=c++14/-std=c++17/' | sort -u
}

# keep_link_options LOG: those of the last build of :plain.
keep_link_options() { cat "$HOME"/output/execroot/*/bazel-out/*-opt/bin/plain-*.params >"$1.link"; }
