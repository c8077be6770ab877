#include "gather/processes/file_targets.h"

#include <elf.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "components/library_names.h"
#include "components/plugins.h"
#include "components/python/registry.h"
#include "gather/installations/stubs.h"
#include "gather/processes/launch.h"
#include "gather/python/read_environment.h"
#include "model/binary.h"
#include "model/facts/process.h"
#include "model/library_name.h"
#include "model/load_result.h"
#include "platform/backend.h"
#include "platform/elf/elf_file.h"
#include "platform/elf/symbol_table.h"
#include "platform/file_reader.h"
#include "platform/glibc/interpreter.h"
#include "platform/glibc/library_files.h"
#include "platform/glibc/loader.h"
#include "platform/glibc/search.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

bool is_bare_library_name(const System& system, const std::string& argument) {
  return !contains(argument, "/") && contains(argument, ".so") && !link_name(argument).empty() &&
         !system.exists(argument) && !system.is_symlink(argument);
}

// Old position-independent programs lack the flag, and libc.so.6 has an interpreter.
bool starts_by_itself(const ElfInfo& elf) { return elf.is_program || (!elf.interpreter.empty() && elf.soname.empty()); }

bool starts_like(const System& system, const std::string& file, std::string_view magic) {
  try {
    return FileReader(system, file).read(0, magic.size()) == magic;
  } catch (const MalformedFile&) {
    return false;
  }
}

ElfInfo read_argument(const System& system, const std::string& argument) {
  const std::string file = locate_argument(system, argument);
  const auto refuse = [&](const std::string& why) { return UserError("cannot check '" + argument + "': " + why); };
  const Presence presence = system.presence(file);
  if (presence == Presence::kSymlinkLoop) throw refuse("it is a symlink loop");
  if (presence == Presence::kUnreadable) throw refuse("permission denied");
  if (presence == Presence::kAbsent) {
    throw refuse(system.is_symlink(file) ? "it is a dangling symlink" : "no such file or directory");
  }
  if (starts_like(system, file, "#!")) {
    throw refuse("it is a script, not an ELF file; name the program that it starts, or use --python");
  }
  try {
    ElfInfo elf = read_elf(system, file);
    if (elf.is_archive) throw refuse("it is a static archive, which is never loaded");
    if (standard_interpreter(elf.machine).empty()) return elf;
    if (!elf.is_program && !elf.is_dynamic) throw refuse("it is neither a program nor a shared library");
    (void)SymbolTable(system, file).imports();  // throws if its tables are damaged
    return elf;
  } catch (const MalformedFile& error) {
    throw refuse(error.what());
  }
}

Launch library_target(const std::string& path, const Host& host) {
  Target target{base_name(path), base_name(path), path};
  target.has_host = host.has_program();
  const Startup start = [path, &host](const LoaderSetup& setup) {
    Loader loader = host.start(setup);
    loader.open({path}, 0);
    return loader;
  };
  return {target, start};
}

Launch elf_target(const std::string& path, const std::shared_ptr<const ElfInfo>& elf, const Host& host) {
  Launch launch = library_target(path, host);
  launch.machine = elf->machine;
  Target& target = launch.target;
  if (starts_by_itself(*elf)) {
    target.has_host = true;
    launch.start = [path, elf, &host](const LoaderSetup& setup) { return host.start_program(setup, path, *elf); };
    if (elf->interpreter.empty()) target.skipped = "it is linked statically";
  }
  const auto is_musls = [](const std::string& name) { return contains(name, "musl"); };
  if (is_musls(elf->interpreter) || any(elf->needed, is_musls)) {
    target.skipped = "it is for musl, whose loader we do not model";
  }
  if (standard_interpreter(elf->machine).empty()) {
    target.skipped = "it is for " + elf->machine + ", whose loader we do not model";
  }
  return launch;
}

void list_files(const System& system, const std::string& dir, Strings& files, DirectoryContents& contents) {
  if (system.presence(dir) != Presence::kPresent) ++contents.passed_over;
  for (const std::string& name : system.list_dir(dir)) {
    const std::string path = path_join(dir, name);
    const std::string interpreter = ends_with(name, "-packages") ? interpreter_around(system, path) : "";
    if (!interpreter.empty()) {
      add_once(contents.interpreters, interpreter);
    } else if (system.is_dir(path) && !system.is_symlink(path)) {
      list_files(system, path, files, contents);
    } else {
      files.push_back(path);
    }
  }
}

struct LoadableFile {
  std::string path;
  const LibraryFile* file = nullptr;
};

