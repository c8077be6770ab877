// Directories that Meson has set up. The real build confirms each verdict, and each fix as it is printed.

#include <gtest/gtest.h>

#include "harness/sandbox.h"

namespace csc {
namespace {

class Meson : public Sandbox {
 protected:
  void SetUp() override { NEEDS("meson", "ninja"); }

  void write_gflags_project() const {
    write("main.cc", "#include <gflags/gflags.h>\nint main() { gflags::SetUsageMessage(\"x\"); }\n");
    write("meson.build",
          "project('user', 'cpp')\n"
          "executable('app', 'main.cc', link_args: ['-lgflags'],\n"
          "           cpp_args: run_command('sh', '-c', 'echo $EXTRA', check: true).stdout().split())\n");
  }
};

TEST_F(Meson, AFlagIsTakenOutOfItsOptionAndTheOthersStay) {
  NEEDS("<gflags/gflags.h>");
  write_gflags_project();
  expect_quiet("meson setup healthy; check --build-dir healthy");
  given("CXXFLAGS=\"-D_GLIBCXX_USE_CXX11_ABI=0 '-DNOTE=a, b'\" meson setup build --buildtype=release");
  expect_failure("ninja -C build", "undefined reference");
  given("tree_state build >before");
  expect_finding("check --build-dir build", "error[cxx-abi-mismatch]", {"cpp_args", "meson configure build"});
  given("tree_state build | diff before -");
  given(
      "paste_fix check --build-dir build; check --build-dir build; ninja -C build; grep 'DNOTE=a, b' "
      "build/compile_commands.json");
}

TEST_F(Meson, NoFixCountsAsTriedIfANewSetupGivesOtherCommands) {
  NEEDS("<gflags/gflags.h>");
  write_gflags_project();
  given("EXTRA=-DONLY_THEN meson setup build -Dcpp_args=-D_GLIBCXX_USE_CXX11_ABI=0");
  expect_finding("check --build-dir build", "error[cxx-abi-mismatch]", {"(not tried)"});
  given("! fix_lines check --build-dir build; EXTRA=-DONLY_THEN fix_lines check --build-dir build");
}

TEST_F(Meson, ALibraryThatTheLinkLineLacksIsAdded) {
  write("main.cc", "#include <cublas_v2.h>\nint main() { return cublasCreate(); }\n");
  write("meson.build",
        "project('user', 'cpp')\n"
        "kit = meson.current_source_dir() / 'kit'\n"
        "executable('app', 'main.cc', cpp_args: ['-I' + kit / 'include'], build_rpath: kit / 'lib',\n"
        "           link_args: ['-L' + kit / 'lib', '-lcudart'])\n");
  given("fake_kit kit; meson setup build");
  expect_failure("ninja -C build", "undefined reference");
  expect_finding("check --build-dir build", "error[build-flag-missing]", {"-Dcpp_link_args=-lcublas"});
  given("paste_fix check --build-dir build; ninja -C build");
}

TEST_F(Meson, AnArchitectureIsTakenOutOfTheProjectsOwnOption) {
  NEEDS("$cuda126", "nvcc-host");
  write("k.cu", "__global__ void step() {}\nint main() {}\n");
  write("meson_options.txt", "option('gpu_archs', type: 'array', value: ['35', '80'])\n");
  write("meson.build",
        "project('user', 'cuda')\n"
        "flags = []\n"
        "foreach arch : get_option('gpu_archs')\n"
        "  flags += '-gencode=arch=compute_@0@,code=sm_@0@'.format(arch)\n"
        "endforeach\n"
        "executable('app', 'k.cu', cuda_args: flags)\n");
  given("remember PATH=$cuda126/bin:$PATH; meson setup build");
  expect_failure("ninja -C build", "compute_35");
  expect_finding("check --build-dir build", "error[gpu-arch-unsupported]", {"-Dgpu_archs=80"});
  given("paste_fix check --build-dir build; ninja -C build");
}

TEST_F(Meson, CommandsThatAreOlderThanTheOptionsAreNotJudged) {
  NEEDS("<gflags/gflags.h>");
  write_gflags_project();
  given("meson setup build -Dcpp_args=-D_GLIBCXX_USE_CXX11_ABI=0; meson configure build -Dcpp_args=");
  expect_refusal("check --build-dir build", "first run: meson setup --reconfigure build");
  expect_quiet("meson setup --reconfigure build .; check --build-dir build");
}

TEST_F(Meson, ASetupThatFailedOrIsDamagedIsRefused) {
  write("meson.build", "project('user')\nerror('stop')\n");
  given("! meson setup build");
  expect_refusal("check --build-dir build", "Meson did not finish setting up 'build'");
  write("meson.build", "project('user')\n");
  given("meson setup build; echo '[{' >build/meson-info/intro-buildoptions.json");
  expect_refusal("check --build-dir build", "build/meson-info is not as Meson writes it");
}

}  // namespace
}  // namespace csc
