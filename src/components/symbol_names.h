#pragma once

// What a symbol's name tells about where it should come from.

#include <string>

namespace csc {

// The outermost namespace or class of a C++ name, or the first word of a C name; "" if there is none.
std::string symbol_family(const std::string& symbol);
// The mangled scopes and name of a C++ function or variable, without ABI tags, template arguments and parameters.
std::string mangled_function(const std::string& symbol);
// Whether two mangled names are one declaration, compiled under two string ABIs or two standard libraries.
bool differ_in_string_abi(const std::string& a, const std::string& b);

// Demangles, and spells the standard library's string as people write it. The ABIs stay distinguishable.
std::string readable_names(const std::string& text);

}  // namespace csc
