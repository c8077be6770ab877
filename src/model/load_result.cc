#include "model/load_result.h"

#include <cstddef>
#include <string>
#include <vector>

#include "util/lists.h"
#include "util/paths.h"

namespace csc {

std::string found_by_name(FoundBy rule) {
  switch (rule) {
    case FoundBy::kRpath:
      return "RPATH";
    case FoundBy::kRunpath:
      return "RUNPATH";
    case FoundBy::kBuildDirs:
      return "the build's directories";
    case FoundBy::kCache:
      return "ld.so.cache";
    case FoundBy::kSystemDirs:
      return "the system's directories";
    case FoundBy::kPreloadFile:
      return "ld.so.preload";
    case FoundBy::kInterpreter:
      return "the program's loader";
    case FoundBy::kOwnPath:
      return "its path";
    case FoundBy::kLibraryPath:
    case FoundBy::kPreloadVariable:
    case FoundBy::kNothing:
      break;
  }
  return variable_behind(rule);
}

std::string variable_behind(FoundBy rule) {
  if (rule == FoundBy::kLibraryPath) return "LD_LIBRARY_PATH";
  if (rule == FoundBy::kPreloadVariable) return "LD_PRELOAD";
  return "";
}

std::string SearchStep::obstacle_text() const {
  switch (obstacle) {
    case Obstacle::kSymlinkLoop:
      return "a symlink loop";
    case Obstacle::kDanglingSymlink:
      return "a dangling symlink";
    case Obstacle::kUnreadable:
      return "not readable by this user";
    case Obstacle::kGone:
      return "gone";
    case Obstacle::kOtherMachine:
      return "for " + machine;
    case Obstacle::kNone:
      break;
  }
  return "";
}

const LoadedObject* LoadResult::find(const std::string& name) const {
  const LoadedObject* miss = nullptr;
  for (const LoadedObject& object : objects) {
    // The program answers only to its SONAME.
    const bool by_name = &object != objects.data() && (object.name == name || has(object.aliases, name));
    if (!by_name && (name.empty() || object.elf->soname != name)) continue;
    if (!object.path.empty()) return &object;
    if (miss == nullptr) miss = &object;
  }
  return miss;
}

std::string LoadResult::rule_text(FoundBy rule, size_t owner) const {
  if (rule == FoundBy::kOwnPath) return "";
  if (rule == FoundBy::kRpath || rule == FoundBy::kRunpath) {
    return found_by_name(rule) + " of " + base_name(objects[owner].name);
  }
  return found_by_name(rule);
}

std::vector<size_t> LoadResult::users_of(size_t index) const {
  std::vector<size_t> users;
  for (const LoadedObject& object : objects) {
    if (has(object.dependencies, index)) users.push_back(index_of(object));
  }
  return users;
}

}  // namespace csc
