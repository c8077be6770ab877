#include "gather/sources/source_index.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "components/ownership.h"
#include "components/registry.h"
#include "components/symbol_history.h"
#include "gather/installations/metadata.h"
#include "gather/installations/search.h"
#include "gather/sources/name_reader.h"
#include "gather/sources/source_file.h"
#include "gather/sources/templates.h"
#include "model/component.h"
#include "model/setting.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

constexpr uint64_t kLargestIndexedFile = uint64_t{8} << 20U;

// The toolkit has some hundred headers that no component lists, and may share its directory with other libraries.
bool is_named_like_the_toolkits(const std::string& name) {
  return starts_with_any(name, {"cuda", "cooperative_groups", "crt/", "nv/", "device_", "driver_", "vector_", "sm_",
                                "texture_", "surface_", "mma.h", "math_constants.h", "library_types.h"});
}

bool is_changed_in_some_release(const std::string& name) {
  const auto history = symbol_history(name);
  if (history && history->is_removed()) return true;
  return any(catalog(), [&](const Component& component) { return removed_api(component, name) != nullptr; });
}

}  // namespace

size_t SourceIndex::add_search(const HeaderSearch& search) {
  std::string key = std::to_string(search.own_dirs) + join(search.forced, "\n");
  for (const Place& dir : search.dirs) key += "\n" + dir.path;
  const auto [entry, is_new] = searches_by_key_.try_emplace(key, searches_.size());
  if (is_new) searches_.push_back(search);
  return entry->second;
}

bool SourceIndex::is_file(const std::string& path) {
  const auto [entry, is_new] = exists_.try_emplace(path);
  if (is_new) entry->second = system_.is_file(path);
  return entry->second;
}

size_t SourceIndex::file_at(const std::string& path, Kind kind, const Component* component, size_t search) {
  const auto [entry, is_new] = by_path_.try_emplace(system_.status(path).identity, files_.size());
  if (!is_new) return entry->second;
  File& file = files_.emplace_back();
  file.path = path;
  file.kind = kind;
  file.component = component;
  file.search = search;
  return entry->second;
}

// A project may have a cuda.h or a directory cuda/ of its own, so the component's main header must lie beside it.
const Component* SourceIndex::owner_in(const std::string& dir, const std::string& name) {
  const auto is_there = [&](const Component& component) { return is_file(path_join(dir, component.header)); };
  const Component* component = first(catalog(), [&](const Component& candidate) {
    return (offers_header(candidate, name) || starts_with_any(name, candidate.own_entries)) && is_there(candidate);
  });
  if (component == nullptr && is_named_like_the_toolkits(name) && is_there(cuda_component())) return &cuda_component();
  return component;
}

std::optional<size_t> SourceIndex::resolve(const Include& include, size_t includer, size_t search) {
  const std::string beside = path_from(dir_name(files_[includer].path), include.name);
  if ((include.quoted || starts_with(include.name, "/")) && is_file(beside))
    return file_at(beside, files_[includer].kind, files_[includer].component, search);

  const auto [entry, is_new] = resolved_.try_emplace({search, include.name});
  const std::vector<Place>& dirs = searches_[search].dirs;
  for (size_t i = 0; is_new && i < dirs.size(); ++i) {
    const std::string path = path_join(dirs[i].path, include.name);
    if (!is_file(path)) continue;
    const Component* owner = owner_in(dirs[i].path, include.name);
    Kind kind = i < searches_[search].own_dirs ? Kind::kProject : Kind::kSystem;
    if (owner != nullptr) kind = Kind::kStack;
    entry->second = file_at(path, kind, owner, search);
    break;
  }
  return entry->second;
}

