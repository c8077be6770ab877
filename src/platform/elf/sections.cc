// Symbols and data, read through the section headers as the linker reads them.

#include <elf.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/binary.h"
#include "platform/elf/elf_file.h"
#include "platform/elf/image.h"
#include "platform/file_reader.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

using SymbolVisitor = std::function<void(std::string_view, const Elf64_Sym&)>;

void visit_symbols(const ElfImage& image, uint32_t table_type, const SymbolVisitor& visit) {
  const std::vector<Elf64_Shdr> sections = image.sections();
  for (const Elf64_Shdr& table : sections) {
    if (table.sh_type != table_type) continue;
    if (table.sh_link >= sections.size()) throw MalformedFile("its symbols have no names");
    const std::string names = image.bytes(sections[table.sh_link].sh_offset, sections[table.sh_link].sh_size);
    for (const Elf64_Sym& symbol : image.records<Elf64_Sym>(table.sh_offset, table.sh_size / sizeof(Elf64_Sym))) {
      if (ELF64_ST_BIND(symbol.st_info) == STB_LOCAL) continue;
      if (symbol.st_name >= names.size()) throw MalformedFile("a symbol's name lies outside its table");
      visit(&names[symbol.st_name], symbol);
    }
  }
}

void sort_unique(Strings& names) {
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
}

// Reads the section in steps that overlap, so that a marker cannot fall between two of them.
void scan_section(const FileReader& file, const Elf64_Shdr& section, const Strings& markers, Strings& found) {
  constexpr uint64_t kStep = uint64_t{64} << 10U;  // stays in the processor's cache for all markers
  constexpr uint64_t kOverlap = 128;
  constexpr size_t kMostStrings = 1000;
  std::string chunk;
  for (uint64_t done = 0; done < section.sh_size; done += kStep) {
    chunk.resize(std::min(kStep + kOverlap, section.sh_size - done));
    file.read_into(chunk.data(), section.sh_offset + done, chunk.size());
    for (const std::string& marker : markers) {
      const auto find = [&](size_t from) {
        const void* hit = memmem(&chunk[from], chunk.size() - from, marker.data(), marker.size());
        return hit == nullptr ? kStep : static_cast<size_t>(static_cast<const char*>(hit) - chunk.data());
      };
      for (size_t at = find(0); at < kStep && found.size() < kMostStrings; at = find(at + 1)) {
        add_once(found, chunk.substr(at, std::min<size_t>(chunk.find('\0', at) - at, kOverlap)));
      }
    }
  }
}

}  // namespace

ElfSymbols read_symbols(const System& system, const std::string& path) {
  const FileReader file(system, path);
  ElfSymbols symbols;
  const SymbolVisitor keep = [&](std::string_view name, const Elf64_Sym& symbol) {
    if (symbol.st_shndx != SHN_UNDEF) {
      symbols.defined.emplace_back(name);
    } else if (ELF64_ST_BIND(symbol.st_info) != STB_WEAK) {
      symbols.undefined.emplace_back(name);
    }
  };
  if (is_archive(file)) {
    for (const ElfImage& member : archive_members(file, SIZE_MAX)) visit_symbols(member, SHT_SYMTAB, keep);
  } else {
    const ElfImage image(file, 0, file.size());
    visit_symbols(image, image.header().e_type == ET_REL ? SHT_SYMTAB : SHT_DYNSYM, keep);
  }
  sort_unique(symbols.defined);
  sort_unique(symbols.undefined);
  remove_where(symbols.undefined, [&](const std::string& name) { return symbols.defines(name); });
  return symbols;
}

std::optional<ElfSymbols> try_read_symbols(const System& system, const std::string& path) {
  try {
    return read_symbols(system, path);
  } catch (const MalformedFile&) {
    return std::nullopt;
  }
}

Strings find_data_strings(const System& system, const std::string& path, const Strings& markers, uint64_t size_limit) {
  const FileReader file(system, path);
  const ElfImage image(file, 0, file.size());
  Strings found;
  for (const Elf64_Shdr& section : image.sections_named({".rodata", ".lrodata"})) {
    if (section.sh_size <= size_limit) scan_section(file, section, markers, found);
  }
  return found;
}

std::string read_section(const System& system, const std::string& path, const std::string& name) {
  const FileReader file(system, path);
  const ElfImage image(file, 0, file.size());
  const std::vector<Elf64_Shdr> sections = image.sections_named({name});
  if (sections.empty()) return "";
  return image.bytes(sections[0].sh_offset, sections[0].sh_size);
}

bool has_section(const System& system, const std::string& path, const std::string& name) {
  const FileReader file(system, path);
  return !ElfImage(file, 0, file.size()).sections_named({name}).empty();
}

}  // namespace csc
