# shellcheck shell=bash
# What scripts/run and scripts/test share. Progress goes to standard error, so that a report can be piped.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# install_missing PACKAGE...: installs those that this Debian or Ubuntu machine lacks, saying so.
install_missing() {
  local package missing=() sudo=()
  if ! command -v apt-get >/dev/null; then
    echo "This machine has no apt-get; assuming that it has the equivalent of: $*" >&2
    return
  fi
  for package; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed" ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { echo "Please have these installed first: ${missing[*]}" >&2 && exit 2; }
    sudo=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

build_packages=(g++ make nlohmann-json3-dev)
command -v cmake >/dev/null || build_packages+=(cmake)

build_dir=$checkout/build

# build TARGET OPTION...: builds in $build_dir. CXX and its flags describe the build to be checked, so this one does not
# get them.
build() {
  local clean=(env -u CXX -u CXXFLAGS -u LDFLAGS -u CPATH -u CPLUS_INCLUDE_PATH -u LIBRARY_PATH -u LD_LIBRARY_PATH -u CMAKE_PREFIX_PATH)
  echo "Building in $build_dir" >&2
  "${clean[@]}" cmake -S "$checkout" -B "$build_dir" "${@:2}" >/dev/null
  "${clean[@]}" cmake --build "$build_dir" --parallel "$(nproc)" --target "$1" >/dev/null
}
