#include "platform/elf/demands.h"

#include <elf.h>

#include <algorithm>
#include <cstdint>

#include "model/binary.h"
#include "platform/elf/dynamic.h"
#include "platform/elf/image.h"
#include "util/lists.h"

namespace csc {
namespace {

// Older C libraries' headers lack these.
constexpr int64_t kRelrTag = 36;
constexpr uint32_t kPropertySegment = 0x6474e553;
constexpr uint32_t kIsaNeededProperty = 0xc0008002;

uint32_t needed_isa_levels(const ElfImage& image, const Elf64_Phdr& segment) {
  constexpr uint64_t kNoteHeader = sizeof(Elf64_Nhdr) + sizeof("GNU");
  constexpr uint64_t kLongestNote = 1024;
  // Each property is a type, a size, and its data, padded to eight bytes.
  for (uint64_t at = kNoteHeader; at + 12 <= std::min(segment.p_filesz, kLongestNote);) {
    const auto word = [&](uint64_t offset) { return image.record<uint32_t>(segment.p_offset + at + offset); };
    if (word(0) == kIsaNeededProperty) return word(8);
    at += 8 + (uint64_t{word(4)} + 7) / 8 * 8;
  }
  return 0;
}

// A file's thread-local variables all go into the static block if one of them is reached by its offset from the thread.
bool has_initial_exec_tls(const ElfImage& image, const DynamicSegment& dynamic) {
  constexpr uint64_t kBatch = 2048;
  const uint64_t by_offset = image.header().e_machine == EM_X86_64 ? R_X86_64_TPOFF64 : R_AARCH64_TLS_TPREL;
  const auto is_own_variable = [&](const Elf64_Rela& relocation) {
    if (ELF64_R_TYPE(relocation.r_info) != by_offset) return false;
    const uint64_t index = ELF64_R_SYM(relocation.r_info);
    return index == STN_UNDEF ||
           image.record<Elf64_Sym>(dynamic.table(DT_SYMTAB) + index * sizeof(Elf64_Sym)).st_shndx != SHN_UNDEF;
  };
  const uint64_t count = dynamic.value(DT_RELASZ) / sizeof(Elf64_Rela);
  for (uint64_t done = dynamic.value(DT_RELACOUNT); done < count; done += kBatch) {
    const uint64_t start = dynamic.table(DT_RELA) + done * sizeof(Elf64_Rela);
    if (any(image.records<Elf64_Rela>(start, std::min(kBatch, count - done)), is_own_variable)) return true;
  }
  return false;
}

bool has_unannounced_relr(const DynamicSegment& dynamic) {
  if (!dynamic.has(kRelrTag) || !dynamic.has(DT_VERNEED) || !has(dynamic.needed(), "libc.so.6")) return false;
  return !any(dynamic.versions(), [](const SymbolVersion& version) { return version.name == "GLIBC_ABI_DT_RELR"; });
}

}  // namespace

LoaderDemands read_loader_demands(const ElfImage& image, const DynamicSegment& dynamic) {
  const bool is_x86 = image.header().e_machine == EM_X86_64;
  LoaderDemands demands;
  // On x86-64, glibc assumes the worst of a file that does not say.
  demands.executable_stack = is_x86;
  demands.no_dlopen = (dynamic.value(DT_FLAGS_1) & DF_1_NOOPEN) != 0;
  const unsigned char os_abi = image.header().e_ident[EI_OSABI];
  demands.other_os = os_abi != ELFOSABI_SYSV && os_abi != ELFOSABI_GNU;
  demands.unannounced_relr = has_unannounced_relr(dynamic);
  // Only the linkers for x86-64 always set the flag.
  const bool may_use_static_tls = !is_x86 || (dynamic.value(DT_FLAGS) & DF_STATIC_TLS) != 0;
  for (const Elf64_Phdr& segment : image.segments()) {
    if (segment.p_type == PT_GNU_STACK) demands.executable_stack = (segment.p_flags & PF_X) != 0;
    if (segment.p_type == kPropertySegment && is_x86) demands.isa_levels = needed_isa_levels(image, segment);
    if (segment.p_type == PT_TLS && may_use_static_tls && has_initial_exec_tls(image, dynamic))
      demands.static_tls = segment.p_memsz;
  }
  return demands;
}

}  // namespace csc
