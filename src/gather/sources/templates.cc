#include "gather/sources/templates.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gather/sources/lexer.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

// Such as __launch_bounds__(256) or MY_EXPORT.
bool decorates_a_declaration(std::string_view word) {
  const bool is_macro = word.size() > 1 && is_in_capitals(word);
  return is_macro || starts_with(word, "__") || is_one_of(word, {"decltype", "alignas", "requires", "explicit"});
}

}  // namespace

TemplateName TemplateGraph::name_for(std::string_view word) {
  const auto [entry, is_new] = names_.try_emplace(std::string(word), static_cast<TemplateName>(uses_.size()));
  if (is_new) uses_.emplace_back();
  return entry->second;
}

void TemplateGraph::add_use(TemplateName user, TemplateName used) { uses_[user].push_back(used); }

std::vector<bool> TemplateGraph::reached_from(std::vector<TemplateName> names) const {
  std::vector<bool> reached(uses_.size());
  while (!names.empty()) {
    const TemplateName name = names.back();
    names.pop_back();
    if (reached[name]) continue;
    reached[name] = true;
    append(names, uses_[name]);
  }
  return reached;
}

void TemplateReader::read(const Token& token, std::string_view next, bool is_in_macro) {
  is_in_macro_ = is_in_macro;
  if (!token.is_word) {
    if (!is_in_macro && position_ != Position::kOutside) follow_brackets(token.text);
  } else if (!is_in_macro && position_ == Position::kOutside && token.text == "template" && next == "<") {
    position_ = Position::kParameters;
    brackets_ = angles_ = 0;
    is_type_ = false;
  } else if (!is_in_macro && takes_as_name(token, next)) {
    position_ = Position::kAfterName;
    // No call spells an operator's name.
    if (token.text != "operator") current_ = *defined_.insert(graph_.name_for(token.text)).first;
  } else if (next == "(" || next == "<") {
    const TemplateName used = graph_.name_for(token.text);
    if (const std::optional<TemplateName> user = current()) {
      graph_.add_use(*user, used);
    } else {
      used_.insert(used);
    }
  }
}

void TemplateReader::follow_brackets(std::string_view text) {
  if (text == "(" || text == "{") ++brackets_;
  if (text == ")" || text == "}") --brackets_;
  if (brackets_ > 0) return;
  if (text == ";" || text == "}") {
    position_ = Position::kOutside;
    current_.reset();
  }
  if (text == "<") ++angles_;
  if (text == ">" && --angles_ == 0 && position_ == Position::kParameters) position_ = Position::kBeforeName;
}

bool TemplateReader::takes_as_name(const Token& token, std::string_view next) {
  if (position_ != Position::kBeforeName || brackets_ != 0 || angles_ != 0) return false;
  if (is_one_of(token.text, {"struct", "class", "union", "using"})) {
    is_type_ = true;
    return false;
  }
  return (is_type_ || next == "(" || token.text == "operator") && !decorates_a_declaration(token.text);
}

FileTemplates TemplateReader::result() const {
  return {{defined_.begin(), defined_.end()}, {used_.begin(), used_.end()}};
}

}  // namespace csc
