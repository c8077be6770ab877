# shellcheck shell=bash

everything_that_the_commands_name() {
  fake_kit kit
  remember "CUDA_HOME=$PWD/kit" CXXFLAGS=-Ikit/include
  mkdir src
  echo '#include <cudnn.h>' >src/a.cc
  touch build.log .tf_configure.bazelrc
  echo 'CUDA_DIR := /a # stops early' >Makefile.config
  printf 'all:\n\tc++ main.cc\n' >Makefile
  python3 -m venv --without-pip .venv
  echo 'int main() {}' >main.cc
  configure 'add_executable(app main.cc)'
  "$CMAKE" --build build
  check cuda --format json >there.json
}
