#include "gather/python/overlaps.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "components/library_names.h"
#include "components/python/environment.h"
#include "components/python/package.h"
#include "components/python/registry.h"
#include "model/facts/python.h"
#include "platform/system.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

using RecordedSizes = std::map<std::string, std::string>;

// Each line of RECORD is a path, a digest and a size.
RecordedSizes recorded_libraries(const System& system, const Distribution& distribution) {
  RecordedSizes sizes;
  for (const std::string& line : system.read_lines(path_join(distribution.record_dir, "RECORD"))) {
    if (!contains(line, ".so")) continue;  // most of the lines, and this is quicker than to split them
    const Strings columns = fields(line, ",");
    if (ends_with(columns[0], ".so") || contains(columns[0], ".so.")) sizes[columns[0]] = columns.back();
  }
  return sizes;
}

// The part of a name that its variants share: "nvidia-cudnn" for nvidia-cudnn-cu12. Empty for other packages.
std::string family_of(const std::string& name) {
  if (starts_with(name, "nvidia-")) return wheel_family(name);
  const PythonPackage* package = package_of_distribution(name);
  return package == nullptr ? "" : package->name;
}

bool is_cpu_build(const std::string& name) {
  const PythonPackage* package = package_of_distribution(name);
  return ends_with(name, "-cpu") || (package != nullptr && name == package->cpu_distribution);
}

std::optional<Overlap> overlap_of(const System& system, const Distribution& left, const Distribution& right) {
  const RecordedSizes left_sizes = recorded_libraries(system, left);
  const RecordedSizes right_sizes = recorded_libraries(system, right);
  Overlap overlap;
  overlap.left = left;
  overlap.right = right;
  for (const auto& [name, left_size] : left_sizes) {
    if (right_sizes.count(name) == 0) continue;
    const std::string& right_size = right_sizes.at(name);
    overlap.file = path_join(dir_name(left.record_dir), name);
    // Whose file is on disk shows only if its size is in one record and not in the other.
    const std::string actual = std::to_string(system.status(overlap.file).size);
    if ((actual == left_size) == (actual == right_size)) continue;
    overlap.winner = actual == left_size ? left.name : right.name;
    overlap.cpu_build_won = is_cpu_build(overlap.winner) && is_cpu_build(left.name) != is_cpu_build(right.name);
    break;
  }
  const PythonPackage* package = package_of_distribution(left.name);
  const bool names_show_it =
      package != nullptr && left.name == package->cpu_distribution && right.name == package->gpu_distribution;
  if (overlap.file.empty() && !names_show_it) return std::nullopt;
  return overlap;
}

}  // namespace

std::vector<Overlap> find_overlaps(const System& system, const PythonEnvironment& python) {
  std::vector<Overlap> overlaps;
  for (const Distribution& left : python.distributions) {
    const std::string family = family_of(left.name);
    if (family.empty()) continue;
    for (const Distribution& right : python.distributions) {
      const bool is_pair = left.name < right.name && family == family_of(right.name);
      if (!is_pair || dir_name(left.record_dir) != dir_name(right.record_dir)) continue;
      std::optional<Overlap> overlap = overlap_of(system, left, right);
      if (!overlap) continue;
      for (const Distribution& user : python.distributions) {
        if (user.pin_on(left.name) != nullptr) overlap->left_users.push_back(user.title());
        if (user.pin_on(right.name) != nullptr) overlap->right_users.push_back(user.title());
      }
      overlaps.push_back(*overlap);
    }
  }
  return overlaps;
}

}  // namespace csc