const std::vector<SourceIndex::Edge>& SourceIndex::edges_of(size_t file, size_t search) {
  const auto [entry, is_new] = edges_.try_emplace({file, search});
  if (!is_new) return entry->second;
  if (!files_[file].is_read) {
    File& unread = files_[file];
    unread.is_read = true;
    unread.bytes = system_.status(unread.path).size;
    // What protoc wrote has thousands of names, all of its own release.
    if (is_generated_header(unread.path)) {
      unread.stack_names.push_back({"<" + base_name(unread.path) + ">", Suspicion::kLikely, false});
    } else if (unread.bytes <= kLargestIndexedFile) {
      unread.text = read_project_names(system_.read_text(unread.path).value_or(""), project_words_, templates_);
      defined_.insert(unread.text.defined.begin(), unread.text.defined.end());
      aliased_.insert(unread.text.aliased.begin(), unread.text.aliased.end());
    }
  }
  for (const IncludeLine& line : std::vector<IncludeLine>(files_[file].text.includes)) {
    const std::string& name = line.include.name;
    Edge edge{resolve(line.include, file, search), nullptr, line.is_sure};
    if (edge.file) edge.component = files_[*edge.file].component;
    if (!edge.file || is_generated_header(name)) edge.component = owner_of_header(name);
    if (edge.component != nullptr) {
      StackName header{"<" + name + ">", Suspicion::kNone, line.is_sure};
      edge.is_generated = is_generated_header(name);
      if (!edge.file && !edge.is_generated) header.suspicion = Suspicion::kLikely;
      std::vector<StackName>& names = files_[file].stack_names;
      if (!any(names, [&](const StackName& known) { return known.name == header.name; })) names.push_back(header);
    }
    if (edge.file && files_[*edge.file].kind != Kind::kProject) edge.file.reset();
    if (edge.file || edge.component != nullptr) entry->second.push_back(edge);
  }
  return entry->second;
}

SourceUse SourceIndex::add_source(const std::string& path, size_t search, bool is_kernel) {
  SourceUse use;
  if (!is_file(path)) return use;
  const size_t source = file_at(path, Kind::kProject, nullptr, search);
  use.source = source;
  std::vector<std::pair<size_t, bool>> waiting = {{source, true}};
  for (const std::string& forced : searches_[search].forced) {
    const std::optional<size_t> file = resolve({forced, false}, source, search);
    if (file && files_[*file].kind == Kind::kProject) waiting.emplace_back(*file, true);
  }
  // The CUDA compiler includes this by itself.
  if (is_kernel && resolve({"cuda_runtime.h", false}, source, search)) use.components[&cuda_component()] = true;

  std::map<size_t, bool> reached;
  while (!waiting.empty()) {
    const auto [file, is_sure] = waiting.back();
    waiting.pop_back();
    const auto [entry, is_new] = reached.try_emplace(file, is_sure);
    if (!is_new && (entry->second || !is_sure)) continue;
    entry->second = is_sure;
    for (const Edge& edge : edges_of(file, search)) {
      if (edge.component != nullptr) use.components[edge.component] |= is_sure && edge.is_sure;
      use.has_generated_code = use.has_generated_code || edge.is_generated;
      if (edge.file) waiting.emplace_back(*edge.file, is_sure && edge.is_sure);
    }
    if (is_new) use.bytes += files_[file].bytes;
  }
  if (!use.components.empty()) use.files.assign(reached.begin(), reached.end());
  return use;
}

void SourceIndex::read_headers(Kind kind) {
  // Past this, a few more files are compiled for nothing.
  constexpr uint64_t kMostBytes = uint64_t{48} << 20U;
  uint64_t bytes = 0;
  for (size_t i = 0; i < files_.size() && bytes < kMostBytes; ++i) {
    if (files_[i].kind != kind) continue;
    if (system_.status(files_[i].path).size > kLargestIndexedFile) continue;
    const std::string text = system_.read_bytes(files_[i].path).value_or("");
    bytes += text.size();
    const Component* owner = files_[i].component;
    WordSet* top_level = owner != nullptr && owner->cxx ? &top_level_[owner] : nullptr;
    for (const IncludeLine& line : read_header_words(text, owner != nullptr ? stack_words_ : other_words_, top_level))
      resolve(line.include, i, files_[i].search);
  }
}

