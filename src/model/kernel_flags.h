#pragma once

// Reads how a build compiles its kernels. The compiler gets the flags as they are; what is read here only serves to
// name a culprit and to word a fix.

#include <string>
#include <vector>

#include "model/build.h"
#include "model/setting.h"
#include "util/text.h"

namespace csc {

// nvcc reads these two from the environment, and puts them before and after its arguments.
constexpr const char* kNvccPrependFlags = "NVCC_PREPEND_FLAGS";
constexpr const char* kNvccAppendFlags = "NVCC_APPEND_FLAGS";

// One option of nvcc or Clang, with its value.
struct KernelOption {
  enum class Kind {
    kOther,
    kHost,       // -ccbin
    kFile,       // --options-file
    kForwarded,  // -Xcompiler and the like
    kArch,       // of which the last counts
    kCode,
    kGencode,
    kClangArch,
  };
  Kind kind = Kind::kOther;
  Flags flags;  // one word, or two
  std::string name = {};
  std::string value = {};
  Origin origin = {};

  [[nodiscard]] bool names_archs() const {
    return kind == Kind::kArch || kind == Kind::kCode || kind == Kind::kGencode || kind == Kind::kClangArch;
  }
};

std::vector<KernelOption> kernel_options(const Flags& flags);
// Whether nvcc gives the option's value to the host compiler.
bool is_for_host_compiler(const std::string& option);
Flags flags_of_options(const std::vector<KernelOption>& options);

// The architectures that the option seems to mean, even if it is misspelled. One that is only a step on the way, as
// after "arch=", is neither real nor PTX.
std::vector<GpuArch> archs_in(const KernelOption& option);
void add_arch(std::vector<GpuArch>& archs, const GpuArch& arch);

// Splits as nvcc splits its variables: at white space outside double quotes, which stay in the words.
Strings nvcc_words(const std::string& text, const char* separators = " \t\r\n");

// A list as CMake ("70;80-real"), PyTorch ("7.0 8.6+PTX") or TensorFlow ("sm_70,compute_80") spells it. Throws
// UserError.
std::vector<GpuArch> parse_archs(const std::string& text, const Origin& origin);
// Whether enable_language(CUDA) takes this for CMAKE_CUDA_ARCHITECTURES.
bool is_cmake_arch_list(const std::string& text);

// Adds flags of nvcc or Clang. Those that CMake wrote into a target's flags from its host compiler and its list of
// architectures go back there, since those are what the user can change; the compiler gets the same from them.
void add_kernel_flags(KernelBuild& kernels, const Flags& flags);

// "70-real;80", as in CUDAARCHS.
std::string archs_text(const std::vector<GpuArch>& archs);

// The flags that CMake makes of a list. TensorFlow's are spelled differently and mean the same.
Strings arch_flags(const std::vector<GpuArch>& archs, bool for_clang);

// 75 for "75" and 90 for "90a"; 0 for "all" and "native".
int arch_number(const std::string& name);

}  // namespace csc
