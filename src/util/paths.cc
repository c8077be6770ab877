#include "util/paths.h"

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string>

#include "util/text.h"

namespace csc {
namespace {

std::string without_end_slashes(std::string path) {
  while (path.size() > 1 && path.back() == '/') path.pop_back();
  return path;
}

}  // namespace

std::string path_join(const std::string& dir, const std::string& name) {
  if (dir.empty() || name.empty()) return dir + name;
  std::string path = without_end_slashes(dir);
  if (path == "/") path.clear();
  if (name[0] != '/') path += '/';
  return path + name;
}

std::string dir_name(const std::string& path) {
  const size_t slash = without_end_slashes(path).rfind('/');
  if (slash == std::string::npos) return ".";
  return path.substr(0, std::max<size_t>(slash, 1));
}

std::string base_name(const std::string& path) {
  const std::string clean = without_end_slashes(path);
  return clean.substr(clean.rfind('/') + 1);
}

std::string normal_path(const std::string& path) {
  return without_end_slashes(std::filesystem::path(path).lexically_normal().string());
}

std::string path_from(const std::string& dir, const std::string& path) {
  return normal_path(!path.empty() && path[0] == '/' ? path : path_join(dir, path));
}

bool is_under(const std::string& path, const std::string& dir) {
  return starts_with(path + "/", ends_with(dir, "/") ? dir : dir + "/");
}

}  // namespace csc
