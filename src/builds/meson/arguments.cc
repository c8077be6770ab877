#include "builds/meson/arguments.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "builds/commands/arch_change.h"
#include "builds/meson/configuration.h"
#include "builds/spelling.h"
#include "model/build_system.h"
#include "model/change.h"
#include "util/lists.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

class MesonArguments {
 public:
  MesonArguments(const MesonConfiguration& configuration, const Strings& archs)
      : configuration_(configuration), options_(configuration.options), archs_(archs) {}

  // Returns whether an option can make the edit.
  bool add(const Edit& edit) {
    switch (edit.kind) {
      case Edit::Kind::kArchs:
        return archs_.add(edit);
      case Edit::Kind::kReplaceFlag:
      case Edit::Kind::kKernelFlag:
        return replace(edit) || archs_.add(edit) || set_standard(edit.words);
      case Edit::Kind::kCompileFirst:
      case Edit::Kind::kCompileLast:
        if (set_standard(edit.words)) return true;
        if (starts_with_any(edit.words[0], {"-I", "-D", "-U"})) extend({"c_args", "cuda_args"}, edit);
        extend({"cpp_args"}, edit);
        return true;
      case Edit::Kind::kLinkFirst:
      case Edit::Kind::kLinkLast:
        extend({"c_link_args", "cpp_link_args", "cuda_link_args"}, edit);
        return true;
      case Edit::Kind::kLibrary:
        return add(link_from_dir_of(edit.words[0]));
      case Edit::Kind::kHostCompiler:
        return set("cuda_ccbindir", edit.words[0]);
      default:
        return false;
    }
  }

  std::optional<Reconfiguration> finish(const std::string& dir) {
    if (!archs_.empty() && !set_archs()) return std::nullopt;
    Reconfiguration result;
    Strings names;
    for (const auto& [name, option] : options_) {
      if (option.values == configuration_.options.at(name).values) continue;
      result.args.push_back(meson_argument(name, option));
      names.push_back(name);
    }
    if (names.empty()) return std::nullopt;
    Strings lines;
    for (const Strings& words : meson_reconfigure(configuration_, dir, result.args)) lines.push_back(shell_join(words));
    result.command = join(lines, " && ");
    result.summary = configure_again_with(names);
    return result;
  }

 private:
  // A project has the options of its own languages alone.
  bool set(const std::string& name, const std::string& value) {
    const auto option = options_.find(name);
    if (option == options_.end()) return false;
    option->second.values = {value};
    return true;
  }

  bool set_standard(const Strings& words) {
    if (words.empty() || !starts_with(words[0], "-std=")) return false;
    const bool has_cxx = set("cpp_std", after(words[0], "="));
    return set("cuda_std", "c++" + after(words[0], "++")) || has_cxx;
  }

  // Meson gives a flag of the environment to several options, and it must go from each.
  bool replace(const Edit& edit) {
    const Strings old = split(edit.old, " ");
    bool is_found = false;
    for (auto& [name, option] : options_) {
      Strings& words = option.values;
      const auto place = std::search(words.begin(), words.end(), old.begin(), old.end());
      if (!is_meson_flag_option(name) || place == words.end()) continue;
      const auto rest = words.erase(place, place + static_cast<std::ptrdiff_t>(old.size()));
      words.insert(rest, edit.words.begin(), edit.words.end());
      is_found = true;
    }
    return is_found;
  }

  void extend(const Strings& names, const Edit& edit) {
    for (auto& [name, option] : options_) {
      if (!has(names, name)) continue;
      Strings& words = option.values;
      words.insert(edit.adds_in_front() ? words.begin() : words.end(), edit.words.begin(), edit.words.end());
    }
  }

  bool set_archs() {
    bool is_set = false;
    for (auto& [name, option] : options_) {
      const std::optional<std::string> list = archs_.rewritten(name, join(option.values, ";"));
      if (!list) continue;
      option.values = option.is_array ? split(*list, ";") : Strings{*list};
      is_set = true;
    }
    return is_set;
  }

  const MesonConfiguration& configuration_;
  std::map<std::string, MesonOption> options_;
  ArchChange archs_;
};

}  // namespace

std::optional<Reconfiguration> meson_arguments(const MesonConfiguration& configuration, const std::string& dir,
                                               const Strings& archs, const Change& change) {
  MesonArguments arguments(configuration, archs);
  if (!every(change, [&](const Edit& edit) { return arguments.add(edit); })) return std::nullopt;
  return arguments.finish(dir);
}

std::vector<Strings> meson_reconfigure(const MesonConfiguration& configuration, const std::string& dir,
                                       const Strings& arguments) {
  Strings configure = {"meson", "configure", dir};
  append(configure, arguments);
  return {configure, {"meson", "setup", "--reconfigure", dir, configuration.source_dir}};
}

}  // namespace csc
