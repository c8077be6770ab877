// nvcc, the parts of its toolkit, and the host compiler.

#include <string>

#include "components/drivers.h"
#include "components/symbol_history.h"
#include "diagnose/causes/causes.h"
#include "diagnose/log/messages/message_rule.h"
#include "model/code.h"
#include "model/finding.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

constexpr const char* kOlderHost = "name an older compiler in CUDAHOSTCXX or -ccbin, or use a newer toolkit";
constexpr const char* kOneToolkit =
    "take the other toolkit's directories out of PATH, CPATH and the -I flags, and build from scratch; "
    "`cuda-stack-check check nvcc` shows where each part comes from";

std::string toolkit_of_isa(const std::string& isa) {
  for (const Version& cuda : sampled_cuda_releases()) {
    if (compare(isa_of_toolkit(cuda), leading_version(isa)) == 0) return "CUDA " + cuda.text() + " (PTX " + isa + ")";
  }
  return "PTX " + isa;
}

Finding ptx_newer_than_ptxas(const Strings& words) {
  Finding finding =
      error_finding(Code::kMixedReleases, "the PTX is for " + toolkit_of_isa(words[1]) +
                                              ", but the ptxas that got it is for " + toolkit_of_isa(words[2]));
  finding.fixes = {"put the bin directory of the newer toolkit first on PATH, or install its cuda-nvcc"};
  return finding;
}

Finding ptx_newer_than_driver(const Strings& words) {
  Finding finding =
      error_finding(Code::kDriverTooOld, "the PTX is for " + toolkit_of_isa(words[1]) +
                                             ", but the driver compiles only up to " + toolkit_of_isa(words[2]));
  finding.fixes = {"update the driver, or use a toolkit that is no newer than the CUDA that nvidia-smi shows"};
  return finding;
}

}  // namespace

