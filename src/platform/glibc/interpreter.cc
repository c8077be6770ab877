#include "platform/glibc/interpreter.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/command.h"
#include "model/machine.h"
#include "platform/elf/elf_file.h"
#include "platform/glibc/ld_cache.h"
#include "platform/process_pool.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// The strings in the loader's read-only data that are paths or name its release.
Strings loader_strings(const System& system, const std::string& file) {
  Strings found;
  try {
    for (const std::string& text : split(read_section(system, file, ".rodata"), std::string_view("\0", 1))) {
      // A table of numbers can end right before a string.
      const size_t start = std::min(text.find('/'), text.find("release version "));
      if (start != std::string::npos) found.push_back(text.substr(start));
    }
  } catch (const MalformedFile&) {
    return {};
  }
  return found;
}

// The directories that this machine's own loader tries for the path /@/$PLATFORM, which ends with that path itself.
// Every glibc prints them under LD_DEBUG; --list-diagnostics came only with 2.33.
Strings ask_for_search_path(const System& system) {
  const Command command{{standard_interpreter(host_machine()), "--library-path", "/@/$PLATFORM", "--list", "/bin/sh"},
                        {{"LD_DEBUG", "libs"}, {"LD_PRELOAD", ""}, {"LD_AUDIT", ""}}};
  const std::string path = after(run_commands(system, {command}, 10)[0].output, "search path=/@/");
  if (path.empty()) return {};
  return split("/@/" + before(path, "\t"), ":");
}

// Every subdirectory that some processor of this architecture could have starts with one of these.
Strings possible_subdirs(const std::string& machine) {
  if (machine == "aarch64") return {"glibc-hwcaps", "tls", "aarch64", "atomics"};
  return {"glibc-hwcaps", "tls", "x86_64", "haswell", "xeon_phi", "avx512_1"};
}

}  // namespace

Interpreter::Interpreter(System system, const std::string& path, std::string machine)
    : system_(std::move(system)), machine_(std::move(machine)) {
  std::string etc = "/etc";
  for (const std::string& text : loader_strings(system_, locate_interpreter(system_, path, machine_))) {
    if (contains(text, "release version ")) glibc_ = leading_version(after(text, "release version "));
    if (ends_with(text, "/ld.so.cache")) etc = dir_name(text);
    if (ends_with(text, "/") && contains(text, "/lib")) {
      add_once(system_dirs_, system_.in_root(text.substr(0, text.size() - 1)));
    }
  }
  if (system_dirs_.empty()) system_dirs_ = system_library_dirs(system_, machine_);
  cache_ = LdCache(system_.read_bytes(system_.in_root(etc + "/ld.so.cache")).value_or(""), machine_);
  for (const std::string& line : system_.read_lines(system_.in_root("/etc/ld.so.preload"))) {
    append(preloads_, split(before(line, "#"), ": \t"));
  }
}

// $LIB is "lib/x86_64-linux-gnu" on Debian, and "lib64" or "lib" elsewhere.
std::string Interpreter::lib_token() const {
  std::string name = base_name(system_dirs_[0]);
  if (contains(name, "-linux-")) return "lib/" + name;
  return name;
}

const Interpreter::Processor& Interpreter::processor() const {
  if (processor_) return *processor_;
  Processor found{uname_machine(machine_), {}};
  Strings tried;
  if (machine_ == host_machine()) tried = ask_for_search_path(system_);
  if (!tried.empty()) found.platform = base_name(tried.back());
  for (const std::string& dir : tried) {
    if (dir != tried.back()) add_once(found.subdirs, after(dir, tried.back() + "/"));
  }
  // A sysroot's glibc need not be ours: glibc-hwcaps came with 2.33, and the legacy subdirectories went with 2.37.
  const bool has_hwcaps = glibc_.known();
  const bool has_legacy = !glibc_.known() || compare(glibc_, {{2, 37}}) < 0;
  remove_where(found.subdirs, [&](const std::string& name) {
    if (starts_with(name, "glibc-hwcaps/")) return !has_hwcaps;
    return !has_legacy;
  });
  if (has_legacy) add_all_once(found.subdirs, {"tls/" + found.platform, "tls", found.platform});
  return processor_.emplace(found);
}

bool Interpreter::supports_isa_levels(uint32_t levels) const {
  constexpr uint32_t kBaseline = 1;
  if (levels <= kBaseline || machine_ != host_machine()) return true;
  uint32_t supported = kBaseline;
  for (const unsigned level : {2U, 3U, 4U}) {
    if (has(processor().subdirs, "glibc-hwcaps/x86-64-v" + std::to_string(level))) supported |= 1U << (level - 1);
  }
  // A host whose loader names no level may be too old to know them.
  return supported == kBaseline || (levels & ~supported) == 0;
}

const Strings& Interpreter::subdirs_of(const std::string& dir) const {
  const auto [entry, is_new] = subdirs_.try_emplace(dir);
  const auto is_there = [&](const std::string& name) { return system_.is_dir(path_join(dir, name)); };
  if (is_new && any(possible_subdirs(machine_), is_there)) {
    for (const std::string& name : processor().subdirs) {
      if (is_there(name)) entry->second.push_back(name);
    }
  }
  return entry->second;
}

const std::string& Interpreter::cached(const std::string& name) const {
  if (const auto known = cached_.find(name); known != cached_.end()) return known->second;
  const std::vector<LdCache::Entry> entries = cache_.entries(name);
  const bool has_features = any(entries, [](const LdCache::Entry& entry) { return entry.features != 0; });
  Strings subdirs;
  if (has_features) subdirs = processor().subdirs;
  std::string path = choose_cache_entry(entries, subdirs);
  if (!path.empty()) path = system_.in_root(path);
  return cached_[name] = path;
}

Strings Interpreter::cached_dirs() const {
  Strings dirs = cache_.dirs();
  for (std::string& dir : dirs) dir = system_.in_root(dir);
  return dirs;
}

std::string standard_interpreter(const std::string& machine) {
  if (machine == "x86-64") return "/lib64/ld-linux-x86-64.so.2";
  if (machine == "aarch64") return "/lib/ld-linux-aarch64.so.1";
  return "";
}

std::string locate_interpreter(const System& system, const std::string& interpreter, const std::string& machine) {
  std::string named = system.in_root(interpreter);
  if (system.root().empty() || interpreter != standard_interpreter(machine) || system.is_file(named)) return named;
  for (const std::string& dir : system_library_dirs(system, machine)) {
    std::string path = path_join(dir, base_name(interpreter));
    if (system.is_file(path)) return path;
  }
  return named;
}

Strings system_library_dirs(const System& system, const std::string& machine) {
  const std::string multiarch = multiarch_name(machine);
  Strings dirs = {"/lib/" + multiarch, "/usr/lib/" + multiarch, "/lib64", "/usr/lib64", "/lib", "/usr/lib"};
  for (std::string& dir : dirs) dir = system.in_root(dir);
  return dirs;
}

}  // namespace csc
