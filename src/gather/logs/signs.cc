#include "gather/logs/signs.h"

#include <string>
#include <vector>

#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

std::vector<Sign> compiler_signs() {
  return {
      {"was not declared in this scope", ClueKind::kUndeclared},
      {"has not been declared", ClueKind::kUndeclared},
      {"does not name a type", ClueKind::kUndeclared},
      {"unknown type name {q}", ClueKind::kUndeclared},
      {"undeclared (first use", ClueKind::kUndeclared},
      {"undeclared here", ClueKind::kUndeclared},
      {"undeclared identifier '{w}", ClueKind::kUndeclared},
      {"undeclared identifier", ClueKind::kUndeclared},
      {"identifier {q} is undefined", ClueKind::kUndeclared},
      {"implicit declaration of function {q}", ClueKind::kUndeclared},
      {"there are no arguments to {q}", ClueKind::kUndeclared},
      {"在此作用域中尚未声明", ClueKind::kUndeclared},
      {"No such file or directory: '{w}", ClueKind::kProgram},
      {"No such file or directory", ClueKind::kHeader},
      {"没有那个文件或目录", ClueKind::kHeader},
      {"file not found", ClueKind::kHeader},
      {"cannot open source file {q}", ClueKind::kHeader},
      {"has no member named {q}", ClueKind::kMember},
      {"has no member class {q}", ClueKind::kMember},
      {"has no member {q}", ClueKind::kMember},
      {"no member named {q} in {q}", ClueKind::kMember},
      {"no template named {q} in", ClueKind::kMember},
      {"no type named {q} in", ClueKind::kMember},
      {"is not a member of", ClueKind::kMember},
      {"in namespace '*' does not name", ClueKind::kMember},
      {"too few arguments", ClueKind::kArguments},
      {"too many arguments", ClueKind::kArguments},
      {"no matching function for call to", ClueKind::kArguments},
      {"function does not take", ClueKind::kArguments},
      {"parameter packs not expanded with", ClueKind::kUnexpandedPack},
      // MSVC's numbers are the same in every language.
      {"error C2039: {q}", ClueKind::kMember},
      {"error C2065: {q}", ClueKind::kUndeclared},
      {"error C2660", ClueKind::kArguments},
      {"error C3861: {q}", ClueKind::kUndeclared},
      {"error C1083: *'{w}", ClueKind::kHeader},
  };
}

std::vector<Sign> linker_signs() {
  return {
      {"undefined reference to symbol {q}", ClueKind::kUnlinked},
      {"undefined reference to {q}", ClueKind::kUndefinedReference},
      {"undefined reference due to --no-allow-shlib-undefined: {r}", ClueKind::kUndefinedReference},
      {"undefined reference: {r}", ClueKind::kUndefinedReference},
      {"undefined symbol: {r}", ClueKind::kUndefinedSymbol},
      {"unresolved external symbol {w}", ClueKind::kUndefinedReference},
      {"无法解析的外部符号 {w}", ClueKind::kUndefinedReference},
      {"référence indéfinie vers {q}", ClueKind::kUndefinedReference},
      {"definierter Verweis auf {q}", ClueKind::kUndefinedReference},
      {"ссылка на {q}", ClueKind::kUndefinedReference},
      {"referencia a {q} sin definir", ClueKind::kUndefinedReference},
      {"未定义的引用", ClueKind::kUndefinedReference},
      {", needed by *not found", ClueKind::kNeededLibrary},
      {"cannot find -l{w}", ClueKind::kLinkName},
      {"找不到 -l{w}", ClueKind::kLinkName},
      {"unable to find library -l{w}", ClueKind::kLinkName},
      {"library not found for -l{w}", ClueKind::kLinkName},
      {"library not found: {w}", ClueKind::kLinkName},
      {"LNK1104: *'{w}", ClueKind::kLinkName},
      {"LNK1181: *'{w}", ClueKind::kLinkName},
      {"skipping incompatible {w} when", ClueKind::kSkippedLibrary},
  };
}

