#pragma once

// The messages that name their cause outright, one subject to a file. To teach `explain` another, add a row to the
// table of its subject. The syntax of the patterns is described in gather/logs/patterns.h.

#include <functional>
#include <string>
#include <vector>

#include "model/code.h"
#include "model/facts/log.h"
#include "model/finding.h"
#include "util/text.h"

namespace csc {

struct MessageRule {
  enum class Rank {
    kCause,
    kVague,    // gives way to another message with its code
    kSymptom,  // gives way to any error that is a cause
  };
  // Gets the word before the message, then what the pattern captured.
  using Meaning = std::function<Finding(const Strings& words)>;

  Strings patterns;
  Meaning meaning;
  Rank rank = Rank::kCause;
  Severity severity = Severity::kError;
  Strings required = {};  // the line must have one of these, if there are any
  Strings excluded = {};  // and none of these
  Strings subjects = {};  // the first capture must be one of these, if there are any
  // Any software can have this fault, so it is only a warning unless the line names a library of the stack.
  bool is_general = false;

  // Each of these returns a copy with one of the fields above changed.
  [[nodiscard]] MessageRule vague() const;
  [[nodiscard]] MessageRule symptom() const;
  [[nodiscard]] MessageRule warning() const;
  [[nodiscard]] MessageRule note() const;
  [[nodiscard]] MessageRule only_with(const Strings& texts) const;
  [[nodiscard]] MessageRule unless(const Strings& texts) const;
  [[nodiscard]] MessageRule about(const Strings& captures) const;
  [[nodiscard]] MessageRule general() const;

  [[nodiscard]] bool fits(const KnownMessage& message) const;
};
using MessageRules = std::vector<MessageRule>;

// In the headline and the fix, {1} and {2} stand for what was captured, and {0} for the word before the message.
MessageRule means(const Strings& patterns, Code code, const std::string& headline, const std::string& fix);
MessageRule means(const Strings& patterns, const MessageRule::Meaning& meaning);

// All the tables below. Of several rules that fit a message, the first counts.
const MessageRules& message_rules();

MessageRules google_messages();
MessageRules compiler_messages();
MessageRules architecture_messages();
MessageRules build_system_messages();
MessageRules loader_messages();
MessageRules driver_messages();
MessageRules library_messages();
MessageRules framework_messages();

}  // namespace csc
