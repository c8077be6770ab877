// Applies the tables in messages/ to the messages that name their cause outright.

#include <cstddef>
#include <set>
#include <string>
#include <utility>

#include "components/names_in_logs.h"
#include "diagnose/log/diagnose_log.h"
#include "diagnose/log/messages/message_rule.h"
#include "diagnose/log/rules.h"
#include "model/code.h"
#include "model/facts/log.h"
#include "model/finding.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

bool names_file_of_stack(const std::string& line) {
  return any(split(line, " :,'()"), [](const std::string& word) {
    return is_library_of_stack(word) || contains_any(word, {".cu.o", "tmpxft_"});
  });
}

Finding meaning_of_message(const MessageRule& rule, const KnownMessage& message) {
  Strings words;
  for (const std::string& word : message.words) words.push_back(shortened(word));
  Finding finding = rule.meaning(words);
  finding.severity = rule.severity;
  if (rule.is_general && !names_file_of_stack(message.line.text)) finding.severity = Severity::kWarning;
  finding.grounds.last_resort = rule.rank == MessageRule::Rank::kSymptom;
  quote_log(message.line, finding);
  return finding;
}

}  // namespace

Strings known_message_patterns() {
  Strings patterns;
  for (const MessageRule& rule : message_rules()) add_all_once(patterns, rule.patterns);
  return patterns;
}

void explain_known_messages(const LogFacts& facts, Findings& findings) {
  Findings vague;
  std::set<std::pair<size_t, Code>> explained;  // lines, since several patterns may fit one message
  for (const KnownMessage& message : facts.messages) {
    const MessageRule* rule = first(message_rules(), [&](const MessageRule& known) { return known.fits(message); });
    if (rule == nullptr) continue;
    const Finding finding = meaning_of_message(*rule, message);
    if (rule->rank == MessageRule::Rank::kVague) {
      vague.push_back(finding);
    } else if (finding.grounds.last_resort || explained.emplace(message.line.number, finding.code).second) {
      findings.push_back(finding);
    }
  }
  for (const Finding& finding : vague) {
    Finding* exact = first(findings, [&](const Finding& other) {
      return other.code == finding.code && other.severity != Severity::kNote && !other.grounds.last_resort;
    });
    if (exact == nullptr) {
      findings.push_back(finding);
    } else if (finding.severity == Severity::kError) {
      // A framework only warns of an unknown GPU, and fails later.
      exact->severity = Severity::kError;
    }
  }
}

}  // namespace csc