MessageRules compiler_messages() {
  return {
      means({"gcc versions later than {w}"}, Code::kHostCompilerUnsupported, "this nvcc takes GCC {1} or older",
            kOlderHost),
      means({"unsupported GNU version"}, Code::kHostCompilerUnsupported, "the host's GCC is too new for this nvcc",
            kOlderHost)
          .vague(),
      means(
          {"unsupported clang version", "of the host compiler ('{w}') is not supported",
           "Host compiler targets unsupported OS", "unsupported ICC configuration", "unsupported pgc++ configuration"},
          Code::kHostCompilerUnsupported, "the host compiler is not one that this nvcc supports",
          "name a supported GCC in CUDAHOSTCXX or -ccbin, or use a newer toolkit"),
      means({"libc++ is not supported on x86"}, Code::kHostCompilerUnsupported, "nvcc does not support libc++ on x86",
            "drop -stdlib=libc++, or compile the CUDA code with Clang"),
      means({"is greater than the maximum required version by CUDA {w}",
             "is less than the minimum required version by CUDA {w}"},
            Code::kHostCompilerUnsupported, "the host compiler is outside the range that CUDA {1} supports",
            "set CC and CXX to a compiler in the range that the message gives"),
      means({"re trying to build PyTorch with a too old version of GCC"}, Code::kHostCompilerUnsupported,
            "the host's GCC is too old for PyTorch's headers", "set CC and CXX to GCC 9 or later"),
      means({"exception specification is incompatible with that of previous function"}, Code::kHostCompilerUnsupported,
            "CUDA's math headers clash with those of glibc 2.41 or later",
            "use a newer toolkit, or build against an older glibc"),
      means({"__float128 is not supported on this target", "contains a 128-bit floating-point, which is not supported"},
            Code::kHostCompilerUnsupported, "the CUDA compiler does not know the __float128 of the host's headers",
            "build with -std=c++17 in place of -std=gnu++17, or use a newer toolkit"),
      means({"invalid argument to attribute '__malloc__", "attribute '__malloc__' does not take arguments"},
            Code::kHostCompilerUnsupported, "this nvcc cannot compile the headers of glibc 2.34 or later",
            "use CUDA 11.4.1 or later"),
      means({"user-defined literal operator not found", "type name is not allowed",
             "expression must have a constant value"},
            Code::kHostCompilerUnsupported, "this nvcc cannot compile the standard library of the host's GCC",
            kOlderHost)
          .only_with({"/bits/c++config.h", "/type_traits("})
          .vague(),
      means(
          {"Failed to preprocess host compiler properties", "cannot execute 'cc1plus", "error trying to exec 'cc1plus"},
          Code::kHostCompilerUnsupported, "the host compiler that nvcc calls is absent or has no C++ support",
          "install the g++ of the same version as gcc, or name another in CUDAHOSTCXX or -ccbin")
          .vague(),
      means({"unsupported Microsoft Visual Studio version",
             "nvcc cannot find a supported version of Microsoft Visual Studio"},
            Code::kHostCompilerUnsupported, "this nvcc does not support this version of Visual Studio (MSVC)",
            "use a newer toolkit, or an MSVC toolset in the range that the message gives; MSVC 19.40 and later need "
            "CUDA 12.4 or later"),
      means({"Unexpected compiler version, expected CUDA {w}"}, Code::kHostCompilerUnsupported,
            "the standard library of this Visual Studio (MSVC) needs CUDA {1} or later",
            "use CUDA {1} or later, or an older MSVC toolset"),
      means({"Cannot find compiler 'cl.exe' in PATH"}, Code::kComponentNotFound,
            "nvcc did not find its host compiler, Visual Studio's cl.exe",
            "install Visual Studio's C++ tools, and build from its x64 Native Tools Command Prompt"),
      means({"cudafe++' died with status 0xC0000005"}, Code::kHostCompilerUnsupported,
            "nvcc crashed, as it does with Visual Studio's 32-bit cl.exe",
            "build from the x64 Native Tools Command Prompt"),
      means({"CUDA compiler and CUDA toolkit headers are incompatible"}, Code::kMixedReleases,
            "nvcc compiles with the headers of another toolkit", kOneToolkit),
      means({"__cudaLaunch' passed 2 arguments", "__cudaLaunch' requires 2 arguments", "__cudaLaunch' was not declared",
             "invocation '__cudaLaunch"},
            Code::kMixedReleases, "nvcc compiles with the crt/ headers of another CUDA release", kOneToolkit),
      means({"Unsupported .version {w} current version is {q}"}, ptx_newer_than_driver)
          .only_with({"application ptx input"}),
      means({"Unsupported .version {w} current version is {q}"}, ptx_newer_than_ptxas),
      means({"newer than toolkit", "ABI version '{w}' is incompatible with target ABI", "Uncompress failed"},
            Code::kMixedReleases, "an object file or a library is from a newer CUDA than the nvlink that links it",
            kOneToolkit)
          .only_with({"nvlink", "fatbinary"}),
      means({"Unknown option {q}"}, Code::kMixedReleases,
            "a part of the toolkit does not know the option {1}, so it is of another release than nvcc", kOneToolkit)
          .only_with({"fatbinary fatal", "ptxas fatal", "nvlink fatal"}),
      means({"Unknown option {q}"}, Code::kVersionOutOfRange, "this nvcc is too old for the option {1}",
            "use a newer toolkit; `nvcc --version` shows which one is first on PATH")
          .only_with({"generate-dependencies-with-compile", "-threads", "'threads", "forward-unknown", "compress-mode",
                      "extended-lambda", "allow-unsupported-compiler", "static-global-template-stub"}),
      means({"Unknown option {q}"}, Code::kBuildFlagMissing, "nvcc was given the option {1}, which it does not know",
            "pass the host compiler's options through -Xcompiler, or add -forward-unknown-to-host-compiler")
          .only_with({"nvcc fatal"}),
      means({"is not defined for option 'std"}, Code::kVersionOutOfRange, "this nvcc is too old for -std={0}",
            "use a newer toolkit: C++14 needs CUDA 9, C++17 needs CUDA 11, and C++20 needs CUDA 12; `nvcc --version` "
            "shows which one is first on PATH"),
      means({"The version of CUB in your include path is not compatible"}, Code::kMixedReleases,
            "CUB and Thrust are of different releases",
            "take the separate CUB out of the -I flags and CUB_HOME, since CUDA 11 and later have their own"),
      means({"texture is not a template", "surface is not a template", "no template named 'texture"},
            Code::kSourceIncompatible, "the code uses texture references, which CUDA 12 removed",
            "port it to texture objects, or use CUDA 11"),
      means({"__CUDACC_VER__ is no longer supported"}, Code::kSourceIncompatible,
            "the code uses __CUDACC_VER__, which CUDA 9 removed",
            "update the library that uses it, usually Eigen or Boost"),
      means({"Instruction {q} without '.sync' is not supported"}, Code::kSourceIncompatible,
            "the code uses warp functions without _sync, which sm_70 and later lack",
            "port it to __shfl_sync, __ballot_sync and the like"),
      means({"cudaMemLocation'"}, Code::kSourceIncompatible,
            "the code gives cudaMemAdvise or cudaMemPrefetchAsync a device number, and CUDA 13 takes a cudaMemLocation",
            "pass a cudaMemLocation, or use CUDA 12")
          .only_with({"convert", "conversion", "incompatible"}),
      means({"It is an error to include both cublas.h and cublas_v2.h"}, Code::kSourceIncompatible,
            "the code includes both cublas.h and cublas_v2.h, which CUDA 12 refuses", "include only cublas_v2.h"),
      means({"requires at least C++{w}", "libcu++ requires C++{w}"}, Code::kCxxStandardTooOld,
            "CCCL (Thrust, CUB and libcu++) needs C++{1}", "build with -std=c++{1} or later, also in nvcc's flags")
          .only_with({"Thrust", "CUB", "libcu++", "CCCL"})
          .unless({"warning"}),
      means({"support for the ISO C++ 2011"}, Code::kCxxStandardTooOld, "a header needs C++11",
            "build with -std=c++11 or later, also in nvcc's flags"),
      means({"or later compatible compiler is required"}, Code::kCxxStandardTooOld, "PyTorch's headers need {0}",
            "raise -std to that standard"),
      means({"You need C++{w} to compile PyTorch"}, Code::kCxxStandardTooOld, "PyTorch's headers need C++{1}",
            "build with -std=c++{1}, also in nvcc's flags")
          .vague(),
      means({"string_view' in namespace 'std' does not name"}, Code::kCxxStandardTooOld, "a header needs C++17",
            "build with -std=c++17 or later"),
      means({"cannot find libdevice for", "cannot find CUDA installation"}, Code::kComponentNotFound,
            "Clang did not find the CUDA toolkit and its nvvm/libdevice",
            "name the toolkit's directory with --cuda-path"),
      means({"Unresolved extern function", "requires separate compilation mode"}, Code::kBuildFlagMissing,
            "device code calls a function of another file, or launches a kernel, without separate compilation",
            "compile with -rdc=true, or set CMake's CUDA_SEPARABLE_COMPILATION"),
      means({"): error:"}, Code::kHostCompilerUnsupported,
            "nvcc failed inside the headers of the host compiler, which is usually too new for it", kOlderHost)
          .only_with(
              {"/include/c++/", "-gnu/bits/", "/usr/include/bits/", "/lib/gcc/", "/lib64/gcc/", "\\MSVC\\", "/MSVC/"})
          .warning()
          .symptom(),
      means({"Path to libdevice library not specified"}, Code::kComponentNotFound,
            "nvcc did not find the rest of its toolkit, as happens when it is called through a symlink or a copy",
            "put the toolkit's own bin directory first on PATH"),
      means({"redefinition of argument {q}"}, Code::kBuildFlagMissing, "nvcc was given the option {1} twice",
            "take one of them out of the flags")
          .only_with({"nvcc fatal"}),
      means({"helper_cuda.h: No such file", "helper_math.h: No such file", "helper_functions.h: No such file"},
            Code::kComponentNotFound,
            "the code includes a header of the CUDA samples, which are not in the toolkit from CUDA 11.6",
            "get NVIDIA's cuda-samples, and add its Common directory with -I"),
      means({"nvcuvid.h: No such file", "nvEncodeAPI.h: No such file"}, Code::kComponentNotFound,
            "the code includes a header of the Video Codec SDK, which is not in the toolkit from CUDA 10",
            "install that SDK, and add its Interface directory with -I"),
      means({"can be used to override this version check", "No supported gcc/g++ host compiler found"},
            Code::kHostCompilerUnsupported, "the host compiler is not one that this nvcc supports", kOlderHost)
          .vague(),
  };
}

}  // namespace csc
