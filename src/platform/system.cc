#include "platform/system.h"

#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "model/command.h"
#include "platform/backend.h"
#include "platform/file_reader.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {

System::System(std::shared_ptr<const Backend> backend, Variables environment)
    : backend_(std::move(backend)), environment_(std::make_shared<Variables>(std::move(environment))) {}

System System::real() {
  Variables environment;
  for (char** entry = environ; *entry != nullptr; ++entry) environment.emplace(before(*entry, "="), after(*entry, "="));
  return {real_backend(), environment};
}

System System::rooted(const std::string& root) const {
  System system = *this;
  system.root_.clear();
  if (!root.empty() && !system.same_file(root, "/")) system.root_ = system.tidy_path(system.absolute_path(root));
  return system;
}

System System::with_image_variables(Variables variables) const {
  System copy = *this;
  copy.environment_ = std::make_shared<const Variables>(std::move(variables));
  copy.has_image_variables_ = true;
  return copy;
}

System System::with_variables(const Variables& changes) const {
  Variables environment = *environment_;
  for (const auto& [name, value] : changes) {
    environment[name] = value;
    if (value.empty()) environment.erase(name);
  }
  System system = *this;
  system.environment_ = std::make_shared<Variables>(environment);
  return system;
}

bool System::is_inside(const std::string& path) const {
  return root_.empty() || (!path.empty() && is_under(absolute_path(path), root_));
}

std::string System::moved_inside(const std::string& path) const {
  return starts_with(path, "/") && !is_inside(path) ? in_root(path) : path;
}

std::string System::resolve(const std::string& path) const {
  if (root_.empty() || !is_inside(path)) return path;
  const auto link_target = [this](const std::string& step) { return backend_->link_target(step); };
  return resolve_links(link_target, root_, absolute_path(path).substr(root_.size()));
}

std::string System::path_for_tools(const std::string& path) const {
  if (root_.empty() || !exists(path) || backend_->status(path).inode == status(path).inode) return path;
  return resolve(path);
}

FileStatus System::status(const std::string& path) const {
  const std::string resolved = resolve(path);
  if (resolved.empty() && !path.empty()) return {Presence::kSymlinkLoop};
  return backend_->status(resolved);
}

Presence System::presence(const std::string& path) const {
  const FileStatus found = status(path);
  if (found.presence != Presence::kPresent) return found.presence;
  const std::string resolved = resolve(path);
  const bool can_enter = found.type != FileStatus::Type::kDirectory || backend_->permits(resolved, Access::kExecute);
  if (!can_enter || !backend_->permits(resolved, Access::kRead)) return Presence::kUnreadable;
  return Presence::kPresent;
}

std::string System::why_unreadable(const std::string& path) const {
  switch (presence(path)) {
    case Presence::kAbsent:
      return "does not exist";
    case Presence::kUnreadable:
      return "cannot be read (permission denied)";
    case Presence::kSymlinkLoop:
      return "is a symlink loop";
    case Presence::kPresent:
      break;
  }
  return "";
}

std::string System::why_unusable_dir(const std::string& path) const {
  if (exists(path) && !is_dir(path)) return "is not a directory";
  // The files of a directory that cannot be listed can still be opened by name.
  if (backend_->permits(resolve(path), Access::kExecute)) return "";
  return why_unreadable(path);
}

bool System::exists(const std::string& path) const { return status(path).presence == Presence::kPresent; }

bool System::is_file(const std::string& path) const { return status(path).type == FileStatus::Type::kRegular; }

bool System::is_dir(const std::string& path) const { return status(path).type == FileStatus::Type::kDirectory; }

bool System::is_symlink(const std::string& path) const {
  if (root_.empty()) return !backend_->link_target(path).empty();
  const std::string dir = resolve(dir_name(path));
  return !dir.empty() && !backend_->link_target(path_join(dir, base_name(path))).empty();
}

bool System::same_file(const std::string& a, const std::string& b) const { return has_same_file({b}, a); }

bool System::has_same_file(const Strings& paths, const std::string& path) const {
  const FileStatus wanted = status(path);
  return wanted.presence == Presence::kPresent &&
         any(paths, [&](const std::string& other) { return status(other).inode == wanted.inode; });
}

