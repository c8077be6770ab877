#include "model/change.h"

#include <cstddef>
#include <string>
#include <tuple>

#include "model/build.h"
#include "model/component.h"
#include "model/flags.h"
#include "model/kernel_flags.h"
#include "model/request.h"
#include "model/setting.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

// `old` may be two words, such as "-isystem /x", or be written as one where the flags have two, as "-DX" for "-D X".
void replace_in(Flags& flags, const Edit& edit) {
  Flags result;
  for (size_t i = 0; i < flags.size(); ++i) {
    const std::string& text = flags[i].text;
    const std::string next = i + 1 < flags.size() ? flags[i + 1].text : "";
    const bool is_pair = !next.empty() && (edit.old == text + " " + next || edit.old == text + next);
    // Only the edit's own setting is spelled anew.
    const bool is_elsewhere = edit.kind == Edit::Kind::kKernelFlag && flags[i].setting.name != edit.setting.name;
    if (is_elsewhere || (!is_pair && text != edit.old)) {
      result.push_back(flags[i]);
      continue;
    }
    for (const std::string& word : edit.words) result.push_back({word, flags[i].setting});
    if (is_pair) ++i;
  }
  flags = result;
}

void replace_everywhere(const Edit& edit, Build& build) {
  for (Flags* flags : {&build.cxxflags, &build.ldflags, &build.kernels.flags}) replace_in(*flags, edit);
  for (Configuration& configuration : build.configurations) replace_in(configuration.cxxflags, edit);
}

void add_to(Flags& flags, const Edit& edit) {
  const Setting setting = edit.setting.empty() ? Setting::fixed("the fix") : edit.setting;
  Flags added;
  for (const std::string& word : edit.words) added.push_back({word, setting});
  flags.insert(edit.adds_in_front() ? flags.begin() : flags.end(), added.begin(), added.end());
}

void apply_edit(const Edit& edit, Request& request) {
  Build& build = request.build;
  const Place place{edit.words.empty() ? "" : edit.words[0], Origin::named_in(edit.setting)};
  switch (edit.kind) {
    case Edit::Kind::kReplaceFlag:
      replace_everywhere(edit, build);
      break;
    case Edit::Kind::kCompileFirst:
    case Edit::Kind::kCompileLast:
      add_to(build.cxxflags, edit);
      if (request.build_system.shares_flag_settings_with_nvcc) add_to(build.kernels.flags, edit);
      break;
    case Edit::Kind::kLinkFirst:
    case Edit::Kind::kLinkLast:
      add_to(build.ldflags, edit);
      break;
    case Edit::Kind::kRoot:
      request.search.hints[edit.component->name].root = place;
      break;
    case Edit::Kind::kHeaderDir:
      request.search.hints[edit.component->name].header_dirs = {place};
      break;
    case Edit::Kind::kLibrary:
      request.search.hints[edit.component->name].library = place;
      break;
    case Edit::Kind::kProtoc:
      build.protoc = place;
      break;
    case Edit::Kind::kCudaCompiler:
      build.kernels.compiler = place;
      break;
    case Edit::Kind::kHostCompiler:
      build.kernels.host = place;
      if (request.build_system.has_one_compiler) build.compiler = {place.path};
      break;
    case Edit::Kind::kCxxCompiler:
      build.compiler = {place.path};
      break;
    case Edit::Kind::kArchs:
      build.kernels.archs = parse_archs(place.path, place.origin);
      if (!build.kernels.cmake_archs.empty()) build.kernels.cmake_archs = place;
      break;
    case Edit::Kind::kKernelFlag:
      replace_in(build.kernels.flags, edit);
      break;
    case Edit::Kind::kEnvironmentFlag:
    case Edit::Kind::kPathFirst:
    case Edit::Kind::kPathDrop:
      break;
  }
}

// As the loader and the shell read these variables.
const char* list_separators(const std::string& variable) {
  if (variable == "LD_PRELOAD") return ": ";
  return variable == "PATH" ? ":" : ":;";
}

std::string with_flag_replaced(const std::string& value, const Edit& edit) {
  Flags flags;
  for (const std::string& word : nvcc_words(value)) flags.push_back({word, edit.setting});
  replace_in(flags, edit);
  return join(flag_words(flags), " ");
}

}  // namespace

bool Edit::operator==(const Edit& other) const {
  return std::tie(kind, words, setting, old, component, sought) ==
         std::tie(other.kind, other.words, other.setting, other.old, other.component, other.sought);
}

Edit replace_flag(const Origin& origin, const Strings& words) {
  return {Edit::Kind::kReplaceFlag, words, origin.setting, origin.flag};
}

Edit replace_kernel_flag(const Origin& origin, const Strings& words) {
  Edit edit = replace_flag(origin, words);
  const std::string& name = origin.setting.name;
  if (is_one_of(name, {kNvccPrependFlags, kNvccAppendFlags})) edit.kind = Edit::Kind::kEnvironmentFlag;
  if (is_one_of(name, {"CUDAFLAGS", "--cudaflags", "CUDACXX", "--cudacxx", "CUDA_ARCH", "NVCCFLAGS"}) ||
      starts_with(name, "CMAKE_CUDA_FLAGS"))
    edit.kind = Edit::Kind::kKernelFlag;
  return edit;
}

Edit move_component(Edit::Kind kind, const Component& component, const std::string& path, const Setting& setting) {
  Edit edit{kind, {path}, setting};
  edit.component = &component;
  return edit;
}

Edit link_from_dir_of(const std::string& library) {
  return {Edit::Kind::kLinkFirst, {"-L" + dir_name(library), "-Wl,-rpath," + dir_name(library)}};
}

Edit open_edit(Edit::Kind kind, const std::string& sought, const Setting& setting) {
  Edit edit{kind, {}, setting};
  edit.sought = sought;
  return edit;
}

Edit put_first_on(const std::string& variable, const Strings& entries) {
  return {Edit::Kind::kPathFirst, entries, Setting::variable(variable)};
}

Edit drop_from(const std::string& variable, const std::string& entry) {
  return {Edit::Kind::kPathDrop, {}, Setting::variable(variable), entry};
}

Setting setting_of(const Edit& edit, const Request& request) {
  return edit.setting.empty() ? request.build_system.usual_setting(edit, request) : edit.setting;
}

void apply_change(const Change& change, Request& request) {
  for (const Edit& edit : change) {
    if (!edit.is_open()) apply_edit(edit, request);
  }
}

Variables changed_environment(const Change& change, const Variables& environment) {
  Variables values;
  for (const Edit& edit : change) {
    if (!edit.edits_environment()) continue;
    const std::string& name = edit.setting.name;
    std::string& value = values.try_emplace(name, value_of(environment, name)).first->second;
    if (edit.kind == Edit::Kind::kEnvironmentFlag) {
      value = with_flag_replaced(value, edit);
      continue;
    }
    Strings entries;
    if (!value.empty()) entries = fields(value, list_separators(name));
    remove_where(entries, [&](const std::string& entry) {
      return edit.kind == Edit::Kind::kPathDrop ? entry == edit.old : has(edit.words, entry);
    });
    prepend(entries, edit.words);
    value = join(entries, ":");
  }
  return values;
}

}  // namespace csc
