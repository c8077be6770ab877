#pragma once

// A change to how the user builds or runs. A rule states it once; it can then be applied to a request and so be tried,
// and the user's build system spells it.

#include <string>
#include <vector>

#include "model/component.h"
#include "model/request.h"
#include "model/setting.h"
#include "util/text.h"

namespace csc {

struct Edit {
  enum class Kind {
    kReplaceFlag,  // puts `words` in place of the flag `old`; nothing, if there are none
    // These add `words` to the flags.
    kCompileFirst,
    kCompileLast,
    kLinkFirst,
    kLinkLast,
    // These say where `component` is.
    kRoot,
    kHeaderDir,
    kLibrary,
    // These give a setting the one word as its value.
    kProtoc,
    kCudaCompiler,
    kHostCompiler,
    kCxxCompiler,
    kArchs,
    // Like kReplaceFlag, for a setting that holds only the CUDA compiler's flags, and so can be spelled whole.
    kKernelFlag,
    // These edit a list in the environment.
    kPathFirst,        // puts `words` first
    kPathDrop,         // takes `old` out
    kEnvironmentFlag,  // like kReplaceFlag, for a variable that nvcc reads itself
  };
  Kind kind = Kind::kReplaceFlag;
  Strings words;
  Setting setting = {};  // if it is empty, the build system chooses its usual one
  std::string old = {};
  const Component* component = nullptr;
  // In place of `words`, where we know only what is needed: "a cuDNN built for CUDA 12". Such an edit cannot be tried.
  std::string sought = {};

  [[nodiscard]] bool is_open() const { return !sought.empty(); }
  [[nodiscard]] bool adds_compile_flags() const { return kind == Kind::kCompileFirst || kind == Kind::kCompileLast; }
  [[nodiscard]] bool adds_link_flags() const { return kind == Kind::kLinkFirst || kind == Kind::kLinkLast; }
  [[nodiscard]] bool adds_flags() const { return adds_compile_flags() || adds_link_flags(); }
  [[nodiscard]] bool adds_in_front() const { return kind == Kind::kCompileFirst || kind == Kind::kLinkFirst; }
  [[nodiscard]] bool edits_flags() const { return kind == Kind::kReplaceFlag || adds_flags(); }
  [[nodiscard]] bool moves_component() const {
    return kind == Kind::kRoot || kind == Kind::kHeaderDir || kind == Kind::kLibrary;
  }
  [[nodiscard]] bool edits_environment() const {
    return kind == Kind::kPathFirst || kind == Kind::kPathDrop || kind == Kind::kEnvironmentFlag;
  }
  [[nodiscard]] bool replaces_flag() const {
    return kind == Kind::kReplaceFlag || kind == Kind::kKernelFlag || kind == Kind::kEnvironmentFlag;
  }

  bool operator==(const Edit& other) const;
};

using Change = std::vector<Edit>;

// For a place that a flag chose.
Edit replace_flag(const Origin& origin, const Strings& words = {});
// The same for a flag of the CUDA compiler.
Edit replace_kernel_flag(const Origin& origin, const Strings& words = {});
// `kind` is kRoot, kHeaderDir or kLibrary.
Edit move_component(Edit::Kind kind, const Component& component, const std::string& path, const Setting& setting);
// Has the linker and the loader look in this library's directory first.
Edit link_from_dir_of(const std::string& library);
Edit open_edit(Edit::Kind kind, const std::string& sought, const Setting& setting = {});
Edit put_first_on(const std::string& variable, const Strings& entries);
Edit drop_from(const std::string& variable, const std::string& entry);

// The setting that the edit names or, failing that, the build system's usual one.
Setting setting_of(const Edit& edit, const Request& request);

// Applies all but the edits of the environment.
void apply_change(const Change& change, Request& request);

// The whole new value of each variable that those edits change; empty for one to unset.
Variables changed_environment(const Change& change, const Variables& environment);

}  // namespace csc
