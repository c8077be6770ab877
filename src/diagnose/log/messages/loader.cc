// Files that the loader or the linker finds, and does not take.

#include "diagnose/causes/causes.h"
#include "diagnose/log/messages/message_rule.h"
#include "diagnose/log/rules.h"
#include "model/code.h"
#include "model/finding.h"
#include "util/text.h"

namespace csc {
namespace {

Finding foreign_file_before(const Strings& words) { return file_for_other_processor(words[0]); }

MessageRule means_damage(const char* pattern, const char* damage) {
  return means({pattern}, [damage](const Strings& words) { return damaged_library({words[0], damage}); }).general();
}

}  // namespace

MessageRules loader_messages() {
  return {
      means({"recompile with -fPI"}, Code::kNotPositionIndependent,
            "a static library or object was compiled without -fPIC",
            "link the shared library, or build that file again with -fPIC; nvcc takes it as -Xcompiler -fPIC")
          .general(),
      means({"wrong ELF class", "is incompatible with elf", "is incompatible with aarch64"}, foreign_file_before)
          .unless({"ignored"})
          .general(),
      means({"file in wrong format"}, Code::kWrongArchitecture, "a file on the link line is for another architecture",
            "install the library for the architecture that you build for")
          .general(),
      means_damage("file too short", "it is empty or truncated"),
      means_damage("invalid ELF header", "it is not a library"),
      means({"file format not recognized; treating as linker script"}, Code::kLibraryUnreadable,
            "{0} is not a library; it may be a symlink that was copied as text",
            "install it again, and copy it with cp -P")
          .general(),
      means({"cannot enable executable stack"}, Code::kLibraryRefused,
            "{0} asks for an executable stack, which dlopen refuses from glibc 2.41",
            "use a newer build of it, or run patchelf --clear-execstack on the file"),
      means({"cannot allocate memory in static TLS block"}, Code::kLibraryRefused,
            "{0} needs more static TLS than dlopen has left", "name it in LD_PRELOAD, or import its package first"),
      means({"cannot load any more object with static TLS"}, Code::kLibraryRefused,
            "a library needs more static TLS than dlopen has left",
            "import its package first, or name the library in LD_PRELOAD"),
      means({"shared object cannot be dlopen()ed"}, Code::kLibraryRefused,
            "{0} was linked with -z nodlopen, so dlopen refuses it",
            "link the program with it, or name it in LD_PRELOAD")
          .general(),
      means({"ELF file OS ABI invalid", "ELF file ABI version invalid"}, Code::kLibraryRefused,
            "{0} is marked for another operating system, so the loader refuses it", "install its build for this Linux")
          .general(),
      means({"CPU ISA level is lower than required"}, Code::kLibraryRefused,
            "{0} needs a higher x86-64 level than this CPU has, so the loader refuses it",
            "use a build of it with a lower -march")
          .general(),
      means({"DT_RELR without GLIBC_ABI_DT_RELR"}, Code::kLibraryRefused,
            "{0} has DT_RELR relocations without asking for GLIBC_ABI_DT_RELR, which glibc refuses from 2.36",
            "link it again with -Wl,-z,pack-relative-relocs")
          .general(),
      means({"ELF load command address/offset not", "ELF load command alignment not page-aligned"},
            Code::kLibraryRefused, "{0} is not aligned to this system's pages, so the loader refuses it",
            "use a build for this page size, or one that strip or patchelf has not rewritten")
          .general(),
      means({"failed to map segment from shared object"}, Code::kLibraryRefused, "the loader could not map {0}",
            "move it off a file system that is mounted noexec, or raise the limit on memory (ulimit -v)")
          .warning(),
      means({"The paging file is too small"}, Code::kLibraryRefused,
            "Windows has too little virtual memory to load a DLL", "enlarge the paging file, or start fewer processes")
          .warning(),
      means({"The specified procedure could not be found. Error loading {q}"}, Code::kMixedReleases,
            "{1} met another release of a DLL that it needs (error 127)",
            "take the other CUDA and cuDNN directories off PATH, and import torch before other packages that load them")
          .only_with({"cudnn", "cublas", "cusparse", "cuda", "nvrtc"}),
      means({"Error code 126", "LoadLibrary failed with error 126", "DLL load failed"}, Code::kLibraryNotFound,
            "Windows did not find a DLL that the library needs (error 126)",
            "put the bin directories of the CUDA and cuDNN releases that it was built for on PATH; Python 3.8 and "
            "later need os.add_dll_directory")
          .only_with({"cuda", "cudnn", "tensorrt", "nvinfer", "cublas"})
          .symptom(),
      means({"DLL load failed"}, Code::kLibraryNotFound,
            "Windows did not find a DLL that a Python module needs, and does not say which",
            "if the module uses CUDA, install the CUDA and cuDNN releases that it was built for and put their bin "
            "directories on PATH; it may also be the Visual C++ runtime")
          .warning()
          .symptom(),
  };
}

}  // namespace csc
