#include "gather/installations/survey.h"

#include <optional>
#include <string>
#include <vector>

#include "components/cuda_build.h"
#include "components/registry.h"
#include "gather/installations/layouts.h"
#include "gather/installations/metadata.h"
#include "gather/installations/search.h"
#include "gather/installations/stubs.h"
#include "gather/installations/system_inspector.h"
#include "model/binary.h"
#include "model/command.h"
#include "model/component.h"
#include "model/facts/installed_copy.h"
#include "model/facts/plan.h"
#include "model/facts/toolchain.h"
#include "model/library_name.h"
#include "model/string_abi.h"
#include "platform/elf/elf_file.h"
#include "platform/process_pool.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// One name for each file: the linker's if there is one, else the SONAME. An archive counts only where it is alone.
Strings library_files_in(const System& system, const Component& component, const std::string& dir) {
  Strings files;
  for (const std::string& name : component.libraries) {
    for (const std::string& file : system.list_dir(dir, "lib" + name + ".so")) {
      const std::string path = path_join(dir, file);
      if (component.is_archive()) break;
      if (system.is_file(path) && link_name(file) == name && !system.has_same_file(files, path)) files.push_back(path);
    }
    if (files.empty() && system.is_file(path_join(dir, "lib" + name + ".a")))
      files.push_back(path_join(dir, "lib" + name + ".a"));
    if (!files.empty()) break;
  }
  return files;
}

// Nothing for a file that is not a library for this architecture.
std::optional<InstalledCopy> read_copy(const System& system, const Component& component, const std::string& path,
                                       const std::string& machine) {
  const auto elf = try_read_elf(system, path);
  if (!elf || elf->machine != machine || (!component.comes_with_driver && is_stub(system, path))) return std::nullopt;
  InstalledCopy copy{&component, {}, "", path, release_of_library(system, component, path, *elf)};
  copy.cuda = read_cuda_build(SystemInspector(system), component, path, *elf).cuda;
  if (!component.nvidia) copy.abi = string_abi_of(try_read_symbols(system, path).value_or(ElfSymbols{}));
  return copy;
}

void add_headers(const System& system, InstalledCopy& copy, const Installation& seen_in, const Toolchain& toolchain) {
  const Installation home = installation_around(system, dir_name(system.real_path(copy.library)), {}, toolchain);
  for (const Installation* installation : {&seen_in, &home}) {
    const std::string header =
        find_header(system, copy.component->header, with_origin(installation->include_dirs, {})).path;
    const Version claimed = claimed_version(system, *copy.component, header);
    // Beside several majors, the headers are those of the one that the linker takes.
    bool fits = !contains(base_name(copy.library), ".so.") || copy.component->nvidia;
    if (claimed.known()) fits = compare(claimed.first(2), copy.version) == 0;
    if (header.empty() || !fits) continue;
    copy.header = header;
    if (claimed.parts.size() > copy.version.parts.size()) copy.version = claimed;
    return;
  }
}

std::vector<InstalledCopy> survey_headers(const System& system, const Component& component,
                                          const std::vector<Installation>& installations) {
  std::vector<InstalledCopy> copies;
  for (const Installation& installation : installations) {
    const std::string header = find_header(system, component.header, with_origin(installation.include_dirs, {})).path;
    if (header.empty() || any(copies, [&](const InstalledCopy& copy) { return system.same_file(copy.header, header); }))
      continue;
    InstalledCopy copy{
        &component, {installation.prefix, installation.origin}, header, "", claimed_version(system, component, header)};
    // A directory that also has a toolkit's headers would bring those along, so it serves only that CUDA.
    const Component& cuda = cuda_component();
    copy.cuda = claimed_version(system, cuda, path_join(include_dir_of(component, header), cuda.header)).first(1);
    copies.push_back(copy);
  }
  return copies;
}

std::vector<InstalledCopy> survey_compilers(const System& system, const std::vector<Installation>& installations) {
  std::vector<InstalledCopy> copies;
  for (const Installation& installation : installations) {
    const std::string nvcc = system.find_program(path_join(installation.prefix, "bin/nvcc"));
    if (nvcc.empty() || any(copies, [&](const InstalledCopy& copy) { return system.same_file(copy.library, nvcc); }))
      continue;
    const Outcome answer = run_commands(system, {{{nvcc, "--version"}, {}}}, 20)[0];
    copies.push_back({&nvcc_component(),
                      {installation.prefix, installation.origin},
                      "",
                      nvcc,
                      leading_version(after(answer.output, "release ")).first(2)});
  }
  return copies;
}

}  // namespace

std::vector<InstalledCopy> survey(const System& system, const Component& component,
                                  const std::vector<Installation>& installations, const Toolchain& toolchain) {
  if (&component == &nvcc_component()) return survey_compilers(system, installations);
  if (component.header_only) return survey_headers(system, component, installations);
  std::vector<InstalledCopy> copies;
  for (const Installation& installation : installations) {
    for (const std::string& dir : library_dirs_for(component, installation)) {
      for (const std::string& path : library_files_in(system, component, dir)) {
        if (any(copies, [&](const InstalledCopy& copy) { return system.same_file(copy.library, path); })) continue;
        std::optional<InstalledCopy> copy = read_copy(system, component, path, toolchain.machine);
        if (!copy) continue;
        copy->prefix = {installation.prefix, installation.origin};
        add_headers(system, *copy, installation, toolchain);
        copies.push_back(*copy);
      }
    }
  }
  return copies;
}

}  // namespace csc
