// Errors that any code can have, and that are the stack's only where they name one of its types or files.

#include <optional>
#include <string>

#include "diagnose/causes/causes.h"
#include "diagnose/log/rules.h"
#include "model/code.h"
#include "model/facts/log.h"
#include "model/finding.h"
#include "util/text.h"

namespace csc {
namespace {

Finding host_compiler_fault(const std::string& headline, const std::string& fix) {
  Finding finding = error_finding(Code::kHostCompilerUnsupported, headline);
  finding.fixes = {fix};
  return finding;
}

// nvcc's front end writes "FILE(12): error", and lacks the built-ins of a GCC that is newer than itself.
bool is_builtin_of_newer_gcc(const CompilerError& error) {
  const std::string& line = error.line.text;
  return starts_with(error.name, "__") && contains(line, "): error") &&
         contains_any(line, {"/include/c++/", "/lib/gcc/", "/bits/", "intrin.h"});
}

// Device functions that the headers declare only for newer architectures.
bool is_of_newer_gpus(const std::string& name) {
  return is_one_of(name, {"__dp4a", "__ldg", "__hfma2", "__hfma", "__hadd2", "__hmul2", "__hsub2", "__hmul", "__hsub",
                          "__hneg", "__nanosleep", "__reduce_add_sync", "__match_any_sync", "__bfloat1622float2",
                          "__bfloat162bfloat162", "__float22bfloat162_rn"});
}

std::string file_of_error(const CompilerError& error) { return before(error.line.text, " error"); }

// The C++ standard that brought a name which the compiler misses in namespace std, or 0.
int standard_of_missed_name(const CompilerError& error) {
  if (error.kind != CompilerError::Kind::kNoMember || !contains(error.line.text, "'std'")) return 0;
  if (is_one_of(error.name,
                {"enable_if_t", "decay_t", "remove_cv_t", "conditional_t", "make_unique", "index_sequence"}))
    return 14;
  if (is_one_of(error.name,
                {"string_view", "optional", "variant", "any", "nullopt", "is_same_v", "void_t", "in_place_t"}))
    return 17;
  if (is_one_of(error.name, {"weak_ordering", "strong_ordering", "partial_ordering", "source_location"})) return 20;
  return 0;
}

// An error inside the headers of the stack or in generated code is not the project's own.
std::optional<Finding> error_inside_stack(const CompilerError& error) {
  const std::string file = file_of_error(error);
  const int standard = standard_of_missed_name(error);
  if (standard != 0 && contains_any(file, {"absl/", "google/protobuf/", "glog/", "/c10/", "/ATen/", "include/torch/",
                                           "include/tensorflow/"})) {
    const std::string number = std::to_string(standard);
    Finding finding = error_finding(Code::kCxxStandardTooOld, "a library's header needs C++" + number);
    finding.fixes = {"build with -std=c++" + number + " or later"};
    return finding;
  }
  if (contains_any(file, {".pb.h", ".pb.cc"}) &&
      contains_any(error.line.text, {"PROTOBUF_", "google::protobuf", "'google'"})) {
    return other_protoc({Witness::kBuildLog});
  }
  if (contains_any(file, {"absl/", "google/protobuf/"}) && contains(after(error.line.text, " error"), "absl")) {
    Finding finding = error_finding(
        Code::kMixedReleases, "the headers of Abseil do not fit protobuf, each other or the C++ standard of the build");
    finding.fixes = {
        "keep one Abseil on the include path, and build with the standard that it was built with; `cuda-stack-check "
        "check protobuf` shows both"};
    finding.grounds.last_resort = true;
    return finding;
  }
  return std::nullopt;
}

std::optional<Finding> cause_of_compiler_error(const CompilerError& error) {
  using Kind = CompilerError::Kind;
  if (std::optional<Finding> inside = error_inside_stack(error)) return inside;
  if (error.kind == Kind::kUnexpandedPack && contains(error.line.text, "std_function.h")) {
    return host_compiler_fault("this nvcc cannot compile the standard library of the host's GCC",
                               "use GCC 10 as the host compiler, or CUDA 11.6.2 or later");
  }
  if (error.kind != Kind::kUndeclared) return std::nullopt;
  if (is_of_newer_gpus(error.name)) {
    Finding finding = error_finding(
        Code::kGpuArchUnsupported,
        "the code calls device functions that need a newer GPU architecture than it is being compiled for");
    finding.fixes = {
        "take the older architectures out of -arch, -gencode, CMAKE_CUDA_ARCHITECTURES or TORCH_CUDA_ARCH_LIST, or "
        "name your GPU's there"};
    return finding;
  }
  if (starts_with(error.name, "_Float") || is_builtin_of_newer_gcc(error)) {
    return host_compiler_fault("this nvcc does not know the types of the host's GCC and glibc",
                               "use an older host compiler, or a newer toolkit");
  }
  return std::nullopt;
}

}  // namespace

void explain_compiler_errors(const LogFacts& facts, Findings& findings) {
  for (const CompilerError& error : facts.compiler_errors) {
    if (const std::optional<Finding> finding = cause_of_compiler_error(error)) {
      findings.push_back(*finding);
      quote_log(error.line, findings.back());
    }
  }
}

}  // namespace csc
