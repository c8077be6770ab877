# shellcheck shell=bash

# config_saved_on_windows PREFIX: with a byte order mark and CRLF. PYTHON_INCLUDE, at line 3, has the prefix's headers.
config_saved_on_windows() {
  printf '\xef\xbb\xbf'
  printf '%s\r\n' \
    'CPU_ONLY := 1' \
    "CONDA := $1" \
    "PYTHON_INCLUDE := /nowhere \\" \
    $'\t$(CONDA)/include' \
    "INCLUDE_DIRS := \$(PYTHON_INCLUDE) # all"
}

# config_with_a_bad_library_and_architecture TOOLKIT
config_with_a_bad_library_and_architecture() {
  cat <<END
CUDA_DIR := $1
EXTRA := -lnosuch
CUDA_ARCH := -gencode arch=compute_70,code=sm_70 \\
  -gencode arch=compute_20,code=sm_20
END
}

# Its common.cpp reads a field that CUDA 11 removed, at line 5. Only `make test` compiles the other fault.
a_fork_of_caffe() {
  mkdir src
  cat >Makefile <<'END'
CONFIG_FILE := Makefile.config
include $(CONFIG_FILE)
CXXFLAGS += -fPIC -Iout -I$(CUDA_DIR)/targets/x86_64-linux/include -DFORK
LDFLAGS += -L$(CUDA_DIR)/lib -Wl,-rpath,$(CUDA_DIR)/lib -lcudart -lprotobuf $(EXTRA)
out/libnet.so: out/common.o out/step.o ; $(CXX) -shared -o $@ $^ $(LDFLAGS)
out/net.pb.h: src/net.proto ; mkdir -p out && protoc -Isrc --cpp_out=out $<
out/%.o: src/%.cpp out/net.pb.h ; $(CXX) $(CXXFLAGS) -c $< -o $@
out/%.o: src/%.cu ; $(CUDA_DIR)/bin/nvcc -Xcompiler -fPIC $(CUDA_ARCH) -c $< -o $@
test: out/old.o
END
  echo 'syntax = "proto2"; message Net { optional string name = 1; }' >src/net.proto
  echo '__global__ void step() {}' >src/step.cu
  printf '%s\n' '#include <cuda_runtime.h>' 'int f() { return cudaBindTexture(); }' >src/old.cpp
  cat >src/common.cpp <<'END'
#include <cuda_runtime.h>
#include "net.pb.h"
int f(cudaPointerAttributes a, Net) {
#ifdef FORK
  return a.memoryType;
#endif
}
END
}
