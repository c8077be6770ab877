#include "gather/sources/name_reader.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "components/ownership.h"
#include "gather/sources/lexer.h"
#include "gather/sources/source_file.h"
#include "gather/sources/templates.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

// Gives the tokens of code and of macros' bodies, and notes the other directives on the way.
class CodeTokens {
 public:
  explicit CodeTokens(std::string_view text) : lexer_(text), ahead_(lexer_.next()) {}

  Token next() {
    while (ahead_.text == "#" && ahead_.starts_line) read_directive();
    const Token token = ahead_;
    if (token.starts_line) is_in_macro_ = false;
    ahead_ = lexer_.next();
    return token;
  }

  [[nodiscard]] std::string_view peek() const { return ahead_.text; }
  [[nodiscard]] bool is_in_macro() const { return is_in_macro_; }
  [[nodiscard]] bool is_sure() const { return !is_in_macro_ && !has(conditions_, true); }

  std::vector<IncludeLine> includes;

 private:
  void read_directive() {
    is_in_macro_ = false;
    ahead_ = lexer_.next();
    if (ahead_.starts_line) return;
    const std::string_view name = ahead_.text;
    if (starts_with(name, "include")) {
      const Include include = parse_include(lexer_.rest_of_line());
      if (!include.name.empty()) includes.push_back({include, is_sure()});
    }
    ahead_ = lexer_.next();
    // An include guard is no condition.
    if (name == "define" && !conditions_.empty() && ahead_.text == tested_ && conditions_.size() == 1)
      conditions_.back() = false;
    tested_ = name == "ifndef" ? ahead_.text : "";
    if (starts_with(name, "if")) conditions_.push_back(true);
    if (name == "endif" && !conditions_.empty()) conditions_.pop_back();
    is_in_macro_ = name == "define";
    while (!is_in_macro_ && !ahead_.starts_line) ahead_ = lexer_.next();
  }

  Lexer lexer_;
  Token ahead_;
  std::vector<bool> conditions_;  // for each open #if, whether it may be false
  std::string_view tested_;
  bool is_in_macro_ = false;
};

void note_place(const std::string& name, bool is_sure, std::optional<TemplateName> inside, FileNames& file) {
  const auto [entry, is_new] = file.names.try_emplace(name);
  NamePlaces& places = entry->second;
  places.is_sure = places.is_sure || is_sure;
  if (!inside) {
    places.templates.clear();
  } else if (is_new || (!places.templates.empty() && places.templates.back() != *inside)) {
    places.templates.push_back(*inside);
  }
}

// For a name of the stack's that the project may define itself, or rename with a macro.
void note_own_definition(CodeTokens& tokens, const Token& earlier, const Token& previous, const Token& name,
                         FileNames& file) {
  const bool follows_type = previous.text == "*" || (previous.is_word && !is_one_of(previous.text, {"return", "else"}));
  // As in LAZY(cuInit, (unsigned flags)).
  const bool is_given_to_macro =
      previous.text == "(" && earlier.is_word && is_in_capitals(earlier.text) && is_one_of(tokens.peek(), {",", ")"});
  const bool starts_macro = tokens.is_in_macro() && name.line != previous.line;
  if (!follows_type && !is_given_to_macro && !starts_macro) return;

  const bool follows_macro_name =
      tokens.is_in_macro() && previous.is_word && previous.line == name.line && earlier.line != name.line;
  const bool is_alias = (starts_macro || follows_macro_name) && !is_one_of(tokens.peek(), {"(", ",", ")", "=", ";"});
  add_once(is_alias ? file.aliased : file.defined, std::string(name.text));
}

}  // namespace

FileNames read_project_names(std::string_view text, WordSet& declared, TemplateGraph& graph) {
  FileNames file;
  CodeTokens tokens(text);
  TemplateReader templates(graph);
  Token previous;
  Token earlier;
  for (Token token = tokens.next(); !token.text.empty(); earlier = previous, previous = token, token = tokens.next()) {
    templates.read(token, tokens.peek(), tokens.is_in_macro());
    if (!token.is_word) continue;
    const auto note = [&](const std::string& name) { note_place(name, tokens.is_sure(), templates.current(), file); };
    const bool is_qualified = previous.text == "::" && earlier.is_word;
    if (previous.text == "." || previous.text == "->") {
      note(concat({".", token.text}));
    } else if (is_qualified && component_of_namespace(earlier.text) != nullptr) {
      note(concat({earlier.text, "::", token.text}));
    } else if (is_warp_function_without_sync(token.text) ||
               (tokens.peek() == "<" && !is_qualified && is_one_of(token.text, {"texture", "surface"}))) {
      note(std::string(token.text));
    } else if (component_of_c_name(token.text) == nullptr) {
      if (!is_qualified) declared.add(token.text);
    } else if (!is_qualified || earlier.text == "return") {
      note(std::string(token.text));
      note_own_definition(tokens, earlier, previous, token, file);
    }
  }
  file.includes = std::move(tokens.includes);
  file.templates = templates.result();
  return file;
}

std::vector<IncludeLine> read_header_words(std::string_view text, WordSet& words, WordSet* top_level) {
  CodeTokens tokens(text);
  std::vector<bool> open;  // for each bracket, whether it hides what is in it
  size_t hidden = 0;
  bool opens_namespace = false;
  Token previous;
  for (Token token = tokens.next(); !token.text.empty(); previous = token, token = tokens.next()) {
    if (token.is_word) words.add(token.text);
    if (top_level == nullptr || tokens.is_in_macro()) continue;
    if (token.is_word) {
      const bool is_declared = previous.text != "::" || tokens.peek() == ";";
      if (hidden == 0 && is_declared) top_level->add(token.text);
      opens_namespace = opens_namespace || is_one_of(token.text, {"namespace", "enum", "extern"});
    } else if (token.text == "{" || token.text == "(") {
      open.push_back(token.text == "(" || !opens_namespace);
      if (open.back()) ++hidden;
      opens_namespace = false;
    } else if ((token.text == "}" || token.text == ")") && !open.empty()) {
      if (open.back()) --hidden;
      open.pop_back();
    } else if (token.text == ";") {
      opens_namespace = false;
    }
  }
  return std::move(tokens.includes);
}

}  // namespace csc