std::vector<Sign> loader_signs() {
  return {
      {"with link time reference", ClueKind::kRelocation},
      {"Cannot load symbol {w}", ClueKind::kUnloadable},
      {"Could not load symbol {w}", ClueKind::kUnloadable},
      {"procedure entry point {w} could not be located", ClueKind::kUnloadable},
      {": version {q} not found", ClueKind::kVersion},
      {"cannot open shared object file", ClueKind::kLibrary},
      {"无法打开共享对象文件", ClueKind::kLibrary},
      {"=> not found", ClueKind::kLibrary},
      {"is not found or cannot be loaded", ClueKind::kLibrary},
      {"not found in the system path", ClueKind::kLibrary},
      {"Could not load dynamic library {q}", ClueKind::kLibrary},
      {"Could not dlopen library {q}", ClueKind::kLibrary},
      {"Could not load library {w}", ClueKind::kLibrary},
      {"Could not load: {w}", ClueKind::kLibrary},
      {"t open CUDA library {w}", ClueKind::kLibrary},
      {"Cannot load {w}", ClueKind::kLibrary},
      {"Failed to dlopen {w}", ClueKind::kLibrary},
      {"Unable to load library {q}", ClueKind::kLibrary},
      {"Unable to load library: {q}", ClueKind::kLibrary},
      {"Unable to open library: {q}", ClueKind::kLibrary},
      {"Error loading shared library {w}", ClueKind::kLibrary},
      {"third-party dynamic library ({w}", ClueKind::kLibrary},

      {"Unable to load any of *libcudnn{w}", ClueKind::kCudnnPart},
      // Windows.
      {"Could not locate {w} Please make sure", ClueKind::kLibrary},
      {"Could not find module {q}", ClueKind::kLibrary},
      {"Could not find: {w} Is it on your PATH", ClueKind::kLibrary},
      {"Could not find {q}. TensorFlow requires", ClueKind::kLibrary},
      {"which depends on {q} which is missing", ClueKind::kLibrary},
      {"Error loading {q} or one of its", ClueKind::kLibrary},
      {"cannot proceed because {w} was not found", ClueKind::kLibrary},
      {"Unable to load DLL {q}", ClueKind::kLibrary},
  };
}

std::vector<Sign> build_system_signs() {
  return {
      // CMake, and the Find modules that projects copy from each other.
      {"No CMAKE_CUDA_COMPILER could be found", ClueKind::kPart, "nvcc"},
      {"CMAKE_CUDA_COMPILER not set, after EnableLanguage", ClueKind::kPart, "nvcc"},
      {"The CMAKE_CUDA_COMPILER: {w} is not a full path", ClueKind::kPart, "nvcc"},
      {"compiler set in environment variable CUDACXX", ClueKind::kPart, "nvcc"},
      {"Looking for a CUDA compiler - NOTFOUND", ClueKind::kPart, "nvcc"},
      {"Failed to find nvcc", ClueKind::kPart, "nvcc"},
      {"Could not find 'nvcc", ClueKind::kPart, "nvcc"},
      {"Specify CUDA_TOOLKIT_ROOT_DIR", ClueKind::kPart, "cuda"},
      {"CUDA_TOOLKIT_ROOT_DIR not found or specified", ClueKind::kPart, "cuda"},
      {"CUDA Toolkit not found", ClueKind::kPart, "cuda"},
      {"CUDA cannot be found", ClueKind::kPart, "cuda"},
      {"cannot find the CUDA libraries", ClueKind::kPart, "cuda"},
      {"Unable to find cuda_runtime.h", ClueKind::kPart, "cuda"},
      {"Unable to find cudart library", ClueKind::kPart, "cuda"},
      {"cannot find the cuDNN libraries", ClueKind::kPart, "cudnn"},
      {"Cannot find cuDNN library", ClueKind::kPart, "cudnn"},
      {"Failed to find nvToolsExt", ClueKind::kPart, "nvToolsExt"},
      {"Could NOT find {w}", ClueKind::kPart},
      {"configuration file provided by {q}", ClueKind::kPart},
      {"links to: {w} but the target", ClueKind::kPart},
      {"contains: {w} but the target", ClueKind::kPart},
      {"links to target {q} but the target", ClueKind::kPart},
      {"(ADVANCED)", ClueKind::kPart},
      {"linked by target", ClueKind::kPart},
      {"used as include directory in", ClueKind::kPart},
      {"-NOTFOUND', needed by", ClueKind::kPart},
      {"-NOTFOUND: not found", ClueKind::kPart},
      {"-NOTFOUND.lib", ClueKind::kPart},
      {"-NOTFOUND.obj", ClueKind::kPart},
      {"-NOTFOUND: No such file", ClueKind::kPart},
      {"-NOTFOUND: program not found", ClueKind::kPart},
      // Meson and pkg-config.
      {"ERROR: Dependency {q} not found", ClueKind::kPart},
      {"ERROR: Dependency lookup for {w}", ClueKind::kPart},
      {"or static library {q} not found", ClueKind::kPart},
      {"ERROR: Program {q} not found", ClueKind::kPart},
      {"Unknown compiler(s): [['{w}", ClueKind::kPart},
      {"Could not find suitable CUDA compiler", ClueKind::kPart, "nvcc"},
      {"t find requested CUDA module {q}", ClueKind::kPart},
      {"No package {q} found", ClueKind::kPart},
      {"was not found in the pkg-config search path", ClueKind::kPart},
      // Bazel, with TensorFlow's rules.
      {"Could not find any {w}", ClueKind::kPart},
      {"Cannot find cuda library {w}", ClueKind::kPart},
      {"Cannot find cudnn.h", ClueKind::kPart, "cudnn"},
      {"Cannot find cuda toolkit path", ClueKind::kPart, "cuda"},
      {"No library found under: {w}", ClueKind::kPart},
      {"missing input file {q}", ClueKind::kPart},
      {"Invalid path to {w}", ClueKind::kPart},
      // setuptools, and the scripts that call it.
      {"CUDA_HOME environment variable is not set", ClueKind::kPart, "nvcc"},
      {"CUDA_HOME does not exist", ClueKind::kPart, "nvcc"},
      {"CUDA_HOME is not set", ClueKind::kPart, "nvcc"},
      {"Cannot find CUDA_HOME", ClueKind::kPart, "nvcc"},
      {"nvcc was not found", ClueKind::kPart, "nvcc"},
      {"nvcc not found", ClueKind::kPart, "nvcc"},
      {"nvcc not in path", ClueKind::kPart, "nvcc"},
      {"nvcc binary could not be located", ClueKind::kPart, "nvcc"},
      {"Could not find nvcc", ClueKind::kPart, "nvcc"},
      {"nvcc compiler not found", ClueKind::kPart, "nvcc"},
      {"Could not find CUDA installation", ClueKind::kPart, "cuda"},
      {"Your CUDA environment is invalid", ClueKind::kPart, "cuda"},
      // Shells, make and distutils.
      {"command not found", ClueKind::kProgram},
      {"Command not found", ClueKind::kProgram},
      {"未找到命令", ClueKind::kProgram},
      {": not found", ClueKind::kProgram},
      {"is not recognized as an internal", ClueKind::kProgram},
      {"failed: No such file or directory", ClueKind::kProgram},
  };
}

