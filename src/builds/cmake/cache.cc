#include "builds/cmake/cache.h"

#include <string>

#include "builds/project.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

CMakeCache::CMakeCache(const System& system, const std::string& dir) {
  for (const std::string& line : system.read_lines(expected_file(system, "--build-dir", dir, "CMakeCache.txt", ""))) {
    if (starts_with(line, "//")) continue;
    const std::string name = before(line, ":");
    values_[name] = after(line, "=");
    if (!is_one_of(before(after(line, ":"), "="), {"INTERNAL", "STATIC"})) entries_[name] = values_[name];
  }
  const std::string version =
      join({value("CMAKE_CACHE_MAJOR_VERSION"), value("CMAKE_CACHE_MINOR_VERSION"), value("CMAKE_CACHE_PATCH_VERSION")},
           ".");
  for (const std::string& directory : system.list_dir(dir + "/CMakeFiles", version)) {
    for (const std::string language : {"C", "CXX", "CUDA"}) {
      const std::string file = concat({dir, "/CMakeFiles/", directory, "/CMake", language, "Compiler.cmake"});
      for (const std::string& line : system.read_lines(file)) {
        const std::string text = before(after(line, "\""), "\"");
        if (starts_with(line, "set(") && ends_with(line, "\")") && !text.empty())
          values_[before(after(line, "("), " ")] = text;
      }
    }
  }

  for (const auto& [name, text] : entries_) {
    // FindCUDAToolkit's variable for CUPTI often holds the toolkit's whole include directory, and does not move it.
    if (starts_with(text, "/") && !starts_with_any(name, {"CMAKE_", "_", "CUDAToolkit_CUPTI"}))
      by_word_.try_emplace(text, variable_to_set(name));
  }
  for (const char* name :
       {"CMAKE_CXX_FLAGS", "CMAKE_C_FLAGS", "CMAKE_CUDA_FLAGS", "CUDA_NVCC_FLAGS", "CMAKE_EXE_LINKER_FLAGS"}) {
    for (const std::string& word : split(value(name), " ;")) by_word_.try_emplace(word, name);
  }
  for (const char* name : {"CMAKE_CXX_COMPILER", "CMAKE_C_COMPILER", "CMAKE_CUDA_COMPILER"})
    by_word_[value(name)] = name;
}

// CMake's own modules cache a library for each build type, and take one for all under the plain name.
std::string CMakeCache::variable_to_set(const std::string& name) const {
  const std::string plain = name.substr(0, name.rfind('_'));
  const bool is_for_all = ends_with(name, "_LIBRARY_DEBUG") && value(plain + "_RELEASE") == value(name);
  return is_for_all ? plain : name;
}

Setting CMakeCache::setting_of(const std::string& word) const {
  std::string name = value_of(by_word_, starts_with(word, "-I/") ? word.substr(2) : word);
  if (name.empty()) name = value_of(by_word_, word);
  if (name.empty() || word.empty()) return {};
  return Setting::variable(name);
}

}  // namespace csc
