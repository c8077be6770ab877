#include "model/flags.h"

#include <cstddef>
#include <string>
#include <vector>

#include "model/build.h"
#include "model/component.h"
#include "model/library_name.h"
#include "model/request.h"
#include "model/setting.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

Flags unwrap_linker_flags(const Flags& flags) {
  Flags plain;
  for (const Flag& flag : flags) {
    const Strings words = starts_with(flag.text, "-Wl,") ? split(flag.text.substr(4), ",") : Strings{flag.text};
    for (const std::string& word : words) {
      if (word != "-Xlinker") plain.push_back({word, flag.setting});
    }
  }
  return plain;
}

// The values of options that take one joined (-I/x, --include-directory=/x) or as the next word.
std::vector<Place> option_values(const Flags& flags, const Strings& options) {
  std::vector<Place> values;
  for (size_t i = 0; i < flags.size(); ++i) {
    const Flag& flag = flags[i];
    const std::string* option = first(options, [&](const std::string& entry) { return starts_with(flag.text, entry); });
    if (option == nullptr) continue;
    Place place{flag.text.substr(option->size()), Origin::by_flag(flag.text, flag.setting)};
    if (starts_with(*option, "--") && starts_with(place.path, "=")) place.path.erase(0, 1);
    if (place.path.empty() && i + 1 < flags.size()) {
      place.path = flags[++i].text;
      place.origin.flag += " " + place.path;
    }
    values.push_back(place);
  }
  return values;
}

}  // namespace

Strings flag_words(const Flags& flags) {
  Strings words;
  for (const Flag& flag : flags) words.push_back(flag.text);
  return words;
}

Flags preprocessor_flags(const Flags& flags) {
  Flags kept;
  for (size_t i = 0; i < flags.size(); ++i) {
    const std::string& text = flags[i].text;
    if (forwards_next(text)) {
      ++i;
    } else if (is_one_of(text, {"-I", "-D", "-U", "-isystem"}) && i + 1 < flags.size()) {
      append(kept, {flags[i], flags[i + 1]});
      ++i;
    } else if (starts_with(text, "-isystem")) {
      // nvcc does not take this one joined.
      append(kept,
             {{"-isystem", flags[i].setting}, {text.substr(starts_with(text, "-isystem=") ? 9 : 8), flags[i].setting}});
    } else if (starts_with_any(text, {"-I", "-D", "-U"})) {
      kept.push_back(flags[i]);
    }
  }
  return kept;
}

Flags untraced_flags(const Strings& words) {
  Flags flags;
  for (const std::string& word : words) flags.push_back({word, {}});
  return flags;
}

Place library_named_in(const Flags& ldflags, const Component& component) {
  for (const Place& library : libraries_in(ldflags)) {
    const bool by_name = starts_with(library.path, "-l") && !starts_with(library.path, "-l:");
    const std::string file = starts_with(library.path, "-l:") ? library.path.substr(3) : library.path;
    if (has(component.libraries, by_name ? library.path.substr(2) : link_name(file))) return library;
  }
  return {};
}

bool forwards_next(const std::string& flag) {
  return is_one_of(flag, {"-Xlinker", "-Xclang", "-Xassembler", "-Xpreprocessor", "-mllvm"});
}

std::vector<Place> include_dirs_in(const Flags& flags) {
  return option_values(flags, {"-I", "-isystem", "-idirafter", "-cxx-isystem", "--include-directory"});
}

std::vector<Place> library_dirs_in(const Flags& flags) {
  return option_values(unwrap_linker_flags(flags), {"-L", "--library-path", "--library-directory"});
}

std::vector<Place> libraries_in(const Flags& flags) {
  const Flags plain = unwrap_linker_flags(flags);
  std::vector<Place> libraries;
  for (size_t i = 0; i < plain.size(); ++i) {
    const std::string previous = i == 0 ? "" : plain[i - 1].text;
    const std::string word = previous == "-l" ? "-l" + plain[i].text : plain[i].text;
    const bool is_value = is_one_of(previous, {"-soname", "--soname", "-h", "--exclude-libs", "-o"});
    const bool is_path = !starts_with(word, "-") && !is_value && !link_name(word).empty();
    if (is_path || (starts_with(word, "-l") && word != "-l")) {
      libraries.push_back({word, Origin::by_flag(word, plain[i].setting)});
    }
  }
  return libraries;
}

Origin last_flag(const Flags& flags, const Strings& prefixes) {
  Origin origin;
  for (size_t i = 0; i < flags.size(); ++i) {
    std::string text = flags[i].text;
    if (i + 1 < flags.size() && (text == "-D" || text == "-U")) text += flags[i + 1].text;
    if (i + 1 < flags.size() && text == "--sysroot") text += "=" + flags[i + 1].text;
    if (starts_with_any(text, prefixes)) origin = Origin::by_flag(text, flags[i].setting);
  }
  return origin;
}

Origin standard_flag(const Flags& flags) { return last_flag(flags, {"-std=", "--std", "-ansi"}); }

std::string flag_that_raises(const Build& build, int standard) {
  const Origin chosen = standard_flag(build.cxxflags);
  if (!chosen.is_flag() && !contains(join(build.compiler, " "), " -std="))
    return "-std=gnu++" + std::to_string(standard);
  const auto raised = build.raising.flags.find(standard);
  if (raised == build.raising.flags.end()) return "";
  return !chosen.is_flag() || has(build.raising.overruled, chosen.setting) ? raised->second : "";
}

Flags all_flags(const Request& request) {
  Flags flags = request.build.cxxflags;
  append(flags, request.build.ldflags);
  return flags;
}

std::string sysroot_of(const Request& request) {
  if (!request.build.sysroot.empty()) return request.build.sysroot;
  Flags flags;
  for (const std::string& word : request.build.compiler) flags.push_back({word, request.build.compiler_setting});
  append(flags, all_flags(request));
  return after(last_flag(flags, {"--sysroot="}).flag, "=");
}

}  // namespace csc
