#include "platform/glibc/loader.h"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "model/binary.h"
#include "model/load_result.h"
#include "platform/glibc/interpreter.h"
#include "platform/glibc/library_files.h"
#include "platform/glibc/search.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

ElfInfo bare_host(const std::string& machine) {
  ElfInfo elf;
  elf.machine = machine;
  elf.interpreter = standard_interpreter(machine);
  elf.needed = {"libc.so.6", "libm.so.6"};
  return elf;
}

std::string why_no_library(const LibraryFile& file) {
  if (!file.damage.empty()) return file.damage;
  if (file.elf->is_archive) return "it is a static archive";
  if (file.elf->is_program) return "it is a program";
  if (!file.elf->is_dynamic) return "it is not a shared library";
  return "";
}

// A library names no loader, and neither does a static program.
std::string interpreter_for(const ElfInfo& elf, const std::string& machine) {
  return elf.interpreter.empty() ? standard_interpreter(machine) : elf.interpreter;
}

LoadedObject wanted_by(size_t parent, const std::string& name, Need need) {
  LoadedObject object;
  object.name = name;
  object.parent = parent;
  object.need = need;
  return object;
}

}  // namespace

Loader::Loader(const LoaderSetup& setup) : Loader(setup, "", bare_host(setup.machine)) {
  // Nobody asked about this host, so what it lacks matters only once a library needs it too.
  for (LoadedObject& object : loads_.objects) {
    if (object.path.empty() && object.need == Need::kRequired) object.need = Need::kOptional;
  }
}

Loader::Loader(LoaderSetup setup, const std::string& program, const ElfInfo& elf)
    : setup_(std::move(setup)),
      interpreter_(&setup_.files->interpreter(interpreter_for(elf, setup_.machine), setup_.machine)),
      refusals_(setup_.system, *interpreter_) {
  add_program(program, elf);
  // The loader does not let the environment steer a set-user-ID program.
  if (setup_.system.status(loads_.objects[0].file).runs_as_another_user) {
    setup_.library_path.clear();
    setup_.preloads.clear();
  }

  std::vector<size_t> group = {0};
  if (!elf.interpreter.empty()) {
    const std::string path = locate_interpreter(setup_.system, elf.interpreter, setup_.machine);
    const Need need = elf.is_dynamic ? Need::kRequired : Need::kOptional;
    group.push_back(add(wanted_by(0, elf.interpreter, need), search().take(path, FoundBy::kInterpreter)));
  }
  for (const std::string& name : setup_.loaded_first) {
    LoadedObject wanted = wanted_by(0, name, Need::kRequired);
    wanted.opened = true;
    add_once(group, load(wanted));
  }
  add_preloads(setup_.preloads, FoundBy::kPreloadVariable, group);
  add_preloads(interpreter_->preloads(), FoundBy::kPreloadFile, group);
  global_ = load_dependencies(group, 0);
  link(global_, 0, !setup_.system.variable("LD_BIND_NOW").empty());
  refusals_.finish_start(loads_);
}

void Loader::add_program(const std::string& program, const ElfInfo& elf) {
  LoadedObject object = wanted_by(0, base_name(program), Need::kRequired);
  // The kernel gives the program its real path, which is where $ORIGIN leads.
  if (!program.empty()) object.path = object.file = setup_.system.real_path(setup_.system.absolute_path(program));
  object.elf = std::make_shared<ElfInfo>(elf);
  object.refusal = refusals_.judge(elf.demands, true);
  LibraryFile* file = nullptr;
  if (elf.is_dynamic) {
    file = &setup_.files->at(object.file);
    object.identity = file->identity;
  }
  files_.push_back(file);
  loads_.objects.push_back(object);
}

// A preload that cannot be loaded draws a complaint from the loader, which then goes on.
void Loader::add_preloads(const Strings& names, FoundBy rule, std::vector<size_t>& group) {
  for (const std::string& name : names) {
    const size_t index = load(wanted_by(0, name, Need::kExpected));
    if (has(group, index)) continue;
    LoadedObject& preload = loads_.objects[index];
    preload.found_by = rule;
    preload.entry = name;
    if (!preload.is_mapped()) continue;
    preload.need = Need::kRequired;
    group.push_back(index);
  }
}

