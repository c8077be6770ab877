#include "gather/destination/destination.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "components/library_names.h"
#include "components/process_cuda.h"
#include "components/registry.h"
#include "gather/destination/driver_file.h"
#include "model/binary.h"
#include "model/command.h"
#include "model/component.h"
#include "model/facts/destination.h"
#include "model/facts/process.h"
#include "model/facts/python.h"
#include "model/gpu_code.h"
#include "model/library_name.h"
#include "model/load_result.h"
#include "platform/elf/elf_file.h"
#include "platform/fatbin/fatbin.h"
#include "platform/process_pool.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// The static runtime holds the names of its own functions, and of the driver's that it looks up.
Version static_runtime_in(const System& system, const std::string& path) {
  constexpr uint64_t kLargestSection = uint64_t{64} << 20U;
  const std::vector<std::pair<int, Strings>> majors = {{13, {"cudaLogsRegisterCallback", "cuCtxGetDevice_v2"}},
                                                       {12, {"cudaGetDeviceProperties_v2", "cuGetProcAddress_v2"}},
                                                       {11, {"cudaGraphKernelNodeCopyAttributes"}}};
  try {
    const auto holds = [&](const std::string& text) {
      return !find_data_strings(system, path, {text}, kLargestSection).empty();
    };
    if (!holds("/cudart.shm.")) return {};
    const auto* found = first(majors, [&](const auto& major) { return every(major.second, holds); });
    return found == nullptr ? Version{} : Version{{found->first}};
  } catch (const MalformedFile&) {
    return {};  // an archive has no runtime yet
  }
}

// The CUDA that a driver must support for this object, apart from a static runtime.
Version runtime_of(const LoadedObject& object, const Identity& identity) {
  if (identity.component == nullptr || !identity.component->nvidia || identity.stub ||
      identity.component->needs_no_driver)
    return {};
  if (!identity.component->is_cuda_runtime()) return identity.cuda.first(1);
  const Version number = name_version(object.elf->soname);
  return number.first(number.at(0) < 11 ? 2 : 1);
}

// An extension's process has its framework in it too, which has a line of its own.
bool is_of_target(const ProcessFacts& process, const LoadedObject& object) {
  const std::optional<Extension>& extension = process.target.extension;
  return !extension || has(extension->files, object.name);
}

}  // namespace

const GpuCode& gpu_code_in(const System& system, const std::string& path) {
  static std::map<std::string, GpuCode> answers;
  const auto [entry, is_new] = answers.try_emplace(system.status(path).identity);
  if (!is_new) return entry->second;
  GpuCode& code = entry->second = read_gpu_code(system, path);
  const std::optional<ElfInfo> elf = try_read_elf(system, path);
  const bool may_hold_runtime =
      elf && !is_nvidia_library(path) && (elf->is_program || code.count() != 0) &&
      !any(elf->needed, [](const std::string& name) { return plain_name(name) == cuda_component().libraries[0]; });
  if (may_hold_runtime) code.static_runtime = static_runtime_in(system, path);
  return code;
}

DestinationSurvey::DestinationSurvey(System system, Destination named, bool reads_all)
    : system_(std::move(system)), named_(std::move(named)), reads_all_(reads_all) {}

const std::vector<Gpu>& DestinationSurvey::local_gpus() {
  constexpr int kSeconds = 10;
  if (local_gpus_) return *local_gpus_;
  std::vector<Gpu>& gpus = local_gpus_.emplace();
  const std::string program = system_.root().empty() ? system_.find_program("nvidia-smi") : "";
  if (program.empty()) return gpus;
  const Command query{{program, "--query-gpu=compute_cap,name", "--format=csv,noheader"}};
  const Outcome answer = run_commands(system_, {query}, kSeconds)[0];
  for (const std::string& line : lines(answer.ok() ? answer.output : "")) {
    const Version number = leading_version(line);
    const Gpu gpu{trim(after(line, ",")), number.at(0) * 10 + number.at(1)};
    const bool is_listed = any(gpus, [&](const Gpu& known) { return known.capability == gpu.capability; });
    if (number.parts.size() == 2 && !is_listed) gpus.push_back(gpu);
  }
  return gpus;
}

