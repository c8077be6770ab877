#include "gather/processes/inspect.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "components/late_needs.h"
#include "components/library_names.h"
#include "components/plugins.h"
#include "components/process_cuda.h"
#include "components/python/package.h"
#include "components/registry.h"
#include "gather/installations/identify.h"
#include "gather/installations/inventory.h"
#include "gather/installations/system_inspector.h"
#include "gather/processes/launch.h"
#include "gather/processes/registered_protos.h"
#include "gather/processes/shortfalls.h"
#include "model/facts/installed_copy.h"
#include "model/facts/process.h"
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

void identify_objects(const System& system, ProcessFacts& facts, const Loader& loader) {
  for (const LoadedObject& object : facts.loads.objects) {
    const LibraryFile* file = loader.file_of(facts.loads.index_of(object));
    Identity& identity = facts.identities.emplace_back();
    if (file != nullptr && object.is_mapped()) identity = identify(system, object.path, *file);
  }
  // The first sub-library that loads decides a component's CUDA, whatever lies beside the others.
  for (const LoadedObject& part : facts.loads.objects) {
    const Identity decisive = facts.identities[facts.loads.index_of(part)];
    if (!is_sublibrary(part.elf->soname) || !decisive.cuda.known()) continue;
    const Version major = name_version(part.elf->soname).first(1);
    for (Identity& identity : facts.identities) {
      const bool is_same_major = identity.component == decisive.component && compare(identity.release, major) == 0;
      if (is_same_major) identity.cuda = decisive.cuda;
    }
  }
}

// Some libraries have one SONAME for their builds for several CUDAs.
bool fits(const InstalledCopy& copy, const Version& cuda) {
  return cuda_majors_of(copy.library).size() == 1 || compare(copy.cuda, cuda) == 0;
}

// The file that decides what a library is: for a libcudnn whose sub-libraries come from elsewhere, the first of those.
size_t deciding_part(const System& system, const ProcessFacts& facts, const LoadedObject& object) {
  const LoadedObject* part = first(facts.loads.objects, [&](const LoadedObject& child) {
    return child.parent == facts.loads.index_of(object) && is_sublibrary(child.elf->soname);
  });
  const bool is_elsewhere =
      part != nullptr && dir_name(system.real_path(part->file)) != dir_name(system.real_path(object.file));
  return facts.loads.index_of(is_elsewhere ? *part : object);
}

std::string driver_of(const System& system, const ProcessFacts& facts, const Loader& loader) {
  if (const LoadedObject* driver = facts.loads.find(kDriverLibrary))
    return driver->is_mapped() && !facts.identities[facts.loads.index_of(*driver)].stub ? driver->path : "";
  // A static runtime without kernels gives no sign that it will open one.
  const SearchOutcome found = loader.search().find(kDriverLibrary, 0);
  return found.file == nullptr || identify(system, found.path, *found.file).stub ? "" : found.path;
}

void find_absences(ProcessFacts& facts, const Loader& loader, Inventory& inventory) {
  for (const LoadedObject& object : facts.loads.objects) {
    const size_t index = facts.loads.index_of(object);
    if (index == 0 || !object.path.empty()) continue;
    if (object.need == Need::kOptional || is_excused_driver_part(facts, object.name)) continue;
    if (!facts.target.has_host && !object.opened && is_host_library(object.name)) {
      facts.left_to_host.push_back(object.name);
      continue;
    }
    Absence absence;
    absence.index = index;
    const Version cuda = cuda_for(facts, object.parent).first(1);
    for (const InstalledCopy& copy : inventory.versions_of(object.name, loader, object.parent)) {
      if (base_name(copy.library) != object.name || !fits(copy, cuda)) {
        absence.others.push_back(copy);
      } else if (!absence.copy) {
        absence.copy = copy;
      }
    }
    facts.absences.push_back(absence);
  }
}

// At most one for each component.
void find_clashes(const System& system, ProcessFacts& facts, const Loader& loader, Inventory& inventory) {
  for (const LoadedObject& object : facts.loads.objects) {
    const size_t index = facts.loads.index_of(object);
    const Identity& identity = facts.identities[index];
    if (!identity.cuda.known() || object.need == Need::kOptional) continue;
    std::vector<size_t> users = facts.loads.users_of(index);
    if (object.opened) users.push_back(object.parent);
    const size_t* user = first(users, [&](size_t candidate) {
      return facts.identities[candidate].component != identity.component &&
             compare(cuda_needed_by(facts, candidate), identity.cuda) != 0;
    });
    const bool is_known = any(facts.clashes, [&](const Clash& known) {
      return facts.identities[known.library].component == identity.component;
    });
    if (user == nullptr || is_known) continue;
    Clash clash{*user, deciding_part(system, facts, object), std::nullopt};
    const Version needed = cuda_needed_by(facts, *user);
    const std::string& soname = facts.loads.objects[clash.library].elf->soname;
    for (const InstalledCopy& copy : inventory.copies_of(soname, loader, *user)) {
      if (!clash.better && copy.cuda.known() && compare(copy.cuda, needed) == 0) clash.better = copy;
    }
    facts.clashes.push_back(clash);
  }
}

