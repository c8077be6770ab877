#include "catalog/catalog.h"

#include <cctype>

#include "catalog/entries.h"
#include "support/error.h"
#include "support/files.h"
#include "support/lists.h"

namespace csc {

const std::vector<Component>& catalog() {
  static const std::vector<Component> all = [] {
    std::vector<Component> list = nvidia_components();
    append(list, google_components());
    return list;
  }();
  return all;
}

const Component& component_named(std::string_view name) {
  Strings names;
  for (const Component& component : catalog()) {
    if (component.name == lower(name)) return component;
    if (!component.internal) names.push_back(component.name);
  }
  const std::string nearest = did_you_mean(name, names);
  throw UserError("unknown component '" + std::string(name) + "'" +
                  (nearest.empty() ? "; choose from " + in_words(names) : nearest));
}

const ApiPart* api_part(const Component& component, const std::string& symbol) {
  return first(component.api, [&](const ApiPart& part) {
    if (!starts_with(symbol, part.prefix)) return false;
    // The driver's prefix starts every other one; its own names go on with a capital.
    return part.prefix != "cu" || (symbol.size() > 2 && std::isupper(static_cast<unsigned char>(symbol[2])) != 0);
  });
}

const Component& component_of_symbol(const std::string& symbol) {
  if (!is_identifier(symbol)) throw UserError("the symbol '" + symbol + "' is not a C identifier");
  const size_t capital = symbol.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  const bool may_be_slip = capital != std::string::npos && starts_with_any(symbol, {"cu", "n"});
  Strings guesses;
  for (const Component& component : catalog()) {
    if (api_part(component, symbol) != nullptr) return component;
    if (may_be_slip && component.nvidia && !component.cxx) guesses.push_back(component.name + symbol.substr(capital));
  }
  throw UserError("the symbol '" + symbol + "' belongs to none of NVIDIA's libraries that we know" +
                  did_you_mean(symbol, guesses));
}

std::string titled(const Component& component, const Version& version) {
  return version.known() ? component.title + " " + version.text() : component.title;
}

bool owns_symbol(const Component& component, const std::string& symbol) {
  // gflags and glog share the namespace that protobuf's lies in.
  if (component.name != "protobuf" && contains(symbol, "6google8protobuf")) return false;
  return api_part(component, symbol) != nullptr || contains_any(symbol, component.symbol_marks);
}

std::string link_name(const std::string& path) {
  const std::string file = base_name(path);
  if (!starts_with(file, "lib")) return "";
  if (ends_with(file, ".a")) return file.substr(3, file.size() - 5);
  return ends_with(file, ".so") || contains(file, ".so.") ? before(file.substr(3), ".so") : "";
}

bool owns_library(const Component& component, const std::string& path) {
  return has(component.libraries, link_name(path));
}

}  // namespace csc
