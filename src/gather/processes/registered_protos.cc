#include "gather/processes/registered_protos.h"

#include <array>
#include <cstddef>
#include <cstdio>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "model/binary.h"
#include "model/facts/process.h"
#include "model/library_name.h"
#include "model/load_result.h"
#include "platform/elf/elf_file.h"
#include "platform/elf/symbol_table.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

constexpr const char* kProtoSuffix = ".proto";

// Generated code holds its file's descriptor, serialized, which starts with the name: 0x0a, a length, and the text.
Strings descriptors_in(const std::string& data) {
  constexpr size_t kLongestName = 127;  // whose length is one byte
  const size_t suffix = std::string(kProtoSuffix).size();
  Strings names;
  for (size_t at = data.find(kProtoSuffix); at != std::string::npos; at = data.find(kProtoSuffix, at + 1)) {
    const size_t end = at + suffix;
    for (size_t length = suffix + 1; length <= kLongestName && length + 2 <= end; ++length) {
      const size_t start = end - length;
      if (data[start - 2] == '\n' && static_cast<size_t>(data[start - 1]) == length)
        add_once(names, data.substr(start, length));
    }
  }
  return names;
}

// Where both export this, the loader binds both to one, and the file is registered once.
bool shares_registration(const SymbolTable& table, const std::string& proto) {
  std::string stem;  // as in descriptor_table_my_5fnote_2eproto
  for (const char c : proto) {
    std::array<char, 4> escaped{};
    std::snprintf(escaped.data(), escaped.size(), "_%02x", static_cast<unsigned char>(c));
    stem += is_word_char(c) && c != '_' ? std::string(1, c) : escaped.data();
  }
  bool is_shared = false;
  table.for_each_export([&](const std::string& name) { is_shared = is_shared || contains(name, stem); });
  return is_shared;
}

bool registers_descriptors(const SymbolTable& table) {
  return any(table.imports(), [](const Import& symbol) {
    return contains_any(symbol.name, {"AddDescriptors", "InternalAddGeneratedFile"});
  });
}

void find_doubles_among(const System& system, const std::vector<size_t>& users, ProcessFacts& facts) {
  std::map<std::string, size_t> registrars;
  for (const size_t user : users) {
    const std::string& file = facts.loads.objects[user].file;
    const SymbolTable table(system, file);
    if (!registers_descriptors(table)) continue;
    const std::string data = read_section(system, file, "protodesc_cold") + read_section(system, file, ".rodata");
    for (const std::string& proto : descriptors_in(data)) {
      // The name stands by itself too where it is registered, and not in a descriptor that is mere data.
      if (!contains(data, proto + '\0')) continue;
      const auto [earlier, is_first] = registrars.try_emplace(proto, user);
      if (is_first) continue;
      const SymbolTable other(system, facts.loads.objects[earlier->second].file);
      if (!shares_registration(table, proto) || !shares_registration(other, proto))
        facts.doubled_protos.push_back({proto, earlier->second, user});
    }
  }
}

}  // namespace

void find_doubled_protos(const System& system, ProcessFacts& facts) {
  for (const LoadedObject& library : facts.loads.objects) {
    if (link_name(library.elf->soname) != "protobuf") continue;
    const std::vector<size_t> users = facts.loads.users_of(facts.loads.index_of(library));
    try {
      if (users.size() > 1) find_doubles_among(system, users, facts);
    } catch (const MalformedFile&) {
      continue;  // the loader's prediction names a damaged file
    }
  }
}

}  // namespace csc
