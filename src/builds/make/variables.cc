#include "builds/make/variables.h"

#include <cstddef>
#include <optional>
#include <string>

#include "builds/commands/arch_change.h"
#include "builds/make/dry_run.h"
#include "components/registry.h"
#include "model/build_graph.h"
#include "model/build_system.h"
#include "model/change.h"
#include "model/component.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

class MakeArguments {
 public:
  MakeArguments(const System& system, const MakePlan& plan)
      : system_(system), plan_(plan), archs_(requested_archs(plan.graph)) {}

  // Returns whether a variable can make the edit.
  bool add(const Edit& edit) {
    switch (edit.kind) {
      case Edit::Kind::kArchs:
        return archs_.add(edit);
      case Edit::Kind::kReplaceFlag:
      case Edit::Kind::kKernelFlag:
        return replace(edit) || archs_.add(edit);
      case Edit::Kind::kCompileFirst:
      case Edit::Kind::kCompileLast:
        return move_root(edit.words[0]) || extend({"CXXFLAGS", "CFLAGS", "NVCCFLAGS", "NVCC_FLAGS"}, edit);
      case Edit::Kind::kLinkFirst:
        return is_under_moved_root(edit.words[0]) || extend({first_used({"LDFLAGS", "LIBS", "LDLIBS"})}, edit);
      case Edit::Kind::kLinkLast:
        return extend({first_used({"LDLIBS", "LIBS", "LDFLAGS"})}, edit);
      case Edit::Kind::kLibrary:
        return add(link_from_dir_of(edit.words[0]));
      case Edit::Kind::kCudaCompiler:
        move_toolkit(edit.words[0]);
        return true;
      case Edit::Kind::kProtoc:
        set_program("protoc", edit.words[0]);
        return true;
      case Edit::Kind::kHostCompiler:
        environment_["NVCC_APPEND_FLAGS"] = trim(system_.variable("NVCC_APPEND_FLAGS") + " -ccbin=" + edit.words[0]);
        return true;
      default:
        return false;
    }
  }

  std::optional<Reconfiguration> finish(Strings make) {
    if (!archs_.empty() && !set_archs()) return std::nullopt;
    Reconfiguration result;
    result.env = environment_;
    Strings names;
    for (const auto& [name, text] : values_) {
      const std::string start = name + "=";
      remove_where(make, [&](const std::string& word) { return starts_with(word, start); });
      result.args.push_back(start + text);
      names.push_back(name);
    }
    append(make, result.args);
    const bool is_partly_built = has_made_something();
    if (is_partly_built) {
      result.command = from_scratch(make);
    } else if (!result.args.empty()) {
      result.command = shell_join(make);
    }
    for (const auto& [name, text] : environment_) names.push_back(name);
    if (names.empty()) return std::nullopt;
    result.summary =
        toolkit_.empty()
            ? "run make with " + std::string(names.size() == 1 ? "another " : "other values of ") + in_words(names)
            : "run make with the toolkit in " + toolkit_;
    if (is_partly_built) result.summary += ", from scratch";
    return result;
  }

 private:
  [[nodiscard]] bool has_made_something() const {
    return any(plan_.graph.compilations, [&](const Compilation& entry) { return system_.is_file(entry.object); }) ||
           any(plan_.graph.links, [&](const Link& link) { return system_.is_file(link.output); });
  }

  // make keeps what it built with other flags. -B is the second choice, since it also remakes the makefiles.
  [[nodiscard]] std::string from_scratch(const Strings& make) const {
    if (!plan_.has_clean_goal) return shell_join(make) + " -B";
    Strings clean = {make[0]};
    for (size_t i = 1; i < make.size(); ++i) {
      if (!has(plan_.goals, make[i]) || make[i - 1] == "-C") clean.push_back(make[i]);
    }
    return shell_join(clean) + " clean && " + shell_join(make);
  }

  [[nodiscard]] std::string value(const std::string& name) const {
    if (values_.count(name) != 0) return values_.at(name);
    const auto variable = plan_.variables.find(name);
    return variable == plan_.variables.end() ? system_.variable(name) : variable->second.value;
  }

  static std::string for_recipe(const Strings& words) { return replace_all(shell_join(words), "$", "$$"); }

  [[nodiscard]] bool is_used(const std::string& name) const {
    return plan_.variables.count(name) != 0 || contains_any(plan_.text, {"$(" + name + ")", "${" + name + "}"}) ||
           any(plan_.variables, [&](const auto& entry) { return contains(entry.second.value, "$(" + name + ")"); });
  }

