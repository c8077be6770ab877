#include "model/code.h"

#include <stdexcept>
#include <string>
#include <vector>

#include "util/lists.h"
#include "util/text.h"

namespace csc {

const std::vector<CodeDescription>& described_codes() {
  static const std::vector<CodeDescription> codes = {
      {Code::kComponentNotFound, "component-not-found",
       "A component is not where the build looks, or only a part of it is.",
       "its header or library is absent, its headers are incomplete, or Abseil or CUDA's headers are absent where "
       "needed; nvcc or a part of its toolkit is absent; with `--python`, torch, its CUDA support or `Python.h` is "
       "absent",
       "", "", "", "Install it with its headers, or name its directory. `list` shows the copies on this machine."},
      {Code::kVersionOutOfRange, "version-out-of-range", "A component's version is outside what was asked for.",
       "the headers or the library miss the range", "a profile names another release as the tested one", "",
       "cuDNN is older than the wheel that torch, TensorFlow or JAX asks for",
       "Use another installed copy, or install one in the range."},
      {Code::kSymbolMissing, "symbol-missing",
       "A function is not declared by the headers, or not exported by the library. It may be newer than this release, "
       "or removed from it.",
       "a required function is not declared, or not exported; the sources call one that the stack lacks",
       "the copy that would load lacks a symbol; a header that could not be read may switch the call off",
       "the copy that would load lacks a symbol or a version", "a host may supply it",
       "`explain SYMBOL` says which releases have it. Use one of them, or port the code."},
      {Code::kHeaderLibraryMismatch, "header-library-mismatch",
       "The headers and the library are of different releases. The compiler and the linker search separately, so each "
       "can find another installation.",
       "the releases differ and the probe fails; one of NVIDIA's has another major; cuDNN is older than its headers; "
       "Abseil is not the one that protobuf was built against",
       "the probe passes although NVIDIA's library is older, or protobuf or glog is of another release; an older copy "
       "would load",
       "", "", "Take both from one installation, usually by dropping or reordering a `-I` or `-L`."},
      {Code::kCudaMajorMismatch, "cuda-major-mismatch",
       "A library was built for another CUDA major. One version of cuDNN, NCCL or onnxruntime has builds for several.",
       "a library needs libraries of another CUDA major that would not load, or its headers do not compile with this "
       "toolkit; torch refuses the major of nvcc",
       "the other CUDA would load too, or is linked into it or into an extension for torch",
       "libraries of a CUDA that this machine does not have are missing", "a library for another CUDA would load",
       "Install the build for your CUDA. A symlink from one major to another does not work."},
      {Code::kProtocMismatch, "protoc-mismatch",
       "Generated code is from a protoc that does not fit the protobuf headers.",
       "protoc's output does not compile with the headers; a generated file among the sources does not",
       "it is of another release, but compiles; another patch release is a note", "", "",
       "Use the protoc that came with the headers, and generate the code again."},
      {Code::kCxxAbiMismatch, "cxx-abi-mismatch",
       "Two parts disagree about `std::string`: one has `_GLIBCXX_USE_CXX11_ABI=0`, or libc++, and the other has not. "
       "The same function then has two link names.",
       "the link fails over the `std::string` ABI, libc++ or gflags' namespace; an extension would have another one "
       "than torch",
       "the copy that would load has the other ABI", "it has the symbol with another `std::string`", "",
       "Build everything with one setting, or use libraries that were built with yours."},
      {Code::kCxxStandardTooOld, "cxx-standard-too-old",
       "A library's headers need a newer C++ than the build asks for.",
       "the headers need a newer C++ than the build asks for",
       "CMake raises the standard only for targets that link ours", "", "",
       "Raise `-std`, or use an older release of the library."},
      {Code::kBuildFlagMissing, "build-flag-missing",
       "What is installed would do, but the build lacks a directory, a library or a definition.",
       "the build lacks a directory, library or definition, `NDEBUG` included, or has archives in the wrong order",
       "a configuration file has a setting that its tool does not read as it was meant", "", "",
       "Add the flag that the finding names. A library goes after the objects that use it."},
      {Code::kNotPositionIndependent, "not-position-independent",
       "A static library was compiled without `-fPIC`, and must go into a shared library or a PIE.",
       "an archive cannot go into a shared library or a PIE", "", "", "",
       "Link the shared library, or build the static one with `-fPIC`."},
      {Code::kWrongArchitecture, "wrong-architecture", "A file is for another architecture.",
       "the library is for another architecture", "",
       "the file, or every copy of a library that the loader sees, is for another architecture", "",
       "Install the build for the architecture that you compile for."},
      {Code::kSystemLibraryTooOld, "system-library-too-old",
       "The libstdc++ or glibc in use is older than a library needs. Often an environment's old copy hides the "
       "system's.",
       "libstdc++ or glibc lacks a needed version", "only `LD_LIBRARY_PATH` brings the old one",
       "libstdc++, libgcc or glibc lacks a version", "",
       "Take the old copy off the path, or update it. `explain GLIBCXX_3.4.29` names the release that has a version."},
      {Code::kDuplicateLibrary, "duplicate-library",
       "Two copies of a library that keeps global state are in one process, or two packages own one file.",
       "two copies of protobuf, gflags or glog make the probe fail",
       "the probe survives them, or cannot be run; a Linux driver hides that of WSL",
       "a package's CPU build has overwritten its GPU build; two libraries register one .proto file",
       "two copies of protobuf, gflags or glog see each other; two distributions own one library",
       "Have every part use the same shared copy."},
      {Code::kLibraryNotFound, "library-not-found", "The loader would not find a library.",
       "a library needs another that is nowhere; a link line of the project has one that the linker cannot find",
       "it is off the run-time path, or is opened only on first use; the driver's absence is a note",
       "a library is nowhere, off the path, or in `ld.so.conf` but not in the cache; the driver's absence is a note",
       "`LD_PRELOAD` names it",
       "Install it, or put its directory on the RPATH or on `LD_LIBRARY_PATH`. `load --tree` lists the places "
       "searched."},
      {Code::kLibraryUnreadable, "library-unreadable", "A library's file is empty, cut short or no ELF file.",
       "a library is empty, cut short or not ELF", "only `LD_LIBRARY_PATH` brings it",
       "the file that the loader takes is empty, cut short or no library", "", "Install its package again."},
      {Code::kLibraryRefused, "library-refused", "The loader finds a library and will not take it.", "", "",
       "`dlopen` refuses it for an executable stack (from glibc 2.41), `-z nodlopen` or too much static TLS; or the "
       "loader "
       "does for its OS ABI, its x86-64 level or its packed relocations",
       "the library is opened on first use, and only some features need it",
       "Use another build of it. `patchelf --clear-execstack` clears the request for an executable stack."},
      {Code::kSonameMismatch, "soname-mismatch", "A file or a symlink poses as another major of a library.",
       "a file that is opened on first use is really another major",
       "`LD_LIBRARY_PATH` has a part in that, or the file stands in for one that was linked",
       "a file poses as another major, and is NVIDIA's or lacks something", "another library does so, and binds",
       "Remove it, and install the real major."},
      {Code::kMixedReleases, "mixed-releases",
       "The parts of one library, or a CUDA compiler and its headers, come from different releases.",
       "cuDNN's sub-libraries are of different releases; a kernel does not build with the headers of another toolkit "
       "than nvcc's",
       "`LD_LIBRARY_PATH` has a part in that, or another library's parts differ and load; the kernel builds all the "
       "same",
       "one part of a library lacks another's symbols, or cuDNN's sub-libraries are of different releases",
       "other parts differ and load", "Take all parts from one installation."},
      {Code::kStubLibrary, "stub-library",
       "A stub from a toolkit's `stubs` directory would load at run time. It is only for linking, and every call into "
       "it "
       "fails.",
       "", "a link-time stub would load", "a link-time stub would load", "",
       "Take that directory off the loader's path."},
      {Code::kHostCompilerUnsupported, "host-compiler-unsupported",
       "The CUDA toolkit does not work with the host's compiler or its C library.",
       "the toolkit refuses the host compiler, or cannot compile its standard library or its glibc's headers; Clang is "
       "too old for the toolkit; torch refuses the C++ compiler, or nvcc cannot compile torch's headers with its host",
       "", "", "", "Name an older host compiler in `CUDAHOSTCXX`, or use a newer toolkit."},
      {Code::kGpuArchUnsupported, "gpu-arch-unsupported",
       "A GPU architecture is one that the toolkit has dropped or does not know yet, or the code has none for this "
       "GPU.",
       "the CUDA compiler rejects a requested architecture; torch refuses its list of them, or has neither a list nor "
       "a GPU; the toolkit, those architectures or a library has no code for a GPU that you name",
       "none of them runs on this machine's GPU, or the toolkit has dropped it", "a file has no code for the GPU",
       "the GPU is a Jetson's, or it is this machine's and the program was only just linked",
       "Change the list of architectures, or the toolkit."},
      {Code::kDriverTooOld, "driver-too-old",
       "NVIDIA's driver is too old for the toolkit, or its two halves do not fit.",
       "the driver is older than the toolkit's major (before CUDA 11, its minor), or refuses to start",
       "there is no GPU; the GPU would get only PTX that the driver cannot compile; an older minor is otherwise a note",
       "the driver is older than the runtime's major, does not know the GPU, or cannot compile the only PTX for it",
       "it is this machine's and the program was only just linked; it cannot read kernels that are compressed with "
       "zstd",
       "Update the driver, or use an older toolkit. Data-centre GPUs can also use the cuda-compat package."},
      {Code::kDriverNotWorking, "driver-not-working", "There is a driver, and it does not start.", "",
       "`cuInit` fails for another reason than a lack of GPUs or a mismatch of the driver's halves", "", "",
       "The finding names the usual cause of that number. `nvidia-smi` and `dmesg` say more."},
      {Code::kSourceIncompatible, "source-incompatible",
       "The project's code does not compile against this stack, typically over a field or an overload that was "
       "removed.",
       "a file of the project does not compile", "a header that could not be read may switch the line off", "", "",
       "Adapt the lines, or use the release that the code was written for."},
      {Code::kProbeFailed, "probe-failed", "A probe failed in a way that we cannot classify.",
       "a step failed for a reason that we do not recognise; the tool's words are quoted",
       "a step ran out of time or was killed", "", "", "Run the replay script to see the tool's whole output."},
  };
  return codes;
}

std::string code_name(Code code) {
  for (const CodeDescription& description : described_codes()) {
    if (description.code == code) return description.name;
  }
  throw std::logic_error("a finding code has no description");
}

Strings code_names() {
  Strings names;
  for (const CodeDescription& description : described_codes()) names.emplace_back(description.name);
  return names;
}

const CodeDescription* find_code(const std::string& name) {
  return first(described_codes(), [&](const CodeDescription& description) { return name == description.name; });
}

}  // namespace csc
