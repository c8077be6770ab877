#include "util/text.h"

#include <cxxabi.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "util/lists.h"

namespace csc {
namespace {

// Levenshtein's, with one row of the table at a time.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j < row.size(); ++j) {
      const size_t replaced = diagonal + (c == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

std::string demangle(const std::string& name) {
  const std::unique_ptr<char, decltype(&std::free)> plain(abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr),
                                                          &std::free);
  return plain ? plain.get() : name;
}

// How many more bytes a UTF-8 character has that starts with this one; 0 if none starts so.
size_t bytes_to_follow(unsigned char byte) {
  if (byte >= 0xf0) return 3;
  if (byte >= 0xe0) return 2;
  if (byte >= 0xc2) return 1;
  return 0;
}

bool is_c1_control(unsigned char byte) { return byte >= 0x80 && byte < 0xa0; }

}  // namespace

bool starts_with(std::string_view text, std::string_view prefix) { return text.substr(0, prefix.size()) == prefix; }

bool ends_with(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

bool starts_with_any(std::string_view text, const Strings& prefixes) {
  return any(prefixes, [&](const std::string& prefix) { return starts_with(text, prefix); });
}

bool contains_any(std::string_view text, const Strings& parts) {
  return any(parts, [&](const std::string& part) { return contains(text, part); });
}

bool starts_with_any(std::string_view text, Words prefixes) {
  return any(prefixes, [&](std::string_view prefix) { return starts_with(text, prefix); });
}

bool contains_any(std::string_view text, Words parts) {
  return any(parts, [&](std::string_view part) { return contains(text, part); });
}

bool is_one_of(std::string_view text, Words words) { return has(words, text); }

std::string concat(Words parts) {
  std::string text;
  for (const std::string_view part : parts) text += part;
  return text;
}

bool contains_word(std::string_view text, std::string_view word) {
  for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || !is_word_char(text[at - 1])) && (end == text.size() || !is_word_char(text[end]))) return true;
  }
  return false;
}

bool is_identifier(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) == 0 &&
         std::all_of(text.begin(), text.end(), is_word_char);
}

std::string trim(std::string_view text) {
  const size_t start = text.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos) return "";
  return std::string(text.substr(start, text.find_last_not_of(" \t\r\n") - start + 1));
}

std::string to_text(std::string_view bytes) {
  if (starts_with(bytes, kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  return replace_all(replace_all(bytes, "\r\n", "\n"), "\r", "\n");
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return result;
}

std::string upper(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return result;
}

std::string after(std::string_view text, std::string_view marker) {
  const size_t at = text.find(marker);
  if (at == std::string_view::npos) return "";
  return std::string(text.substr(at + marker.size()));
}

std::string before(std::string_view text, std::string_view marker) {
  return std::string(text.substr(0, text.find(marker)));
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (size_t at = 0; !from.empty() && (at = text.find(from)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

Strings fields(std::string_view text, std::string_view separators) {
  Strings result;
  // For one separator, find is many times faster.
  const auto next = [&] { return separators.size() == 1 ? text.find(separators[0]) : text.find_first_of(separators); };
  for (size_t at = next(); at != std::string_view::npos; at = next()) {
    result.emplace_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  result.emplace_back(text);
  return result;
}

Strings split(std::string_view text, std::string_view separators) {
  Strings result = fields(text, separators);
  remove_where(result, [](const std::string& field) { return field.empty(); });
  return result;
}

// A tool's output has not been through to_text, and may have carriage returns. Without any, one separator is faster.
Strings lines(std::string_view text) { return split(text, contains(text, "\r") ? "\r\n" : "\n"); }

std::string line_with(std::string_view text, Words parts) {
  for (const std::string& line : lines(text)) {
    if (contains_any(line, parts)) return line;
  }
  return "";
}

std::string join(const Strings& parts, std::string_view separator) {
  std::string result;
  for (size_t i = 0; i < parts.size(); ++i) {
    if (i != 0) result += separator;
    result += parts[i];
  }
  return result;
}

std::string in_words(const Strings& parts) {
  if (parts.size() < 2) return join(parts, "");
  return join(Strings(parts.begin(), parts.end() - 1), ", ") + " and " + parts.back();
}

std::string brief_list(Strings parts) {
  constexpr size_t kShown = 3;
  const size_t count = parts.size();
  if (count <= kShown + 1) return in_words(parts);
  parts.resize(kShown);
  return join(parts, ", ") + " and " + std::to_string(count - kShown) + " more";
}

std::string counted(size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string it_or_them(const Strings& names) { return names.size() == 1 ? "it" : "them"; }

std::string a_or_an(const std::string& name) {
  // NVIDIA's "nv" and NPP are spoken letter by letter, and NCCL as "nickel".
  return (starts_with_any(lower(name), {"a", "e", "i", "o", "nv", "npp"}) ? "an " : "a ") + name;
}

std::string shortened(const std::string& text) {
  constexpr size_t kLongest = 400;
  if (text.size() <= kLongest) return text;
  return text.substr(0, kLongest) + "...";
}

std::optional<int> to_number(std::string_view text) {
  int value = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, value);
  if (parsed.ec != std::errc() || parsed.ptr != end || text[0] == '-') return std::nullopt;
  return value;
}

std::string did_you_mean(std::string_view word, const Strings& candidates) {
  size_t limit = 2 + word.size() / 4;
  std::string nearest;
  for (const std::string& candidate : candidates) {
    const size_t distance = edit_distance(lower(word), lower(candidate));
    if (distance > limit || (distance == limit && !nearest.empty())) continue;
    limit = distance;
    nearest = candidate;
  }
  if (nearest.empty()) return "";
  return "; did you mean '" + nearest + "'?";
}

std::string printable(std::string_view text) {
  std::string result;
  size_t expected = 0;  // the bytes that the current UTF-8 character still lacks
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    // The codes from 0x80 to 0x9f drive terminals too, as single bytes and in UTF-8.
    const bool starts_c1 =
        byte == 0xc2 && i + 1 < text.size() && is_c1_control(static_cast<unsigned char>(text[i + 1]));
    const bool is_c1 = starts_c1 || (is_c1_control(byte) && expected == 0);
    if (is_c1 || byte < 0x80) {
      expected = 0;
    } else if (bytes_to_follow(byte) != 0) {
      expected = bytes_to_follow(byte);
    } else if (expected != 0) {
      --expected;
    }
    if (byte >= 0x20 && byte != 0x7f && !is_c1) {
      result += text[i];
    } else {
      constexpr std::string_view kHex = "0123456789abcdef";
      result += {'\\', 'x', kHex[byte / 16], kHex[byte % 16]};
    }
  }
  return result;
}

std::string demangle_all(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto length = static_cast<size_t>(std::find_if_not(text.begin(), text.end(), is_word_char) - text.begin());
    const std::string word(text.substr(0, std::max<size_t>(length, 1)));
    result += starts_with(word, "_Z") ? demangle(word) : word;
    text.remove_prefix(word.size());
  }
  return result;
}

std::string value_of(const Variables& variables, const std::string& name) {
  const auto found = variables.find(name);
  return found == variables.end() ? "" : found->second;
}

}  // namespace csc
