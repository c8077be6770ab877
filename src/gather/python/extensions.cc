#include "gather/python/extensions.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "components/library_names.h"
#include "components/plugins.h"
#include "components/python/environment.h"
#include "components/python/package.h"
#include "components/python/registry.h"
#include "gather/processes/launch.h"
#include "gather/python/distributions.h"
#include "gather/python/importing.h"
#include "model/binary.h"
#include "model/facts/process.h"
#include "model/facts/python.h"
#include "model/library_name.h"
#include "model/load_result.h"
#include "platform/glibc/library_files.h"
#include "platform/glibc/loader.h"
#include "platform/glibc/search.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// How one file fares by itself.
enum class FileFate { kLoads, kBroken, kLacksStackLibrary, kLacksOtherThings };

struct OwnFile {
  std::string path;
  Strings loaded_first = {};  // what the package must load by its path before this
  FileFate fate = FileFate::kLoads;
};

std::string without_numbers(std::string path) {
  path.erase(std::remove_if(path.begin(), path.end(), [](char c) { return c >= '0' && c <= '9'; }), path.end());
  return path;
}

bool is_nvidias_wheel(const std::string& path) { return contains(path, "-packages/nvidia/"); }

// auditwheel's copy of a library that the package's own files need.
bool is_bundled(const std::string& path) { return ends_with(dir_name(path), ".libs"); }

// The directory or module in site-packages that the file belongs to.
std::string top_level_of(const std::string& path, const Strings& sites) {
  const std::string* site = first(sites, [&](const std::string& dir) { return is_under(path, dir); });
  return site == nullptr ? path : path_join(*site, before(path.substr(site->size() + 1), "/"));
}

class ExtensionFinder {
 public:
  ExtensionFinder(const PythonEnvironment& python, const Startup& interpreter, const LoaderSetup& setup)
      : python_(python), interpreter_(interpreter), setup_(setup), system_(setup.system) {
    for (const Distribution& distribution : python.distributions) {
      const Strings& paths = objects_[&distribution] = shared_objects_of(system_, distribution, python.sites);
      for (const std::string& path : paths) by_name_.emplace(base_name(path), path);
    }
  }

  std::vector<Launch> all_launches() {
    std::vector<Launch> launches;
    for (const Distribution& distribution : python_.distributions) {
      if (is_judged_by_name(distribution.name)) continue;
      Strings paths = objects_.at(&distribution);
      remove_where(paths, [&](const std::string& path) {
        return is_nvidias_wheel(path) || is_bundled(path) || !uses_stack(path);
      });
      if (!paths.empty()) launches.push_back(launch_of(&distribution, paths, false));
    }
    for (Launch& launch : launches) {
      Extension& extension = *launch.target.extension;
      extension.has_unpinned_peer = any(launches, [&](const Launch& other) {
        const Distribution* peer = first(python_.distributions, [&](const Distribution& distribution) {
          return distribution.name == other.target.package;
        });
        const Pin* pin = peer->pin_on(extension.framework);
        return &other != &launch && other.target.extension->framework == extension.framework &&
               (pin == nullptr || !pin->exact().known());
      });
    }
    return launches;
  }

  std::optional<Launch> launch_of_file(const std::string& path) {
    const PythonPackage* framework = framework_linked_by({path});
    if (framework == nullptr || !uses_stack(path) || is_under(path, python_.package_dir(framework->name)))
      return std::nullopt;
    const Distribution* owner = first(
        python_.distributions, [&](const Distribution& distribution) { return has(objects_.at(&distribution), path); });
    Launch launch = launch_of(owner, {path}, true);
    launch.target.name = base_name(path);
    launch.target.path = path;
    launch.target.extension->has_unpinned_peer = true;
    return launch;
  }

 private:
  [[nodiscard]] const ElfInfo& elf_of(const std::string& path) const {
    return *setup_.files->at(system_.resolve(path)).elf;
  }

  [[nodiscard]] const PythonPackage* framework_linked_by(const Strings& paths) const {
    return first(python_packages(), [&](const PythonPackage& package) {
      return any(paths, [&](const std::string& path) {
        return any(elf_of(path).needed, [&](const std::string& name) { return package.has_library(name); });
      });
    });
  }

