#include "diagnose/log/messages/message_rule.h"

#include <cstddef>
#include <string>

#include "diagnose/causes/causes.h"
#include "model/code.h"
#include "model/facts/log.h"
#include "model/finding.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

std::string with_words(std::string text, const Strings& words) {
  for (size_t i = 0; i < words.size(); ++i) text = replace_all(text, "{" + std::to_string(i) + "}", words[i]);
  return text;
}

}  // namespace

MessageRule MessageRule::vague() const {
  MessageRule rule = *this;
  rule.rank = Rank::kVague;
  return rule;
}

MessageRule MessageRule::symptom() const {
  MessageRule rule = *this;
  rule.rank = Rank::kSymptom;
  return rule;
}

MessageRule MessageRule::warning() const {
  MessageRule rule = *this;
  rule.severity = Severity::kWarning;
  return rule;
}

MessageRule MessageRule::note() const {
  MessageRule rule = *this;
  rule.severity = Severity::kNote;
  return rule;
}

MessageRule MessageRule::only_with(const Strings& texts) const {
  MessageRule rule = *this;
  rule.required = texts;
  return rule;
}

MessageRule MessageRule::unless(const Strings& texts) const {
  MessageRule rule = *this;
  rule.excluded = texts;
  return rule;
}

MessageRule MessageRule::about(const Strings& captures) const {
  MessageRule rule = *this;
  rule.subjects = captures;
  return rule;
}

MessageRule MessageRule::general() const {
  MessageRule rule = *this;
  rule.is_general = true;
  return rule;
}

bool MessageRule::fits(const KnownMessage& message) const {
  if (!has(patterns, message.pattern) || contains_any(message.line.text, excluded)) return false;
  if (!subjects.empty() && (message.words.size() < 2 || !has(subjects, message.words[1]))) return false;
  return required.empty() || contains_any(message.line.text, required);
}

const MessageRules& message_rules() {
  static const MessageRules rules = [] {
    MessageRules all;
    for (const auto table : {google_messages, compiler_messages, architecture_messages, build_system_messages,
                             loader_messages, driver_messages, library_messages, framework_messages}) {
      append(all, table());
    }
    return all;
  }();
  return rules;
}

MessageRule means(const Strings& patterns, const MessageRule::Meaning& meaning) { return {patterns, meaning}; }

MessageRule means(const Strings& patterns, Code code, const std::string& headline, const std::string& fix) {
  return means(patterns, [=](const Strings& words) {
    Finding finding = error_finding(code, with_words(headline, words));
    finding.fixes = {with_words(fix, words)};
    return finding;
  });
}

}  // namespace csc
