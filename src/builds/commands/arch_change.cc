#include "builds/commands/arch_change.h"

#include <cstddef>
#include <optional>
#include <string>

#include "model/build.h"
#include "model/build_graph.h"
#include "model/change.h"
#include "model/flags.h"
#include "model/kernel_flags.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

Strings archs_in_flags(const Strings& words) {
  Strings names;
  for (const KernelOption& option : kernel_options(untraced_flags(words))) {
    for (const GpuArch& arch : archs_in(option)) add_once(names, arch.name);
  }
  return names;
}

// "86" for "8.6+PTX", "sm_86" and "86-real"; "" for what is no architecture.
std::string arch_in_entry(const std::string& entry) {
  std::string name = replace_all(entry.substr(0, entry.find_first_of("-+(")), ".", "");
  if (starts_with_any(name, {"sm_", "compute_"})) name = after(name, "_");
  constexpr int kOldest = 10;
  return arch_number(name) >= kOldest ? name : "";
}

}  // namespace

bool ArchChange::add(const Edit& edit) {
  Strings old_names;
  Strings new_names;
  if (edit.kind == Edit::Kind::kArchs) {
    for (const std::string& entry : split(edit.old, ";")) old_names.push_back(before(entry, "-"));
    for (const std::string& entry : split(edit.words[0], ";")) new_names.push_back(before(entry, "-"));
  } else if (edit.replaces_flag()) {
    old_names = archs_in_flags(split(edit.old, " "));
    new_names = archs_in_flags(edit.words);
  }
  for (const std::string& name : old_names) {
    if (!has(new_names, name)) add_once(dropped_, name);
  }
  for (const std::string& name : new_names) {
    if (!has(old_names, name)) add_once(added_, name);
  }
  remove_where(result_, [&](const std::string& name) { return has(dropped_, name); });
  add_all_once(result_, added_);
  return !old_names.empty();
}

std::optional<std::string> ArchChange::rewritten(const std::string& name, const std::string& value) const {
  if (!contains_any(upper(name), {"ARCH", "COMPUTE", "CAPABILIT", "GENCODE", "SMS", "_SM"})) return std::nullopt;
  const Strings entries = split(value, "; ,");
  if (!every(entries, [](const std::string& entry) { return !arch_in_entry(entry).empty(); })) return std::nullopt;
  Strings kept = entries;
  remove_where(kept, [&](const std::string& entry) { return has(dropped_, arch_in_entry(entry)); });
  if (kept.size() == entries.size()) return std::nullopt;

  const std::string prefix = entries[0].substr(0, entries[0].find_first_of("0123456789"));
  for (const std::string& arch : kept.empty() && added_.empty() ? result_ : added_)
    add_once(kept, prefix + (contains(entries[0], ".") ? dotted_arch(arch) : arch));
  const size_t separator = value.find_first_of("; ,");
  return join(kept, separator == std::string::npos ? ";" : value.substr(separator, 1));
}

Strings requested_archs(const BuildGraph& graph) {
  Strings names;
  for (const CompileSetup& setup : graph.setups) {
    if (setup.has_cuda_compiler()) add_all_once(names, archs_in_flags(setup.flags));
  }
  sort_by(names, arch_number);
  return names;
}

std::string dotted_arch(const std::string& name) {
  std::string dotted = name;
  return dotted.insert(std::to_string(arch_number(name)).size() - 1, ".");
}

}  // namespace csc