bool SourceIndex::has_defect_here(const std::string& name) const {
  const Component* component = component_of_namespace(before(name, "::"));
  const Defect* defect = component == nullptr ? nullptr : defect_in(*component, name);
  return defect != nullptr && any(searches_, [&](const HeaderSearch& search) {
           const Place header = find_header(system_, component->header, search.dirs);
           return !header.empty() && defect->affects(claimed_version(system_, *component, header.path));
         });
}

// No answer for a name that has nothing to do with the stack.
std::optional<Suspicion> SourceIndex::suspicion_of(const std::string& name) const {
  if (is_changed_in_some_release(name)) return Suspicion::kLikely;
  if (contains(name, "::")) {
    if (has_defect_here(name)) return Suspicion::kDefect;
    const auto top_level = top_level_.find(component_of_namespace(before(name, "::")));
    if (top_level == top_level_.end()) return std::nullopt;
    if (top_level->second.has(after(name, "::"))) return Suspicion::kNone;
    // Projects have namespaces called cuda or google too.
    const bool may_be_own = is_one_of(before(name, "::"), {"cuda", "google"}) && project_words_.has(after(name, "::"));
    if (may_be_own) return std::nullopt;
    return Suspicion::kLikely;
  }
  const bool is_member = name[0] == '.';
  const std::string word = is_member ? name.substr(1) : name;
  if (project_words_.has(word) || other_words_.has(word)) return std::nullopt;
  if (stack_words_.has(word)) return Suspicion::kNone;
  if (defines_or_aliases(word)) return std::nullopt;
  return is_member ? Suspicion::kUnknownMember : Suspicion::kLikely;
}

void SourceIndex::finish() {
  const bool uses_stack =
      any(files_, [](const File& file) { return !file.stack_names.empty() || file.component != nullptr; });
  if (!uses_stack) return;
  read_headers(Kind::kStack);
  read_headers(Kind::kSystem);
  std::unordered_map<std::string, std::optional<Suspicion>> verdicts;
  for (File& file : files_) {
    for (const auto& [name, places] : file.text.names) {
      const auto [verdict, is_new] = verdicts.try_emplace(name);
      if (is_new) verdict->second = suspicion_of(name);
      const std::optional<Suspicion>& suspicion = verdict->second;
      if (suspicion) file.stack_names.push_back({name, *suspicion, places.is_sure, places.templates});
    }
    file.templates = std::move(file.text.templates);
    file.text = {};
  }
  exists_ = {};
  edges_ = {};
  resolved_ = {};
}

std::vector<bool> SourceIndex::templates_used_by(const SourceUse& use) const {
  // A source file has templates only to instantiate them, often through a macro.
  std::vector<TemplateName> names = files_[use.source].templates.defined;
  for (const auto& entry : use.files) append(names, files_[entry.first].templates.used);
  return templates_.reached_from(names);
}

Place SourceIndex::header_of(const Component& component, size_t search) const {
  return find_header(system_, component.header, searches_[search].dirs);
}

Place SourceIndex::moved_header_of(const Component& component, size_t search) const {
  return find_header(system_, path_join(component.include_subdir, component.header), searches_[search].dirs);
}

Place SourceIndex::stand_in_for(const std::string& path, size_t search) const {
  const std::vector<Place>& dirs = searches_[search].dirs;
  for (auto dir = dirs.begin(); dir != dirs.end(); ++dir) {
    const std::string start = normal_path(dir->path) + "/";
    if (!starts_with(path, start)) continue;
    const std::string name = path.substr(start.size());
    if (!find_header(system_, name, {dirs.begin(), dir}).empty()) continue;
    if (Place found = find_header(system_, name, {dir, dirs.end()}); !found.empty()) return found;
  }
  return {};
}

const Component* SourceIndex::owner_of(const std::string& path) const {
  const auto found = by_path_.find(system_.status(path).identity);
  return found == by_path_.end() ? nullptr : files_[found->second].component;
}

bool SourceIndex::is_projects(const std::string& path) const {
  const auto found = by_path_.find(system_.status(path).identity);
  return found != by_path_.end() && files_[found->second].kind == Kind::kProject;
}

}  // namespace csc
