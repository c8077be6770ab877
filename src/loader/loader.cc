#include "loader/loader.h"

#include "support/error.h"
#include "support/files.h"
#include "support/lists.h"

namespace csc {
namespace {

struct LoadCandidate {
  std::string path;
  std::string rule;
};

class Loader {
 public:
  Loader(const std::string& program, const ElfInfo& elf, const LoaderSetup& setup) : setup_(setup) {
    LoadedObject root;
    root.name = base_name(program);
    root.path = real_path(program);
    root.elf = elf;
    result_.objects.push_back(root);
  }

  LoadResult run(const LateNeeds& late_needs) {
    // The loader itself is always there, whatever folder it lives in.
    const std::string interpreter = result_.objects[0].elf.interpreter;
    if (!interpreter.empty()) load(path_join(setup_.sysroot, interpreter), 0, false, true);
    for (const std::string& preload : setup_.preloads) load(preload, 0, false, true);
    load_dependencies();
    for (size_t i = 1; late_needs && i < result_.objects.size(); ++i) {
      if (!is_mapped(result_.objects[i])) continue;
      for (const LateNeed& need : late_needs(result_.objects[i])) {
        load(need.name, i, true, need.optional);
        load_dependencies();
      }
    }
    check_versions();
    return result_;
  }

 private:
  static bool is_mapped(const LoadedObject& object) { return !object.path.empty() && object.damage.empty(); }

  void load_dependencies() {
    for (; next_ < result_.objects.size(); ++next_) {
      const LoadedObject object = result_.objects[next_];
      for (const std::string& name : object.elf.needed) load(name, next_, object.late, false);
    }
  }

  [[nodiscard]] std::string expand(const std::string& dir, size_t owner) const {
    const std::string origin = dir_name(absolute_path(result_.objects[owner].path));
    const std::string debian_lib = "lib/" + multiarch_name(setup_.machine);
    std::string text =
        starts_with(dir, "/") && !starts_with(dir, setup_.sysroot) ? path_join(setup_.sysroot, dir) : dir;
    text = replace_all(replace_all(text, "${LIB}", "$LIB"), "${ORIGIN}", "$ORIGIN");
    if (contains(text, "$LIB")) {
      text = replace_all(text, "$LIB", is_dir(setup_.sysroot + "/usr/" + debian_lib) ? debian_lib : "lib64");
    }
    return text.empty() ? "." : replace_all(text, "$ORIGIN", origin);
  }

  [[nodiscard]] std::vector<LoadCandidate> candidates(const std::string& name, size_t parent) const {
    if (contains(name, "/")) return {{absolute_path(name), "its path"}};
    std::vector<LoadCandidate> list;
    const auto add = [&](const Strings& dirs, size_t owner, const char* rule) {
      for (const std::string& dir : dirs) list.push_back({path_join(expand(dir, owner), name), rule});
    };
    const ElfInfo& user = result_.objects[parent].elf;
    for (size_t i = parent; !user.has_runpath; i = result_.objects[i].parent) {
      if (!result_.objects[i].elf.has_runpath) add(result_.objects[i].elf.rpath, i, "RPATH");
      if (i == 0) break;
    }
    add(setup_.library_path, 0, "LD_LIBRARY_PATH");
    add(user.runpath, parent, "RUNPATH");
    for (const std::string& dir : setup_.build_dirs)
      list.push_back({path_join(absolute_path(dir), name), "the build's folders"});
    const Strings system_dirs = system_library_dirs(setup_.machine, setup_.sysroot);
    if (const auto cached = setup_.cache.find(name); cached != setup_.cache.end()) {
      for (const std::string& entry : cached->second) {
        const std::string path = path_join(setup_.sysroot, entry);
        if (!user.no_default_dirs || !has(system_dirs, dir_name(path))) list.push_back({path, "ld.so.cache"});
      }
    }
    if (!user.no_default_dirs) add(system_dirs, 0, "the system's folders");
    return list;
  }

  void load(const std::string& name, size_t parent, bool late, bool optional) {
    const LoadedObject* earlier = result_.find(name);
    if (earlier != nullptr && !earlier->path.empty()) return;
    LoadedObject object{name, "", "", "", parent, late, optional, {}};
    for (const LoadCandidate& candidate : candidates(name, parent)) {
      if (!exists(candidate.path)) continue;
      const std::string identity = stamp(candidate.path).identity;
      if (has(mapped_files_, identity)) return;
      try {
        const ElfInfo elf = read_elf(candidate.path);
        if (elf.is_archive) throw MalformedFile("it is a static archive");
        if (elf.machine != setup_.machine) continue;
        object.elf = elf;
      } catch (const MalformedFile& error) {
        object.damage = error.what();
      }
      mapped_files_.push_back(identity);
      object.path = tidy_path(candidate.path);
      object.found_by = candidate.rule;
      break;
    }
    if (earlier == nullptr || !object.path.empty()) result_.objects.push_back(object);
  }

  void check_versions() {
    for (size_t user = 0; user < result_.objects.size(); ++user) {
      for (const VersionNeed& need : result_.objects[user].elf.needed_versions) {
        const LoadedObject* provider = result_.find(need.library);
        // A library without any versions draws only a warning from the loader.
        if (provider == nullptr || provider->elf.defined_versions.empty()) continue;
        if (has(provider->elf.defined_versions, need.version)) continue;
        result_.missing_versions.push_back(
            {user, static_cast<size_t>(provider - result_.objects.data()), need.version});
      }
    }
  }

  const LoaderSetup& setup_;
  LoadResult result_;
  Strings mapped_files_;  // one file under two names is loaded once
  size_t next_ = 0;
};

}  // namespace

const LoadedObject* LoadResult::find(const std::string& name) const {
  const auto answers = [&](const LoadedObject& object) {
    return &object != objects.data() && (object.name == name || object.elf.soname == name);
  };
  const LoadedObject* found =
      first(objects, [&](const LoadedObject& one) { return answers(one) && !one.path.empty(); });
  return found != nullptr ? found : first(objects, answers);
}

LoaderSetup loader_setup(const std::string& machine, const std::string& sysroot) {
  LoaderSetup setup{machine, sysroot, {}, {}, parse_ld_cache(read_file(sysroot + "/etc/ld.so.cache").value_or(""))};
  if (!sysroot.empty() || machine != host_machine()) return setup;
  const std::string search = environment("LD_LIBRARY_PATH");
  if (!search.empty()) setup.library_path = fields(search, ":;");
  setup.preloads = split(environment("LD_PRELOAD") + " " + read_file("/etc/ld.so.preload").value_or(""), ": \t\n");
  return setup;
}

LoadResult predict_load(const std::string& program, const ElfInfo& elf, const LoaderSetup& setup,
                        const LateNeeds& late_needs) {
  return Loader(program, elf, setup).run(late_needs);
}

std::string multiarch_name(const std::string& machine) { return replace_all(machine, "-", "_") + "-linux-gnu"; }

Strings system_library_dirs(const std::string& machine, const std::string& sysroot) {
  const std::string multiarch = multiarch_name(machine);
  Strings dirs = {"/lib/" + multiarch, "/usr/lib/" + multiarch, "/lib64", "/usr/lib64", "/lib", "/usr/lib"};
  for (std::string& dir : dirs) dir = path_join(sysroot, dir);
  return dirs;
}

}  // namespace csc
