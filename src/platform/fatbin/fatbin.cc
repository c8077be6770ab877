#include "platform/fatbin/fatbin.h"

#include <elf.h>

#include <algorithm>
#include <cstdint>
#include <string>

#include "model/gpu_code.h"
#include "platform/elf/image.h"
#include "platform/file_reader.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/text.h"

namespace csc {
namespace {

struct FatbinHeader {
  uint32_t magic;
  uint16_t version;
  uint16_t header_size;
  uint64_t entries_size;
};

struct FatbinEntry {
  uint16_t kind;
  uint16_t version;
  uint32_t header_size;
  uint64_t payload_size;
  uint32_t compressed_size;
  uint32_t unused_at_20;
  uint16_t minor;
  uint16_t major;
  uint32_t arch;
  uint64_t unused_at_32;
  uint64_t flags;
  uint64_t unused_at_48;
  uint64_t uncompressed_size;
};

constexpr uint32_t kFatbinMagic = 0xBA55ED50;
constexpr uint64_t kLz4Flag = 0x2000;
constexpr uint64_t kZstdFlag = 0x8000;
constexpr uint64_t kOneGpuFlag = 0x100000;
constexpr uint64_t kFamilyFlag = 0x200000;

GpuImage image_of_entry(const FatbinEntry& entry) {
  constexpr uint32_t kHighestArch = 999;
  if (entry.arch > kHighestArch) throw MalformedFile("an entry's architecture is out of range");
  GpuImage image;
  image.arch = static_cast<int>(entry.arch);
  if ((entry.flags & kFamilyFlag) != 0) image.suffix = 'f';
  if ((entry.flags & kOneGpuFlag) != 0) image.suffix = 'a';
  if (entry.kind == 1) {
    image.kind = GpuImage::Kind::kPtx;
    image.isa = {{entry.major, entry.minor}};
  } else if (entry.kind == 8) {
    image.kind = GpuImage::Kind::kLinkTimeIr;
  } else if (entry.kind != 2) {
    throw MalformedFile("it has an entry of kind " + std::to_string(entry.kind) + ", which we do not know");
  }
  return image;
}

// nvcc's link step, and a source file without kernels, leave machine code with no function in it, for architectures
// that say nothing about the kernels.
bool has_functions(const ElfImage& elf, const FatbinEntry& entry, uint64_t payload) {
  constexpr uint64_t kLargestEmpty = 2048;
  if ((entry.flags & (kLz4Flag | kZstdFlag)) != 0) return entry.uncompressed_size > kLargestEmpty;
  return entry.payload_size > 2 * kLargestEmpty || contains(elf.bytes(payload, entry.payload_size), ".text.");
}

// Nothing if it has no kernel.
GpuContainer read_container(const ElfImage& elf, uint64_t at, uint64_t end, GpuCode& code) {
  GpuContainer container;
  bool has_machine_code = false;
  bool has_kernels = false;
  while (at < end) {
    if (end - at < sizeof(FatbinEntry)) throw MalformedFile("an entry is truncated");
    const auto entry = elf.record<FatbinEntry>(at);
    if (entry.header_size < sizeof(FatbinEntry) || entry.header_size > end - at ||
        entry.payload_size > end - at - entry.header_size)
      throw MalformedFile("an entry's size is out of range");
    container.push_back(image_of_entry(entry));
    code.has_zstd = code.has_zstd || (entry.flags & kZstdFlag) != 0;
    if (container.back().kind == GpuImage::Kind::kMachineCode) {
      has_machine_code = true;
      has_kernels = has_kernels || has_functions(elf, entry, at + entry.header_size);
    }
    at += entry.header_size + entry.payload_size;
  }
  std::sort(container.begin(), container.end());
  return has_machine_code && !has_kernels ? GpuContainer{} : container;
}

void read_containers(const ElfImage& elf, const Elf64_Shdr& section, bool is_leftover, GpuCode& code) {
  if (section.sh_offset > elf.size() || section.sh_size > elf.size() - section.sh_offset)
    throw MalformedFile("its section of GPU code is truncated");
  const uint64_t end = section.sh_offset + section.sh_size;
  for (uint64_t at = section.sh_offset; end - at >= sizeof(FatbinHeader);) {
    const auto header = elf.record<FatbinHeader>(at);
    if (header.magic == 0) {
      at += sizeof(uint32_t);  // the linker's padding between two objects
      continue;
    }
    if (header.magic != kFatbinMagic) throw MalformedFile("a container has a header that we do not know");
    if (header.header_size < sizeof(FatbinHeader) || header.header_size > end - at ||
        header.entries_size > end - at - header.header_size)
      throw MalformedFile("a container's size is out of range");
    at += header.header_size;
    const GpuContainer container = read_container(elf, at, at + header.entries_size, code);
    at += header.entries_size;
    if (!is_leftover && !container.empty()) ++code.containers[container];
    for (const GpuImage& image : is_leftover ? container : GpuContainer{}) {
      const auto is_same = [&](const GpuImage& known) { return !(known < image) && !(image < known); };
      if (!any(code.left_from_linking, is_same)) code.left_from_linking.push_back(image);
    }
  }
}

void read_gpu_sections(const ElfImage& elf, GpuCode& code) {
  if (!elf.is_supported()) return;
  for (const Elf64_Shdr& section : elf.sections_named({".nv_fatbin"})) read_containers(elf, section, false, code);
  for (const Elf64_Shdr& section : elf.sections_named({"__nv_relfatbin"}))
    read_containers(elf, section, elf.header().e_type != ET_REL, code);
}

}  // namespace

GpuCode read_gpu_code(const System& system, const std::string& path) {
  GpuCode code;
  try {
    const FileReader file(system, path);
    if (is_archive(file)) {
      for (const ElfImage& member : archive_members(file, SIZE_MAX)) read_gpu_sections(member, code);
    } else {
      read_gpu_sections(ElfImage(file, 0, file.size()), code);
    }
  } catch (const MalformedFile& error) {
    code.unreadable = error.what();
  }
  return code;
}

}  // namespace csc
