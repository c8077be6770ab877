#include <string>

#include "diagnose/causes/causes.h"
#include "model/code.h"
#include "model/finding.h"
#include "model/string_abi.h"
#include "util/text.h"

namespace csc {
namespace {

std::string string_abi_title(StringAbi abi) {
  if (abi == StringAbi::kLibcxx) return "libc++";
  return abi == StringAbi::kOld ? "the old std::string ABI" : "the C++11 std::string ABI";
}

// People know the old one by the macro that chooses it.
std::string string_abi_title_and_macro(StringAbi abi) {
  if (abi == StringAbi::kOld) return string_abi_title(abi) + " (_GLIBCXX_USE_CXX11_ABI=0)";
  return string_abi_title(abi);
}

std::string string_abi_headline(const OtherStringAbi& mismatch) {
  const bool is_single = mismatch.libraries.size() == 1;
  const std::string libraries = in_words(mismatch.libraries);
  const std::string were_built = libraries + (is_single ? " was" : " were") + " built with ";
  const std::string user_uses = mismatch.user + " uses " + string_abi_title_and_macro(mismatch.users_abi);
  if (mismatch.is_guess) {
    return user_uses + ", but " + libraries + (is_single ? " seems" : " seem") +
           " to have been built with another, or to be another release";
  }
  if (mismatch.libraries_abi == StringAbi::kUnknown) return user_uses + ", but " + were_built + "another";
  // Against libc++, it does not matter which of its two strings libstdc++ gave them.
  if (mismatch.users_abi == StringAbi::kLibcxx) return were_built + "libstdc++, but " + user_uses;
  return were_built + string_abi_title_and_macro(mismatch.libraries_abi) + ", but " + user_uses;
}

}  // namespace

StringAbi string_abi_of_name(const std::string& name) {
  if (contains(name, "std::__1::")) return StringAbi::kLibcxx;
  return contains_any(name, {"__cxx11", "[abi:cxx11]"}) ? StringAbi::kNew : StringAbi::kOld;
}

std::string string_abi_flag(const OtherStringAbi& mismatch) {
  if (mismatch.libraries_abi == StringAbi::kLibcxx) return "-stdlib=libc++";
  if (mismatch.users_abi == StringAbi::kLibcxx) return "-stdlib=libstdc++";
  return mismatch.users_abi == StringAbi::kNew ? "-D_GLIBCXX_USE_CXX11_ABI=0" : "-D_GLIBCXX_USE_CXX11_ABI=1";
}

Finding other_string_abi(const OtherStringAbi& mismatch, const OtherCopyAdvice& advise) {
  Finding finding = error_finding(Code::kCxxAbiMismatch, string_abi_headline(mismatch));
  const std::string rebuilt = " built with " + string_abi_title(mismatch.users_abi);
  if (mismatch.libraries.size() == 1) {
    finding.fixes = {advise(a_or_an(mismatch.libraries[0]) + rebuilt)};
  } else {
    finding.fixes = {"use copies of " + in_words(mismatch.libraries) + rebuilt};
  }
  finding.fixes.emplace_back("build " + mismatch.user + " with " + string_abi_flag(mismatch) +
                             ", if the other C++ libraries allow");
  return finding;
}

}  // namespace csc
