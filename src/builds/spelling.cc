#include "builds/spelling.h"

#include <string>

#include "model/build.h"
#include "model/build_system.h"
#include "model/change.h"
#include "model/request.h"
#include "model/setting.h"
#include "util/lists.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

Strings quoted_words(const Edit& edit) {
  if (edit.is_open()) return {edit.sought};
  Strings words;
  for (const std::string& word : edit.words) words.push_back(shell_quote(word));
  return words;
}

Sentence replacement_sentence(const Edit& edit, const std::string& name) {
  if (edit.is_open()) return {"change " + edit.old + " in " + name + " so that it leads to " + edit.sought};
  if (edit.words.empty()) return {"remove ", {edit.old}, " from " + name};
  return {"put " + join(quoted_words(edit), " ") + " in place of ", {edit.old}, " in " + name};
}

Sentence open_setting_sentence(const Edit& edit, const std::string& name) {
  if (name.empty()) return {"point the build at " + edit.sought};
  if (edit.kind == Edit::Kind::kProtoc) return {"install " + edit.sought + " and name it in " + name};
  if (!edit.setting.empty()) return {"point " + name + " at " + edit.sought};
  if (edit.kind == Edit::Kind::kRoot) return {"set " + name + " to the directory of " + edit.sought};
  return {"set " + name + " to " + edit.sought};
}

}  // namespace

Sentence plain_sentence(const Edit& edit, const Setting& setting) {
  const std::string name = setting.text();
  // Such a setting is written anew, so flags from several of its lines share one sentence.
  if (edit.kind == Edit::Kind::kKernelFlag) return replacement_sentence(edit, setting.in_file(setting.file).text());
  if (edit.replaces_flag()) return replacement_sentence(edit, name);
  if (edit.adds_in_front()) return {"put ", quoted_words(edit), " first in " + name};
  if (edit.adds_flags()) return {"add ", quoted_words(edit), " to " + name};
  if (edit.kind == Edit::Kind::kPathFirst) return {"put " + in_words(edit.words) + " first on " + name};
  if (edit.kind == Edit::Kind::kPathDrop)
    return {"remove " + (edit.old.empty() ? "the empty entry" : edit.old) + " from " + name};
  if (edit.is_open()) return open_setting_sentence(edit, name);

  const std::string& value = edit.words[0];
  if (edit.kind == Edit::Kind::kProtoc) return {"set " + name + " to " + value + ", and generate the code again"};
  return {"set " + name + " to " + value};
}

std::string configure_again_with(const Strings& options) {
  return concat({"configure again with ", options.size() == 1 ? "another " : "other values of ", in_words(options)});
}

Setting flags_of_target(const Edit& edit, const Request& request) {
  const Build& build = request.build;
  if (edit.adds_link_flags() && !build.linked_target.empty()) return Setting::flags_of(build.linked_target);
  return Setting::flags_of(build.targets.empty() ? "the target" : build.targets[0]);
}

std::string variable_for(const Edit& edit, const Setting& setting) {
  if (setting.kind != Setting::Kind::kOption) return setting.name;
  if (edit.kind == Edit::Kind::kRoot) return edit.component->root_variables[0];
  return upper(after(setting.name, "--"));
}

std::string new_value(const Edit& edit, const Request& changed) {
  if (edit.kind != Edit::Kind::kKernelFlag) return edit.words[0];
  const KernelBuild& kernels = changed.build.kernels;
  Strings words;
  // CUDACXX may hold flags after the program.
  if (kernels.compiler.origin.setting == edit.setting) words = {kernels.compiler.path};
  for (const Flag& flag : kernels.flags) {
    if (flag.setting.name == edit.setting.name) words.push_back(flag.text);
  }
  return shell_join(words);
}

bool edits_compile_flags(const Edit& edit, const Request& request) {
  if (edit.adds_flags()) return edit.adds_compile_flags();
  return !any(request.build.ldflags,
              [&](const Flag& flag) { return flag.setting == edit.setting && starts_with(edit.old, flag.text); });
}

}  // namespace csc
