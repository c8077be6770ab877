# shellcheck shell=bash

# The program then prints TEXT and the architectures, as nvcc defined them for the kernel's file.
make_the_example_print_its_macros() {
  cat >>ws/kernel.cu.cc <<'END'
#define SPELL(...) #__VA_ARGS__
#define LIST(...) SPELL(__VA_ARGS__)
const char* text() { return TEXT " for " LIST(__CUDA_ARCH_LIST__); }
END
  echo 'const char* text(); int said = std::puts(text());' >>ws/main.cc
}

# The kernel then compiles only with $named/nvcc, which both the crosstool and the test must take.
require_an_nvcc_outside_the_toolkit() {
  mkdir named
  # shellcheck disable=SC2154
  printf '#!/bin/sh\nexec %s/bin/nvcc -DBY_THE_NAMED_NVCC "$@"\n' "$cuda126" >named/nvcc
  chmod +x named/nvcc
  remember "named=$PWD/named"
  sed -i 's/"cuda>=11"/&, "nvcc"/' ws/MODULE.bazel
  echo 'static_assert(BY_THE_NAMED_NVCC);' >>ws/kernel.cu.cc
}

# Two tests of a program whose library is then taken away, of which only one asks for `load`.
add_a_program_that_lacks_a_library() {
  library lib gone 1 'int gone() { return 0; }'
  compile_c -o ws/lacking lib/libgone.so <<<'int main() { return gone(); }'
  cat >>ws/BUILD.bazel <<'END'
cuda_stack_test(name = "lacking_test", always_load = True, binaries = ["lacking"])
cuda_stack_test(name = "skipped_test", binaries = ["lacking"])
END
}

# The project has the checkout where the README says to put it.
paste_the_readmes_snippet() {
  mkdir -p ws/third_party
  # shellcheck disable=SC2016
  sed -n '/^```starlark/,/^```$/{/^```/!p}' "$CHECKOUT/README.md" >ws/MODULE.bazel
  ln -s "$CHECKOUT" ws/third_party/cuda_stack_check
  touch ws/WORKSPACE
}

# rules_cuda wants the layout of NVIDIA's installer.
toolkit_for_rules_cuda() {
  mkdir toolkit
  ln -s "$cuda126"/{bin,nvvm,targets} "$cuda126"/targets/*/include toolkit
  ln -s "$cuda126"/targets/*/lib toolkit/lib64
}

# Like the real one, its repository @cuda has a symlink called cuda to $CUDA_PATH.
imitate_rules_cuda() {
  mkdir -p rules_cuda/cuda
  touch rules_cuda/{WORKSPACE,cuda/BUILD}
  echo 'module(name = "rules_cuda")' >rules_cuda/MODULE.bazel
  echo 'def cuda_library(name, **attributes): native.filegroup(name = name)' >rules_cuda/cuda/defs.bzl
  cat >rules_cuda/cuda/extensions.bzl <<'END'
def _toolkit(rctx):
    rctx.symlink(rctx.os.environ["CUDA_PATH"], "cuda")
    rctx.file("BUILD")
toolkit = repository_rule(_toolkit)
toolchain = module_extension(lambda mctx: toolkit(name = "cuda"), tag_classes = {"toolkit": tag_class({"name": attr.string()})})
END
  echo "local_path_override(module_name = 'rules_cuda', path = '$PWD/rules_cuda')" >>ws/MODULE.bazel
}