  [[nodiscard]] std::string first_used(const Strings& names) const {
    const std::string* name = first(names, [&](const std::string& candidate) { return is_used(candidate); });
    return name == nullptr ? names[0] : *name;
  }

  bool replace(const Edit& edit) {
    if (!edit.setting.is_variable()) return false;
    const std::string old = " " + value(edit.setting.name) + " ";
    std::string changed = replace_all(old, " " + edit.old + " ", " " + for_recipe(edit.words) + " ");
    // A list of directories gets its -I or -L later.
    const bool is_dir = starts_with_any(edit.old, {"-I/", "-L/"}) && edit.words.empty();
    if (is_dir && changed == old) changed = replace_all(old, " " + edit.old.substr(2) + " ", " ");
    if (changed != old) values_[edit.setting.name] = join(split(changed, " "), " ");
    return changed != old;
  }

  bool extend(Strings names, const Edit& edit) {
    const std::string usual = names[0];
    remove_where(names, [&](const std::string& name) { return !is_used(name); });
    if (names.empty()) names = {usual};
    const std::string words = for_recipe(edit.words);
    for (const std::string& name : names)
      values_[name] = trim(edit.adds_in_front() ? words + " " + value(name) : value(name) + " " + words);
    return true;
  }

  // For -I with a component's headers, where the makefile has a variable for its directory.
  bool move_root(const std::string& flag) {
    if (!starts_with(flag, "-I") || base_name(flag) != "include") return false;
    const std::string root = dir_name(flag.substr(2));
    for (const Component& component : catalog()) {
      if (component.is_cuda_runtime() || component.package.in_toolkit ||
          !system_.is_file(path_join(flag.substr(2), component.header)))
        continue;
      const std::string* name =
          first(component.root_variables, [&](const std::string& variable) { return is_used(variable); });
      if (name == nullptr) continue;
      values_[*name] = root;
      roots_.push_back(root);
    }
    return has(roots_, root);
  }

  [[nodiscard]] bool is_under_moved_root(const std::string& flag) const {
    return starts_with(flag, "-L") &&
           any(roots_, [&](const std::string& root) { return is_under(flag.substr(2), root); });
  }

  void set_program(const std::string& usual_name, const std::string& path) {
    const auto* variable =
        first(plan_.variables, [&](const auto& entry) { return base_name(entry.second.value) == usual_name; });
    if (variable != nullptr) {
      values_[variable->first] = path;
    } else {
      environment_["PATH"] = dir_name(path) + ":" + system_.variable("PATH");
    }
  }

  void move_toolkit(const std::string& nvcc) {
    toolkit_ = dir_name(dir_name(nvcc));
    const auto is_toolkit = [&](const std::string& dir) {
      return dir.size() > 1 && dir[0] == '/' && dir != "/usr" && system_.is_file(dir + "/bin/nvcc");
    };
    for (const auto& [name, variable] : plan_.variables) {
      if (is_toolkit(variable.value)) values_[name] = toolkit_;
    }
    for (const std::string& name : cuda_component().root_variables) {
      if (is_used(name) && is_toolkit(system_.variable(name))) values_[name] = toolkit_;
    }
    const bool has_root = !values_.empty();
    // Without such a variable, the makefile has the usual directory written out.
    const std::string usual = "/usr/local/cuda/";
    for (const auto& [name, variable] : plan_.variables) {
      if (!has_root && contains(variable.value, usual))
        values_[name] = replace_all(variable.value, usual, toolkit_ + "/");
    }
    const bool is_on_path = any(plan_.graph.setups, [](const CompileSetup& setup) { return setup.compiler == "nvcc"; });
    if (is_on_path || !has_root) set_program("nvcc", nvcc);
  }

  bool set_archs() {
    bool is_set = false;
    for (const auto& [name, variable] : plan_.variables) {
      const std::optional<std::string> list = archs_.rewritten(name, variable.value);
      if (list) values_[name] = replace_all(*list, ";", " ");
      is_set = is_set || list.has_value();
    }
    return is_set;
  }

  const System& system_;
  const MakePlan& plan_;
  ArchChange archs_;
  Variables values_;
  Variables environment_;
  Strings roots_;
  std::string toolkit_;
};

}  // namespace

std::optional<Reconfiguration> make_arguments(const System& system, const MakePlan& plan, const Strings& make,
                                              const Change& change) {
  MakeArguments arguments(system, plan);
  if (!every(change, [&](const Edit& edit) { return arguments.add(edit); })) return std::nullopt;
  return arguments.finish(make);
}

}  // namespace csc
