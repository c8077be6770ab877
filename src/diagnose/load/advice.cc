#include <cstddef>
#include <string>
#include <vector>

#include "components/library_names.h"
#include "diagnose/load/diagnose_process.h"
#include "diagnose/load/rules.h"
#include "model/facts/installed_copy.h"
#include "model/facts/process.h"
#include "model/load_result.h"
#include "model/remedy.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

bool comes_after_library_path(FoundBy rule) {
  return rule == FoundBy::kRunpath || rule == FoundBy::kCache || rule == FoundBy::kSystemDirs;
}

}  // namespace

std::string inner_path(const ProcessFacts& facts, const std::string& path) {
  return is_under(path, facts.sysroot) ? path.substr(facts.sysroot.size()) : path;
}

std::string advise_library_path(const ProcessFacts& facts, const Strings& dirs) {
  Strings inner;
  for (const std::string& dir : dirs) inner.push_back(inner_path(facts, dir));
  if (any(inner, [](const std::string& dir) { return contains_any(dir, {":", ";"}); })) {
    return "move the libraries in " + in_words(inner) +
           " to a directory without : or ; in its path, and add that to LD_LIBRARY_PATH";
  }
  return shell_prepend("LD_LIBRARY_PATH", inner);
}

std::string advise_dropping(const LoadResult& loads, size_t index) {
  const LoadedObject& object = loads.objects[index];
  const FoundBy rule = object.found_by;
  if (rule == FoundBy::kCache) {
    return "remove " + dir_name(object.path) + " from /etc/ld.so.conf and ld.so.conf.d, and run ldconfig";
  }
  const bool is_run_path = rule == FoundBy::kRpath || rule == FoundBy::kRunpath;
  const bool is_a_list = is_run_path || rule == FoundBy::kPreloadFile || !variable_behind(rule).empty();
  if (!is_a_list) return "replace " + object.path;
  std::string entry = object.entry;
  if (entry.empty()) entry = "the empty entry, which stands for the working directory,";
  std::string list = loads.rule_text(rule, object.owner);
  if (is_run_path) list = "the " + list;
  return "remove " + entry + " from " + list;
}

std::vector<Advice> advise_better_copy(const ProcessFacts& facts, size_t index, const InstalledCopy& better) {
  const FoundBy rule = facts.loads.objects[index].found_by;
  const std::string put_first = advise_library_path(facts, {dir_name(better.library)});
  const std::string drop = advise_dropping(facts.loads, index);
  if (rule == FoundBy::kLibraryPath) {
    if (better.rule == FoundBy::kLibraryPath) return {put_first, drop};
    // Dropping is enough only if the loader then comes to the better copy by itself.
    if (comes_after_library_path(better.rule)) return {drop};
    return {put_first};
  }
  if (comes_after_library_path(rule)) return {put_first};
  // One part of a library, preloaded, would only make another mixture.
  if (rule == FoundBy::kRpath && !is_sublibrary(better.library)) {
    const std::string library = shell_quote(inner_path(facts, better.library));
    return {"export LD_PRELOAD=" + library + "  # an RPATH beats LD_LIBRARY_PATH", drop};
  }
  return {drop};
}

std::vector<Advice> advise_cures(const ProcessFacts& facts) {
  std::vector<Advice> advice;
  for (const std::string& cure : facts.cures) advice.push_back(other_way(cure));
  return advice;
}

}  // namespace csc
