// A symbol with a version names its library. One without could have come from any library, or from a plugin's host, so
// it is assigned to the library whose exports come closest to it.

#include "gather/processes/shortfalls.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "components/library_names.h"
#include "components/ownership.h"
#include "components/plugins.h"
#include "components/symbol_names.h"
#include "gather/installations/inventory.h"
#include "gather/installations/system_inspector.h"
#include "model/binary.h"
#include "model/component.h"
#include "model/facts/installed_copy.h"
#include "model/facts/process.h"
#include "model/library_name.h"
#include "model/load_result.h"
#include "platform/elf/symbol_table.h"
#include "platform/glibc/loader.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

// The reason to think that a symbol should have come from a library, weakest first.
enum class SymbolMatch {
  kNone,
  kFamily,          // it exports others of the same prefix or namespace
  kOtherSignature,  // it exports a function of that name
  kOtherAbi,        // it exports that function, but with the other std::string
  kOtherCopy,       // another copy of it exports that very symbol
};

struct ClosestExport {
  SymbolMatch match = SymbolMatch::kNone;
  std::string twin;  // the function of the same name, if there is one
};

// For each symbol, the closest of a library's exports. It takes one pass over those, which can be very many.
std::vector<ClosestExport> closest_exports(const System& system, const std::string& file,
                                           const std::vector<Import>& symbols) {
  std::multimap<std::string, size_t> by_family;
  std::multimap<std::string, size_t> by_function;
  for (size_t i = 0; i < symbols.size(); ++i) {
    const std::string family = symbol_family(symbols[i].name);
    const bool is_cxx = starts_with(symbols[i].name, "_Z");
    // A C prefix such as "get" is anybody's, unless the library is named after it.
    const bool is_telling = is_cxx || contains(lower(base_name(file)), lower(replace_all(family, "_", "")));
    if (!family.empty() && is_telling) by_family.emplace(family, i);
    if (is_cxx) by_function.emplace(mangled_function(symbols[i].name), i);
  }
  std::vector<ClosestExport> closest(symbols.size());
  const auto note = [&](size_t index, SymbolMatch match, const std::string& twin) {
    if (match > closest[index].match) closest[index] = {match, twin};
  };
  try {
    SymbolTable(system, file).for_each_export([&](const std::string& name) {
      const auto [begin, end] = by_family.equal_range(symbol_family(name));
      for (auto entry = begin; entry != end; ++entry) note(entry->second, SymbolMatch::kFamily, "");
      by_family.erase(begin, end);
      const auto [from, to] = by_function.equal_range(starts_with(name, "_Z") ? mangled_function(name) : "");
      for (auto entry = from; entry != to; ++entry) {
        const std::string& wanted = symbols[entry->second].name;
        if (wanted == name) continue;
        const bool is_other_abi = differ_in_string_abi(wanted, name);
        note(entry->second, is_other_abi ? SymbolMatch::kOtherAbi : SymbolMatch::kOtherSignature, name);
      }
    });
  } catch (const MalformedFile&) {
    return closest;  // the loader would not walk the whole table
  }
  return closest;
}

class ShortfallFinder {
 public:
  ShortfallFinder(const System& system, ProcessFacts& facts, const Loader& loader, Inventory& inventory)
      : system_(system), facts_(facts), loads_(facts.loads), loader_(loader), inventory_(inventory) {}

  void run() {
    for (const MissingVersion& missing : loads_.missing_versions) {
      shortfall_of(missing.user, missing.provider).versions.push_back(missing.version);
    }
    std::map<size_t, std::vector<Import>> unversioned;
    for (const auto& [user, symbol] : loads_.missing_symbols) {
      const LoadedObject* provider = loads_.find(symbol.library);
      if (provider != nullptr && !symbol.library.empty()) {
        if (provider->is_mapped()) shortfall_of(user, loads_.index_of(*provider)).symbols.push_back(symbol);
      } else if (is_left_to_host(user, symbol)) {
        facts_.left_to_host.push_back(symbol.name);
      } else if (!may_be_an_absent_librarys(user, symbol.name)) {
        unversioned[user].push_back(symbol);
      }
    }
    for (const auto& [user, symbols] : unversioned) assign_to_libraries(user, symbols);
    for (Shortfall& shortfall : facts_.shortfalls) {
      if (shortfall.provider == 0) continue;
      find_better_copy(shortfall);
      put_clearest_symbol_first(shortfall);
    }
  }

 private:
  Shortfall& shortfall_of(size_t user, size_t provider) {
    for (Shortfall& known : facts_.shortfalls) {
      if (known.user == user && known.provider == provider) return known;
    }
    return facts_.shortfalls.emplace_back(Shortfall{user, provider});
  }

  // A name only suggests the host. That a library's other copy exports the symbol is better evidence.
  bool is_left_to_host(size_t user, const Import& symbol) {
    if (facts_.target.has_host) return false;
    if (is_interpreter_symbol(symbol.name)) return true;
    const Component* owner = owner_of_symbol(symbol.name);
    const bool may_be_hosts = is_host_symbol(symbol.name) || (owner == nullptr && is_plugin_of_program(user));
    return may_be_hosts && !any(loads_.objects[user].dependencies, [&](size_t provider) {
             if (!loads_.objects[provider].is_mapped() || is_system_runtime(loads_.objects[provider].name))
               return false;
             return any(other_copies(provider, user),
                        [&](const InstalledCopy& copy) { return defined_in(copy, {symbol}) == std::vector{true}; });
           });
  }

