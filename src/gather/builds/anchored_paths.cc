#include "gather/builds/anchored_paths.h"

#include <cstddef>
#include <string>

#include "model/kernel_flags.h"
#include "model/library_name.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {

Strings anchor_paths(const System& system, Strings words, const std::string& dir) {
  const Strings options = {"-I",      "-L",         "-B",       "-isystem=", "-isystem",
                           "-iquote", "-idirafter", "-include", "--sysroot="};
  const auto anchored = [&](const std::string& path) {
    return dir == "." || starts_with(path, "/") ? path : system.tidy_path(path_join(dir, path));
  };
  for (size_t i = 0; i < words.size(); ++i) {
    std::string& word = words[i];
    const std::string* option = first(options, [&](const std::string& entry) { return starts_with(word, entry); });
    if (is_for_host_compiler(word)) {
      ++i;  // a list of words, or a part of an option
    } else if (option != nullptr && word != *option) {
      word = *option + anchored(word.substr(option->size()));
    } else if (option != nullptr && ++i < words.size()) {
      // A forced include may also be on the search path.
      if (word != "-include" || system.exists(anchored(words[i]))) words[i] = anchored(words[i]);
    } else if (!starts_with(word, "-") && (!link_name(word).empty() || ends_with(word, ".o"))) {
      word = anchored(word);
    }
  }
  return words;
}

}  // namespace csc