size_t Loader::add(LoadedObject object, const SearchOutcome& outcome) {
  object.late = opening_late_;
  if (outcome.file == nullptr) {
    object.searched = outcome.steps;
  } else {
    object.path = outcome.path;
    object.file = setup_.system.resolve(outcome.path);
    object.identity = outcome.file->identity;
    object.found_by = outcome.steps.back().rule;
    object.owner = outcome.steps.back().owner;
    object.entry = outcome.steps.back().entry;
    object.damage = why_no_library(*outcome.file);
    if (object.damage.empty()) object.elf = outcome.file->elf;
    object.refusal = refusals_.judge(object.elf->demands, false);
  }
  loads_.objects.push_back(std::move(object));
  files_.push_back(outcome.file);
  return files_.size() - 1;
}

// Returns the index of the object that answers to the name, which is new unless its name or its file is known.
size_t Loader::load(const LoadedObject& wanted) {
  const LoadedObject* earlier = loads_.find(wanted.name);
  if (earlier != nullptr && !earlier->path.empty()) return loads_.index_of(*earlier);
  const bool literal = wanted.opened && contains(wanted.name, "/");
  const SearchOutcome outcome =
      literal ? search().take(wanted.name, FoundBy::kOwnPath) : search().find(wanted.name, wanted.parent);
  if (outcome.file == nullptr && earlier == nullptr) return add(wanted, outcome);
  if (outcome.file == nullptr) {
    // A name is missed once, in the name of whoever needs it most.
    LoadedObject& miss = loads_.objects[loads_.index_of(*earlier)];
    if (wanted.need < miss.need) {
      miss = wanted;
      miss.late = opening_late_;
      miss.searched = outcome.steps;
    }
    return loads_.index_of(miss);
  }
  const auto same = std::find(files_.begin() + 1, files_.end(), outcome.file);
  if (same == files_.end()) return add(wanted, outcome);
  const auto index = static_cast<size_t>(same - files_.begin());
  loads_.objects[index].aliases.push_back(wanted.name);
  return index;
}

// What came in for something optional may since have been asked for by something that is not.
void Loader::strengthen(size_t index, Need need) {
  for (std::vector<size_t> todo = {index}; !todo.empty();) {
    LoadedObject& object = loads_.objects[todo.back()];
    todo.pop_back();
    if (object.need <= need) continue;
    object.need = need;
    append(todo, object.dependencies);
  }
}

// Extends the group by all that it needs, breadth first.
std::vector<size_t> Loader::load_dependencies(std::vector<size_t> group, size_t first_new) {
  for (size_t next = 0; next < group.size(); ++next) {
    const size_t user = group[next];
    if (user >= first_new) {
      const std::shared_ptr<const ElfInfo> elf = loads_.objects[user].elf;  // the list of objects moves as it grows
      for (const std::string& name : elf->needed) {
        const Need need = loads_.objects[user].need;
        const size_t index = load(wanted_by(user, name, need));
        strengthen(index, need);
        loads_.objects[user].dependencies.push_back(index);
      }
    }
    add_all_once(group, loads_.objects[user].dependencies);
  }
  return group;
}

void Loader::bind(size_t user, const std::vector<LibraryFile*>& scope, bool now) {
  const LoadedObject& object = loads_.objects[user];
  Binding binding;
  binding.user = files_[user];
  binding.scope = scope;
  binding.needs_version_table = !interpreter_->is_at_least(41);
  for (size_t i = 0; i < object.dependencies.size(); ++i) {
    const size_t index = object.dependencies[i];
    if (loads_.objects[index].is_mapped()) binding.needed[object.elf->needed[i]] = files_[index];
  }
  for (Import& symbol : setup_.files->bind(binding)) {
    symbol.lazy = symbol.lazy && !now;
    loads_.missing_symbols.push_back({user, std::move(symbol)});
  }
}

