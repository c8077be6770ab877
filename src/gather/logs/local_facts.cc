// Looks on this machine for the things that a log misses, and for nothing else.

#include <map>
#include <optional>
#include <set>
#include <string>

#include "components/library_names.h"
#include "components/names_in_logs.h"
#include "components/ownership.h"
#include "components/registry.h"
#include "components/symbol_history.h"
#include "gather/logs/local_stack.h"
#include "gather/logs/log_facts.h"
#include "model/binary.h"
#include "model/component.h"
#include "model/facts/installed_copy.h"
#include "model/facts/log.h"
#include "model/facts/plan.h"
#include "model/library_name.h"
#include "platform/elf/elf_file.h"
#include "platform/elf/exports.h"
#include "platform/system.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

// Linkers and libraries demangle with different spaces, and spell the old string in two ways.
std::string comparable_name(const std::string& name) {
  std::string text = replace_all(demangle_all(name), " ", "");
  for (const std::string space : {"std::__cxx11::", "std::"}) {
    text =
        replace_all(text, space + "basic_string<char,std::char_traits<char>,std::allocator<char>>", space + "string");
  }
  return text;
}

std::string name_without_string_abi(const std::string& name) {
  std::string text = demangle_all(name);
  for (const char* mark : {"__cxx11::", "__1::", "[abi:cxx11]"}) text = replace_all(text, mark, "");
  return comparable_name(text);
}

// A linker's message has only the demangled name, so the library's names are demangled too.
class DemangledExports {
 public:
  DemangledExports(const System& system, const std::string& library) {
    const std::optional<ElfSymbols> symbols = try_read_symbols(system, library);
    if (!symbols) return;
    was_read_ = true;
    for (const std::string& name : symbols->defined) {
      exact_.insert(comparable_name(name));
      in_any_abi_.insert(name_without_string_abi(name));
    }
  }

  [[nodiscard]] LostSymbol::Export find(const std::string& name) const {
    if (!was_read_) return LostSymbol::Export::kUnknown;
    if (exact_.count(comparable_name(name)) != 0) return LostSymbol::Export::kPresent;
    if (in_any_abi_.count(name_without_string_abi(name)) != 0) return LostSymbol::Export::kWithOtherString;
    return LostSymbol::Export::kAbsent;
  }

 private:
  bool was_read_ = false;
  std::set<std::string> exact_;
  std::set<std::string> in_any_abi_;
};

// The file of an installed component that should hold the function, or "".
std::string file_for_function(const System& system, const InstalledCopy& copy, const std::string& name) {
  const ApiPart* part = api_part(*copy.component, name);
  if (part == nullptr || part->library.empty()) return copy.library;
  const std::string stem = "lib" + part->library + ".so";
  std::string dir = dir_name(copy.library);
  if (is_driver_library(stem)) dir += "/stubs";
  const Strings files = system.list_dir(dir, stem);
  return files.empty() ? "" : path_join(dir, files[0]);
}

// False where the rules would say the same whatever this machine has.
bool is_worth_looking_up(const LostSymbol& symbol) {
  if (symbol.component == nullptr || symbol.component->is_dependency() || is_from_device_link(symbol.name)) {
    return false;
  }
  return symbol.missed_by != LostSymbol::MissedBy::kCompiler || symbol_history(symbol.name).has_value();
}

class LocalLookup {
 public:
  LocalLookup(LocalStack& stack, LogFacts& facts) : stack_(stack), facts_(facts), exports_(stack.system()) {}

  void look_up(LostLibrary& library) {
    if (link_name(library.name).empty()) return;
    library.local_path = stack_.find_library(library.name);
    if (library.local_path.empty() && is_nvidia_library(library.name)) note_chosen_copy(cuda_component());
    const Component* component = component_of_library(library.name);
    if (component == nullptr || !library.local_path.empty()) return;
    if (!stack_.copies_of(*component).empty()) library.local_other = stack_.copies_of(*component)[0];
  }

  void look_up(const LostPart& part) {
    if (!part.component->is_cuda_compiler()) note_chosen_copy(*part.component);
  }

  void look_up(LostFile& file) {
    if (file.component == nullptr) return;
    const InstalledCopy* copy = note_chosen_copy(*file.component);
    if (copy == nullptr || !file.is_header || copy->header.empty()) return;
    const std::string dir = include_dir_of(*file.component, copy->header);
    if (stack_.system().is_file(path_join(dir, file.name))) file.local_include_dir = dir;
  }

  void look_up(LostSymbol& symbol) {
    if (!is_worth_looking_up(symbol)) return;
    const InstalledCopy* copy = note_chosen_copy(*symbol.component);
    if (copy == nullptr) return;
    if (symbol.component->cxx) {
      symbol.local_file = copy->library;
      const auto entry = demangled_.try_emplace(copy->library, stack_.system(), copy->library).first;
      symbol.local_export = entry->second.find(symbol.name);
      return;
    }
    symbol.local_file = file_for_function(stack_.system(), *copy, symbol.name);
    if (const std::optional<bool> is_exported = exports_.has(symbol.local_file, symbol.name)) {
      symbol.local_export = *is_exported ? LostSymbol::Export::kPresent : LostSymbol::Export::kAbsent;
    }
  }

 private:
  const InstalledCopy* note_chosen_copy(const Component& component) {
    const std::optional<LocalComponent>& local = stack_.chosen(component);
    if (!local) return nullptr;
    facts_.local_components.try_emplace(&component, *local);
    return &local->copy;
  }

  LocalStack& stack_;
  LogFacts& facts_;
  Exports exports_;
  std::map<std::string, DemangledExports> demangled_;  // by path
};

}  // namespace

void add_local_facts(LocalStack& stack, LogFacts& facts) {
  LocalLookup lookup(stack, facts);
  for (LostLibrary& library : facts.libraries) lookup.look_up(library);
  for (const LostPart& part : facts.parts) lookup.look_up(part);
  for (LostFile& file : facts.files) lookup.look_up(file);
  for (LostSymbol& symbol : facts.symbols) lookup.look_up(symbol);
}

}  // namespace csc