  bool is_plugin_of_program(size_t user) {
    const auto [entry, is_new] = plugins_.try_emplace(user);
    if (is_new) {
      const SystemInspector files(system_);
      entry->second = any(plugin_entry_points(), [&](const std::string& name) {
        return !files.symbol_bytes(loads_.objects[user].file, name).empty();
      });
    }
    return entry->second;
  }

  [[nodiscard]] bool may_be_an_absent_librarys(size_t user, const std::string& symbol) const {
    return any(loads_.scopes[loads_.objects[user].scope], [&](size_t index) {
      const LoadedObject& object = loads_.objects[index];
      if (index == 0 || object.is_mapped() || (object.parent == 0 && object.need != Need::kRequired)) return false;
      return may_define(object.name, symbol);
    });
  }

  std::vector<InstalledCopy> other_copies(size_t provider, size_t user) {
    const LoadedObject& object = loads_.objects[provider];
    std::vector<InstalledCopy> copies = inventory_.copies_of(object.name, loader_, user);
    remove_where(copies, [&](const InstalledCopy& copy) { return system_.same_file(file_of(copy), object.file); });
    return copies;
  }

  [[nodiscard]] std::string file_of(const InstalledCopy& copy) const { return system_.resolve(copy.library); }

  [[nodiscard]] std::vector<bool> defined_in(const InstalledCopy& copy, const std::vector<Import>& symbols) const {
    std::vector<bool> defined(symbols.size());
    try {
      const SymbolTable table(system_, file_of(copy));
      for (size_t i = 0; i < symbols.size(); ++i) defined[i] = table.defines(symbols[i]);
    } catch (const MalformedFile&) {
      defined.assign(symbols.size(), false);
    }
    return defined;
  }

  // How well each of the symbols matches one of the user's libraries.
  std::vector<SymbolMatch> matches_with(size_t provider, size_t user, const std::vector<Import>& symbols) {
    std::vector<SymbolMatch> matches;
    for (const ClosestExport& closest : closest_exports(system_, loads_.objects[provider].file, symbols)) {
      matches.push_back(closest.match);
    }
    for (const InstalledCopy& copy : other_copies(provider, user)) {
      const std::vector<bool> defined = defined_in(copy, symbols);
      for (size_t i = 0; i < symbols.size(); ++i) {
        if (defined[i]) matches[i] = SymbolMatch::kOtherCopy;
      }
    }
    if (const Component* component = facts_.identities[provider].component) {
      for (size_t i = 0; i < symbols.size(); ++i) {
        if (owns_symbol(*component, symbols[i].name)) matches[i] = std::max(matches[i], SymbolMatch::kFamily);
      }
    }
    return matches;
  }

  void assign_to_libraries(size_t user, const std::vector<Import>& symbols) {
    // For each symbol, its best match and the library that has it.
    std::vector<std::pair<SymbolMatch, size_t>> best(symbols.size(), {SymbolMatch::kNone, 0});
    for (const size_t provider : loads_.objects[user].dependencies) {
      if (!loads_.objects[provider].is_mapped() || is_system_runtime(loads_.objects[provider].name)) continue;
      const std::vector<SymbolMatch> matches = matches_with(provider, user, symbols);
      for (size_t i = 0; i < symbols.size(); ++i) {
        if (matches[i] > best[i].first) best[i] = {matches[i], provider};
      }
    }
    // Where one library is surely at fault, the symbols that fit no other are likely to be its too.
    const auto [surest_match, surest_provider] = *std::max_element(best.begin(), best.end());
    for (size_t i = 0; i < symbols.size(); ++i) {
      const auto [match, provider] = best[i];
      const bool follows = match <= SymbolMatch::kFamily && surest_match > SymbolMatch::kFamily;
      shortfall_of(user, follows ? surest_provider : provider).symbols.push_back(symbols[i]);
    }
  }

  void find_better_copy(Shortfall& shortfall) {
    for (const InstalledCopy& copy : other_copies(shortfall.provider, shortfall.user)) {
      const Strings& defined = loader_.setup().files->at(file_of(copy)).elf->defined_versions;
      const auto is_defined = [&](const std::string& version) { return has(defined, version); };
      if (every(shortfall.versions, is_defined) && !has(defined_in(copy, shortfall.symbols), false)) {
        shortfall.better = copy;
        return;
      }
    }
  }

  // That is one for which the provider has a twin, or else the shortest, which is the easiest to read.
  void put_clearest_symbol_first(Shortfall& shortfall) const {
    std::vector<Import>& symbols = shortfall.symbols;
    sort_by(symbols, [](const Import& symbol) { return symbol.name.size(); });
    const bool has_cxx = any(symbols, [](const Import& symbol) { return starts_with(symbol.name, "_Z"); });
    if (!shortfall.versions.empty() || !has_cxx) return;
    const std::vector<ClosestExport> exports =
        closest_exports(system_, loads_.objects[shortfall.provider].file, symbols);
    const auto closest =
        std::max_element(exports.begin(), exports.end(),
                         [](const ClosestExport& a, const ClosestExport& b) { return a.match < b.match; });
    if (closest->twin.empty()) return;
    std::swap(symbols[0], symbols[static_cast<size_t>(closest - exports.begin())]);
    shortfall.twin = closest->twin;
    shortfall.other_abi = closest->match == SymbolMatch::kOtherAbi;
  }

  const System& system_;
  ProcessFacts& facts_;
  const LoadResult& loads_;
  const Loader& loader_;
  Inventory& inventory_;
  std::map<size_t, bool> plugins_;
};

}  // namespace

void find_shortfalls(const System& system, ProcessFacts& facts, const Loader& loader, Inventory& inventory) {
  ShortfallFinder(system, facts, loader, inventory).run();
}

}  // namespace csc