  [[nodiscard]] bool uses_stack(const std::string& path) const {
    const ElfInfo& elf = elf_of(path);
    const std::string tag = before(after(base_name(path), ".cpython-"), "-");
    const bool is_for_other_python = !tag.empty() && !starts_with(tag, replace_all(python_.version.text(), ".", ""));
    if (elf.machine != setup_.machine || elf.is_program || is_for_other_python) return false;
    return any(elf.needed, is_nvidia_library) || is_nvidia_library(elf.soname) ||
           framework_linked_by({path}) != nullptr;
  }

  // Whether the Python code beside the file, or above it, loads libraries by their paths.
  [[nodiscard]] bool package_loads_by_hand(const std::string& path) const {
    const std::string top = top_level_of(path, python_.sites);
    for (std::string dir = dir_name(path); is_under(dir, top); dir = dir_name(dir)) {
      const bool loads = any(system_.list_dir(dir), [&](const std::string& name) {
        return ends_with(name, ".py") && contains_any(python_.files.text(path_join(dir, name)),
                                                      {"CDLL", "LoadLibrary", "load_library", "pathfinder"});
      });
      if (loads) return true;
    }
    return false;
  }

  // A wheel cannot have an RPATH to another, so packages import each other or load such a library first. For one of
  // NVIDIA's wheels, which nobody imports, we want to see code that could.
  [[nodiscard]] std::string supplier_of(const std::string& name, const std::string& user) const {
    std::string found;
    const auto [begin, end] = by_name_.equal_range(name);
    for (auto entry = begin; entry != end; ++entry) {
      const std::string& path = entry->second;
      if (top_level_of(path, python_.sites) == top_level_of(user, python_.sites)) return path;
      if (is_nvidias_wheel(path) ? package_loads_by_hand(user) : !is_toolkit_library(name)) found = path;
    }
    return found;
  }

  static void open_own_file(Loader& loader, const OwnFile& file) {
    for (const std::string& path : file.loaded_first)
      loader.open({path, Need::kRequired, Need::kRequired, {}, true}, 0);
    loader.open({file.path}, 0);
  }

  // What the objects from `first_new` on need, and the loader does not find.
  static Strings lacking_libraries(const LoadResult& loads, size_t first_new) {
    Strings names;
    for (size_t i = first_new; i < loads.objects.size(); ++i) {
      for (const size_t needed : loads.objects[i].dependencies) {
        const LoadedObject& object = loads.objects[needed];
        if (object.path.empty() && !is_driver_library(object.name)) add_once(names, object.name);
      }
    }
    return names;
  }

  static FileFate fate_in(const LoadResult& loads, size_t first_new, const PythonPackage* framework) {
    const Strings lacking = lacking_libraries(loads, first_new);
    if (framework != nullptr && any(lacking, is_toolkit_library) && every(lacking, is_nvidia_library)) {
      const bool has_other_major = any(lacking, [&](const std::string& name) {
        return any(loads.objects, [&](const LoadedObject& object) {
          return object.is_mapped() && link_name(object.name) == link_name(name);
        });
      });
      if (has_other_major) return FileFate::kBroken;
    }
    const auto is_of_stack = [&](const std::string& name) {
      return is_nvidia_library(name) || (framework != nullptr && framework->has_library(name));
    };
    if (!lacking.empty())
      return every(lacking, is_of_stack) ? FileFate::kLacksStackLibrary : FileFate::kLacksOtherThings;

    for (size_t i = first_new; i < loads.objects.size(); ++i) {
      if (!loads.objects[i].damage.empty() || loads.objects[i].refusal != Refusal::kNone) return FileFate::kBroken;
    }
    if (any(loads.missing_versions, [&](const MissingVersion& missing) { return missing.user >= first_new; }))
      return FileFate::kBroken;
    FileFate fate = FileFate::kLoads;
    for (const auto& [user, symbol] : loads.missing_symbols) {
      const bool is_drivers = may_define(kDriverLibrary, symbol.name) || starts_with(symbol.name, "nvml");
      if (user < first_new || is_interpreter_symbol(symbol.name) || (is_drivers && symbol.library.empty())) continue;
      if (!symbol.library.empty() || (framework != nullptr && framework->has_symbol(symbol.name)))
        return FileFate::kBroken;
      fate = FileFate::kLacksOtherThings;
    }
    return fate;
  }

