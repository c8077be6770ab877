#include "gather/logs/log_context.h"

#include <cstddef>
#include <iterator>
#include <map>
#include <string>

#include "gather/logs/log_reader.h"
#include "gather/logs/signs.h"
#include "model/facts/log.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// The last entry at this line or at most `reach` lines before it, or null.
template <typename Value>
const Value* entry_just_before(const std::map<size_t, Value>& entries, size_t line, size_t reach) {
  const auto next = entries.upper_bound(line);
  if (next == entries.begin() || std::prev(next)->first + reach < line) return nullptr;
  return &std::prev(next)->second;
}

void note_stated_release(const Clue& clue, StatedRelease& stated) {
  if (!stated.version.known()) stated = {clue.line.number, leading_version(clue.subject()).first(2)};
}

constexpr size_t kLongestCMakeMessage = 12;

}  // namespace

std::string python_package_of(const std::string& path) {
  const Strings names = split(after(replace_all(path, "\\", "/"), "-packages/"), "/.");
  return names.empty() ? "" : names[0];
}

Surroundings::Surroundings(const LogClues& log) {
  for (const Clue& clue : log.clues) add(clue);
}

void Surroundings::add(const Clue& clue) {
  const size_t line = clue.line.number;
  if (clue.is(ClueKind::kCudaRelease)) note_stated_release(clue, context_.cuda);
  if (clue.is(ClueKind::kDriverRelease)) note_stated_release(clue, context_.driver);
  if (clue.is(ClueKind::kNoDriver)) context_.lacks_driver = true;
  if (clue.is(ClueKind::kProgress)) context_.last_progress = line;
  if (clue.is(ClueKind::kProject)) context_.project = before(before(clue.subject(), "/"), ":");
  if (clue.is(ClueKind::kCMakeWarning) || clue.is(ClueKind::kCMakeError)) cmake_headings_[line] = clue.sign.kind;
  if (clue.is(ClueKind::kPythonFrame) && contains(clue.subject(), ".py")) {
    python_frames_[line] = python_package_of("-packages" + clue.subject());
  }
  if (clue.is(ClueKind::kNativeFrame)) {
    // gdb writes "from FILE", and glibc "FILE(function+0x1f)".
    const bool is_frame = contains_any(clue.line.text, {") from /", "+0x", " + 0x"});
    if (is_frame) native_frames_[line] = clue.subject() + before(clue.words[1], "(");
  }
}

bool Surroundings::is_from_cmake(const LogLine& line) const {
  return starts_with(trim(line.text), "-- ") ||
         entry_just_before(cmake_headings_, line.number, kLongestCMakeMessage) != nullptr;
}

bool Surroundings::is_notice(const LogLine& line) const {
  const std::string text = " " + trim(line.text);
  if (starts_with(text, " -- ")) return true;
  if (contains_any(text, {"Warning: ", "WARNING", " INFO ", " W tensorflow/", " I tensorflow/", " W external/"})) {
    return true;
  }
  // CMake indents what belongs to a heading.
  const ClueKind* heading = entry_just_before(cmake_headings_, line.number, kLongestCMakeMessage);
  return heading != nullptr && *heading == ClueKind::kCMakeWarning && starts_with(line.text, " ");
}

std::string Surroundings::package_at(const LogLine& line) const {
  constexpr size_t kReach = 8;  // the source line, and frames of the standard library
  const std::string* package = entry_just_before(python_frames_, line.number, kReach);
  return package == nullptr ? "" : *package;
}

std::string Surroundings::caller_after(const LogLine& line) const {
  constexpr size_t kReach = 40;
  const auto frame = native_frames_.upper_bound(line.number);
  if (frame == native_frames_.end() || frame->first > line.number + kReach) return "";
  return frame->second;
}

}  // namespace csc
