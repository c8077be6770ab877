// A build that is described by flags gets another copy through flags. One that takes what we find gets it through a
// root.

#include <optional>
#include <string>
#include <vector>

#include "fix/candidates/propose.h"
#include "gather/installations/layouts.h"
#include "gather/installations/plan.h"
#include "gather/installations/search.h"
#include "model/change.h"
#include "model/component.h"
#include "model/facts/installed_copy.h"
#include "model/facts/plan.h"
#include "model/facts/stack.h"
#include "model/flags.h"
#include "model/request.h"
#include "model/run_path.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

bool is_from_toolkit_variable(const Setting& setting, const Request& request) {
  return setting.is_variable(request.build_system.toolkit_variable);
}

// The build adds some flags by itself, and derives others from a variable that also names the compiler.
bool is_removable(const Origin& origin, const Request& request) {
  return origin.is_flag() && origin.setting.can_be_changed() && !is_from_toolkit_variable(origin.setting, request);
}

std::vector<Place> without_origin(std::vector<Place> dirs, const Origin& origin) {
  remove_where(dirs, [&](const Place& dir) { return dir.origin.flag == origin.flag; });
  return dirs;
}

// An RPATH to the old directory would bring the old library back when the program starts.
void drop_run_paths(const System& system, Change& change, const Request& request, const std::string& dir) {
  for (const Place& entry : run_path_in(request.build.ldflags)) {
    if (!system.same_file(entry.path, dir)) continue;
    // A directory among several in one flag is likely there for other libraries too.
    const Change drop = drop_from_run_path(entry);
    if (!drop.empty() && drop[0].words.empty()) add_all_once(change, drop);
  }
}

Change header_by_flags(const System& system, const InstalledCopy& copy, const ComponentFacts& subject,
                       const Facts& facts) {
  if (system.same_file(copy.header, subject.header.path)) return {};
  const Origin& origin = subject.header.origin;
  const std::string next =
      find_header(system, subject.component().header, without_origin(facts.toolchain.include_dirs, origin)).path;
  if (is_removable(origin, facts.request) && system.same_file(next, copy.header)) return {replace_flag(origin)};
  return {{Edit::Kind::kCompileFirst, {"-I" + include_dir_of(subject.component(), copy.header)}}};
}

// No answer for a library that the linker cannot be led to.
std::optional<Change> library_by_flags(const System& system, const InstalledCopy& copy, const ComponentFacts& subject,
                                       const Facts& facts) {
  const Place& old = subject.library.place;
  if (system.same_file(copy.library, old.path)) return Change{};
  const std::string dir = dir_name(copy.library);
  const Place next =
      find_library(system, subject.component().libraries, without_origin(facts.toolchain.library_dirs, old.origin),
                   Spelling::kAsLinker, facts.toolchain);
  const Origin& named = subject.part.placement.named_by;
  Change change;
  if (is_removable(old.origin, facts.request) && starts_with(old.origin.flag, "-L") &&
      system.same_file(next.path, copy.library)) {
    change = {replace_flag(old.origin)};
    drop_run_paths(system, change, facts.request, dir_name(old.path));
    return change;
  }
  const bool has_link_name = !contains(base_name(copy.library), ".so.");
  if (is_removable(named, facts.request) && (!starts_with(named.flag, "-l") || !has_link_name)) {
    change = {replace_flag(named, {copy.library})};
    if (facts.request.build_system.derives_rpath) drop_run_paths(system, change, facts.request, dir_name(old.path));
  } else if (has_link_name) {
    change = {{Edit::Kind::kLinkFirst, {"-L" + dir}}};
  } else {
    return std::nullopt;
  }
  if (!run_path_for(system, {copy.library}, facts.toolchain).empty() && facts.toolchain.native)
    change.push_back({Edit::Kind::kLinkFirst, linker_flags({"-rpath", system.absolute_path(dir)})});
  return change;
}

// The setting through which the user can name the component's root. It is empty if the build system has none.
Setting root_setting(const Component& component, const Request& request) {
  Setting present = request.hints_for(component).root.origin.setting;
  if (!present.empty()) return present;
  return request.build_system.usual_setting(move_component(Edit::Kind::kRoot, component, "", {}), request);
}

