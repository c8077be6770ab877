#pragma once

// An installed torch, and how its torch.utils.cpp_extension builds an extension.

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "model/build.h"
#include "model/string_abi.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

constexpr const char* kTorchRow = "torch";
constexpr const char* kTorchArchList = "TORCH_CUDA_ARCH_LIST";

// The rules change from release to release, so they are read from the installed file. What it lacks stays empty.
struct TorchRules {
  std::string file;
  std::string standard;  // "c++17"
  Strings nvcc_flags;
  bool passes_abi = false;  // it defines _GLIBCXX_USE_CXX11_ABI as torch was built
  bool compares_cuda = false;
  // The C++ compilers that it takes, by the release of CUDA.
  std::map<std::string, Range> gcc_bounds;
  std::map<std::string, Range> clang_bounds;
  Strings archs;                                                // "8.6", "9.0a"
  std::vector<std::pair<std::string, std::string>> arch_names;  // in the order in which it replaces them
  bool takes_native = false;
  bool reads_nvcc_variable = false;     // PYTORCH_NVCC
  bool reads_include_variable = false;  // CUDA_INC_PATH
  bool is_from_conda = false;           // which adds the environment's own include directory
};

struct TorchPackage {
  std::string dir;
  Version version;
  Version cuda;  // unknown if it was built without
  bool is_for_rocm = false;
  bool is_built_from_source = false;
  std::string core_library;  // libc10.so, whose symbols show `abi`
  StringAbi abi = StringAbi::kUnknown;
  TorchRules rules;

  [[nodiscard]] std::string title() const { return trim("torch " + version.text()); }
};

// What an extension's build has besides the compilers and the user's flags, which are in its `Build`.
struct TorchBuild {
  TorchPackage package;
  std::string python_include_dir;
  Strings include_dirs;        // those that come before the toolkit's
  Strings later_include_dirs;  // and after it
  Strings wheel_include_dirs;  // of NVIDIA's wheels in the environment, which torch does not search
  bool bounds_compiler = false;
  std::string other_nvcc;  // a command that compiles the kernels in place of the toolkit's nvcc
};

// torch's CUDA_HOME, which is always two directories above its nvcc.
std::string cuda_home_of(const std::string& nvcc);

// The entries of a TORCH_CUDA_ARCH_LIST as torch sees them. A separator too many gives an empty one.
Strings torch_arch_entries(const TorchRules& rules, const std::string& list);
bool takes_arch_entry(const TorchRules& rules, const std::string& entry);

// "8.6" for "86", and "9.0a" for "90a".
std::string torch_arch_name(const std::string& name);
// "8.0;8.6+PTX".
std::string torch_arch_list(const std::vector<GpuArch>& archs);

// The newest architecture that torch's packages for this CUDA have code for. torch takes a newer GPU for that one.
int newest_torch_arch(const Version& cuda);

}  // namespace csc