  [[nodiscard]] OwnFile try_alone(const Loader& base, const std::string& path, const PythonPackage* framework) const {
    constexpr int kMostRounds = 4;
    const size_t first_new = base.result().objects.size();
    OwnFile file{path};
    for (int round = 0; round < kMostRounds; ++round) {
      Loader loader = base;
      open_own_file(loader, file);
      file.fate = fate_in(loader.result(), first_new, framework);
      Strings more;
      Strings sought = lacking_libraries(loader.result(), first_new);
      // The loader may have come upon this machine's copy, where the package would have loaded a wheel's first.
      for (size_t i = first_new; i < loader.result().objects.size() && file.fate != FileFate::kLoads; ++i) {
        const LoadedObject& object = loader.result().objects[i];
        if (is_nvidia_library(object.name) && !contains(object.name, "/") && !is_nvidias_wheel(object.path))
          add_once(sought, object.name);
      }
      for (const std::string& name : sought) {
        const std::string supplier = supplier_of(name, path);
        if (!supplier.empty() && !has(file.loaded_first, supplier)) more.push_back(supplier);
      }
      if (more.empty()) break;
      prepend(file.loaded_first, more);
    }
    return file;
  }

  static bool counts(const OwnFile& file, const std::vector<OwnFile>& all) {
    if (file.fate == FileFate::kLoads) return true;
    const auto is_alternative = [&](const OwnFile& other) {
      return other.path != file.path && !starts_with(other.path, file.path) && !starts_with(file.path, other.path) &&
             without_numbers(other.path) == without_numbers(file.path);
    };
    if (file.fate == FileFate::kLacksOtherThings || any(all, is_alternative)) return false;
    return file.fate == FileFate::kBroken ||
           !any(all, [](const OwnFile& other) { return other.fate == FileFate::kLoads; });
  }

  [[nodiscard]] const PythonPackage* framework_of(const Distribution* distribution, const Strings& paths) const {
    if (const PythonPackage* linked = framework_linked_by(paths)) return linked;
    return first(python_packages(), [&](const PythonPackage& package) {
      return package.import_for_extension != nullptr && distribution != nullptr &&
             distribution->pin_on(package.name) != nullptr;
    });
  }

  Launch launch_of(const Distribution* distribution, const Strings& paths, bool all_count) {
    const std::string name = distribution == nullptr ? base_name(paths[0]) : distribution->name;
    Launch launch{package_target(name, top_level_of(paths[0], python_.sites), distribution)};
    Extension& extension = launch.target.extension.emplace();
    const PythonPackage* framework = framework_of(distribution, paths);
    std::vector<ImportSteps> imports;
    if (framework != nullptr) {
      extension.framework = framework->name;
      extension.framework_dir = python_.package_dir(framework->name);
      extension.checks_cuda = has(framework->companions, name);
      if (extension.framework_dir.empty() && !all_count && distribution->pin_on(framework->name) == nullptr) {
        launch.target.skipped = "its compiled files are for " + framework->name + ", which is not installed";
        return launch;
      }
      imports = {framework->import_for_extension(python_)};
    }
    const Startup start = start_and_import(python_, interpreter_, imports);
    const Loader& base =
        bases_.count(framework) != 0 ? bases_.at(framework) : bases_.emplace(framework, start(setup_)).first->second;

    std::vector<OwnFile> all;
    for (const std::string& path : paths) all.push_back(try_alone(base, path, framework));
    std::vector<OwnFile> judged;
    for (const OwnFile& file : all) {
      const bool is_judged = all_count || counts(file, all);
      (is_judged ? extension.files : extension.left_out).push_back(file.path);
      if (is_judged) judged.push_back(file);
    }
    launch.start = [start, judged](const LoaderSetup& setup) {
      Loader loader = start(setup);
      for (const OwnFile& file : judged) open_own_file(loader, file);
      return loader;
    };
    return launch;
  }

  const PythonEnvironment& python_;
  const Startup& interpreter_;
  const LoaderSetup& setup_;
  const System& system_;
  std::map<const Distribution*, Strings> objects_;
  std::multimap<std::string, std::string> by_name_;  // the paths of all those
  std::map<const PythonPackage*, Loader> bases_;     // the process after each framework's import
};

}  // namespace

std::vector<Launch> extension_targets(const PythonEnvironment& python, const Startup& interpreter,
                                      const LoaderSetup& setup) {
  return ExtensionFinder(python, interpreter, setup).all_launches();
}

std::optional<Launch> extension_file_target(const PythonEnvironment& python, const Startup& interpreter,
                                            const LoaderSetup& setup, const std::string& path) {
  return ExtensionFinder(python, interpreter, setup).launch_of_file(path);
}

}  // namespace csc
