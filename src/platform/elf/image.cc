#include "platform/elf/image.h"

#include <ar.h>
#include <elf.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "platform/file_reader.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

constexpr uint64_t kLargestTable = uint64_t{128} << 20U;
constexpr uint64_t kLongestName = uint64_t{1} << 20U;

bool has_magic(const FileReader& file, uint64_t offset, std::string_view magic) {
  return offset + magic.size() <= file.size() && file.read(offset, magic.size()) == magic;
}

}  // namespace

ElfImage::ElfImage(const FileReader& file, uint64_t start, uint64_t size) : file_(file), start_(start), size_(size) {
  if (size == 0) throw MalformedFile("it is empty");
  if (!has_magic(file, start, ELFMAG)) throw MalformedFile("it is not an ELF file");
  header_ = record<Elf64_Ehdr>(0);
}

bool ElfImage::is_supported() const {
  return header_.e_ident[EI_CLASS] == ELFCLASS64 && header_.e_ident[EI_DATA] == ELFDATA2LSB;
}

std::string ElfImage::machine() const {
  if (header_.e_ident[EI_DATA] != ELFDATA2LSB) return "a big-endian processor";
  switch (header_.e_machine) {
    case EM_X86_64:
      return is_supported() ? "x86-64" : "x32";
    case EM_AARCH64:
      return "aarch64";
    case EM_386:
      return "32-bit x86";
    case EM_ARM:
      return "32-bit Arm";
    case EM_PPC64:
      return "ppc64le";
    default:
      return "ELF machine " + std::to_string(header_.e_machine);
  }
}

void ElfImage::check_range(uint64_t offset, uint64_t count) const {
  if (offset > size_ || count > size_ - offset) throw MalformedFile("it is truncated");
  if (count > kLargestTable) throw MalformedFile("one of its tables is implausibly large");
}

std::string ElfImage::bytes(uint64_t offset, uint64_t count) const {
  check_range(offset, count);
  return file_.read(start_ + offset, count);
}

std::string ElfImage::text(uint64_t offset) const {
  // Most names are short, so try a little first.
  for (const uint64_t length : {uint64_t{64}, uint64_t{1024}, uint64_t{16384}, kLongestName}) {
    std::string raw = bytes(offset, std::min(length, size_ - std::min(offset, size_)));
    if (const size_t end = raw.find('\0'); end != std::string::npos) return raw.erase(end);
  }
  throw MalformedFile("one of its names has no end");
}

std::vector<Elf64_Phdr> ElfImage::segments() const { return records<Elf64_Phdr>(header_.e_phoff, header_.e_phnum); }

std::vector<Elf64_Shdr> ElfImage::sections() const {
  if (header_.e_shoff == 0 || !is_supported()) return {};
  // A count that does not fit the header is kept in the first section.
  const uint64_t count = header_.e_shnum != 0 ? header_.e_shnum : record<Elf64_Shdr>(header_.e_shoff).sh_size;
  return records<Elf64_Shdr>(header_.e_shoff, count);
}

std::vector<Elf64_Shdr> ElfImage::sections_named(const std::vector<std::string>& wanted) const {
  std::vector<Elf64_Shdr> all = sections();
  if (header_.e_shstrndx >= all.size()) return {};
  const uint64_t names = all[header_.e_shstrndx].sh_offset;
  remove_where(all, [&](const Elf64_Shdr& section) {
    return (section.sh_type != SHT_PROGBITS && section.sh_type != SHT_NOTE) ||
           !has(wanted, text(names + section.sh_name));
  });
  return all;
}

uint64_t ElfImage::offset_of(uint64_t address) const {
  for (const Elf64_Phdr& segment : segments()) {
    if (segment.p_type == PT_LOAD && address >= segment.p_vaddr && address - segment.p_vaddr < segment.p_filesz) {
      return segment.p_offset + (address - segment.p_vaddr);
    }
  }
  throw MalformedFile("it refers to an address outside itself");
}

bool is_archive(const FileReader& file) { return has_magic(file, 0, ARMAG) || has_magic(file, 0, "!<thin>\n"); }

std::vector<ElfImage> archive_members(const FileReader& file, size_t limit) {
  std::vector<ElfImage> members;
  if (!has_magic(file, 0, ARMAG)) return members;
  for (uint64_t at = SARMAG; at < file.size() && members.size() < limit;) {
    const std::string header = file.read(at, sizeof(ar_hdr));
    const auto digits = to_number(trim(header.substr(offsetof(ar_hdr, ar_size), sizeof(ar_hdr::ar_size))));
    if (!digits) throw MalformedFile("one of its members has no valid size");
    const auto size = static_cast<uint64_t>(*digits);
    at += sizeof(ar_hdr);
    if (size > file.size() - at) throw MalformedFile("it is truncated");
    if (has_magic(file, at, ELFMAG)) members.emplace_back(file, at, size);
    at += size + size % 2;  // members start at even offsets
  }
  return members;
}

}  // namespace csc
