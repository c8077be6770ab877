#include "components/ownership.h"

#include <cctype>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "components/registry.h"
#include "model/component.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

struct Owner {
  const Component* component = nullptr;
  const ApiPart* part = nullptr;
};

bool has_capital_at(std::string_view text, size_t at) {
  return at < text.size() && std::isupper(static_cast<unsigned char>(text[at])) != 0;
}

std::string_view lower_case_start(std::string_view name) {
  return name.substr(0, name.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
}

// Every part of every interface, the longest prefix first.
const std::vector<Owner>& api_owners() {
  static const std::vector<Owner> owners = [] {
    std::vector<Owner> list;
    for (const Component& component : catalog()) {
      for (const ApiPart& part : component.api) list.push_back({&component, &part});
    }
    sort_descending_by(list, [](const Owner& owner) { return owner.part->prefix.size(); });
    return list;
  }();
  return owners;
}

Owner api_owner(std::string_view symbol) {
  // The driver's prefix, "cu", starts many other names, such as curl's. Its own go on with a capital.
  constexpr size_t kShortestDistinctPrefix = 3;
  for (const Owner& owner : api_owners()) {
    const std::string& prefix = owner.part->prefix;
    if (!starts_with(symbol, prefix)) continue;
    if (prefix.size() >= kShortestDistinctPrefix || has_capital_at(symbol, prefix.size())) return owner;
  }
  return {};
}

// The first letters of all prefixes, which rule out most words quickly.
const std::string& api_initials() {
  static const std::string initials = [] {
    std::string letters;
    for (const Owner& owner : api_owners()) {
      if (letters.find(owner.part->prefix[0]) == std::string::npos) letters += owner.part->prefix[0];
    }
    return letters;
  }();
  return initials;
}

// Whether the mark occurs other than as the start of another component's longer one.
bool has_own_mark(const Component& component, const std::string& mark, const std::string& symbol) {
  if (!contains(symbol, mark)) return false;
  return !any(catalog(), [&](const Component& other) {
    return &other != &component && any(other.symbol_marks, [&](const std::string& longer) {
      return starts_with(longer, mark) && contains(symbol, longer);
    });
  });
}

const Component* component_of_generated(const std::string& name) {
  return first(catalog(), [&](const Component& component) {
    return component.generator && ends_with(name, component.generator->header_suffix);
  });
}

}  // namespace

const Component* component_of_header(const std::string& name) {
  if (const Component* component = component_of_generated(name)) return component;
  return first(catalog(), [&](const Component& component) {
    return !component.is_dependency() && !component.only_in_builds && offers_header(component, name);
  });
}

const Component* owner_of_header(const std::string& name) {
  if (const Component* component = component_of_generated(name)) return component;
  return first(catalog(), [&](const Component& component) {
    return offers_header(component, name) || removed_api(component, name) != nullptr;
  });
}

const Component* component_of_namespace(std::string_view name) {
  return first(catalog(), [&](const Component& component) { return has(component.code_namespaces, name); });
}

const Component* component_of_c_name(std::string_view name) {
  if (!starts_with_any(name, {"C", "N"}))
    return component_of_function(ends_with(name, "_t") ? name.substr(0, name.size() - 2) : name);
  return first(catalog(), [&](const Component& component) {
    return !component.macro_prefix.empty() && starts_with(name, component.macro_prefix);
  });
}

const Component* component_of_undeclared(const std::string& name) {
  // Projects give their own macros such names.
  if (contains_any(name, {"CHECK", "CALL", "ASSERT", "ENFORCE"})) return nullptr;
  if (starts_with_any(name, {"CUDA_R_", "CU_", "PFN_cu", "cudaDevAttr", "cudaError", "__nv_", "nv_bfloat"}))
    return &cuda_component();
  if (starts_with(name, "__") &&
      (ends_with(name, "_sync") || is_one_of(name, {"__syncwarp", "__activemask", "__grid_constant__"})))
    return &cuda_component();
  if (const Component* component = component_of_c_name(name)) return component;
  if (name != upper(name) || !contains(name, "_")) return nullptr;
  const Component* component = find_component(before(name, "_"));
  return component != nullptr && component->nvidia && !component->is_cuda_runtime() ? component : nullptr;
}

bool is_warp_function_without_sync(std::string_view name) {
  const RemovedApi* api = starts_with(name, "__") ? removed_api(cuda_component(), name) : nullptr;
  return api != nullptr && api->successor == api->name + "_sync";
}

bool is_generated_header(const std::string& name) { return component_of_generated(name) != nullptr; }

const Component* component_of_function(std::string_view name) {
  if (name.size() < 4 || api_initials().find(name[0]) == std::string::npos || ends_with(name, "_t")) return nullptr;
  const std::string_view start = lower_case_start(name);
  if (!has_capital_at(name, start.size())) return nullptr;
  const Owner owner = api_owner(name);
  if (owner.component == nullptr || owner.component->cxx || owner.component->only_in_builds) return nullptr;
  return lower_case_start(owner.part->prefix) == start ? owner.component : nullptr;
}

bool could_start_function(std::string_view word) {
  return any(api_owners(), [&](const Owner& owner) {
    return !owner.component->cxx && !owner.component->only_in_builds && starts_with(word, owner.part->prefix);
  });
}

const Component* owner_of_symbol(const std::string& symbol) {
  const Component* owner = api_owner(symbol).component;
  return owner == nullptr || owner->only_in_builds ? nullptr : owner;
}

const Component& component_of_symbol(const std::string& symbol) {
  if (!is_identifier(symbol)) throw UserError("the symbol '" + symbol + "' is not a C identifier");
  if (const Component* owner = api_owner(symbol).component) return *owner;
  // Perhaps the prefix has a typing slip.
  const std::string_view start = lower_case_start(symbol);
  Strings guesses;
  if (has_capital_at(symbol, start.size()) && starts_with_any(symbol, {"cu", "n"})) {
    for (const Component& component : catalog()) {
      if (!component.api.empty() && !component.cxx)
        guesses.push_back(component.api.back().prefix + symbol.substr(start.size()));
    }
  }
  throw UserError("the symbol '" + symbol + "' belongs to none of NVIDIA's libraries that we know" +
                  did_you_mean(symbol, guesses));
}

const ApiPart* api_part(const Component& component, const std::string& symbol) {
  const Owner owner = api_owner(symbol);
  return owner.component == &component.base() ? owner.part : nullptr;
}

bool owns_symbol(const Component& component, const std::string& symbol) {
  return api_part(component, symbol) != nullptr || any(component.symbol_marks, [&](const std::string& mark) {
           return has_own_mark(component.base(), mark, symbol);
         });
}

Strings symbols_of(const Component& component, Strings symbols) {
  remove_where(symbols, [&](const std::string& symbol) { return api_part(component, symbol) == nullptr; });
  return symbols;
}

const Component* component_of_error(const std::string& message, const std::string& file) {
  for (const Component& component : catalog()) {
    if (component.message_marks.empty()) continue;
    if (contains_any(message, component.message_marks) || contains_any(file, component.other_headers))
      return &component;
  }
  for (const std::string& word : split(message, " '\"()<>*&,:{}")) {
    if (const Component* component = component_of_function(before(word, "_t"))) return component;
    for (const Component& component : catalog()) {
      if (!component.macro_prefix.empty() && starts_with(word, component.macro_prefix)) return &component;
    }
  }
  return nullptr;
}

}  // namespace csc
