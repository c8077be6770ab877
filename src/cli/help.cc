#include "cli/arguments.h"

namespace csc {

const char* help_text() {
  return R"(Checks that a CUDA, protobuf, gflags or glog stack will build and start, without a GPU.

usage: cuda-stack-check                      check every component that is installed
       cuda-stack-check check [REQUIREMENT...] [OPTION...]
                                             will a build against these work?
       cuda-stack-check load [PATH...] [OPTION...]
                                             will this program, library or folder find all that it needs?

A requirement is a component and, if you like, a range: cuda, 'cuda==12', 'cudnn>=7.6,<9'.
Components: cuda cublas cudnn cufft curand cusolver cusparse nvrtc nccl tensorrt protobuf gflags glog

check: what to check
  --symbol NAME         a function that must be declared and exported; may be repeated
  --root COMPONENT=DIR  take the component from DIR and nowhere else; may be repeated
  --shared              the libraries go into a shared library
  --timeout SECONDS     the limit for each step of a probe (120; also CUDA_STACK_CHECK_TIMEOUT)

check: the build, each in place of the variable of the same name
  --cxx COMMAND   --cxxflags FLAGS   --ldflags FLAGS   --protoc PROGRAM

load, which never runs what it is given
  --python EXE          the GPU packages of this environment: onnxruntime torch tensorflow jax cupy ctranslate2
  --preload FILE        a library that is loaded already, or a plugin's host program; may be repeated
  --tree                show each library, the rule that found it, and for a miss the places searched

both
  --sysroot DIR         the root of the system that the programs are for
  --format text|json
  --allow CODE          make findings with this code notes; may be repeated
  --strict              make warnings errors
  --verbose             also show headers, every added flag, and the libraries that load
  --help   --version

examples
  cuda-stack-check check 'cuda>=12' cudnn --symbol cublasGemmStridedBatchedEx
  CXX=clang++ LDFLAGS=-L/opt/conda/lib cuda-stack-check check protobuf gflags glog
  cuda-stack-check load build/app --tree
  cuda-stack-check load --python .venv/bin/python

exit status: 0 no error, 1 an error finding, 2 a bad request, 3 a fault of this program
)";
}

}  // namespace csc
