#include "gather/sources/tree.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "components/ownership.h"
#include "components/registry.h"
#include "components/requirements.h"
#include "gather/sources/source_file.h"
#include "model/component.h"
#include "model/request.h"
#include "model/setting.h"
#include "model/source_kind.h"
#include "platform/backend.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

constexpr uint64_t kLargestSource = uint64_t{8} << 20U;

bool holds_stack_headers(const System& system, const Request& request, const std::string& dir) {
  return base_name(dir) == "cccl" || any(catalog(), [&](const Component& component) {
           return !is_unasked(request, component) && system.is_file(path_join(dir, component.header));
         });
}

// Version control, CMake's own probes, and installed packages.
bool is_foreign_dir(const System& system, const std::string& dir) {
  const std::string name = base_name(dir);
  return name[0] == '.' || name == "CMakeFiles" || name == "site-packages" || name == "node_modules" ||
         system.is_symlink(dir) || system.exists(dir + "/pyvenv.cfg") || system.exists(dir + "/conda-meta");
}

}  // namespace

SourceTree::SourceTree(const System& system, const Request& request, const std::vector<Place>& include_dirs)
    : system_(system), request_(request) {
  for (const Place& dir : include_dirs) {
    const bool is_own = !dir.origin.is_toolchain() && !holds_stack_headers(system_, request_, dir.path);
    dirs_.emplace_back(dir.path, is_own);
  }
  for (const std::string& path : request_.sources.paths) {
    if (!system_.exists(path)) throw UserError("--source names '" + path + "', which " + system_.why_unreadable(path));
    if (system_.is_dir(path)) {
      add_directory(path);
    } else if (source_kind(path) == SourceKind::kNone) {
      throw UserError("--source names '" + path + "', which is neither a directory nor a C, C++ or CUDA file");
    } else if (const auto index = add_file(path)) {
      named_files.push_back(files_[*index].path);
    }
  }
  std::set<std::string> tested;
  for (size_t i = 0; i < files_.size(); ++i) {  // NOLINT(modernize-loop-convert): the list grows
    std::vector<size_t> edges;
    const std::string includer = files_[i].path;
    tested.insert(files_[i].tested_includes.begin(), files_[i].tested_includes.end());
    for (const Guard& guard : files_[i].guards) tested_macros.insert(guard.macros.begin(), guard.macros.end());
    for (const Include& include : std::vector<Include>(files_[i].includes)) {
      const std::string path = resolve(include, includer);
      if (path.empty()) continue;
      if (const auto index = add_file(path)) edges.push_back(*index);
    }
    edges_.push_back(edges);
  }
  for (const std::string& name : tested) unfound.erase(name);
}

void SourceTree::add_directory(const std::string& dir) {
  if (system_.presence(dir) != Presence::kPresent) passed_over.push_back(dir + "/ (unreadable)");
  for (const std::string& name : system_.list_dir(dir)) {
    const std::string path = dir == "." ? name : path_join(dir, name);
    if (system_.is_dir(path)) {
      if (!is_foreign_dir(system_, path) && !has(request_.sources.left_out, name)) add_directory(path);
    } else if (source_kind(name) != SourceKind::kNone) {
      add_file(path);
    }
  }
}

std::optional<size_t> SourceTree::add_file(const std::string& path) {
  const FileStatus file = system_.status(path);
  const auto [entry, is_new] = by_identity_.try_emplace(system_.exists(path) ? file.identity : path);
  if (!is_new) return entry->second;
  const auto pass_over = [&](const std::string& reason) {
    passed_over.push_back(path + " (" + reason + ")");
    return std::nullopt;
  };
  if (file.size > kLargestSource) return pass_over("over 8 MiB");
  const auto text = system_.read_text(path);
  if (!text) return pass_over("unreadable");
  if (text->find('\0') != std::string::npos) return pass_over("binary");
  files_.push_back(read_source(system_.tidy_path(path), *text));
  by_base_name_.emplace(base_name(path), path);
  return entry->second = files_.size() - 1;
}

const SourceFile* SourceTree::find(const std::string& path) const {
  const auto found = by_identity_.find(system_.status(path).identity);
  if (found == by_identity_.end() || !found->second) return nullptr;
  return &files_[*found->second];
}

const Component* SourceTree::component_of(const Include& include, const std::string& includer) const {
  const Component* component = component_of_header(include.name);
  if (component == nullptr || is_unasked(request_, *component)) return nullptr;
  if (is_generated_header(include.name)) return component;
  // A project may have a cuda.h of its own, or carry a copy of a library.
  const auto found = resolved_.find(include.name);
  const bool is_own = (found != resolved_.end() && !found->second.empty()) ||
                      (include.quoted && system_.is_file(path_join(dir_name(includer), include.name)));
  return is_own ? nullptr : component;
}

const Component* SourceTree::component_of_name(std::string_view name) const {
  const Component* component = component_of_function(name);
  if (component == nullptr || is_unasked(request_, *component)) return nullptr;
  return component;
}

// The file, if it is the project's.
std::string SourceTree::resolve(const Include& include, const std::string& includer) {
  std::string beside = starts_with(include.name, "/") ? include.name : path_join(dir_name(includer), include.name);
  if (include.quoted && system_.is_file(beside)) return beside;
  const auto [entry, is_new] = resolved_.try_emplace(include.name);
  if (!is_new) return entry->second;
  for (const auto& [dir, is_own] : dirs_) {
    if (!system_.is_file(path_join(dir, include.name))) continue;
    if (is_own) entry->second = path_join(dir, include.name);
    return entry->second;
  }
  if (!request_.build.whole_command) entry->second = guess(include.name, includer);
  if (entry->second.empty()) unfound.insert(include.name);
  return entry->second;
}

// Without the build's flags, a header is sought above its includer, and wherever a file of the project has its name.
std::string SourceTree::guess(const std::string& name, const std::string& includer) {
  Strings dirs = guessed_dirs;
  std::string dir = dir_name(system_.absolute_path(includer));
  for (int depth = 0; depth < 4 && dir != "/"; ++depth, dir = dir_name(dir)) append(dirs, {dir, dir + "/include"});
  const auto [begin, end] = by_base_name_.equal_range(base_name(name));
  for (auto entry = begin; entry != end; ++entry) {
    const std::string path = system_.absolute_path(entry->second);
    if (ends_with(path, "/" + name)) dirs.push_back(path.substr(0, path.size() - name.size() - 1));
  }
  const std::string* found =
      first(dirs, [&](const std::string& candidate) { return system_.is_file(path_join(candidate, name)); });
  if (found == nullptr) return "";
  add_once(guessed_dirs, *found);
  return path_join(*found, name);
}

}  // namespace csc
