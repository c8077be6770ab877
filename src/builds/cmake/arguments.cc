#include "builds/cmake/arguments.h"

#include <cstddef>
#include <iterator>
#include <optional>
#include <string>

#include "builds/cmake/cache.h"
#include "builds/commands/arch_change.h"
#include "builds/spelling.h"
#include "components/registry.h"
#include "model/build_system.h"
#include "model/change.h"
#include "model/component.h"
#include "model/library_name.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

class CMakeArguments {
 public:
  CMakeArguments(const System& system, const CMakeCache& cache, const Strings& archs)
      : system_(system), cache_(cache), archs_(archs) {}

  // Returns whether a variable can make the edit.
  bool add(const Edit& edit) {
    switch (edit.kind) {
      case Edit::Kind::kArchs:
        return archs_.add(edit);
      case Edit::Kind::kReplaceFlag:
      case Edit::Kind::kKernelFlag:
        return replace(edit);
      case Edit::Kind::kCompileFirst:
      case Edit::Kind::kCompileLast:
        add_compile_flags(edit);
        return true;
      case Edit::Kind::kLinkFirst:
      case Edit::Kind::kLinkLast:
        add_link_flags(edit);
        return true;
      case Edit::Kind::kLibrary:
        return move_library(*edit.component, edit.words[0]);
      case Edit::Kind::kRoot:
        set(edit.setting.is_variable() ? edit.setting.name : edit.component->root_variables[0], edit.words[0]);
        return true;
      case Edit::Kind::kProtoc:
        set(edit.setting.is_variable() && has_entry(edit.setting.name) ? edit.setting.name
                                                                       : "Protobuf_PROTOC_EXECUTABLE",
            edit.words[0]);
        return true;
      case Edit::Kind::kCudaCompiler:
        move_toolkit(dir_name(dir_name(edit.words[0])));
        return true;
      case Edit::Kind::kHostCompiler:
        set_host_compiler(edit.words[0]);
        return true;
      default:
        return false;
    }
  }

  Reconfiguration finish(const std::string& dir) {
    if (!archs_.empty()) set_archs();
    // CMake finds the new toolkit's libraries by itself.
    for (auto entry = values_.begin(); entry != values_.end();) {
      const bool follows = !toolkit_.empty() && starts_with(entry->first, "CUDA_") &&
                           ends_with(entry->first, "_LIBRARY") && is_under(entry->second, toolkit_);
      entry = follows ? values_.erase(entry) : std::next(entry);
    }
    Reconfiguration result;
    // CMake applies its arguments in order, and a pattern may match what is then set.
    for (const std::string& pattern : unset_) result.args.push_back("-U" + pattern);
    Strings names;
    for (const auto& [name, value] : values_) {
      result.args.push_back(concat({"-D", name, "=", value}));
      names.push_back(name);
    }
    result.env = environment_;
    if (result.args.empty()) return result;
    result.command = shell_join({"cmake", dir}) + " " + shell_join(result.args);
    if (!toolkit_.empty()) {
      result.summary = "configure again with the toolkit in " + toolkit_;
    } else if (names.empty()) {
      result.summary = "have CMake search for " + in_words(unset_) + " again";
    } else {
      result.summary = configure_again_with(names);
    }
    return result;
  }

 private:
  [[nodiscard]] bool has_entry(const std::string& name) const { return cache_.entries().count(name) != 0; }
  [[nodiscard]] std::string value(const std::string& name) const {
    return values_.count(name) != 0 ? values_.at(name) : value_of(cache_.entries(), name);
  }
  void set(const std::string& name, const std::string& text) {
    if (!has_entry(name) || cache_.entries().at(name) != text) values_[name] = text;
  }

  void extend(const std::string& name, const Edit& edit) {
    const std::string words = shell_join(edit.words);
    if (contains(" " + value(name) + " ", " " + words + " ")) return;
    set(name, trim(edit.adds_in_front() ? words + " " + value(name) : value(name) + " " + words));
  }

