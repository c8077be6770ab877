#include "builds/commands/probe_builds.h"

#include <cstddef>
#include <string>
#include <vector>

#include "builds/commands/compiler_call.h"
#include "gather/builds/link_lines.h"
#include "gather/builds/surveyed_build.h"
#include "model/build.h"
#include "model/build_graph.h"
#include "model/flags.h"
#include "model/kernel_flags.h"
#include "model/setting.h"
#include "model/source_kind.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

// A precompiled header brings in the whole project, and a header that is not there may be yet to come.
Flags without_unusable_headers(const System& system, const Flags& flags) {
  Flags kept;
  for (size_t i = 0; i < flags.size(); ++i) {
    const bool is_for_clang = flags[i].text == "-Xclang" && i + 3 < flags.size() && flags[i + 1].text == "-include";
    const size_t header = i + (is_for_clang ? 3 : 1);
    const bool forces =
        is_for_clang || (is_one_of(flags[i].text, {"-include", "--pre-include"}) && header < flags.size());
    if (forces && (contains(flags[header].text, "cmake_pch") || !system.is_file(flags[header].text))) {
      i = header;
    } else {
      kept.push_back(flags[i]);
    }
  }
  return kept;
}

// What nvcc would hand to the host's linker.
Flags linker_flags_of_nvcc(const Flags& flags, const Strings& toolkit_dirs, const Setting& compiler) {
  Flags result;
  const Strings words = flag_words(flags);
  std::string runtime = "static";
  for (size_t i = 0; i < flags.size(); ++i) {
    const std::string name = before(words[i], "=");
    const bool takes_value = is_one_of(name, {"-Xlinker", "--linker-options", "-cudart", "--cudart", "-L", "-l"});
    const bool has_next = takes_value && name == words[i] && i + 1 < words.size();
    if (!takes_value) {
      if ((starts_with_any(words[i], {"-l", "-L"}) && words[i] != "-lineinfo") || is_link_input(words, i))
        result.push_back(flags[i]);
      continue;
    }
    const std::string value = has_next ? words[++i] : after(words[i], "=");
    if (contains(name, "cudart")) {
      runtime = value;
    } else {
      result.push_back({(contains(name, "linker") ? "-Wl," : name) + value, flags[i].setting});
    }
  }
  for (const std::string& dir : toolkit_dirs) result.push_back({"-L" + dir, compiler});
  if (runtime != "none") result.push_back({runtime == "shared" ? "-lcudart" : "-lcudart_static", compiler});
  for (const char* library : {"-lrt", "-lpthread", "-ldl"}) result.push_back({library, compiler});
  return result;
}

std::string probe_compiler(const CompileSetup& setup, const Flags& flags, const Link& link) {
  if (!setup.has_cuda_compiler() && (setup.language == SourceKind::kC || is_cxx_compiler(setup.compiler)))
    return setup.compiler;
  if (is_cxx_compiler(link.linker)) return link.linker;
  for (const KernelOption& option : kernel_options(flags)) {
    if (option.kind == KernelOption::Kind::kHost && is_cxx_compiler(option.value)) return option.value;
  }
  return "g++";
}

Place protoc_of(const System& system, const SurveyedBuild& build, const std::string& target) {
  const std::vector<Generation>& generations = build.graph.generations;
  if (generations.empty()) return {};
  const Generation* own = first(generations, [&](const Generation& generation) { return generation.target == target; });
  const Generation& generation = own == nullptr ? generations[0] : *own;
  const std::string& name = generation.program;
  const std::string path = contains(name, "/") ? path_from(generation.dir, name) : system.find_program(name);
  if (any(build.graph.links, [&](const Link& link) { return link.output == path; })) return {};
  if (!contains(name, "/")) return {path, Origin::by_search(Setting::variable("PATH"))};
  return {path, Origin::named_in(build.setting_of(name, target))};
}

}  // namespace

Flags host_link_flags(const System& system, const SurveyedBuild& build, const Link& link) {
  Strings words = reusable_link_flags(link);
  for (const size_t library : link.libraries) words = without_library(words, build.graph.links[library].output);
  Flags flags = traced_flags(system, build.setting_of, words, link.dir, link.target);
  if (!is_nvcc(link.linker)) return flags;
  Strings toolkit_dirs;
  for (size_t i = 0; i < build.setups.size(); ++i) {
    if (build.graph.setups[i].compiler == link.linker) add_all_once(toolkit_dirs, build.setups[i].toolkit_library_dirs);
  }
  return linker_flags_of_nvcc(flags, toolkit_dirs, Setting::fixed("nvcc's defaults"));
}

void describe_host_build(const System& system, const SurveyedBuild& build, const Compilation& compilation,
                         const Link& link, Build& result) {
  const CompileSetup& setup = build.graph.setups[compilation.setup];
  const SurveyedSetup& surveyed = build.setups[compilation.setup];
  result.compiler = {probe_compiler(setup, surveyed.flags, link)};
  result.compiler_setting = build.setting_of(result.compiler[0], compilation.target);
  result.c_only = setup.language == SourceKind::kC && !setup.has_cuda_compiler();
  result.linked_target = link.target;
  result.shared = link.kind == Link::Kind::kShared;
  result.cxxflags = without_unusable_headers(system, surveyed.flags);
  if (setup.has_cuda_compiler()) {
    const Origin standard = standard_flag(result.cxxflags);
    result.cxxflags = preprocessor_flags(result.cxxflags);
    if (contains(standard.flag, "="))
      result.cxxflags.push_back({"-std=" + after(standard.flag, "="), standard.setting});
    for (const Place& dir : surveyed.toolkit_dirs) result.cxxflags.push_back({"-I" + dir.path, dir.origin.setting});
  }
  result.protoc = protoc_of(system, build, compilation.target);
  result.protoc_unknown = true;
}

KernelBuild kernel_build(const System& system, const SurveyedBuild& build, const Compilation& compilation) {
  const std::string& compiler = build.graph.setups[compilation.setup].compiler;
  KernelBuild kernels;
  kernels.compiler = {compiler, Origin::named_in(build.setting_of(compiler, compilation.target))};
  if (const std::string found = system.find_program(compiler); !contains(compiler, "/") && !found.empty())
    kernels.compiler = {found, Origin::named_in(Setting::variable("PATH"))};
  kernels.links = false;
  add_kernel_flags(kernels, without_unusable_headers(system, build.setups[compilation.setup].flags));
  if (!kernels.host.empty()) kernels.host.origin.setting = build.setting_of(kernels.host.path, compilation.target);
  // Flags of this form come from CMake's list.
  for (GpuArch& arch : kernels.archs)
    arch.origin = Origin::named_in(Setting::property_of(compilation.target, "CUDA_ARCHITECTURES"));
  return kernels;
}

}  // namespace csc
