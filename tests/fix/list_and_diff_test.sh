# shellcheck shell=bash

# a.json is made with a secret in the environment; b.json with another flag, and a cuDNN for another CUDA.
reports_of_two_stacks() {
  fake_kit a
  fake_kit b
  fake_cudnn b 96.4.0 96
  MY_TOKEN=secret CUDA_HOME=$PWD/a check cuda cudnn --format json >a.json
  CXXFLAGS=-DFAST CUDA_HOME=$PWD/b check cuda cudnn --format json >b.json || true
}

# In a.json a program gets the cuBLAS of its RPATH, and in b.json an older one from LD_LIBRARY_PATH.
reports_of_two_loads() {
  fake_cublas old 97.0.1
  fake_cublas new 97.1.2
  gcc -xc - -Lnew/lib -lcublas "-Wl,-rpath,$PWD/new/lib" -o app \
    <<<'int cublasCreate_v2(); int main() { cublasCreate_v2(); }'
  load app --format json >a.json
  LD_LIBRARY_PATH=$PWD/old/lib load app --format json >b.json
}
