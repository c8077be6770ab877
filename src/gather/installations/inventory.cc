#include "gather/installations/inventory.h"

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "gather/installations/identify.h"
#include "gather/installations/layouts.h"
#include "model/binary.h"
#include "model/facts/installed_copy.h"
#include "model/facts/process.h"
#include "model/facts/toolchain.h"
#include "model/load_result.h"
#include "model/setting.h"
#include "platform/glibc/ld_cache.h"
#include "platform/glibc/library_files.h"
#include "platform/glibc/loader.h"
#include "platform/glibc/search.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

std::string stem_of(const std::string& name) { return before(name, ".so"); }

}  // namespace

const std::vector<Inventory::Directory>& Inventory::machine_dirs(const Loader& loader) {
  if (machine_dirs_) return *machine_dirs_;
  const LoaderSetup& setup = loader.setup();
  Toolchain toolchain;
  toolchain.machine = setup.machine;

  toolchain.native = true;  // the plain directories are this system's own, in a sysroot too
  std::vector<Directory> dirs;
  for (const Place& dir : near_) dirs.push_back({dir.path, dir.origin.text()});
  const auto add_installations = [&](const std::vector<Place>& prefixes) {
    for (const Place& prefix : prefixes) {
      if (!system_.is_inside(prefix.path)) continue;
      for (const std::string& dir : installation_at(system_, prefix, toolchain).library_dirs)
        dirs.push_back({dir, prefix.origin.text()});
    }
  };
  add_installations(roots_);
  for (const std::string& dir : loader.interpreter().cached_dirs())
    dirs.push_back({dir, found_by_name(FoundBy::kCache), FoundBy::kCache});
  configured_ = read_ld_conf(system_);
  for (const ConfiguredDir& dir : configured_) dirs.push_back({dir.path, dir.file});
  for (const std::string& dir : loader.interpreter().system_dirs())
    dirs.push_back({dir, found_by_name(FoundBy::kSystemDirs), FoundBy::kSystemDirs});
  add_installations(usual_prefixes(system_, toolchain));
  return machine_dirs_.emplace(dirs);
}

void Inventory::add_dirs(const Strings& dirs, const std::string& reason) {
  constexpr size_t kMostCopies = 16;
  for (const std::string& dir : dirs) {
    for (const auto& [stem, name] : listing(dir)) {
      std::vector<Directory>& places = added_[stem];
      if (places.size() < kMostCopies && (places.empty() || places.back().path != dir)) places.push_back({dir, reason});
    }
  }
}

std::vector<Inventory::Directory> Inventory::dirs_to_search(const std::string& stem, const Loader& loader,
                                                            size_t user) {
  std::vector<Directory> dirs;
  const std::vector<LoadedObject>& objects = loader.result().objects;
  for (const SearchStep& step : loader.search().steps(user)) {
    if (step.dir.empty()) break;
    dirs.push_back({step.dir, found_by_name(step.rule), step.rule});
  }
  // An RPATH that was meant for it, but serves only another object, is a common slip.
  for (size_t i = user;; i = objects[i].parent) {
    const LoadedObject& object = objects[i];
    const std::string name = base_name(object.path);
    for (const SearchStep& step : loader.search().steps(i)) {
      if (step.rule == FoundBy::kRunpath)
        dirs.push_back({step.dir, "the RUNPATH of " + name + ", which serves only its own needs"});
    }
    const bool is_systems =
        object.path.empty() || object.found_by == FoundBy::kCache || object.found_by == FoundBy::kSystemDirs;
    for (const char* step : {"", "/lib", "/../lib", "/../lib64"}) {
      if (!is_systems) dirs.push_back({system_.tidy_path(dir_name(object.path) + step), "near " + name});
    }
    if (i == 0) break;
  }
  if (added_.count(stem) != 0) append(dirs, added_.at(stem));
  append(dirs, machine_dirs(loader));
  return dirs;
}

const std::multimap<std::string, std::string>& Inventory::listing(const std::string& dir) {
  const auto [entry, is_new] = listings_.try_emplace(dir);
  if (!is_new) return entry->second;
  for (const std::string& name : system_.list_dir(dir)) {
    if (contains(name, ".so")) entry->second.emplace(stem_of(name), name);
  }
  return entry->second;
}

std::vector<InstalledCopy> Inventory::find(const std::string& name, bool any_version, const Loader& loader,
                                           size_t user) {
  const LoaderSetup& setup = loader.setup();
  std::vector<InstalledCopy> found;
  std::vector<std::pair<std::string, const LibraryFile*>> seen;
  for (const Directory& dir : dirs_to_search(stem_of(name), loader, user)) {
    const auto [begin, end] = listing(dir.path).equal_range(stem_of(name));
    for (auto entry = begin; entry != end; ++entry) {
      const std::string path = path_join(dir.path, entry->second);
      const std::string real = system_.resolve(path);
      if ((!any_version && entry->second != name) || !system_.is_file(real)) continue;
      const LibraryFile& file = setup.files->at(real);
      const ElfInfo& elf = *file.elf;
      // Under another name than its SONAME, it is an alias or an impostor.
      const bool is_itself = elf.soname == entry->second || (elf.soname.empty() && entry->second == name);
      if (!is_itself || !elf.is_dynamic || elf.machine != setup.machine || has(seen, std::pair(entry->second, &file)))
        continue;
      seen.emplace_back(entry->second, &file);
      const Identity& identity = identify(system_, path, file);
      const auto* configured = first(
          configured_, [&](const ConfiguredDir& directory) { return system_.same_file(directory.path, dir.path); });
      if (!identity.stub) {
        InstalledCopy copy{identity.component,
                           {dir.path, Origin::by_search(Setting::fixed(dir.reason))},
                           "",
                           system_.tidy_path(system_.absolute_path(path)),
                           identity.release,
                           identity.cuda};
        copy.rule = dir.rule;
        if (configured != nullptr) copy.conf_file = configured->file;
        found.push_back(copy);
      }
    }
  }
  return found;
}

std::vector<InstalledCopy> Inventory::versions_of(const std::string& name, const Loader& loader, size_t user) {
  return find(base_name(name), true, loader, user);
}

std::vector<InstalledCopy> Inventory::copies_of(const std::string& name, const Loader& loader, size_t user) {
  return find(base_name(name), false, loader, user);
}

}  // namespace csc
