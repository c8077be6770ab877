#include "gather/probes/cache.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "model/command.h"
#include "model/facts/step.h"
#include "platform/backend.h"
#include "platform/resources.h"
#include "platform/scratch.h"
#include "platform/system.h"
#include "platform/watch/footprint.h"
#include "util/digest.h"
#include "util/lists.h"
#include "util/packed.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

constexpr uint64_t kLargestProduct = uint64_t{8} << 20U;
constexpr uint64_t kCacheLimit = uint64_t{256} << 20U;
constexpr std::string_view kWorkToken = "<work>";

// Device numbers hold only until a reboot, and a home directory may be shared between machines.
std::string digest_of_circumstances(const System& system) {
  Digest digest;
  digest.add(CSC_VERSION).add(system.real_path(".")).add(process_circumstances());
  for (const auto& [name, value] : system.variables()) digest.add(name).add(value);
  return digest.hex();
}

// Files that are made up as they are read, but tell a program only about itself or the hardware.
bool tells_nothing_new(const std::string& path) {
  const bool is_about_itself =
      starts_with(path, "/proc/") && is_one_of(base_name(path), {"self", "exe", "maps", "cmdline", "stat", "statm",
                                                                 "status", "environ", "auxv", "cgroup", "mounts"});
  return is_about_itself ||
         is_one_of(path, {"/dev/null", "/dev/tty", "/dev/urandom", "/proc", "/proc/cpuinfo", "/proc/meminfo",
                          "/proc/filesystems"}) ||
         starts_with_any(
             path, {"/proc/sys/vm/", "/sys/devices/system/", "/sys/fs/cgroup/", "/sys/fs/selinux", "/sys/kernel/mm/"});
}

// A path's state says whether a program would read the same there again.
bool can_be_compared(const std::string& path, const std::string& state) {
  if (state == kAbsentState) return true;
  return state != kUnknowableState && !starts_with_any(path, {"/proc/", "/sys/"});
}

}  // namespace

void trim_cache_dir(const System& system, const std::string& dir, uint64_t limit) {
  constexpr uint64_t kSmallestEntry = 4096;
  Strings newest_first = system.list_dir(dir);
  std::map<std::string, int64_t> changed;
  for (const std::string& name : newest_first) changed[name] = system.status(path_join(dir, name)).changed;
  sort_descending_by(newest_first, [&](const std::string& name) { return changed.at(name); });
  uint64_t total = 0;
  for (const std::string& name : newest_first) {
    const std::string path = path_join(dir, name);
    total += std::max(system.status(system.is_dir(path) ? path + "/replay.sh" : path).size, kSmallestEntry);
    if (total > limit) remove_tree(path);
  }
}

// The tools that a step runs see the host's files, also when they build for a sysroot.
StepCache::StepCache(const System& system, const std::string& work_dir)
    : system_(system.host()),
      dir_(user_cache_dir(system, "steps")),
      work_dir_(work_dir),
      real_work_dir_(system_.real_path(work_dir)),
      circumstances_(digest_of_circumstances(system_)) {}

std::string StepCache::key_of(const Step& step) const {
  if (dir_.empty()) return "";
  Digest digest;
  const auto add = [&](const std::string& text) { digest.add(replace_all(text, work_dir_, kWorkToken)); };
  add(circumstances_);
  add(system_.find_program(step.command.argv.front()));
  for (const std::string& word : step.command.argv) add(word);
  for (const auto& [name, value] : step.command.env) add(concat({name, "=", value}));
  for (const auto& [name, text] : step.sources) digest.add(name).add(text);
  for (const std::string& name : step.inputs) {
    const std::string path = path_join(work_dir_, name);
    if (system_.status(path).size > kLargestProduct) return "";
    digest.add(system_.read_bytes(path).value_or(""));
  }
  return digest.hex();
}

std::optional<std::string> StepCache::name_in_work_dir(const std::string& path) const {
  for (const std::string* dir : {&work_dir_, &real_work_dir_}) {
    if (!is_under(path, *dir) || contains(path.substr(dir->size()), "/..")) continue;
    return join(split(normal_path(path).substr(normal_path(*dir).size()), "/"), "/");
  }
  return std::nullopt;
}

const std::string& StepCache::state_of(const std::string& path) {
  const auto [entry, is_new] = states_.try_emplace(path);
  if (is_new) entry->second = file_state(path);
  return entry->second;
}

// An entry is the exit status and the time that the step took, the output, the paths that were seen, a digest of their
// states, and then the name and bytes of each file that the step made.
std::optional<Outcome> StepCache::restore(const std::string& key) {
  constexpr size_t kFirstProduct = 4;
  const Strings entry = unpack(system_.read_bytes(path_join(dir_, key)).value_or("")).value_or(Strings{});
  if (entry.size() < kFirstProduct) return std::nullopt;
  const std::optional<int> status = to_number(before(entry[0], " "));
  Digest states;
  for (const std::string& path : unpack(entry[2]).value_or(Strings{})) states.add(state_of(path));
  if (!status || states.hex() != entry[3]) return std::nullopt;
  for (size_t i = kFirstProduct; i + 1 < entry.size(); i += 2) {
    const std::string path = path_join(work_dir_, entry[i]);
    if (!make_dirs(dir_name(path)) || !write_file(path, entry[i + 1], true)) return std::nullopt;
  }
  Outcome outcome{Outcome::End::kExited, *status, replace_all(entry[1], kWorkToken, work_dir_)};
  outcome.milliseconds = to_number(after(entry[0], " ")).value_or(0);
  return outcome;
}

std::optional<Strings> StepCache::products_in(const Footprint& footprint) const {
  Strings products;
  for (const std::string& path : footprint.written) {
    if (tells_nothing_new(path)) continue;
    const std::optional<std::string> name = name_in_work_dir(path);
    if (!name || system_.status(path).size > kLargestProduct) return std::nullopt;
    if (const auto bytes = system_.read_bytes(path)) append(products, {*name, *bytes});
  }
  return products;
}

void StepCache::store(const std::string& key, const Step& step, const Outcome& outcome) {
  const std::optional<Footprint> footprint = unpack_footprint(outcome.footprint);
  if (!footprint) return;
  const std::optional<Strings> products = products_in(*footprint);
  if (!products) return;
  std::set<std::string> own_files(step.inputs.begin(), step.inputs.end());
  for (const auto& [name, text] : step.sources) own_files.insert(name);
  for (const std::string& path : footprint->written) own_files.insert(name_in_work_dir(path).value_or(path));

  Strings paths;
  Digest states;
  for (const auto& [path, state] : footprint->seen) {
    if (tells_nothing_new(path)) continue;
    if (const std::optional<std::string> name = name_in_work_dir(path)) {
      // What another step left there is in the key only if this one has declared it. nvcc lists the directory to find
      // its own temporary files.
      const bool is_dir = starts_with(state, kDirectoryState) || ends_with(path, "/");
      if (state == kAbsentState || is_dir || own_files.count(*name) != 0) continue;
      return;
    }
    if (!can_be_compared(path, state)) return;
    paths.push_back(path);
    states.add(state);
  }
  Strings entry = {std::to_string(outcome.number) + " " + std::to_string(outcome.milliseconds),
                   replace_all(outcome.output, work_dir_, kWorkToken), pack(paths), states.hex()};
  append(entry, *products);
  has_grown_ = write_file(path_join(dir_, key), pack(entry)) || has_grown_;
}

void StepCache::trim() const {
  if (has_grown_) trim_cache_dir(system_, dir_, kCacheLimit);
}

}  // namespace csc