// Notes the versions and symbols that the new objects lack. With `now`, no function waits for its first call.
void Loader::link(const std::vector<size_t>& group, size_t first_new, bool now) {
  std::vector<size_t> scope = global_;
  add_all_once(scope, group);
  std::vector<LibraryFile*> providers;
  for (const size_t index : scope) {
    if (files_[index] != nullptr && loads_.objects[index].is_mapped()) providers.push_back(files_[index]);
  }
  for (size_t user = first_new; user < loads_.objects.size(); ++user) {
    loads_.objects[user].scope = loads_.scopes.size();
    for (const VersionNeed& need : loads_.objects[user].elf->needed_versions) {
      const LoadedObject* provider = loads_.find(need.library);
      // A library without any versions draws only a warning from the loader.
      if (provider == nullptr || provider->elf->defined_versions.empty()) continue;
      if (has(provider->elf->defined_versions, need.version)) continue;
      loads_.missing_versions.push_back({user, loads_.index_of(*provider), need.version});
    }
    if (setup_.binds_symbols && files_[user] != nullptr && loads_.objects[user].is_mapped()) bind(user, providers, now);
  }
  // Binding reads tables that loading did not, and may have found them damaged.
  for (const size_t index : scope) {
    LoadedObject& object = loads_.objects[index];
    if (files_[index] != nullptr && object.damage.empty()) object.damage = files_[index]->damage;
  }
  loads_.scopes.push_back(scope);
}

size_t Loader::open_name(const std::string& name, const Opening& opening, size_t caller) {
  const size_t first_new = loads_.objects.size();
  LoadedObject wanted = wanted_by(caller, name, opening.if_absent);
  wanted.opened = true;
  const size_t index = load(wanted);
  if (!loads_.objects[index].path.empty()) {
    if (index >= first_new) loads_.objects[index].need = opening.if_broken;
    strengthen(index, opening.if_broken);
  }
  // To open a library again changes nothing, unless that makes it global.
  if (index < first_new && !opening.global) return index;
  const std::vector<size_t> group = load_dependencies({index}, first_new);
  link(group, first_new, true);
  if (opening.global) add_all_once(global_, group);
  return index;
}

bool Loader::failed_since(size_t first_new) const {
  const auto is_new = [&](const auto& missing) { return missing.user >= first_new; };
  for (size_t i = first_new; i < loads_.objects.size(); ++i) {
    const LoadedObject& object = loads_.objects[i];
    if (!object.is_mapped() || object.refusal != Refusal::kNone) return true;
    if (any(object.dependencies, [&](size_t needed) { return !loads_.objects[needed].is_mapped(); })) return true;
  }
  return any(loads_.missing_versions, is_new) || any(loads_.missing_symbols, is_new);
}

bool Loader::try_open(const Opening& opening, size_t caller) {
  Loader trial = *this;
  const size_t index = trial.open_name(opening.name, opening, caller);
  if (!trial.loads_.objects[index].is_mapped() || trial.failed_since(loads_.objects.size())) return false;
  *this = std::move(trial);
  return true;
}

// Of the names that the caller tries in turn, the one that it ends up with.
std::string Loader::choose_name(const Opening& opening, size_t caller) const {
  Strings present;  // the names that lead somewhere, one for each file
  std::set<const LibraryFile*> seen;
  for (const std::string& name : opening.tried) {
    const LoadedObject* earlier = loads_.find(name);
    const bool is_loaded = earlier != nullptr && !earlier->path.empty();
    const LibraryFile* file = is_loaded ? files_[loads_.index_of(*earlier)] : search().find(name, caller).file;
    if (file == nullptr || !seen.insert(file).second) continue;
    // The search has looked for an absolute path inside the sysroot, so that is the file to open.
    present.push_back(is_loaded ? name : setup_.system.moved_inside(name));
  }
  if (present.empty()) return opening.name;
  if (present.size() == 1) return present[0];
  for (const std::string& name : present) {
    if (Loader(*this).try_open({name}, caller)) return name;
  }
  // If none loads, the first one's fault is the one to tell.
  return present[0];
}

size_t Loader::open(const Opening& opening, size_t caller) {
  const size_t first_new = loads_.objects.size();
  const size_t index = open_name(choose_name(opening, caller), opening, caller);
  if (LoadedObject& object = loads_.objects[index]; index >= first_new && object.name != opening.name) {
    object.aliases.push_back(std::exchange(object.name, opening.name));
  }
  return index;
}

void Loader::open_late_needs(const LateNeeds& late_needs) {
  opening_late_ = true;
  for (size_t i = 0; i < loads_.objects.size(); ++i) {
    if (!loads_.objects[i].is_mapped()) continue;
    for (const Opening& opening : late_needs(loads_, i)) open(opening, i);
  }
  opening_late_ = false;
}

}  // namespace csc
