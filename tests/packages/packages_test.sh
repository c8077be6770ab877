# shellcheck shell=bash
# The engine is compiled without optimisation here, which only makes it quicker to build.

# build_a_wheel_from_git STACK: with the pip and the build backend of that stack. Clang takes half of GCC's time, and
# tests/debian/new_user.sh builds a wheel with GCC.
build_a_wheel_from_git() {
  repository copy CMakeLists.txt LICENSE NOTICE README.md pyproject.toml cmake docs share src
  CXX=$(command -v clang++ || echo c++) "$1/bin/pip" wheel -q --no-index --no-build-isolation \
    -C cmake.define.CMAKE_CXX_FLAGS_MINSIZEREL=-O0 "git+file://$PWD/copy"
  rm -rf copy
}

# install_the_wheel STACK DIR: into a new virtual environment of that stack's Python.
install_the_wheel() {
  "$1/bin/python" -m venv "$2"
  "$2/bin/pip" install -q --no-index cuda_stack_check-*-py3-none-linux_*.whl
}

# pack BUILD_DIR DIR
pack() {
  # For Makefiles, cpack first builds everything again, which takes the installed product from under the other tests.
  "${CMAKE%cmake}cpack" --config "$1/CPackConfig.cmake" -D CPACK_CMAKE_GENERATOR=Ninja -B "$2" >/dev/null
}

# unpack DIR DEB_DIR ARCHIVE_DIR
unpack() {
  dpkg-deb -x "$1"/*.deb "$2"
  mkdir "$3"
  tar -xf "$1"/*.tar.gz -C "$3" --strip-components 1
}

# install_for_aarch64 PREFIX
install_for_aarch64() {
  local quicker='-w -pipe --param=ggc-min-heapsize=400000 -fira-algorithm=priority -fno-dwarf2-cfi-asm'
  "$CMAKE" -S "$CHECKOUT" -B arm -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_BUILD_TYPE=None "-DCMAKE_CXX_FLAGS=$quicker"
  "$CMAKE" --build arm --parallel 2
  "$CMAKE" --install arm --prefix "$1"
}
