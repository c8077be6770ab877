#include "builds/cmake/failed_configure.h"

#include <string>

#include "builds/cmake/cache.h"
#include "builds/cmake/version_readers.h"
#include "builds/job.h"
#include "components/registry.h"
#include "components/requirements.h"
#include "gather/toolchain/flag_files.h"
#include "model/build.h"
#include "model/code.h"
#include "model/component.h"
#include "model/finding.h"
#include "model/kernel_flags.h"
#include "model/library_name.h"
#include "model/remedy.h"
#include "model/report.h"
#include "model/request.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

// CMake's attempts to identify the CUDA compiler, from CMakeError.log or, since 3.26, CMakeConfigureLog.yaml.
struct CudaAttempt {
  std::string compiler;
  std::string host;
};

CudaAttempt last_cuda_attempt(const System& system, const std::string& dir) {
  CudaAttempt attempt;
  bool is_cuda = false;
  for (const char* log : {"CMakeError.log", "CMakeConfigureLog.yaml"}) {
    for (const std::string& line : system.read_lines(concat({dir, "/CMakeFiles/", log}))) {
      if (contains(line, "compiler identification source file")) is_cuda = contains(line, "the CUDA compiler");
      if (is_cuda && starts_with(line, "Compiler: ")) attempt = {after(line, ": "), ""};
      if (is_cuda && starts_with(line, "Id flags: ") && contains(line, "-ccbin="))
        attempt.host = replace_all(before(after(line, "-ccbin="), ";"), "\"", "");
    }
  }
  return attempt;
}

Place cached_place(const CMakeCache& cache, const std::string& name) {
  const std::string value = cache.value(name);
  if (value.empty() || ends_with(value, "NOTFOUND")) return {};
  return {value, Origin::named_in(Setting::variable(name))};
}

void take_cuda_compiler(const System& system, const CMakeCache& cache, const std::string& dir, Request& request) {
  // The logs keep the attempts of earlier runs, which a compiler that CMake has since accepted outdates.
  const CudaAttempt attempt =
      cache.value("CMAKE_CUDA_COMPILER_ID").empty() ? last_cuda_attempt(system, dir) : CudaAttempt{};
  if (attempt.compiler.empty() && cache.entries().count("CMAKE_CUDA_COMPILER") == 0) return;
  KernelBuild& kernels = request.build.kernels;
  const auto take = [&](Place& place, const std::string& logged, const char* variable) {
    const std::string path = logged.empty() ? cached_place(cache, variable).path : logged;
    // The environment's setting keeps its name, if it is the one that CMake took.
    if (!path.empty() && !system.same_file(path, place.path))
      place = {path, Origin::named_in(Setting::variable(variable))};
  };
  take(kernels.compiler, attempt.compiler, "CMAKE_CUDA_COMPILER");
  take(kernels.host, attempt.host, "CMAKE_CUDA_HOST_COMPILER");
  if (const Place list = cached_place(cache, "CMAKE_CUDA_ARCHITECTURES"); !list.empty()) {
    kernels.cmake_archs = list;
    kernels.archs = parse_archs(list.path, list.origin);
  }
  if (const Place flags = cached_place(cache, "CMAKE_CUDA_FLAGS"); !flags.empty())
    kernels.flags = parse_flags(system, flags.path, flags.origin.setting);
  add_requirement(request, nvcc_component().name, false);
}

bool is_about(const std::string& variable, const Component& component) {
  if (component.is_cuda_runtime())
    return is_one_of(variable, {"CUDAToolkit_NVCC_EXECUTABLE", "CUDAToolkit_SENTINEL_FILE", "CUDA_TOOLKIT_ROOT_DIR"});
  return has(component.header_variables, variable) || has(component.library_variables, variable) ||
         is_one_of(upper(variable), {upper(component.name) + "_DIR", upper(component.name) + "_INCLUDE",
                                     upper(component.name) + "_INCLUDE_DIR", upper(component.name) + "_LIBRARY",
                                     upper(component.name) + "_LIBRARY_RELEASE"});
}

// Returns the variables that CMake sought for the component in vain, if it found no part of it that way.
Strings take_component(const System& system, const CMakeCache& cache, const Component& component, Request& request) {
  Strings unfound;
  bool is_found = false;
  Hints& hints = request.search.hints[component.name];
  for (const auto& [name, value] : cache.entries()) {
    if (!is_about(name, component) || value.empty()) continue;
    const Place place = cached_place(cache, name);
    if (place.empty()) {
      // A project often asks for a package's configuration first, and then searches by itself.
      if (name != "CUDAToolkit_SENTINEL_FILE") unfound.push_back(name);
      continue;
    }
    is_found = true;
    if (has(component.libraries, link_name(value))) hints.library = place;
    if (system.is_file(path_join(value, component.header))) hints.header_dirs = {place};
    if (name == "CUDAToolkit_NVCC_EXECUTABLE") hints.root = {dir_name(dir_name(value)), place.origin};
    if (name == "CUDA_TOOLKIT_ROOT_DIR") hints.root = place;
  }
  if (is_found)
    remove_where(unfound,
                 [](const std::string& name) { return ends_with(name, "_DIR") && !contains(name, "INCLUDE"); });
  if (is_found && unfound.empty()) add_requirement(request, component.name, false);
  return unfound;
}

Finding unfound_by_cmake(const Component& component, const Strings& variables) {
  Finding finding{
      Code::kComponentNotFound, Severity::kError, {component.name}, "CMake did not find " + component.title};
  finding.evidence = {{"not found", in_words(variables), "CMakeCache.txt"},
                      {"doubt", "the cache does not say whether the project can do without it; CMake's message does"}};
  finding.fixes = {concat({"pass -D", component.root_variables[0], "=<its directory>"}),
                   where_to_get("install " + component.package.where_to_get)};
  return finding;
}

}  // namespace

Job job_of_failed_configure(const System& system, const CMakeCache& cache, const std::string& dir,
                            const Request& base) {
  Request request = base;
  if (const Place compiler = cached_place(cache, "CMAKE_CXX_COMPILER"); !compiler.empty()) {
    request.build.compiler = {compiler.path};
    request.build.compiler_setting = compiler.origin.setting;
    request.build.cxxflags = parse_flags(system, cache.value("CMAKE_CXX_FLAGS"), Setting::variable("CMAKE_CXX_FLAGS"));
    request.build.ldflags =
        parse_flags(system, cache.value("CMAKE_EXE_LINKER_FLAGS"), Setting::variable("CMAKE_EXE_LINKER_FLAGS"));
  }
  request.build.protoc = cached_place(cache, "Protobuf_PROTOC_EXECUTABLE");
  request.build.protoc_unknown = true;
  take_cuda_compiler(system, cache, dir, request);

  Job job{base, {}, {}, {}};
  for (const Component& component : catalog()) {
    if (component.root_variables.empty() || component.is_dependency()) continue;
    const Strings unfound = take_component(system, cache, component, request);
    if (!unfound.empty()) job.last_resorts.push_back(unfound_by_cmake(component, unfound));
  }
  prepend(job.last_resorts, find_stale_version_readers(system, cache.value("CMAKE_HOME_DIRECTORY"), request));
  if (!request.requirements.empty()) job.builds = {request};
  job.rows = {
      project_row(kConfigureRow, Status::kUnknown, "CMake did not finish, so only what it had chosen is checked")};
  job.known_failure = "CMake did not finish configuring '" + dir +
                      "', and nothing that it had chosen of the stack is at fault; its own message says why";
  return job;
}

}  // namespace csc
