#pragma once

// A compiler checks most of a template only in a file that instantiates it. So a call that stands in a header's
// template is not tested by just any file that includes the header.
//
// Templates are told apart by their last name alone, and any word before "(" or "<" counts as a use. Where that errs,
// another file is compiled than the best one; no finding rests on it.

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "gather/sources/lexer.h"

namespace csc {

using TemplateName = uint32_t;

// Which names each of a project's templates uses.
class TemplateGraph {
 public:
  TemplateName name_for(std::string_view word);
  void add_use(TemplateName user, TemplateName used);
  // For each name, whether it is one of these, or is used by one of them through any number of templates.
  [[nodiscard]] std::vector<bool> reached_from(std::vector<TemplateName> names) const;

 private:
  std::unordered_map<std::string, TemplateName> names_;
  std::vector<std::vector<TemplateName>> uses_;
};

struct FileTemplates {
  std::vector<TemplateName> defined;
  std::vector<TemplateName> used;  // by its code outside any template
};

// Follows one file's tokens into and out of its outermost templates.
class TemplateReader {
 public:
  explicit TemplateReader(TemplateGraph& graph) : graph_(graph) {}

  // Any macro may be expanded outside a template, so its tokens leave the position as it is.
  void read(const Token& token, std::string_view next, bool is_in_macro);
  // The template in which the last token stands, if it has a name.
  [[nodiscard]] std::optional<TemplateName> current() const { return is_in_macro_ ? std::nullopt : current_; }
  [[nodiscard]] FileTemplates result() const;

 private:
  enum class Position { kOutside, kParameters, kBeforeName, kAfterName };

  void follow_brackets(std::string_view text);
  bool takes_as_name(const Token& token, std::string_view next);

  TemplateGraph& graph_;
  Position position_ = Position::kOutside;
  int brackets_ = 0;  // round and curly ones that are open in this template
  int angles_ = 0;    // likewise, before its name
  bool is_type_ = false;
  bool is_in_macro_ = false;
  std::optional<TemplateName> current_;
  std::set<TemplateName> defined_;
  std::set<TemplateName> used_;
};

}  // namespace csc