  bool replace(const Edit& edit) {
    const std::string& name = edit.setting.name;
    if (edit.setting.is_variable() && contains(name, "_FLAGS")) {
      const bool is_list = contains(value(name), ";");
      const std::string old = is_list ? replace_all(edit.old, " ", ";") : edit.old;
      const std::string rest = replace_all(value(name), old, join(edit.words, is_list ? ";" : " "));
      if (rest == value(name)) return false;
      set(name, is_list ? join(split(rest, ";"), ";") : trim(replace_all(rest, "  ", " ")));
      return true;
    }
    // CMake takes the RPATH from the libraries, so it follows from the edit that changes one.
    if (archs_.add(edit) || starts_with(edit.old, "-Wl,-rpath")) return true;
    if (starts_with(edit.old, "-std=") && !edit.words.empty()) {
      add_compile_flags(edit);
      return true;
    }
    const std::string path = edit.words.empty() ? "" : edit.words[0];
    const Component* owner =
        first(catalog(), [&](const Component& component) { return has(component.libraries, link_name(path)); });
    if (owner != nullptr) return move_library(*owner, path);
    if (!edit.setting.is_variable() || !has_entry(name) || starts_with(name, "CMAKE_")) return false;
    if (!path.empty()) {
      set(name, path);
    } else if (values_.count(name) == 0) {
      add_once(unset_, name);
    }
    return true;
  }

  // Each of its libraries that the cache has goes along, such as cuBLASLt with cuBLAS.
  bool move_library(const Component& component, const std::string& library) {
    moves_library_ = true;
    if (component.is_cuda_runtime()) {
      for (std::string dir = dir_name(library); dir.size() > 1; dir = dir_name(dir)) {
        if (!system_.is_file(dir + "/bin/nvcc") || base_name(dir_name(dir)) == "targets") continue;
        move_toolkit(dir);
        return true;
      }
    }
    bool is_cached = false;
    for (const auto& [name, old] : cache_.entries()) {
      const std::string link = link_name(old);
      if (!has(component.libraries, link) && !has(component.companions, link)) continue;
      const bool is_main = link == link_name(library);
      const std::string beside = path_join(dir_name(library), base_name(old));
      const bool comes_along = has(component.companions, link) && system_.exists(beside);
      if (is_main || comes_along) set(name, is_main ? library : beside);
      is_cached = is_cached || is_main;
    }
    if (!is_cached) add_link_flags(link_from_dir_of(library));
    return true;
  }

  void add_compile_flags(const Edit& edit) {
    const std::string& word = edit.words[0];
    const bool has_kernels = has_entry("CMAKE_CUDA_COMPILER");
    if (starts_with(word, "-std=")) {
      set("CMAKE_CXX_STANDARD", after(word, "++"));
      if (has_kernels) set("CMAKE_CUDA_STANDARD", after(word, "++"));
      return;
    }
    if (starts_with(word, "-I") && move_headers(word.substr(2))) return;
    extend("CMAKE_CXX_FLAGS", edit);
    if (has_kernels && starts_with_any(word, {"-I", "-D", "-U"})) extend("CMAKE_CUDA_FLAGS", edit);
  }

  // Returns whether the cache has a directory for headers that this one holds too.
  bool move_headers(const std::string& dir) {
    bool is_cached = false;
    for (const auto& [name, old] : cache_.entries()) {
      if (!contains(upper(name), "INCLUDE") || !starts_with(old, "/")) continue;
      const std::string& variable = name;
      const bool is_its_variable = any(catalog(), [&](const Component& component) {
        return contains(upper(variable), upper(component.name)) && !component.is_cuda_runtime() &&
               system_.is_file(path_join(dir, component.header));
      });
      if (is_its_variable) set(name, dir);
      is_cached = is_cached || is_its_variable;
    }
    return is_cached;
  }

