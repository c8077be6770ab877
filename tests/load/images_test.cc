// Container images: the command inside one, and an unpacked one from outside.

#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"

namespace csc {
namespace {

class Images : public Sandbox {
 protected:
  void SetUp() override {
    given("small_root bundle/rootfs; fake_cuda bundle/rootfs/usr/local/cuda 97.1; mkdir bundle/rootfs/bin");
    given("program bundle/rootfs/bin/app 'int main() {}' -Lbundle/rootfs/usr/local/cuda/lib -lcudart");
  }

  void write_config(const std::string& variable) {
    write("bundle/config.json",
          R"({"ociVersion": "1.0.2", "root": {"path": "rootfs"}, "process": {"env": ["PATH=/bin", ")" + variable +
              "\"]}}\r\n");
  }
};

TEST_F(Images, TheBundlesVariablesCountAndOursDoNot) {
  write_config("LD_LIBRARY_PATH=/usr/local/cuda/lib");
  expect_quiet("load --sysroot bundle app");
  expect_quiet("load --sysroot bundle/rootfs/ /bin/app");
  write_config("LD_LIBRARY_PATH=/opt/lib");
  expect_finding("LD_LIBRARY_PATH=/usr/local/cuda/lib load --sysroot bundle app", "error[library-not-found]",
                 {"tried: the check passes", "ENV LD_LIBRARY_PATH=\"/usr/local/cuda/lib:/opt/lib\""});
}

TEST_F(Images, TheStaticProgramRunsInAnImageAndAgreesWithItsLoader) {
  NEEDS("namespaces");
  given("cp $(command -v cuda-stack-check) bundle/rootfs");
  expect_failure("in_root bundle/rootfs /bin/app", "libcudart.so.97");
  expect_finding("in_root bundle/rootfs /cuda-stack-check load /bin/app", "error[library-not-found]");
  given("remember LD_LIBRARY_PATH=/usr/local/cuda/lib; in_root bundle/rootfs /bin/app");
  expect_quiet("in_root bundle/rootfs /cuda-stack-check load /bin/app");
}

TEST_F(Images, AFileOfTheHostIsSaidToBeOne) {
  given("program own 'int main() {}'");
  expect_quiet("load --sysroot bundle/rootfs own", {"is a file of this machine, and not of the sysroot"});
}

TEST_F(Images, ADamagedConfigIsNamed) {
  write("bundle/config.json", R"({"ociVersion": "1.0.2", "root": {"path": 7}})");
  expect_refusal("load --sysroot bundle /bin/app", "cannot read the image's");
}

}  // namespace
}  // namespace csc
