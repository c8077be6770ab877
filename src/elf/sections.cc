// Symbols and data, read through the section headers as the linker reads them.

#include <algorithm>
#include <functional>

#include "elf/elf_file.h"
#include "elf/image.h"
#include "support/lists.h"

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

void scan_section(const ElfImage& image, const Elf64_Shdr& section, const Strings& markers, Strings& found) {
  constexpr uint64_t kStep = uint64_t{1} << 20U;
  constexpr uint64_t kOverlap = 128;
  for (uint64_t done = 0; done < section.sh_size; done += kStep) {
    const std::string chunk = image.bytes(section.sh_offset + done, std::min(kStep + kOverlap, section.sh_size - done));
    for (const std::string& marker : markers) {
      for (size_t at = chunk.find(marker); at < kStep; at = chunk.find(marker, at + 1)) {
        add_once(found, chunk.substr(at, std::min<size_t>(chunk.find('\0', at) - at, kOverlap)));
      }
    }
  }
}

}  // namespace

bool ElfSymbols::defines(const std::string& name) const {
  return std::binary_search(defined.begin(), defined.end(), name);
}

ElfSymbols read_symbols(const std::string& path) {
  const FileReader file(path);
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
    visit_symbols(ElfImage(file, 0, file.size()), SHT_DYNSYM, keep);
  }
  sort_unique(symbols.defined);
  sort_unique(symbols.undefined);
  remove_where(symbols.undefined, [&](const std::string& name) { return symbols.defines(name); });
  return symbols;
}

Strings find_data_strings(const std::string& path, const Strings& markers, uint64_t size_limit) {
  const FileReader file(path);
  const ElfImage image(file, 0, file.size());
  const std::vector<Elf64_Shdr> sections = image.sections();
  Strings found;
  if (image.header().e_shstrndx >= sections.size()) return found;
  const uint64_t names = sections[image.header().e_shstrndx].sh_offset;
  for (const Elf64_Shdr& section : sections) {
    if (section.sh_type != SHT_PROGBITS || section.sh_size > size_limit) continue;
    const std::string name = image.text(names + section.sh_name);
    if (name == ".rodata" || name == ".lrodata") scan_section(image, section, markers, found);
  }
  return found;
}

std::string read_function(const std::string& path, const std::string& name) {
  const FileReader file(path);
  const ElfImage image(file, 0, file.size());
  std::string code;
  visit_symbols(image, SHT_DYNSYM, [&](std::string_view found, const Elf64_Sym& symbol) {
    if (found == name && symbol.st_shndx != SHN_UNDEF) {
      code = image.bytes(image.offset_of(symbol.st_value), symbol.st_size);
    }
  });
  return code;
}

}  // namespace csc
