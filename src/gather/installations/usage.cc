#include "gather/installations/usage.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "components/library_names.h"
#include "components/ownership.h"
#include "components/registry.h"
#include "components/releases.h"
#include "gather/installations/metadata.h"
#include "gather/installations/search.h"
#include "model/binary.h"
#include "model/component.h"
#include "model/facts/plan.h"
#include "model/facts/toolchain.h"
#include "model/library_name.h"
#include "model/machine.h"
#include "model/request.h"
#include "model/setting.h"
#include "platform/elf/elf_file.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

const Place& chosen_header(const Placement& placement) {
  return placement.header.empty() ? placement.offered_header : placement.header;
}
const Place& chosen_library(const Placement& placement) {
  return placement.library.empty() ? placement.offered_library : placement.library;
}
bool is_archive_path(const std::string& path) { return ends_with(path, ".a"); }

// What a shared library needs by name, or an archive by symbol.
Strings references_of(const System& system, const std::string& library) {
  if (is_archive_path(library)) return try_read_symbols(system, library).value_or(ElfSymbols{}).undefined;
  return try_read_elf(system, library).value_or(ElfInfo{}).needed;
}

bool refers_to(const Strings& references, const Strings& marks) {
  return any(references, [&](const std::string& name) { return contains_any(name, marks); });
}

Strings include_dirs_for(const System& system, const Placement& placement, const Toolchain& toolchain) {
  const Component& component = *placement.component;
  const Place& header = chosen_header(placement);
  if (header.empty() || header.origin.is_flag()) return {};
  const std::string own = include_dir_of(component, header.path);
  Strings dirs;
  if (!header.origin.is_toolchain()) dirs.push_back(own);
  // CUDA 13 keeps Thrust in cccl/; pip's CUDA 12 spreads the headers over three wheels.
  Strings near = {own, path_join(include_dir_of(component, system.real_path(header.path)), "cccl")};
  append(near, placement.home.include_dirs);
  for (const std::string& extra : component.extra_headers) {
    const std::string* dir =
        first(near, [&](const std::string& entry) { return system.is_file(path_join(entry, extra)); });
    if (dir != nullptr && *dir != own) add_once(dirs, *dir);
  }
  // Naming one of the compiler's own directories, or one in the flags, would at best do nothing.
  remove_where(dirs, [&](const std::string& dir) {
    return any(toolchain.include_dirs, [&](const Place& known) {
      // The build may well run without today's CPATH.
      const bool is_from_environment = known.origin.is_toolchain() && known.origin.setting.is_variable();
      return !is_from_environment && system.same_file(known.path, dir);
    });
  });
  return dirs;
}

class LibraryList {
 public:
  LibraryList(const System& system, const Placement& placement, const std::vector<Placement>& all,
              const Toolchain& toolchain)
      : system_(system), toolchain_(toolchain), main_(chosen_library(placement).path), paths_{main_} {
    dirs_ = {dir_name(main_), dir_name(system_.real_path(main_))};
    append(dirs_, placement.home.library_dirs);
    const Placement* cuda = first(all, [](const Placement& other) { return other.component->is_cuda_runtime(); });
    if (placement.component->nvidia && cuda != nullptr) toolkit_dirs_ = cuda->home.library_dirs;
  }

  [[nodiscard]] bool is_static() const { return is_archive_path(main_); }
  [[nodiscard]] const Strings& dirs() const { return dirs_; }
  [[nodiscard]] const Strings& paths() const { return paths_; }

  // Adds the library if the installation has it. An archive's needs may also lie in the toolkit.
  bool add_from_home(const std::string& name, bool is_part_of_it = true) {
    Strings dirs = dirs_;
    if (is_static()) append(dirs, toolkit_dirs_);
    if (is_driver_library("lib" + name + ".so")) {
      for (const std::string& dir : dirs_) dirs.push_back(dir + "/stubs");
    }
    const Place found =
        find_library(system_, {name}, with_origin(dirs, {}),
                     is_static() && is_part_of_it ? Spelling::kArchiveFirst : Spelling::kAlsoVersioned, toolchain_);
    if (!found.empty()) add_once(paths_, found.path);
    return !found.empty();
  }