// No answer if nothing that the user can set would move the component.
std::optional<Change> by_hints(const System& system, const InstalledCopy& copy, const ComponentFacts& subject,
                               const Facts& facts) {
  const Component& component = subject.component();
  const Hints hints = facts.request.hints_for(component);
  Change change;
  bool needs_root = false;

  if (!system.same_file(subject.header.path, copy.header)) {
    const Origin& origin = subject.header.origin;
    if (origin.setting.is_variable_among(component.header_variables)) {
      change.push_back(
          move_component(Edit::Kind::kHeaderDir, component, include_dir_of(component, copy.header), origin.setting));
    } else if (origin.is_flag()) {
      change.push_back(replace_flag(origin));
    } else if (!hints.header_dirs.empty()) {
      return std::nullopt;  // a target that the project found, which no variable of ours moves
    } else {
      needs_root = true;
    }
  }

  if (!system.same_file(subject.library.place.path, copy.library)) {
    const Origin& origin = subject.library.place.origin;
    if (origin.setting.is_variable_among(component.library_variables)) {
      change.push_back(move_component(Edit::Kind::kLibrary, component, copy.library, origin.setting));
    } else if (origin.is_flag()) {
      change.push_back(replace_flag(origin));
      drop_run_paths(system, change, facts.request, dir_name(subject.library.place.path));
    } else if (!hints.library.empty()) {
      return std::nullopt;
    } else {
      needs_root = true;
    }
  }

  if (!needs_root) return change;
  const Setting setting = root_setting(component, facts.request);
  if (setting.empty()) return std::nullopt;
  change.push_back(move_component(Edit::Kind::kRoot, component, copy.prefix.path, setting));
  return change;
}

std::optional<Change> by_flags(const System& system, const InstalledCopy& copy, const ComponentFacts& subject,
                               const Facts& facts) {
  const std::optional<Change> library = library_by_flags(system, copy, subject, facts);
  if (!library) return std::nullopt;
  Change change = header_by_flags(system, copy, subject, facts);
  append(change, *library);
  return change;
}

// Whether the build gets the component through its flags, and not through a variable that we read on its behalf.
bool goes_by_flags(const ComponentFacts& subject, const Request& request) {
  if (request.build.whole_command || subject.part.placement.in_charge()) return true;
  const Hints hints = request.hints_for(subject.component());
  // An option of ours is no part of the user's build.
  const bool has_root_variable = !hints.root.empty() && hints.root.origin.setting.kind != Setting::Kind::kOption;
  const bool has_variable = has_root_variable || !hints.library.empty() || !hints.header_dirs.empty();
  return request.build_system.has_only_its_flags && !has_variable;
}

// Generated code must come from the protoc of the new copy.
Change switch_generator(const System& system, const InstalledCopy& copy, const ComponentFacts& subject,
                        const Facts& facts) {
  const Request& request = facts.request;
  const bool build_names_none = request.build.protoc_unknown && request.build.protoc.empty();
  if (!subject.component().generator || build_names_none || compare(copy.version, subject.protoc.version) == 0)
    return {};
  const std::string protoc = protoc_installed_with(system, copy.header, facts.toolchain);
  if (protoc.empty()) return {};
  if (request.build_system.runs_protoc_from_path) return {put_first_on("PATH", {dir_name(protoc)})};
  return {{Edit::Kind::kProtoc, {protoc}}};
}

// For a build system in which one variable moves the compiler, the headers and the libraries together.
Change move_toolkit(const InstalledCopy& copy, const Request& request) {
  const Setting variable = Setting::variable(request.build_system.toolkit_variable);
  const std::string old = dir_name(dir_name(request.build.kernels.compiler.path));
  Change change = {{Edit::Kind::kCudaCompiler, {copy.prefix.path + "/bin/nvcc"}, variable}};
  for (const Flag& flag : all_flags(request)) {
    if (!is_from_toolkit_variable(flag.setting, request)) continue;
    const std::string moved = replace_all(flag.text, old, copy.prefix.path);
    // The build adds lib64 only if the toolkit has one, and the old toolkit may have had none.
    const Strings words = ends_with(moved, "/lib") ? Strings{moved + "64", moved} : Strings{moved};
    add_once(change, {Edit::Kind::kReplaceFlag, words, variable, flag.text});
  }
  return change;
}

}  // namespace

Change switch_to(const System& system, const InstalledCopy& copy, const ComponentFacts& subject, const Facts& facts) {
  const Request& request = facts.request;
  const bool has_toolkit_variable =
      subject.component().is_cuda_runtime() && !request.build_system.toolkit_variable.empty();
  if (has_toolkit_variable && !system.same_file(copy.header, subject.header.path)) return move_toolkit(copy, request);

  std::optional<Change> change =
      goes_by_flags(subject, request) ? by_flags(system, copy, subject, facts) : by_hints(system, copy, subject, facts);
  if (!change) return {};
  append(*change, switch_generator(system, copy, subject, facts));
  return *change;
}

}  // namespace csc
