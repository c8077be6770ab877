#include "components/symbol_names.h"

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <string>
#include <string_view>

#include "util/text.h"

namespace csc {
namespace {

// Takes one "<length><letters>" off the front; "" if there is none.
std::string_view take_name(std::string_view& rest) {
  size_t digits = 0;
  size_t length = 0;
  for (; digits < std::min<size_t>(rest.size(), 4) && std::isdigit(static_cast<unsigned char>(rest[digits])) != 0;
       ++digits) {
    length = length * 10 + static_cast<size_t>(rest[digits] - '0');
  }
  const std::string_view name = rest.substr(0, digits == 0 ? 0 : digits + length);
  rest.remove_prefix(name.size());
  return name;
}

// What follows the letters that say "nested", "const", "vtable of" and the like.
std::string_view from_first_name(std::string_view symbol, bool& nested) {
  const size_t start = std::min(symbol.find_first_not_of("NKVROTIGL", 2), symbol.size());
  nested = contains(symbol.substr(0, start), "N");
  return symbol.substr(start);
}

std::string without_abi(const std::string& symbol) {
  std::string text = readable_names(symbol);
  for (const char* mark : {"__cxx11::", "__1::", "[abi:cxx11]", " "}) text = replace_all(text, mark, "");
  return text;
}

}  // namespace

std::string symbol_family(const std::string& symbol) {
  if (starts_with(symbol, "_Z")) {
    bool nested = false;
    std::string_view rest = from_first_name(symbol, nested);
    if (!nested) return "";
    const std::string outer(take_name(rest));
    // protobuf, gflags and glog share a namespace.
    return starts_with(rest, "8protobuf") ? outer + "8protobuf" : outer;
  }
  const size_t start = symbol.find_first_not_of('_');
  if (start == std::string::npos) return "";
  const bool is_upper = std::isupper(static_cast<unsigned char>(symbol[start])) != 0;
  const size_t end = symbol.find_first_of(is_upper ? "_" : "_ABCDEFGHIJKLMNOPQRSTUVWXYZ", start);
  if (end == std::string::npos || end - start < 3) return "";
  return symbol.substr(0, end);
}

std::string mangled_function(const std::string& symbol) {
  bool nested = false;
  std::string_view rest = from_first_name(symbol, nested);
  std::string name(take_name(rest));
  if (name.empty()) return symbol;
  for (std::string_view next = "-"; nested && !next.empty();) {
    next = take_name(rest);
    name += next;
  }
  // A constructor, destructor or operator has a code of two letters in place of a name.
  if (nested && !starts_with_any(rest, {"E", "B", "I"})) name += rest.substr(0, 2);
  return name;
}

bool differ_in_string_abi(const std::string& a, const std::string& b) {
  return a != b && without_abi(a) == without_abi(b) && demangle_all(a) != demangle_all(b);
}

std::string readable_names(const std::string& text) {
  std::string result = demangle_all(text);
  for (const std::string space : {"std::__cxx11::", "std::__1::", "std::"}) {
    const std::string inner = space == "std::__1::" ? space : "std::";
    const std::string full =
        concat({space, "basic_string<char, ", inner, "char_traits<char>, ", inner, "allocator<char> >"});
    result = replace_all(replace_all(result, full + " >", space + "string>"), full, space + "string");
  }
  return result;
}

}  // namespace csc
