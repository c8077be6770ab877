#include "model/tool_output.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "util/lists.h"
#include "util/text.h"

namespace csc {

Strings parse_depfile(std::string_view text) {
  Strings words = {""};
  for (size_t i = 0; i < text.size(); ++i) {
    const bool may_escape = text[i] == '\\' || text[i] == '$';
    const std::string_view pair = text.substr(i, may_escape ? 2 : 0);
    if (pair == "\\ " || pair == "\\#" || pair == "\\:" || pair == "$$") {
      words.back() += text[++i];
    } else if (pair == "\\\n" || text[i] == ' ' || text[i] == '\n') {
      words.emplace_back();
    } else {
      words.back() += text[i];
    }
  }
  remove_where(words, [](const std::string& word) { return word.empty() || word.back() == ':'; });
  return words;
}

std::string missing_header(const std::string& output) {
  for (const std::string& line : lines(output)) {
    const std::string message = after(line, "fatal error: ");
    if (ends_with(message, ": No such file or directory")) return before(message, ": No such file");
    if (ends_with(message, "' file not found")) return before(message.substr(1), "'");
  }
  return "";
}

std::vector<int> lines_with_errors(const std::string& output, const std::string& file) {
  std::vector<int> numbers;
  for (const std::string& line : lines(output)) {
    if (!contains_any(line, {": error: ", ": note: in expansion of"})) continue;
    if (const auto number = to_number(before(after(line, file + ":"), ":"))) add_once(numbers, *number);
  }
  return numbers;
}

Strings unfound_inputs(const std::string& output) {
  Strings names;
  for (const std::string& line : lines(output)) {
    for (const char* words :
         {"cannot find ", "unable to find library ", "cannot open ", "no such file or directory: "}) {
      const Strings said = split(before(after(line, words), ": "), " '");
      const std::string* name = first(said, [](const std::string& word) {
        return starts_with(word, "-l") || contains_any(word, {".", "/"});
      });
      if (name != nullptr && !contains(line, "warning")) add_once(names, *name);
    }
  }
  return names;
}

std::vector<UnfoundDependency> unfound_dependencies(const std::string& output) {
  std::vector<UnfoundDependency> unfound;
  for (const std::string& line : lines(output)) {
    if (contains(line, ", needed by "))
      unfound.push_back({before(after(line, "warning: "), ","), before(after(line, "needed by "), ","), line});
  }
  return unfound;
}

std::vector<UndefinedSymbol> parse_undefined(const std::string& messages) {
  std::vector<UndefinedSymbol> symbols;
  for (const std::string& line : lines(messages)) {
    for (const char* sign : {"undefined reference to symbol ", "undefined reference to ", "undefined symbol: ",
                             "undefined reference: ", "undefined reference due to --no-allow-shlib-undefined: "}) {
      const Strings words = split(after(line, sign), "`' ,");
      if (words.empty()) continue;
      const Strings parts = split(words[0], "@");
      if (parts.empty() || any(symbols, [&](const UndefinedSymbol& seen) { return seen.name == parts[0]; })) break;
      const std::string version = parts.size() > 1 ? parts[1] : before(after(line, ", version '"), "'");
      symbols.push_back({parts[0], version, line.substr(line.find(sign))});
      break;
    }
  }
  return symbols;
}

}  // namespace csc
