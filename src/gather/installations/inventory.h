#pragma once

// The libraries on this machine, whether the loader would find them or not. It is asked only when something is wrong,
// and reads a directory only once.

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/facts/installed_copy.h"
#include "model/load_result.h"
#include "model/setting.h"
#include "platform/glibc/ld_cache.h"
#include "platform/glibc/loader.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

class Inventory {
 public:
  // `near` are the directories that belong to what the user asked about, and `roots` the installations that they named.
  Inventory(System system, std::vector<Place> near, std::vector<Place> roots)
      : system_(std::move(system)), near_(std::move(near)), roots_(std::move(roots)) {}

  // Directories in any number, which cost nothing for a library that they do not have.
  void add_dirs(const Strings& dirs, const std::string& reason);

  // Each file of the library that `name` is a version of, once for each name that it has, the nearest to the object
  // `user` first. Stubs, damaged files and those for another architecture are left out.
  std::vector<InstalledCopy> versions_of(const std::string& name, const Loader& loader, size_t user);
  // Those of exactly this name.
  std::vector<InstalledCopy> copies_of(const std::string& name, const Loader& loader, size_t user);

 private:
  struct Directory {
    std::string path;
    std::string reason;
    FoundBy rule = FoundBy::kNothing;
  };
  std::vector<InstalledCopy> find(const std::string& name, bool any_version, const Loader& loader, size_t user);
  std::vector<Directory> dirs_to_search(const std::string& stem, const Loader& loader, size_t user);
  const std::vector<Directory>& machine_dirs(const Loader& loader);
  const std::multimap<std::string, std::string>& listing(const std::string& dir);

  System system_;
  std::vector<Place> near_;
  std::vector<Place> roots_;
  std::map<std::string, std::vector<Directory>> added_;  // by the stems of their files
  std::optional<std::vector<Directory>> machine_dirs_;
  std::vector<ConfiguredDir> configured_;
  std::map<std::string, std::multimap<std::string, std::string>> listings_;  // each directory's files, by their stems
};

}  // namespace csc
