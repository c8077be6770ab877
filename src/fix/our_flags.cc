#include "fix/our_flags.h"

#include <string>
#include <utility>
#include <vector>

#include "components/library_names.h"
#include "components/registry.h"
#include "model/change.h"
#include "model/component.h"
#include "model/flags.h"
#include "model/library_name.h"
#include "model/report.h"
#include "model/request.h"
#include "model/run_path.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

// For a path or for -lNAME.
std::string name_to_link(const std::string& library) {
  return starts_with(library, "-l") ? library.substr(2) : link_name(library);
}

class LackingFlags {
 public:
  LackingFlags(const System& system, Request changed, const Report& before)
      : system_(system), changed_(std::move(changed)) {
    for (const ComponentReport& row : before.components) {
      // Whoever writes -lprotobuf by hand need not know of the Abseil libraries that come with it.
      for (const std::string& library : row.usage.libraries) {
        const Component* family = family_of_library(library);
        if (family == nullptr || family->name == row.name) linked_.push_back(name_to_link(library));
      }
      // It means to link a component even if we found none.
      if (const Component* component = find_component(row.name)) {
        append(linked_, component->libraries);
        append(linked_, component->companions);
      }
    }
    for (const Place& library : libraries_in(changed_.build.ldflags)) given_.push_back(library.path);
    for (const auto& [name, hints] : changed_.search.hints) {
      for (const Place& dir : hints.header_dirs) add_root(dir.path);
      add_root(hints.root.path);
      add_root(system_.is_file(hints.library.path) ? dir_name(hints.library.path) : hints.library.path);
    }
  }

  void add_row(const ComponentReport& row) {
    for (const std::string& dir : row.usage.include_dirs) {
      const bool is_there = is_among(dir, include_dirs_in(changed_.build.cxxflags));
      if (!is_there && !follows_root(row.header, dir)) add_compile_flag("-I" + dir);
    }
    for (const std::string& definition : row.usage.definitions) add_compile_flag("-D" + definition);
    for (const std::string& library : row.usage.libraries) add_library(row, library);
    for (const std::string& dir : row.run_path) {
      const bool is_there = is_among(dir, run_path_in(all_flags(changed_)));
      if (!is_there && !follows_root(row.library, dir)) add_once(run_path_, dir);
    }
  }

  void add_compile_flag(const std::string& flag) {
    if (!has(flag_words(changed_.build.cxxflags), flag)) add_once(compile_, flag);
  }

  // GNU ld ignores LD_RUN_PATH as soon as a flag gives it an RPATH, so the first such flag must take those along.
  void keep_run_path(const Strings& dirs) {
    const std::vector<Place> given = run_path_in(all_flags(changed_));
    if (given.empty() && run_path_.empty()) return;
    for (const std::string& dir : dirs) {
      if (!any(given, [&](const Place& entry) { return entry.path == dir; })) add_once(run_path_, dir);
    }
  }

  [[nodiscard]] Change edits() const {
    Strings link = link_;
    for (const std::string& dir : run_path_) append(link, linker_flags({"-rpath", dir}));
    Change change = {{Edit::Kind::kCompileLast, compile_}, {Edit::Kind::kLinkLast, link}};
    remove_where(change, [](const Edit& edit) { return edit.words.empty(); });
    return change;
  }

 private:
  void add_root(const std::string& dir) {
    if (!dir.empty()) roots_.push_back(system_.real_path(dir));
  }

  [[nodiscard]] bool is_among(const std::string& dir, const std::vector<Place>& dirs) const {
    return any(dirs, [&](const Place& other) { return system_.same_file(other.path, dir); });
  }

  [[nodiscard]] bool follows_root(const Place& file, const std::string& dir) const {
    return file.origin.is_named() &&
           any(roots_, [&](const std::string& root) { return is_under(system_.real_path(dir), root); });
  }

  void add_library(const ComponentReport& row, const std::string& library) {
    const std::string name = name_to_link(library);
    if (has(given_, library)) return;
    const std::string dir = dir_name(library);
    const bool is_linked = has(linked_, name) || has(given_, "-l" + name);
    const bool comes_with_root = is_nvidia_library(library) && follows_root(row.library, dir);
    if (!is_linked && !comes_with_root) {
      const bool is_found_by_name = ends_with(library, ".so") && is_among(dir, library_dirs_in(changed_.build.ldflags));
      add_once(link_, is_found_by_name ? "-l" + name : library);
      return;
    }
    if (starts_with(library, "-l") || follows_root(row.library, dir)) return;
    const Origin& origin = row.library.origin;
    const bool linker_finds_it = (origin.is_flag() || origin.is_toolchain()) && dir == dir_name(row.library.path);
    if (linker_finds_it || is_among(dir, library_dirs_in(changed_.build.ldflags))) return;
    if (contains(base_name(library), ".so.")) {
      add_once(link_, library);  // -l cannot find it
    } else if (library == row.library.path || system_.has_same_file(row.run_path, dir)) {
      add_once(link_, "-L" + dir);
    }
  }

  const System& system_;
  const Request changed_;
  Strings linked_;  // the names that the build links by itself
  Strings given_;   // the libraries in its flags, as written
  Strings roots_;
  Strings compile_;
  Strings link_;
  Strings run_path_;
};

}  // namespace

Change flags_that_build_lacks(const System& system, const Request& request, const Change& change, const Report& before,
                              const Report& after, const Strings& faulty) {
  Request changed = request;
  apply_change(change, changed);
  // nvcc brings the directories of its toolkit along.
  const bool moves_nvcc = any(change, [](const Edit& edit) { return edit.kind == Edit::Kind::kCudaCompiler; });
  LackingFlags lacking(system, changed, before);
  for (const ComponentReport& row : after.components) {
    const Component* component = find_component(row.name);
    if (component == nullptr || row.library.empty() || (moves_nvcc && component->nvidia)) continue;
    const bool stays = any(before.components, [&](const ComponentReport& old) {
      return old.name == row.name && system.same_file(old.library.path, row.library.path) &&
             system.same_file(old.header.path, row.header.path);
    });
    if (!stays || has(faulty, row.name)) lacking.add_row(row);
  }
  for (const std::string& flag : after.added_flags) {
    if (starts_with(flag, "-std=") && !has(before.added_flags, flag)) lacking.add_compile_flag(flag);
  }
  if (run_path_in(all_flags(request)).empty()) {
    const System pasted = system.with_variables(changed_environment(change, system.variables()));
    lacking.keep_run_path(split(pasted.variable("LD_RUN_PATH"), ":"));
  }
  return lacking.edits();
}

}  // namespace csc
