// Symbols that a compiler, a linker or the loader missed.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <vector>

#include "model/code.h"
#include "model/facts/log.h"
#include "model/remedy.h"
#include "model/string_abi.h"
#include "rules/log_facts.h"
#include "rules/matchers.h"
#include "util/version.h"

namespace csc {
namespace {

using testing::IsEmpty;

TEST_F(LogRules, TheLocalCopyTellsAnUnlinkedLibraryFromAnOldOne) {
  misses_symbol("my_function");
  EXPECT_THAT(findings(), IsEmpty());
  misses_symbol("cublasGemmGroupedBatchedEx");
  EXPECT_THAT(findings(), IsOneError(Code::kSymbolMissing, {"or none was linked", "exported since CUDA 12.5"}));
  has_local("/kit/libcublas.so", "12.6.4", Export::kPresent);
  EXPECT_THAT(findings(), IsOneError(Code::kBuildFlagMissing, {"the link line lacks libcublas", "-L/kit -lcublas"}));
  has_local("/kit/libcublas.so", "12.0.1", Export::kAbsent);
  ASSERT_THAT(findings(), IsOneError(Code::kSymbolMissing, {"/kit/libcublas.so does not export it (cuBLAS 12.0.1)"}));
  const std::vector<Wanted> wanted = findings()[0].remedies.wanted;
  ASSERT_THAT(wanted, testing::SizeIs(1));
  EXPECT_EQ(range_text(wanted[0].cuda), ">=12.5");
}

TEST_F(LogRules, AFunctionOfEveryReleaseShowsThatNoneWasLinked) {
  misses_symbol("cudnnGetConvolutionForwardAlgorithm");
  EXPECT_THAT(findings(), IsOneError(Code::kSymbolMissing, {"removed in cuDNN 8"}));
  misses_symbol("cudnnCreate");
  EXPECT_THAT(findings(), IsOneError(Code::kBuildFlagMissing, {"put -lcudnn at the end of the link line"}));
}

TEST_F(LogRules, HeadersOfAnotherReleaseAreShown) {
  misses_symbol("cublasGemmGroupedBatchedEx");
  LocalComponent& local = has_local("/old/libcublas.so", "12.0.1", Export::kAbsent);
  local.header = "/new/cublas_v2.h";
  EXPECT_THAT(findings(), testing::Not(IsOneError(Code::kSymbolMissing, {"the compiler takes"})));
  local.header_version = leading_version("12.6.4");
  EXPECT_THAT(findings(), IsOneError(Code::kSymbolMissing, {"the compiler takes /new/cublas_v2.h (cuBLAS 12.6.4)"}));
}

TEST_F(LogRules, AnUndeclaredNameCountsOnlyIfSomeReleaseHadIt) {
  misses_symbol("cusparseOfMyOwn", MissedBy::kCompiler);
  EXPECT_THAT(findings(), IsEmpty());
  misses_symbol("cusparseScsrmv", MissedBy::kCompiler);
  EXPECT_THAT(findings(), IsOneError(Code::kSymbolMissing, {"the headers of cuSPARSE do not declare cusparseScsrmv",
                                                            "removed in CUDA 11", "port the code to cusparseSpMV"}));
}

TEST_F(LogRules, AFunctionThatTheLoaderMissesMayShowMixedParts) {
  LostSymbol& symbol = misses_symbol("cudnnCreateFilterDescriptor", MissedBy::kLoader);
  symbol.version = "libcudnn_ops.so.9";
  symbol.user = "/opt/app";
  EXPECT_THAT(findings(), IsOneError(Code::kSymbolMissing, {"the cuDNN that was loaded lacks", "load /opt/app`"}));
  symbol.user = "/kit/libcudnn_cnn.so.9";
  EXPECT_THAT(findings(), IsOneError(Code::kMixedReleases, {"libcudnn_cnn.so.9 met another part of cuDNN"}));
}

TEST_F(LogRules, TheSymbolsOfALostLibraryAreNoSecondCause) {
  misses_library("libprotobuf.so.9").by_linker = true;
  misses_symbol("google::protobuf::ShutdownProtobufLibrary()");
  misses_symbol("cudnnCreate", MissedBy::kDlsym);
  EXPECT_THAT(findings(), IsOneError(Code::kLibraryNotFound, {"libprotobuf.so.9"}));
  facts.libraries.clear();
  EXPECT_THAT(findings(), testing::SizeIs(2));
}

TEST_F(LogRules, TheNewestSuffixNamesTheNvjitlinkThatIsNeeded) {
  misses_symbol("__myJitLinkAddData_12_1", MissedBy::kLoader);
  EXPECT_THAT(findings(), IsEmpty());
  misses_symbol("__nvJitLinkAddData_12_1", MissedBy::kLoader);
  misses_symbol("__nvJitLinkComplete_12_4", MissedBy::kLoader);
  EXPECT_THAT(findings(), IsOneError(Code::kSymbolMissing, {"needs nvJitLink 12.4 or later"}));
}

TEST_F(LogRules, ALinkWithoutADeviceLink) {
  misses_symbol("RegisterLinkedBinary_a_cu");
  EXPECT_THAT(findings(), IsEmpty());
  misses_symbol("__cudaRegisterLinkedBinary_a_cu");
  misses_symbol("__cudaRegisterLinkedBinary_b_cu");
  EXPECT_THAT(findings(), IsOneError(Code::kBuildFlagMissing, {"without a device link", "nvcc -dlink"}));
}

TEST_F(LogRules, TheLocalCopyTellsTheCausesOfACxxReferenceApart) {
  misses_symbol("mine::SetUsageMessage(std::string const&)");
  EXPECT_THAT(findings(), IsEmpty());
  misses_symbol("gflags::SetUsageMessage(std::string const&)");
  EXPECT_THAT(findings(), IsOneError(Code::kCxxAbiMismatch, {"gflags seems to have been built with another"}));
  has_local("/usr/lib/libgflags.so", "2.2.2", Export::kWithOtherString);
  EXPECT_THAT(findings(), IsOneError(Code::kCxxAbiMismatch, {"the code uses the old std::string ABI",
                                                             "gflags was built with another", "_CXX11_ABI=1"}));
  has_local("/usr/lib/libgflags.so", "2.2.2", Export::kAbsent);
  EXPECT_THAT(findings(), IsOneError(Code::kHeaderLibraryMismatch, {"does not export gflags::SetUsageMessage"}));
  has_local("/usr/lib/libgflags.so", "2.2.2", Export::kPresent);
  EXPECT_THAT(findings(), IsOneError(Code::kBuildFlagMissing, {"the link line lacks libgflags"}));
}

TEST_F(LogRules, ALocalCopyThatHasAllDoesNotSpeakForALinkThatMissesOnlyStrings) {
  misses_symbol("gflags::SetUsageMessage(std::__cxx11::string const&)");
  misses_symbol("gflags::SetVersionString(std::__cxx11::string const&)");
  has_local("/usr/lib/libgflags.so", "2.2.2", Export::kPresent).copy.abi = StringAbi::kNew;
  EXPECT_THAT(findings(), IsOneError(Code::kCxxAbiMismatch, {"seems to have been built with another", "and 1 more"}));
}

TEST_F(LogRules, TheAbiDoesNotExplainANameWithoutAString) {
  misses_symbol("gflags::SetUsageMessage(std::string const&)");
  misses_symbol("gflags::ShutDownCommandLineFlags()");
  has_local("/usr/lib/libgflags.so", "2.2.2", Export::kWithOtherString);
  facts.symbols[1].local_export = Export::kPresent;
  EXPECT_THAT(findings(), IsOneError(Code::kHeaderLibraryMismatch, {"or none was linked"}));
}

TEST_F(LogRules, OneAbiIsOneCauseForAllLibraries) {
  misses_symbol("gflags::SetUsageMessage(std::string const&)");
  misses_symbol("google::protobuf::MessageLite::ParseFromString(std::string const&)");
  has_local("/usr/lib/libgflags.so", "2.2.2", Export::kWithOtherString);
  has_local("/usr/lib/libprotobuf.so", "3.21.12", Export::kWithOtherString);
  EXPECT_THAT(findings(), IsOneError(Code::kCxxAbiMismatch, {"protobuf and gflags were built with another"}));
}

TEST_F(LogRules, AbseilIsUnlinkedInABuildAndOfAnotherReleaseAtRunTime) {
  LostSymbol& symbol = misses_symbol("absl::lts_20240116::Mutex::Lock()");
  EXPECT_THAT(findings(), IsOneError(Code::kBuildFlagMissing, {"the link line lacks Abseil's libraries"}));
  symbol.missed_by = MissedBy::kLoader;
  EXPECT_THAT(findings(), IsOneError(Code::kHeaderLibraryMismatch, {"the Abseil library is of another release"}));
}

TEST_F(LogRules, AnExtensionForAnotherReleaseOfItsFramework) {
  misses_symbol("_ZN4mine6detail4failEv", MissedBy::kLoader);
  EXPECT_THAT(findings(), IsEmpty());
  misses_symbol("_ZN3c106detail4failEv", MissedBy::kLoader);
  EXPECT_THAT(findings(),
              IsOneError(Code::kSymbolMissing, {"built against another release of PyTorch", "c10::detail::fail()"}));
}

}  // namespace
}  // namespace csc
