// What cuTENSOR, cuSPARSELt and cuDSS have in common, shown on stand-ins for cuDSS.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "components/registry.h"
#include "fix/fix.h"
#include "harness/sandbox.h"
#include "harness/this_machine.h"
#include "model/remedy.h"
#include "util/lists.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

class SeparateLibrary : public Sandbox {
 protected:
  void SetUp() override {
    use_script("components/separate_libraries_test.sh");
    given("fake_kit kit; remember CUDA_HOME=$PWD/kit");
  }
};

TEST_F(SeparateLibrary, TheArchivesBuildForTheToolkitsCudaIsTaken) {
  given("fake_cublas next 98.0.0; fake_cudss_header archive 0.7.1");
  given("fake_cudss_library archive/lib/97 0.7.1 kit; fake_cudss_library archive/lib/98 0.7.1 next");
  expect_quiet("CUDSS_ROOT=$PWD/archive check cudss", {"archive/lib/97/libcudss.so"});
  expect_quiet("CUDSS_LIBRARY=$PWD/archive/lib/97 check cudss", {"-I./archive/include"});
  expect_success("CUDSS_ROOT=$PWD/archive cuda-stack-check list cudss", {"lib/97/libcudss.so", "lib/98/libcudss.so"});
}

TEST_F(SeparateLibrary, SoIsThatOfNvidiasDebianPackages) {
  given("remember libraries=usr/lib/$(uname -m)-linux-gnu/libcudss; fake_cublas next 98.0.0");
  given("INCLUDE=include/libcudss/97 fake_cudss_header usr 0.6.0; fake_cudss_library $libraries/97 0.6.0 kit");
  given("INCLUDE=include/libcudss/98 fake_cudss_header usr 0.7.1; fake_cudss_library $libraries/98 0.7.1 next");
  expect_quiet("CMAKE_PREFIX_PATH=$PWD/usr check cudss", {"0.6.0", "-I./usr/include/libcudss/97"});
  expect_quiet("LDFLAGS=-L$PWD/$libraries/97 check cudss", {"0.6.0", "-I./usr/include/libcudss/97"});
}

TEST(SeparateLibraryAdvice, AptsNameHasTheCuda) {
  const auto advice = [](const std::string& name, const std::string& cuda) {
    Wanted wanted{&component_named(name).package};
    wanted.cuda = parse_range(cuda);
    wanted.machine = "aarch64";  // which only apt serves
    return install_advice(this_machine(), {wanted});
  };
  EXPECT_THAT(advice("cutensor", "==12"), testing::StartsWith("apt install libcutensor2-dev-cuda-12"));
  EXPECT_THAT(advice("cutensor", "==11"), testing::StartsWith("apt install libcutensor-dev"));
  EXPECT_THAT(advice("cusparselt", "==13"), testing::StartsWith("apt install libcusparselt0-dev-cuda-13"));
  EXPECT_THAT(advice("cudss", "==12"), testing::StartsWith("apt install libcudss0-dev-cuda-12"));
}

class Unasked : public SeparateLibrary {
 protected:
  void SetUp() override {
    SeparateLibrary::SetUp();
    given("broken_cudss bad; skip_what_this_machine_has");
  }

  // The report's rows about the other components, and the flags that it added.
  [[nodiscard]] Strings all_but_cudss(const std::string& script) const {
    const Shell result = sh(script);
    EXPECT_EQ(result.status, 0) << result.output;
    Strings kept = lines(before(result.output, "\n\n"));
    remove_where(kept, [](const std::string& line) { return starts_with_any(line, {"cudss ", "not installed: "}); });
    return kept;
  }
};

TEST_F(Unasked, ItsFaultIsAnErrorOnlyOnRequest) {
  expect_failure("CUDSS_ROOT=$PWD/bad check cudss", "error[");
  given("sources_that_use_cudss");
  expect_success("CUDSS_ROOT=$PWD/bad check --source src --strict",
                 {"cudss   0.7.1   fail", "a note, as nobody asked for cudss; if required, it is an error"});
  expect_failure("CUDSS_ROOT=$PWD/bad check cudss --source src", "error[");
}