// The programs and shared libraries under a directory, damaged libraries included, each once.
std::vector<LoadableFile> loadable_files(const System& system, const std::string& dir, LibraryFiles& known,
                                         DirectoryContents& contents) {
  Strings paths;
  list_files(system, dir, paths, contents);
  size_t& passed_over = contents.passed_over;
  // A library's $ORIGIN depends on the path to it, and its own is the one that it was made for.
  std::stable_partition(paths.begin(), paths.end(), [&](const std::string& path) { return !system.is_symlink(path); });
  std::set<const LibraryFile*> seen;
  std::vector<LoadableFile> found;
  for (const std::string& path : paths) {
    const std::string real = system.resolve(path);
    if (!starts_like(system, real, ELFMAG)) {
      ++passed_over;
      continue;
    }
    const LibraryFile& file = known.at(real);
    if (!seen.insert(&file).second) continue;
    const bool is_broken_library = !file.damage.empty() && contains(base_name(path), ".so");
    if (is_broken_library || (file.elf->is_dynamic && !is_stub(system, real))) {
      found.push_back({path, &file});
    } else {
      ++passed_over;
    }
  }
  return found;
}

// A library may depend on its users' RPATHs, so it is judged alone only if none of them has loaded it.
void put_users_first(std::vector<LoadableFile>& files) {
  std::set<std::string> needed;
  for (const auto& [path, file] : files) needed.insert(file->elf->needed.begin(), file->elf->needed.end());
  std::stable_partition(files.begin(), files.end(), [&](const LoadableFile& found) {
    const std::string name = base_name(found.path);
    return !is_opened_part(name) && needed.count(name) == 0 && needed.count(found.file->elf->soname) == 0;
  });
}

}  // namespace

Host::Host(const System& system, const Strings& preloads) {
  for (const std::string& argument : preloads) {
    const std::string path = locate_argument(system, argument);
    ElfInfo elf;
    if (!is_bare_library_name(system, argument)) elf = read_argument(system, argument);
    if (!starts_by_itself(elf)) {
      libraries_.push_back(path);
      continue;
    }
    refuse_second_program(path);
    program_ = path;
    elf_ = std::move(elf);
  }
}

void Host::refuse_second_program(const std::string& program) const {
  if (!has_program()) return;
  throw UserError("a process has one program, but '" + program + "' and the preloaded '" + program_ + "' are two");
}

Loader Host::with_libraries(Loader loader) const {
  for (const std::string& library : libraries_) {
    Opening opening{library};
    opening.global = true;
    loader.open(opening, 0);
  }
  return loader;
}

Loader Host::start_program(const LoaderSetup& setup, const std::string& program, const ElfInfo& elf) const {
  refuse_second_program(program);
  LoaderSetup own = setup;
  own.loaded_first = libraries_;
  return {own, program, elf};
}

Loader Host::start(const LoaderSetup& setup) const {
  return with_libraries(has_program() ? Loader(setup, program_, elf_) : Loader(setup));
}

Loader Host::start_in(const LoaderSetup& setup, const std::string& program, const ElfInfo& elf) const {
  refuse_second_program(program);
  return with_libraries({setup, program, elf});
}

std::string locate_argument(const System& system, const std::string& argument) {
  if (is_bare_library_name(system, argument)) return argument;
  // A dangling symlink or a locked directory in the sysroot is a fault to report, and no reason to take the host's
  // file.
  std::string inside = system.moved_inside(argument);
  if (inside != argument && (system.presence(inside) != Presence::kAbsent || system.is_symlink(inside))) return inside;
  const bool is_command = !contains(argument, "/") && !system.exists(argument) && !system.is_symlink(argument) &&
                          system.has_own_variables();
  if (is_command && system.root().empty()) {
    const std::string program = system.find_program(argument);
    if (!program.empty()) return system.absolute_path(program);
  } else if (is_command) {
    for (const std::string& dir : split(system.variable("PATH"), ":")) {
      std::string program = system.in_root(path_join(dir, argument));
      if (system.is_file(program)) return program;
    }
  }
  return system.absolute_path(argument);
}

Launch file_target(const System& system, const std::string& argument, const Host& host) {
  if (is_bare_library_name(system, argument)) return library_target(argument, host);
  return elf_target(locate_argument(system, argument), std::make_shared<ElfInfo>(read_argument(system, argument)),
                    host);
}

DirectoryContents read_directory(const System& system, const std::string& dir, const Host& host,
                                 const LoaderSetup& setup) {
  DirectoryContents contents;
  std::vector<LoadableFile> files = loadable_files(system, dir, *setup.files, contents);
  std::set<std::string> library_dirs;
  for (const auto& [path, file] : files) {
    if (starts_by_itself(*file->elf)) continue;
    if (library_dirs.insert(dir_name(path)).second) contents.library_dirs.push_back(dir_name(path));
  }
  put_users_first(files);
  for (const auto& [path, file] : files) {
    Launch launch;
    if (file->damage.empty()) {
      launch = elf_target(path, file->elf, host);
    } else {
      launch = library_target(path, host);
      launch.machine = setup.machine;
    }
    launch.target.addon = addon_served_by(path);
    launch.target.is_in_directory = true;
    const bool is_second_program = host.has_program() && starts_by_itself(*file->elf);
    if (launch.target.skipped.empty() && launch.machine == setup.machine && !is_second_program &&
        !is_optional_plugin(path)) {
      contents.targets.push_back(std::move(launch));
    } else {
      ++contents.passed_over;
    }
  }
  return contents;
}

}  // namespace csc
