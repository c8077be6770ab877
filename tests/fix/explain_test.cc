// The logs are made by the real tools, or written here.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "harness/sandbox.h"
#include "util/text.h"

namespace csc {
namespace {

class Explain : public Sandbox {
 protected:
  Explain() { use_script("fix/explain_test.sh"); }

  void expect_cause(const std::string& log, const std::string& headline, const Strings& says = {}) const {
    write("log", log);
    expect_finding("cuda-stack-check explain log", headline, says);
  }
};

TEST_F(Explain, EachLinkersLogIsComparedWithThisMachine) {
  NEEDS("ld.gold", "ld.lld", "mold");
  given("fake_kit kit; remember CUDA_HOME=$PWD/kit; echo 'int NAME(); int main() { return NAME(); }' >a.c");
  for (const std::string linker : {"bfd", "gold", "lld", "mold"}) {
    const std::string link = "gcc a.c -fuse-ld=" + linker;
    expect_finding(link + " -DNAME=cublasGemmStridedBatchedEx 2>&1 | cuda-stack-check explain -",
                   "error[build-flag-missing]: the link line lacks libcublas", {"./kit/lib/libcublas.so exports it"});
    expect_finding(link + " -DNAME=cublasGemmGroupedBatchedEx -Lkit/lib -lcublas 2>&1 | cuda-stack-check explain -",
                   "error[symbol-missing]", {"does not export it", "exported since CUDA 12.5"});
  }
}

TEST_F(Explain, CxxReferencesAreToldApartByWhatIsExportedHere) {
  NEEDS("$gflags_old_abi", "<gflags/gflags.h>");
  write("a.cc",
        "#include <gflags/gflags.h>\nint main(int n, char** v) { gflags::SetUsageMessage(\"x\"); "
        "gflags::ParseCommandLineFlags(&n, &v, true); }\n");
  expect_finding("export LDFLAGS=-L$gflags_old_abi/lib; g++ a.cc $LDFLAGS -lgflags 2>&1 | cuda-stack-check explain -",
                 "error[cxx-abi-mismatch]", {"exports the same with the other std::string"});
  expect_finding("g++ a.cc 2>&1 | cuda-stack-check explain -",
                 "error[build-flag-missing]: the link line lacks libgflags");
}

TEST_F(Explain, ALogFromElsewhereIsNotComparedWithThisMachine) {
  given("fake_kit kit; remember CUDA_HOME=$PWD/kit");
  write("log", "/srv/nobody/out/libnet.so: undefined reference to `cublasGemmStridedBatchedEx'\n");
  const Shell result = sh("cuda-stack-check explain log");
  EXPECT_THAT(result.output,
              testing::AllOf(testing::HasSubstr("from another machine"), testing::HasSubstr("error[symbol-missing]"),
                             testing::Not(testing::HasSubstr("kit"))));
}

TEST_F(Explain, ASourcePathThatWasCompiledInNamesNoMachine) {
  given("fake_kit kit; remember CUDA_HOME=$PWD/kit");
  expect_cause(
      "[E] /srv/nobody/session.cc:12 Failed to load with error: libcublas.so.97: cannot open shared object file: No "
      "such file or directory\n",
      "error[library-not-found]", {"./kit/lib/libcublas.so.97"});
  write("log", "/srv/nobody/net.cc:3:10: fatal error: cublas_v2.h: No such file or directory\n");
  expect_failure("cuda-stack-check explain log", "from another machine");
}

TEST_F(Explain, OneAbiIsOneCauseForAllLibraries) {
  NEEDS("<gflags/gflags.h>", "<google/protobuf/message.h>");
  write("a.cc",
        "#include <gflags/gflags.h>\n#include <google/protobuf/stubs/common.h>\nint main() { "
        "gflags::SetUsageMessage(google::protobuf::internal::VersionString(1)); }\n");
  expect_finding("g++ -D_GLIBCXX_USE_CXX11_ABI=0 a.cc -lgflags -lprotobuf 2>&1 | cuda-stack-check explain -",
                 "error[cxx-abi-mismatch]", {"protobuf and gflags were built with another"});
}

TEST_F(Explain, AFunctionIsSoughtInThePartThatShouldHaveIt) {
  NEEDS("$cuda126");
  given("remember CUDA_HOME=$cuda126");
  expect_cause("a.o: undefined reference to `cublasLtNoSuchFunction'\n", "error[symbol-missing]",
               {"libcublasLt.so does not export it"});
}

TEST_F(Explain, TheLoadersMessagesNameTheReleaseThatIsNeeded) {
  expect_cause(
      "ImportError: /srv/x/libcusparse.so.12: undefined symbol: __nvJitLinkAddData_12_1, version libnvJitLink.so.12\n",
      "error[symbol-missing]: __nvJitLinkAddData_12_1 needs nvJitLink 12.1 or later");
  expect_cause(
      "app: /srv/x/libstdc++.so.6: version `CXXABI_1.3.13' not found (required by app)\napp: /srv/x/libstdc++.so.6: "
      "version `GLIBCXX_3.4.29' not found (required by app)\n",
      "error[system-library-too-old]", {"GLIBCXX_3.4.29 needs that of GCC 11"});
  expect_cause(
      "/srv/x/app: libcublasLt.so.11: cannot open shared object file: No such file or directory\nFailed to create "
      "CUDAExecutionProvider.\n",
      "error[library-not-found]", {"built for CUDA 11"});
  expect_cause("/srv/x/libcudnn_cnn.so.9: undefined symbol: cudnnCreateFilterDescriptor, version libcudnn_ops.so.9\n",
               "error[mixed-releases]");
  expect_cause(
      "ld: warning: libprotobuf.so.9, needed by /srv/x/libnet.so, not found\n/srv/x/libnet.so: undefined reference to "
      "`google::protobuf::f()'\n",
      "error[library-not-found]");
}

TEST_F(Explain, TheCompilersOwnMessages) {
  NEEDS("$cuda126", "$protobuf36", "<google/protobuf/message.h>");
  given(
      "echo >k.cu; posing_as_gcc new-g++ 14; echo 'message M {}' >m.proto; $protobuf36/bin/protoc --cpp_out=. m.proto");
  expect_finding("$cuda126/bin/nvcc -arch=compute_20 k.cu 2>&1 | cuda-stack-check explain -",
                 "error[gpu-arch-unsupported]", {"compute_20"});
  expect_finding("$cuda126/bin/nvcc -ccbin ./new-g++ k.cu 2>&1 | cuda-stack-check explain -",
                 "error[host-compiler-unsupported]: this nvcc takes GCC 13 or older");
  expect_finding("g++ -c m.pb.cc 2>&1 | cuda-stack-check explain -", "error[protoc-mismatch]");
  expect_finding(
      "echo 'int x = cudnnSetRNNDescriptor_v6();' | g++ -fdiagnostics-color -xc++ - 2>&1 | cuda-stack-check explain -",
      "error[symbol-missing]", {"removed in cuDNN 9"});
}

TEST_F(Explain, ASubjectThatStartsLikeAnotherMessageHidesNothing) {
  expect_cause("a.cc:1:9: error: 'cudnnSetRNNDescriptor_v6' was not declared in this scope\nmake: *** Error 1\n",
               "error[symbol-missing]: the headers of cuDNN do not declare cudnnSetRNNDescriptor_v6");
}

TEST_F(Explain, ALogReadsTheSameHoweverItWasSaved) {
  write("clean",
        "/srv/nobody/build/lib/libnet.so.1.0.0: undefined reference to `cudnnGetConvolutionForwardAlgorithm'\nmake: "
        "*** Error 1\n");
  for (const char* filter : {"cat", R"(sed 's/$/\r/')", R"(sed 's/undefined/\x1b[1;31m&\x1b[m\x1b[K/')", "fold -w 45",
                             "fold -w 80", "fold -s -w 52", "iconv -t UTF-16", R"(sed 's/ /\xc2\xa0/g')",
                             "fold -w 80 | sed 's/^/2026-01-02T03:04:05.6789012Z #12 34.56 /'",
                             "fold -w 60 | sed 's/^/[12:00:01] web-1  | /'", R"(sed "s/\`/‘/; s/'/’/")",
                             R"(sed "s/\`/\"/; s/'/\"/")", R"(sed "s/\`/\x91/; s/'/\x92 \xff\xfe/")"}) {
    expect_finding(std::string("<clean ") + filter + " | cuda-stack-check explain -",
                   "error[symbol-missing]: the cuDNN that was linked lacks cudnnGetConvolutionForwardAlgorithm");
  }
}

TEST_F(Explain, ACauseStandsOnceWhereverItIsInALongLog) {
  expect_finding("log_with_a_late_repeated_error 200000 999 | cuda-stack-check explain -",
                 "error[gpu-arch-unsupported]", {"(line 200001)", "200999 lines"});
}

TEST_F(Explain, AFloodOfOtherReferencesHidesNoCause) {
  expect_finding("log_with_nvjitlink_after_other_references 50000 | cuda-stack-check explain -",
                 "error[symbol-missing]", {"(line 50001)", "nvJitLink 12.1"});
}

TEST_F(Explain, SaysWhenItRecognisesNothing) {
  expect_success("echo 'undefined reference to `my_function'\\' | cuda-stack-check explain -",
                 {"we recognise nothing in it"});
  expect_refusal("cuda-stack-check explain ./nowhere.log", "cannot read the log './nowhere.log'");
  expect_refusal("cuda-stack-check explain symbol-mising", "did you mean 'symbol-missing'?");
}

TEST_F(Explain, RefusesWhatIsNotText) {
  given("echo 'make: *** Error 1' | gzip >log.gz");
  expect_refusal("cuda-stack-check explain log.gz", "is compressed with gzip; run `gzip -dc log.gz |");
  expect_refusal("cuda-stack-check explain - <log.gz", "standard input is compressed with gzip");
  expect_refusal("cuda-stack-check explain /bin/sh", "run `cuda-stack-check load /bin/sh`");
  expect_refusal("seq 9999 | gzip | tail -c +20 | cuda-stack-check explain -", "is not text");
}

TEST_F(Explain, ReportsAndProfilesMayBePipes) {
  given("cuda-stack-check load /bin/sh --format json >a.json");
  expect_success("cat a.json | cuda-stack-check diff - <(cat a.json)", {});
  expect_refusal("cuda-stack-check check --profile <(echo 'require cudnnn')", "did you mean 'cudnn'?");
  expect_refusal("cuda-stack-check diff a.json <(yes)", "is larger than 64 MiB");
}

TEST_F(Explain, AUrlNamesNoMachine) {
  given("fake_kit kit; remember CUDA_HOME=$PWD/kit");
  expect_cause("libcublas.so.97: cannot open shared object file; see https://example.org/docs/gpu.html\n",
               "error[library-not-found]", {"./kit/lib/libcublas.so.97"});
}

TEST_F(Explain, ASymbolsHistoryClaimsNoMoreThanTheSamples) {
  expect_success("cuda-stack-check explain cusparseScsrmv", {"removed in CUDA 11", "cusparseSpMV"});
  expect_success("cuda-stack-check explain cublasGemmStridedBatchedEx", {"from CUDA 9.2, the oldest that we sampled"});
  expect_success("cuda-stack-check explain ncclCommFinalize", {"since NCCL 2.14 at the latest (2.12 lacks it)"});
  expect_success("cuda-stack-check explain GLIBCXX_3.4.30", {"GCC 12"});
}

TEST_F(Explain, TheManualsPageOfFindingsIsWhatTheProgramPrints) {
  expect_success("cuda-stack-check explain stub-library", {"It is only for linking"});
  expect_success(
      "diff <(cuda-stack-check --findings-page | tail -n +2) <(sed -n '/^## /,$p' $CHECKOUT/docs/findings.md)", {});
}

}  // namespace
}  // namespace csc