std::vector<Sign> context_signs() {
  return {
      {"ing directory {q}", ClueKind::kDirectory},  // "Entering" or "Leaving", from make and Ninja
      {"Found CUDA {w} in:", ClueKind::kCudaRelease},
      {"Found CUDA: *(found version {q}", ClueKind::kCudaRelease},
      {"Found CUDAToolkit: *(found version {q}", ClueKind::kCudaRelease},
      {"CUDA detected: {w}", ClueKind::kCudaRelease},
      {"CUDA compiler identification is NVIDIA {w}", ClueKind::kCudaRelease},
      {"Cuda compilation tools, release {w}", ClueKind::kCudaRelease},
      {"Driver Version: {w}", ClueKind::kDriverRelease},
      {"Nvidia driver version: {w}", ClueKind::kDriverRelease},
      {"Could not find cuda drivers", ClueKind::kNoDriver},
      {"does not appear to be running on this host", ClueKind::kNoDriver},
      {"Linking of rule '//{w}", ClueKind::kProject},
      {"compilation of rule '//{w}", ClueKind::kProject},
      {"Building wheel for {w}", ClueKind::kProject},
      {"-packages{w}", ClueKind::kPythonFrame},
      {"libcudnn{w}", ClueKind::kNativeFrame, "libcudnn"},
      {"libnvinfer{w}", ClueKind::kNativeFrame, "libnvinfer"},
      {"Traceback (most recent call", ClueKind::kProgress},
      {"ms/step - {w}", ClueKind::kProgress},
      {"Successfully installed {w}", ClueKind::kProgress},
      {"Successfully built {w}", ClueKind::kProgress},
      {"Build completed successfully", ClueKind::kProgress},
      {"Configuring done", ClueKind::kProgress},
      {"Build files have been written", ClueKind::kProgress},
      {"Built target {w}", ClueKind::kProgress},
      {"Init COMPLETE", ClueKind::kProgress},
      {"Created device /", ClueKind::kProgress},
      {"Created TensorFlow device", ClueKind::kProgress},
      {"CMake Warning {r}", ClueKind::kCMakeWarning},
      {"CMake Error {r}", ClueKind::kCMakeError},
  };
}

}  // namespace

std::vector<Sign> signs_with(const Strings& known_messages) {
  // Of several of these that fit, the first counts. Every known message that fits counts too.
  std::vector<Sign> signs = compiler_signs();
  append(signs, linker_signs());
  append(signs, loader_signs());
  append(signs, build_system_signs());
  append(signs, context_signs());
  for (const char* pattern :
       {"Could not find {w}", "Cannot find {w}", "Unable to find {w}", "Failed to find {w}", "Could not locate {w}",
        "not found", "NOT found", "is required but", "is not found", "could not be found"}) {
    signs.push_back({pattern, ClueKind::kPartInOwnWords});
  }
  for (const std::string& pattern : known_messages) signs.push_back({pattern, ClueKind::kKnownMessage});
  return signs;
}

}  // namespace csc