// NVIDIA's container runtime puts an image's package first by itself.
Destination DestinationSurvey::with_forward_compatibility(const std::string& driver_that_loads) const {
  Destination destination = named_;
  const std::string in_image = system_.root().empty() ? "" : system_.in_root("/usr/local/cuda/compat/libcuda.so.1");
  for (const std::string& path : {driver_that_loads, in_image}) {
    if (path.empty() || !system_.is_file(path) || !named_.driver.known()) continue;
    const DriverFile file = read_driver_file(system_, path);
    if (!has(file.compatible_branches, named_.driver.at(0)) || compare(file.release, named_.driver) <= 0) continue;
    destination.kernel_driver = named_.driver;
    destination.driver = file.release;
    destination.library = file;
    break;
  }
  return destination;
}

Destination DestinationSurvey::destination_of(const ProcessFacts& process) {
  if (named_.is_named) return with_forward_compatibility(process.driver);
  Destination here = named_;
  if (process.driver.empty()) return here;
  if (!last_driver_ || last_driver_->path != process.driver) last_driver_ = read_driver_file(system_, process.driver);
  here.library = *last_driver_;
  here.driver = here.library.release;
  here.kernel_driver = kernel_driver_release(system_);
  return here;
}

std::optional<DestinationFacts> DestinationSurvey::survey(const ProcessFacts& process) {
  DestinationFacts facts{destination_of(process), process.target.title, process.target.package, {}, {}, ""};
  if (facts.destination.empty() && process.driver.empty() && !reads_all_) return std::nullopt;
  if (process.target.extension) {
    facts.chooses_among_files = true;
    facts.is_dependency = any(process.target.python->distributions,
                              [&](const Distribution& other) { return other.pin_on(facts.package) != nullptr; });
  }
  for (const LoadedObject& object : process.loads.objects) {
    if (!object.is_mapped() || object.need == Need::kOptional || !is_of_target(process, object)) continue;
    if (is_system_runtime(object.name) || is_driver_library(object.name)) continue;
    const size_t index = process.loads.index_of(object);
    const Identity& identity = process.identities[index];
    CodeFile file{object.path, gpu_code_in(system_, object.file), nullptr, object.need};
    if (is_nvidia_library(object.elf->soname)) {
      file.component = identity.component;
      if (file.component == nullptr) continue;  // we do not know which GPUs it is meant for
      file.is_called = !is_nvidia_library(process.loads.objects[object.parent].elf->soname) ||
                       process.identities[object.parent].component == file.component;
    }
    Version runtime = file.code.static_runtime.known() ? file.code.static_runtime : runtime_of(object, identity);
    if (!runtime.known() && process.target.extension && !process.target.extension->framework.empty())
      runtime = cuda_needed_by(process, index);
    if (object.need == Need::kRequired && runtime.parts > facts.runtime.parts) {
      facts.runtime = runtime;
      facts.runtime_file = object.path;
    }
    if (file.code.count() != 0 || !file.code.unreadable.empty() || file.code.static_runtime.known())
      facts.files.push_back(file);
  }
  const bool uses_gpu = !facts.files.empty() || facts.runtime.known();
  if (!named_.is_named && !uses_gpu) return std::nullopt;
  if (!named_.is_named && !process.driver.empty()) facts.destination.gpus = local_gpus();
  return facts;
}

DestinationFacts DestinationSurvey::survey_file(const std::string& path) const {
  const Component* component = is_nvidia_library(path) ? component_of_library(path) : nullptr;
  return {named_, base_name(path), "", {{path, gpu_code_in(system_, system_.resolve(path)), component}}, {}, ""};
}

}  // namespace csc