  void add_link_flags(const Edit& edit) {
    if (moves_library_ && contains(edit.words[0], "-rpath")) return;
    // A library must follow the objects, and CMake puts the linker's flags before them.
    if (edit.kind == Edit::Kind::kLinkLast && !starts_with_any(edit.words[0], {"-Wl", "-no-pie"}))
      return extend("CMAKE_CXX_STANDARD_LIBRARIES", edit);
    extend("CMAKE_EXE_LINKER_FLAGS", edit);
    if (starts_with(edit.words[0], "-L") || contains(edit.words[0], "-rpath"))
      extend("CMAKE_SHARED_LINKER_FLAGS", edit);
  }

  // Given another compiler, CMake would throw the whole cache away, with all the options that the user has set. Without
  // this mark, it only looks at its compilers anew.
  void forget_compilers() { add_once(unset_, "CMAKE_PLATFORM_INFO_INITIALIZED"); }

  void move_toolkit(const std::string& root) {
    toolkit_ = root;
    const std::string nvcc = root + "/bin/nvcc";
    const bool finds_toolkit =
        has_entry("CUDAToolkit_BIN_DIR") || has_entry("CUDAToolkit_ROOT") || has_entry("CUDA_CUDART");
    const bool has_old_module = has_entry("CUDA_NVCC_FLAGS");
    if ((has_entry("CMAKE_CUDA_COMPILER") || (!finds_toolkit && !has_old_module)) &&
        !system_.same_file(cache_.value("CMAKE_CUDA_COMPILER"), nvcc)) {
      forget_compilers();
      values_["CMAKE_CUDA_COMPILER"] = nvcc;
    }
    if (finds_toolkit) {
      add_all_once(unset_, {"CUDAToolkit_*", "CUDA_*_LIBRARY", "CUDA_CUDART"});
      values_["CUDAToolkit_ROOT"] = root;
    }
    if (has_old_module) values_["CUDA_TOOLKIT_ROOT_DIR"] = root;
  }

  void set_host_compiler(const std::string& compiler) {
    if (has_entry("CUDA_NVCC_FLAGS")) set("CUDA_HOST_COMPILER", compiler);
    if (has_entry("CUDA_NVCC_FLAGS") && !has_entry("CMAKE_CUDA_COMPILER")) return;
    forget_compilers();
    values_["CMAKE_CUDA_HOST_COMPILER"] = compiler;
    // The environment's host compiler beats CMake's own variable.
    if (!system_.variable("CUDAHOSTCXX").empty()) environment_["CUDAHOSTCXX"] = compiler;
  }

  void set_archs() {
    const size_t earlier = values_.size();
    for (const auto& [name, old] : cache_.entries()) {
      if (const std::optional<std::string> list = archs_.rewritten(name, old)) set(name, *list);
    }
    if (values_.size() > earlier) return;
    // These two are the usual variables of projects that have FindCUDA choose from names such as "All" and "Auto".
    Strings dotted;
    for (const std::string& name : archs_.result()) dotted.push_back(dotted_arch(name));
    if (has_entry("CUDA_ARCH_NAME") && !dotted.empty()) {
      set("CUDA_ARCH_NAME", "Manual");
      set("CUDA_ARCH_BIN", join(archs_.result(), " "));
      set("CUDA_ARCH_PTX", archs_.result().back());
    } else if (has_entry("CUDA_ARCH_LIST")) {
      set("CUDA_ARCH_LIST", join(dotted, ";"));
    } else {
      values_["CMAKE_CUDA_ARCHITECTURES"] = join(archs_.result(), ";");
    }
  }

  const System& system_;
  const CMakeCache& cache_;
  ArchChange archs_;
  Variables values_;
  Strings unset_;  // patterns
  Variables environment_;
  std::string toolkit_;
  bool moves_library_ = false;
};

}  // namespace

std::optional<Reconfiguration> cmake_arguments(const System& system, const CMakeCache& cache, const std::string& dir,
                                               const Strings& archs, const Change& change) {
  CMakeArguments arguments(system, cache, archs);
  if (!every(change, [&](const Edit& edit) { return arguments.add(edit); })) return std::nullopt;
  Reconfiguration result = arguments.finish(dir);
  if (result.args.empty()) return std::nullopt;
  return result;
}

}  // namespace csc