Strings System::list_dir(const std::string& dir, std::string_view prefix) const {
  Strings names = backend_->list(resolve(dir));
  remove_where(names, [&](const std::string& name) { return !starts_with(name, prefix); });
  std::sort(names.begin(), names.end(),
            [](const std::string& a, const std::string& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
  return names;
}

// glob(3) would follow the symlinks of a sysroot out to the host, and cannot see a machine in memory.
Strings System::matching_paths(const std::string& pattern) const {
  Strings paths;
  add_matches(pattern, is_under(pattern, root_) ? root_.size() : 0, paths);
  if (paths.empty()) return {pattern};
  std::sort(paths.begin(), paths.end());
  return paths;
}

// Expands the first step that has a wildcard. The start of the pattern is made of real names, which may contain a "[".
void System::add_matches(const std::string& pattern, size_t literal_length, Strings& paths) const {
  const size_t wildcard = pattern.find_first_of("*?[", literal_length);
  if (wildcard == std::string::npos) {
    if (exists(pattern) || is_symlink(pattern)) paths.push_back(pattern);
    return;
  }
  const std::string dir = pattern.substr(0, pattern.rfind('/', wildcard) + 1);
  const std::string step = before(pattern.substr(dir.size()), "/");
  const std::string rest = pattern.substr(dir.size() + step.size());
  for (const std::string& name : list_dir(dir.empty() ? "." : dir)) {
    if (fnmatch(step.c_str(), name.c_str(), FNM_PERIOD) != 0) continue;
    add_matches(concat({dir, name, rest}), dir.size() + name.size(), paths);
  }
}

std::string System::absolute_path(const std::string& path) const {
  return starts_with(path, "/") ? path : tidy_path(path_join(backend_->canonical("."), path));
}

std::string System::real_path(const std::string& path) const {
  if (!root_.empty() && is_inside(path)) return exists(path) ? resolve(path) : path;
  const std::string real = backend_->canonical(path);
  return real.empty() ? path : real;
}

std::string System::tidy_path(const std::string& path) const {
  const std::string tidy = normal_path(path);
  return tidy == path || same_file(tidy, path) ? tidy : path;
}

std::unique_ptr<OpenFile> System::open(const std::string& path) const { return backend_->open(resolve(path)); }

std::optional<std::string> System::read_bytes(const std::string& path) const {
  if (!is_file(path)) return std::nullopt;
  try {
    const FileReader reader(*this, path);
    return reader.read(0, reader.size());
  } catch (const MalformedFile&) {
    return std::nullopt;
  }
}

std::optional<std::string> System::read_text(const std::string& path) const {
  const std::optional<std::string> bytes = read_bytes(path);
  if (!bytes) return std::nullopt;
  return to_text(*bytes);
}

Strings System::read_lines(const std::string& path) const {
  Strings result = lines(read_text(path).value_or(""));
  for (std::string& line : result) line = trim(line);
  remove_where(result, [](const std::string& line) { return line.empty() || line[0] == '#'; });
  return result;
}

std::string System::variable(const std::string& name) const {
  add_once(*consulted_, name);
  return value_of(*environment_, name);
}

std::string System::find_on_path(const std::string& name, const std::string& search_path) const {
  const auto runs = [&](const std::string& path) {
    return is_file(path) && backend_->permits(resolve(path), Access::kExecute);
  };
  if (contains(name, "/")) return runs(name) ? name : "";
  Strings dirs = fields(search_path, ":");
  if (search_path.empty()) dirs = {"/usr/bin", "/bin"};
  for (const std::string& dir : dirs) {
    std::string path = path_join(dir.empty() ? "." : dir, name);
    if (runs(path)) return path;
  }
  return "";
}

std::string System::find_program(const std::string& name) const {
  if (contains(name, "/")) return find_on_path(name, "");  // so that PATH is not noted as having had a say
  return find_on_path(name, variable("PATH"));
}

std::unique_ptr<Process> System::start(const Command& command, int seconds) const {
  Command whole = command;
  whole.env.insert(environment_->begin(), environment_->end());
  const std::string& name = command.argv[0];
  const std::string program = contains(name, "/") ? resolve(name) : find_on_path(name, value_of(*environment_, "PATH"));
  return backend_->start(program, whole, seconds);
}

}  // namespace csc
