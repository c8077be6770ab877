# shellcheck shell=bash

# configure_input ARGUMENT...: configures the project on standard input.
configure_input() { configure "$(cat)" "$@"; }

# CORE is the archive's std::string ABI. The two shared libraries have the same flags.
configure_an_app_with_an_archive() {
  configure_input "$@" <<'END'
add_library(core STATIC flags.cc)
target_compile_definitions(core PRIVATE _GLIBCXX_USE_CXX11_ABI=${CORE} "TEXT=\"a $b\"")
add_library(side SHARED flags.cc)
add_library(twin SHARED flags.cc)
target_link_libraries(side gflags)
target_link_libraries(twin gflags)
add_executable(app main.cc)
target_compile_definitions(app PRIVATE _GLIBCXX_USE_CXX11_ABI=0)
target_link_libraries(app core gflags)
END
}

# With OLD, the app inherits the old std::string ABI from a target that comes after the call of cuda_stack_check.
configure_a_checked_app() {
  configure_input "$@" <<'END'
find_package(CudaStackCheck REQUIRED)
add_executable(app main.cc flags.cc)
cuda_stack_check(TARGET app)
add_library(other INTERFACE)
target_compile_definitions(other INTERFACE $<$<BOOL:${OLD}>:_GLIBCXX_USE_CXX11_ABI=0>)
target_link_libraries(app other gflags)
END
}

# ARCH is the target's own architecture.
configure_a_kernel() {
  LANGUAGES='CXX CUDA' configure_input "$@" <<'END'
add_executable(app k.cu)
set_target_properties(app PROPERTIES CUDA_ARCHITECTURES ${ARCH})
END
}

# ABI is the std::string ABI of a program in a subdirectory.
configure_a_plain_app() {
  mkdir -p sub
  cat >sub/CMakeLists.txt <<'END'
project(sub CXX)
add_executable(app ../main.cc ../flags.cc)
target_compile_definitions(app PRIVATE _GLIBCXX_USE_CXX11_ABI=${ABI})
target_link_libraries(app gflags)
END
  configure 'add_subdirectory(sub)' "$@"
}

# Only the demo links the archive that has the old std::string ABI.
configure_an_excluded_demo() {
  configure_input <<'END'
add_executable(app main.cc flags.cc)
target_link_libraries(app gflags)
add_library(old STATIC EXCLUDE_FROM_ALL flags.cc)
target_compile_definitions(old PRIVATE _GLIBCXX_USE_CXX11_ABI=0)
add_executable(demo EXCLUDE_FROM_ALL main.cc)
target_link_libraries(demo old gflags)
END
}
