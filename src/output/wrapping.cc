#include "output/wrapping.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace csc {
namespace {

size_t end_of_unbroken_word(std::string_view line, size_t at) {
  for (; at < line.size() && line[at] != ' '; ++at) {
    // GNU ld closes its quotations with an apostrophe.
    const size_t closing = line[at] == '`' ? line.find('`', at + 1) : std::string_view::npos;
    if (closing != std::string_view::npos) at = closing;
  }
  return at;
}

}  // namespace

size_t columns_of(std::string_view text) {
  size_t columns = 0;
  bool in_colour_code = false;
  for (const char byte : text) {
    const bool continues_character = (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
    if (byte == '\033' || in_colour_code) {
      in_colour_code = byte != 'm';
    } else if (!continues_character) {
      ++columns;
    }
  }
  return columns;
}

std::string padding(std::string_view text, size_t width) {
  return std::string(width - std::min(width, columns_of(text)) + 2, ' ');
}

std::string wrapped(std::string_view line, size_t indent, size_t width) {
  if (width == 0) return std::string(line) + "\n";
  indent = std::min(indent, width / 2);
  std::string text;
  size_t column = 0;
  for (size_t at = 0; at < line.size();) {
    const size_t start = std::min(line.find_first_not_of(' ', at), line.size());
    const size_t end = end_of_unbroken_word(line, start);
    const std::string_view word = line.substr(start, end - start);
    size_t gap = start - at;
    if (column + gap > indent && column + gap + columns_of(word) > width) {
      text += "\n";
      column = 0;
      gap = indent;
    }
    text.append(gap, ' ').append(word);
    column += gap + columns_of(word);
    at = end;
  }
  return text + "\n";
}

}  // namespace csc