  // The linker must see what a shared library needs. Only that very SONAME will do, since another is of another CUDA.
  void add_needs_from_toolkit() {
    Strings dirs = dirs_;
    append(dirs, toolkit_dirs_);
    for (const std::string& soname : references_of(system_, main_)) {
      if (!is_toolkit_library(soname)) continue;
      const std::string* home =
          first(dirs, [&](const std::string& dir) { return system_.is_file(path_join(dir, soname)); });
      if (home != nullptr) add_once(paths_, system_.path_for_tools(path_join(*home, soname)));
    }
  }

  // An archive must follow those that build on it.
  void move_main_to_end() {
    remove_where(paths_, [&](const std::string& path) { return path == main_; });
    paths_.push_back(main_);
  }

  void add(const std::string& name) {
    if (is_one_of(name, {"pthread", "rt", "dl", "m"}) || !add_from_home(name, false)) add_once(paths_, "-l" + name);
  }

 private:
  const System& system_;
  const Toolchain& toolchain_;
  std::string main_;
  Strings paths_;
  Strings dirs_;
  Strings toolkit_dirs_;
};

// Those of a family's libraries, such as Abseil's, that its users ask for, in link order.
Strings family_names(const System& system, const Component& family, const std::vector<Placement>& all,
                     const LibraryList& list) {
  Strings names;
  for (const Placement& user : all) {
    const std::string& library = chosen_library(user).path;
    const bool may_need_it =
        any(user.component->clues, [&](const HeaderClue& clue) { return clue.needs == family.base().name; });
    if (!may_need_it || library.empty()) continue;
    Strings dirs = {dir_name(library)};
    append(dirs, list.dirs());
    add_all_once(names, package_libraries(system, dirs, {user.component->pkg_config}, list.is_static()));
    for (const std::string& needed : references_of(system, library)) add_once(names, link_name(needed));
  }
  remove_where(names, [&](const std::string& name) { return !starts_with(name, family.family_prefix); });
  return names;
}

// All of a family's libraries but those for tests, which need a test framework. Whoever requires it may call any.
Strings whole_family(const System& system, const Component& family, const LibraryList& list) {
  const std::string& dir = list.dirs()[0];
  Strings installed;
  for (const std::string& file : system.list_dir(dir, "lib" + family.family_prefix)) {
    if (!contains_any(file, {"test", "mock", "matchers", "benchmark"})) add_once(installed, link_name(file));
  }
  // Each has a pkg-config file of its name, and those give the order.
  Strings names = package_libraries(system, {dir}, installed, list.is_static());
  remove_where(names, [&](const std::string& name) { return !has(installed, name); });
  add_all_once(names, installed);
  return names;
}

Strings family_libraries(const System& system, const Component& family, const std::vector<Placement>& all,
                         const Request& request, LibraryList& list) {
  const bool is_required = request.requirement(family) != nullptr;
  const Strings names = is_required ? whole_family(system, family, list) : family_names(system, family, all, list);
  for (const std::string& name : names) {
    list.add_from_home(name);
    if (is_required && has(family.libraries, name)) list.move_main_to_end();
  }
  // The others build on its main one.
  if (!is_required) list.move_main_to_end();
  if (is_required && list.is_static()) list.add("pthread");
  return list.paths();
}

// The release of another component that the witness beside the library needs.
std::optional<BuiltWith> read_witness(const System& system, const BuildWitness& witness, const std::string& library) {
  const std::string dir = dir_name(system.real_path(library));
  const Strings files = system.list_dir(dir, "lib" + witness.library + ".so");
  if (files.empty()) return std::nullopt;
  const std::string file = path_join(dir, files[0]);
  const Component& needed = component_named(witness.needs);
  for (const std::string& soname : references_of(system, file)) {
    if (owns_library(needed, soname)) return {{needed.name, library_version(needed, soname, soname), file, soname}};
  }
  return std::nullopt;
}