void check_cudnn_release(const System& system, ProcessFacts& facts, const Loader& loader, Inventory& inventory) {
  const Version& wanted = facts.target.oldest_cudnn;
  if (!wanted.known()) return;
  const LoadedObject* cudnn = facts.loads.find(cudnn_soname(wanted));
  if (cudnn == nullptr || !cudnn->is_mapped()) return;
  Clash clash{cudnn->parent, deciding_part(system, facts, *cudnn), std::nullopt};
  if (compare(facts.identities[clash.library].release, wanted) >= 0) return;
  for (const InstalledCopy& copy : inventory.copies_of(cudnn->elf->soname, loader, clash.user)) {
    if (!clash.better && compare(copy.version, wanted) >= 0 && fits(copy, cuda_of_process(facts))) clash.better = copy;
  }
  facts.old_cudnn = clash;
}

ProcessFacts examine_process(const System& system, const Target& target, Loader& loader, Inventory& inventory) {
  ProcessFacts facts = examine_loaded_files(system, target, loader, inventory);
  facts.driver = driver_of(system, facts, loader);
  find_absences(facts, loader, inventory);
  find_clashes(system, facts, loader, inventory);
  check_cudnn_release(system, facts, loader, inventory);
  find_doubled_protos(system, facts);
  return facts;
}

// The object for which something is absent or unsuitable. There must be one.
size_t first_user_in_trouble(const ProcessFacts& facts) {
  if (facts.absences.empty()) return facts.clashes[0].user;
  return facts.loads.objects[facts.absences[0].index].parent;
}

void list_cudas(const System& system, ProcessFacts& facts, const Loader& loader, Inventory& inventory) {
  const size_t user = first_user_in_trouble(facts);
  for (const std::string& name : toolkit_landmarks()) {
    for (InstalledCopy copy : inventory.versions_of(name, loader, user)) {
      copy.version = toolkit_release(system, system.resolve(copy.library), facts.machine);
      const auto is_same = [&](const InstalledCopy& other) { return compare(other.version, copy.version) == 0; };
      if (copy.version.known() && !any(facts.cudas, is_same)) facts.cudas.push_back(copy);
    }
  }
  facts.cudnns = inventory.versions_of("lib" + cudnn_component().libraries[0] + ".so", loader, user);
}

Strings dirs_that_help(const ProcessFacts& facts) {
  Strings dirs;
  for (const Absence& absence : facts.absences) {
    if (absence.copy) add_once(dirs, dir_name(absence.copy->library));
  }
  for (const Clash& clash : facts.clashes) {
    if (clash.better) add_once(dirs, dir_name(clash.better->library));
  }
  return dirs;
}

// A library that is off the path hides what it needs in turn, so each round may bring more directories.
void find_repair_path(const System& system, ProcessFacts& facts, const Startup& start, const LoaderSetup& setup,
                      Inventory& inventory) {
  constexpr int kMostRounds = 6;
  Strings dirs = dirs_that_help(facts);
  for (int round = 0; round < kMostRounds && dirs != facts.repair_path; ++round) {
    facts.repair_path = dirs;
    LoaderSetup repaired = setup;
    prepend(repaired.library_path, dirs);
    Loader loader = start(repaired);
    const ProcessFacts trial = examine_process(system, facts.target, loader, inventory);
    add_all_once(dirs, dirs_that_help(trial));
    facts.unrepaired.clear();
    for (const Absence& absence : trial.absences) facts.unrepaired.push_back(trial.loads.objects[absence.index].name);
  }
}

bool is_sound(const ProcessFacts& facts) {
  const auto blames_a_library = [](const Shortfall& shortfall) { return shortfall.provider != 0; };
  const auto is_refused = [](const LoadedObject& object) {
    return !object.damage.empty() || object.refusal != Refusal::kNone;
  };
  return facts.absences.empty() && facts.clashes.empty() && !any(facts.shortfalls, blames_a_library) &&
         !any(facts.loads.objects, is_refused);
}

}  // namespace

void open_late_needs(Loader& loader) {
  const SystemInspector inspector(loader.setup().system);
  loader.open_late_needs([&](const LoadResult& loads, size_t index) { return late_needs(inspector, loads, index); });
}

ProcessFacts examine_loaded_files(const System& system, const Target& target, Loader& loader, Inventory& inventory) {
  open_late_needs(loader);
  ProcessFacts facts{target, loader.setup().machine, system.root(), loader.result()};
  facts.glibc = loader.interpreter().glibc();
  identify_objects(system, facts, loader);
  find_shortfalls(system, facts, loader, inventory);
  return facts;
}

ProcessFacts inspect_target(const System& system, const Launch& launch, const LoaderSetup& setup,
                            Inventory& inventory) {
  const Target& target = launch.target;
  Loader loader = launch.start(setup);
  ProcessFacts facts = examine_process(system, target, loader, inventory);
  if (facts.absences.empty() && facts.clashes.empty()) return facts;
  const auto is_nvidias = [&](const Absence& absence) {
    return is_nvidia_library(facts.loads.objects[absence.index].name);
  };
  if (!facts.clashes.empty() || any(facts.absences, is_nvidias)) list_cudas(system, facts, loader, inventory);
  find_repair_path(system, facts, launch.start, setup, inventory);
  for (const Prelude& prelude : launch.preludes) {
    Loader other = prelude.start(setup);
    if (is_sound(examine_process(system, target, other, inventory))) facts.cures.push_back(prelude.advice);
  }
  return facts;
}

}  // namespace csc
