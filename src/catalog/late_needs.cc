#include "catalog/late_needs.h"

#include "support/error.h"
#include "support/files.h"
#include "support/lists.h"

namespace csc {
namespace {

constexpr uint64_t kLargestStringSection = uint64_t{32} << 20U;

// The first is the one that every call needs. The list stops at those that tell something about CUDA.
Strings cudnn_parts(const std::string& soname) {
  const int major = leading_version(after(soname, ".so.")).at(0);
  if (link_name(soname) != "cudnn" || major < 8) return {};
  Strings parts = major == 8 ? Strings{"ops_infer"} : Strings{"graph", "ops", "adv"};
  for (std::string& part : parts) part = join({"libcudnn_", part, ".so.", std::to_string(major)}, "");
  return parts;
}

// The CUDA major that a library's name gives away. cuFFT, cuRAND, cuSOLVER and cuSPARSE count on their own.
Version cuda_of_soname(const std::string& name) {
  if (!has(Strings{"cudart", "cublas", "cublasLt", "nvrtc", "nvJitLink"}, link_name(name))) return {};
  return leading_version(after(name, ".so.")).first(1);
}

Strings opened_cublas(const std::string& path) {
  // Each prediction asks again, and the answer takes a scan.
  static std::map<std::string, Strings> answers;
  const std::string identity = stamp(path).identity;
  if (answers.count(identity) == 0) {
    Strings names = find_data_strings(path, {"libcublasLt.so.", "libcublas.so."}, kLargestStringSection);
    remove_where(names, [](const std::string& name) { return !to_number(after(name, ".so.")); });
    answers[identity] = names;
  }
  return answers[identity];
}

// cudnnGetCudartVersion returns a constant: `mov $n, %eax` on x86-64, `movz w0, #n` on aarch64.
Version returned_cuda_version(const std::string& code, const std::string& machine) {
  const bool arm = machine == "aarch64";
  const auto byte = [&](size_t at) { return static_cast<unsigned>(static_cast<unsigned char>(code[at])); };
  const auto word = [&](size_t at) {
    return byte(at) | byte(at + 1) << 8U | byte(at + 2) << 16U | byte(at + 3) << 24U;
  };
  for (size_t at = 0; at + (arm ? 4 : 5) <= code.size(); at += arm ? 4 : 1) {
    if (arm ? (word(at) & 0xffe0001fU) != 0x52800000U : byte(at) != 0xb8) continue;
    const unsigned value = arm ? (word(at) >> 5U) & 0xffffU : word(at + 1);
    if (value >= 8000 && value < 30000 && value % 10 == 0 && value % 1000 < 200)
      return {{static_cast<int>(value / 1000)}};
  }
  return {};
}

CudaBuild from_library_names(const std::string& file, Strings names, const std::string& verb) {
  remove_where(names, [](const std::string& name) { return !cuda_of_soname(name).known(); });
  if (names.empty()) return {};
  return {cuda_of_soname(names[0]), file, verb + " " + in_words(names), names};
}

CudaBuild read_cudnn_build(const std::string& path, const ElfInfo& elf) {
  Strings files;
  for (const std::string& part : cudnn_parts(elf.soname)) files.push_back(path_join(dir_name(real_path(path)), part));
  remove_where(files, [](const std::string& file) { return !is_file(file); });
  files.push_back(path);
  for (const std::string& file : files) {
    CudaBuild build = from_library_names(file, read_elf(file).needed, "needs");
    if (!build.cuda.known()) build = from_library_names(file, opened_cublas(file), "opens");
    if (build.cuda.known()) return build;
  }
  const Version cuda = returned_cuda_version(read_function(files[0], "cudnnGetCudartVersion"), elf.machine);
  return {cuda, files[0], "reports CUDA " + cuda.text() + " in cudnnGetCudartVersion", {}};
}

CudaBuild read_nccl_build(const std::string& path) {
  for (const std::string& text : find_data_strings(path, {"+cuda"}, kLargestStringSection)) {
    const Version cuda = leading_version(after(text, "+cuda"));
    if (cuda.known()) return {cuda.first(1), path, "has +cuda" + cuda.text() + " in its version", {}};
  }
  return {};
}

}  // namespace

CudaBuild read_cuda_build(const Component& component, const std::string& path, const ElfInfo& elf) {
  if (!component.nvidia || elf.is_archive) return {};
  CudaBuild build = from_library_names(path, elf.needed, "needs");
  if (build.cuda.known()) return build;
  try {
    if (component.name == "cudnn") return read_cudnn_build(path, elf);
    if (component.name == "nccl") return read_nccl_build(path);
    if (component.name == "tensorrt") {
      // Where TensorRT does not link cuBLAS, it can do without.
      build = from_library_names(path, opened_cublas(path), "can open");
      build.needs.clear();
      return build;
    }
  } catch (const MalformedFile&) {
    return {};  // the loader's prediction names a damaged file
  }
  return {cuda_of_soname(elf.soname), path, "is " + elf.soname, {}};
}

std::vector<LateNeed> late_needs(const LoadedObject& object) {
  std::vector<LateNeed> needs;
  for (const std::string& part : cudnn_parts(object.elf.soname)) needs.push_back({part, !needs.empty()});
  if (!starts_with(object.elf.soname, "libcudnn_")) return needs;
  try {
    for (const std::string& name : opened_cublas(object.path)) needs.push_back({name, false});
  } catch (const MalformedFile&) {
    return needs;  // the loader does not read sections, so damage there is not its concern
  }
  return needs;
}

bool is_driver_library(const std::string& name) {
  return starts_with_any(base_name(name),
                         {"libcuda.so", "libnvidia-", "libnvdla", "libcudla.so", "libnvmedia", "libnvrm"});
}

bool is_stub(const std::string& path) { return base_name(dir_name(real_path(path))) == "stubs"; }

}  // namespace csc