TEST_F(Unasked, TheBareCommandSaysTheSameOfTheOthers) {
  const std::string bare = "cuda-stack-check --strict";
  EXPECT_THAT(sh(bare).output, testing::ContainsRegex("\nnot installed: [^\n]*cudss"));
  expect_success("CUDSS_ROOT=$PWD/bad " + bare, {"nobody asked for cudss"});
  const Strings expected = all_but_cudss(bare);
  EXPECT_EQ(all_but_cudss("CUDSS_ROOT=$PWD/bad " + bare), expected);
  EXPECT_EQ(all_but_cudss("CUDSS_ROOT=$PWD/nowhere " + bare), expected);
}

TEST_F(Unasked, ABareCheckInCMakeGivesATargetOnlyIfItWorks) {
  given("fake_cudss_header good 0.7.1; fake_cudss_library good/lib 0.7.1 kit");
  write("check.cmake", R"(find_package(CudaStackCheck REQUIRED)
cuda_stack_check()
message(STATUS "cudss is found: ${CudaStackCheck_cudss_FOUND}")
)");
  expect_success("CUDSS_ROOT=$PWD/bad configure 'include(check.cmake)'", {"found: FALSE", "nobody asked for cudss"});
  expect_success("CUDSS_ROOT=$PWD/good configure 'include(check.cmake)'", {"found: TRUE"});
}

TEST_F(Unasked, OnAProjectsLinkLine) {
  given(
      "sources_that_use_cudss; configure_an_app_that_links $PWD/kit/lib/libcu{blas,dart}.so $PWD/bad/lib/libcudss.so");
  // A link that is seen to fail is an error, whoever asked.
  expect_failure("$CMAKE --build build", "cudssExecute");
  expect_failure("check --build-dir build", "error[symbol-missing]: the sources call cudssExecute");
  given("sed -i s/cudssExecute../0/ src/main.cc; $CMAKE --build build");
  expect_success("check --build-dir build --strict", {"nobody asked for cudss"});
  expect_failure("check cudss --build-dir build", "error[");
}

TEST_F(Unasked, InAProcessItsOtherCudaIsANote) {
  given("fake_cublas next 98.0.0; fake_cudss_library other 0.7.1 next");
  given(
      "compile_c -o app -Wl,--no-as-needed -Lkit/lib -Lother -lcudart -lcudss -Wl,-rpath,$PWD/kit/lib:$PWD/other "
      "<<<'int main() {}'; ./app");
  expect_success("cuda-stack-check load --strict app", {"note[cuda-major-mismatch]", "cuDSS 0.7.1 for CUDA 98"});
}

TEST_F(Unasked, ASymlinkAcrossMajorsThatLoadsOnlyWarns) {
  given("fake_cudss_library old 0.7.1 kit; fake_cudss_library new 1.0.0 kit; ln -s libcudss.so.1 new/libcudss.so.0");
  given("compile_c -o app -Wl,--no-as-needed -Lold -lcudss -Wl,-rpath,$PWD/new <<<'int main() {}'; ./app");
  expect_finding("cuda-stack-check load app", "warning[soname-mismatch]: libcudss.so.0 is really libcudss.so.1");
}

TEST_F(Unasked, InALogOnlyALibraryThatDidNotLoadIsAnError) {
  expect_success("compile_c <<<'int main() { cudssExecute(); }' 2>&1 | cuda-stack-check explain --strict -",
                 {"note[symbol-missing]", "cuDSS"});
  given("compile_c -o app -Wl,--no-as-needed -Lbad/lib -lcudss <<<'int main() {}'");
  expect_failure("./app 2>&1 | cuda-stack-check explain -", "error[library-not-found]");
}

}  // namespace
}  // namespace csc