Strings libraries_for(const System& system, const Placement& placement, const std::vector<Placement>& all,
                      const Request& request, const Toolchain& toolchain) {
  const Component& component = *placement.component;
  if (!placement.linked || chosen_library(placement).empty()) return {};
  LibraryList list(system, placement, all, toolchain);
  if (!component.family_prefix.empty()) return family_libraries(system, component, all, request, list);
  const Strings& companions = list.is_static() ? component.static_needs : component.companions;
  for (const std::string& name : companions) {
    list.add_from_home(name);
    if (has(component.libraries, name)) list.move_main_to_end();
  }
  if (component.links_toolkit && !list.is_static()) list.add_needs_from_toolkit();
  for (const std::string& symbol : symbols_of(component, request.symbols)) {
    const std::string& name = api_part(component, symbol)->library;
    if (!name.empty() && !has(component.companions, name)) list.add(name);
  }
  if (!component.inlined_prefix.empty()) {
    // Inline code calls these, even with a shared library.
    for (const std::string& name :
         package_libraries(system, {list.dirs()[0]}, {component.pkg_config}, list.is_static())) {
      if (starts_with(name, component.inlined_prefix)) list.add_from_home(name);
    }
  }
  if (list.is_static() && !component.nvidia) {
    const Strings references = references_of(system, list.paths()[0]);
    if (refers_to(references, {"_init_local"})) list.add("unwind");
    if (link_name(list.paths().back()) == "unwind" && is_archive_path(list.paths().back())) list.add_from_home("lzma");
    if (refers_to(references, {"inflateInit"})) list.add("z");
  }
  if (list.is_static() && component.nvidia) {
    for (const char* name : {"dl", "rt"}) list.add(name);
  }
  if (list.is_static() || component.needs_threads) list.add("pthread");
  return list.paths();
}

}  // namespace

Traits read_traits(const System& system, const Placement& placement) {
  const Component& component = *placement.component;
  Traits traits;
  if (chosen_header(placement).empty()) return traits;
  const std::string dir = include_dir_of(component, chosen_header(placement).path);
  for (const HeaderClue& clue : component.clues) {
    const auto text = system.read_text(path_join(dir, clue.file));
    if (!text || !contains(*text, clue.text)) continue;
    if (!traits.release.known()) traits.release = leading_version(clue.release);
    traits.standard = std::max(traits.standard, clue.standard);
    if (!clue.definition.empty()) add_once(traits.definitions, clue.definition);
    if (!clue.needs.empty()) add_once(traits.needs, clue.needs);
  }
  const std::string& library = chosen_library(placement).path;
  // An archive that is missing gets no probe, which would tell the release.
  if (component.release_in_headers != nullptr || (component.is_archive() && library.empty()))
    traits.release = claimed_version(system, component, chosen_header(placement).path);
  if (component.witness && !library.empty()) traits.built_with = read_witness(system, *component.witness, library);
  for (const LibraryClue& clue : component.library_clues) {
    if (library.empty() || !refers_to(references_of(system, library), clue.marks)) continue;
    add_once(traits.needs, clue.needs);
    if (!traits.definitions.empty()) traits.definitions.push_back(clue.definition);
  }
  return traits;
}

Place find_plugin(const System& system, const Placement& placement) {
  const std::optional<Plugin>& plugin = placement.component->plugin;
  if (!plugin || chosen_header(placement).empty()) return {};
  const std::string own = system.find_program(path_join(placement.home.prefix, "bin/" + plugin->program));
  // A root for another architecture holds one that cannot run here.
  const std::optional<ElfInfo> elf = try_read_elf(system, own);
  if (!own.empty() && (!elf || elf->machine == host_machine()))
    return {own, Origin::by_search(Setting::neighbour_of("the library"))};
  return {system.host().find_program(plugin->program), Origin::named_in(Setting::variable("PATH"))};
}

Usage usage_of(const System& system, const Placement& placement, const Traits& traits,
               const std::vector<Placement>& all, const Request& request, const Toolchain& toolchain) {
  Usage usage{include_dirs_for(system, placement, toolchain), traits.definitions,
              libraries_for(system, placement, all, request, toolchain), traits.standard};
  for (const std::string& name : placement.component->system_libraries) add_once(usage.libraries, "-l" + name);
  add_all_once(usage.definitions, request.hints_for(*placement.component).definitions);
  return usage;
}

}  // namespace csc
