#include "fix/wording.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "model/build_system.h"
#include "model/change.h"
#include "model/finding.h"
#include "model/remedy.h"
#include "model/request.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

std::vector<Instruction> instructions_for(const Change& change, const Request& request) {
  Request changed = request;
  apply_change(with_settings(change, request), changed);

  std::vector<Instruction> instructions;
  for (const Edit& edit : change) instructions.push_back(request.build_system.spell(edit, request, changed));
  return instructions;
}

std::string summary_of(const std::vector<Instruction>& instructions) {
  std::vector<Sentence> joined;
  for (const Instruction& instruction : instructions) {
    const Sentence& sentence = instruction.sentence;
    if (sentence.start.empty()) continue;
    Sentence* same = first(
        joined, [&](const Sentence& other) { return other.start == sentence.start && other.end == sentence.end; });
    if (same == nullptr) same = &joined.emplace_back(Sentence{sentence.start, {}, sentence.end});
    add_once(same->object, join(sentence.object, " "));
  }
  Strings sentences;
  for (const Sentence& sentence : joined)
    sentences.push_back(sentence.start + in_words(sentence.object) + sentence.end);
  return join(sentences, "; ");
}

// Abseil alone is some seventy libraries.
void abbreviate(Strings& words) {
  constexpr size_t kMostWords = 6;
  if (words.size() > kMostWords) words = {words.front(), "...", words.back()};
}

// The words of a value as its author typed them, with their quotes.
Strings typed_words(const std::string& value) {
  Strings words = {""};
  char quote = 0;
  for (size_t i = 0; i < value.size(); ++i) {
    const char c = value[i];
    if (quote == 0 && contains(" \t\r\n", std::string(1, c))) {
      words.emplace_back();
      continue;
    }
    words.back() += c;
    if (c == '\\' && quote != '\'' && i + 1 < value.size()) {
      words.back() += value[++i];
    } else if (c == quote) {
      quote = 0;
    } else if (quote == 0 && (c == '\'' || c == '"')) {
      quote = c;
    }
  }
  return quote == 0 ? words : Strings{};
}

// Some builds give a variable's flags to a shell, some to make first, and some only split them. The user's own way of
// writing $ORIGIN suits theirs, so it stays; a new flag gets quotes only where one of them needs that.
std::string in_users_spelling(const std::string& flags, const std::string& old_value) {
  const Strings typed = typed_words(old_value);
  Strings words;
  for (const std::string& word : shell_split(flags, "a fix")) {
    const std::string* kept =
        first(typed, [&](const std::string& text) { return shell_split(text, "a fix") == Strings{word}; });
    const bool is_plain = word.find_first_of(" \t\r\n'\"\\$`&|;<>(){}[]*?#!") == std::string::npos;
    if (kept != nullptr) {
      words.push_back(*kept);
    } else {
      words.push_back(is_plain ? word : shell_quote(word));
    }
  }
  return join(words, " ");
}

void add_env_lines(TriedFix& fix) {
  for (const auto& [name, value] : fix.env) {
    const std::string escaped = replace_all(replace_all(replace_all(value, "\\", "\\\\"), "\"", "\\\""), "$", "\\$");
    fix.paste.push_back(concat({"ENV ", name, "=\"", escaped, "\""}));
  }
}

void add_exports(TriedFix& fix) {
  for (const auto& [name, value] : fix.env)
    fix.paste.push_back(value.empty() ? "unset " + name : "export " + name + "=" + shell_quote(value));
}

std::optional<Reconfiguration> reconfiguration_for(Change change, const Request& request) {
  remove_where(change, [](const Edit& edit) { return edit.edits_environment(); });
  if (change.empty()) return Reconfiguration{};
  return request.build_system.arguments_for(change);
}

TriedFix word_as_arguments(const Change& change, const Request& request, const Variables& environment) {
  const std::optional<Reconfiguration> reconfiguration = reconfiguration_for(change, request);
  if (!reconfiguration) throw UserError("no argument of the build tool makes that change");
  Change of_environment = change;
  remove_where(of_environment, [](const Edit& edit) { return !edit.edits_environment(); });
  TriedFix fix;
  fix.env = changed_environment(change, environment);
  fix.env.insert(reconfiguration->env.begin(), reconfiguration->env.end());
  fix.args = reconfiguration->args;
  add_exports(fix);
  if (!reconfiguration->command.empty()) fix.paste.push_back(reconfiguration->command);
  Strings sentences = {summary_of(instructions_for(of_environment, request)), reconfiguration->summary};
  remove_where(sentences, [](const std::string& sentence) { return sentence.empty(); });
  fix.summary = join(sentences, "; ");
  return fix;
}

}  // namespace

Change with_settings(Change change, const Request& request) {
  for (Edit& edit : change) edit.setting = setting_of(edit, request);
  return change;
}

bool can_be_tried(const Change& change, const Request& request) {
  return !change.empty() && (!request.build_system.arguments_for || reconfiguration_for(change, request));
}

TriedFix word_fix(const Change& change, const Request& request, const Variables& environment) {
  if (request.build_system.arguments_for) return word_as_arguments(change, request, environment);
  TriedFix fix;
  fix.env = changed_environment(change, environment);
  std::vector<Instruction> instructions = instructions_for(change, request);
  for (Instruction& instruction : instructions) {
    add_all_once(fix.paste, instruction.lines);
    add_all_once(fix.args, instruction.args);
    for (const auto& [name, value] : instruction.variables)
      fix.env[name] = ends_with(name, "FLAGS") ? in_users_spelling(value, value_of(environment, name)) : value;
    if (!instruction.lines.empty() || !instruction.variables.empty()) abbreviate(instruction.sentence.object);
  }
  if (request.build_system.speaks_dockerfile) {
    add_env_lines(fix);
  } else {
    add_exports(fix);
  }
  fix.summary = summary_of(instructions);
  return fix;
}

void word_advice(Findings& findings, const Request& request) {
  if (request.policy.is_trial) return;  // nobody reads the findings of a trial
  for (Finding& finding : findings) {
    for (Advice& advice : finding.fixes) {
      if (!advice.change.empty())
        advice.text = advice.lead + summary_of(instructions_for(advice.change, request)) + advice.tail;
    }
  }
}

}  // namespace csc
