// The dynamic segment, read through the program headers as the loader reads it.

#include <map>

#include "elf/elf_file.h"
#include "elf/image.h"

namespace csc {
namespace {

constexpr uint64_t kMostVersions = 4096;

void read_needed_versions(const ElfImage& image, uint64_t at, uint64_t names, ElfInfo& info) {
  for (uint64_t seen = 0; seen < kMostVersions;) {
    const auto need = image.record<Elf64_Verneed>(at);
    uint64_t entry_at = at + need.vn_aux;
    for (int i = 0; i < need.vn_cnt && ++seen < kMostVersions; ++i) {
      const auto entry = image.record<Elf64_Vernaux>(entry_at);
      if ((entry.vna_flags & VER_FLG_WEAK) == 0) {
        info.needed_versions.push_back({image.text(names + need.vn_file), image.text(names + entry.vna_name)});
      }
      entry_at += entry.vna_next;
    }
    if (need.vn_next == 0) return;
    at += need.vn_next;
    ++seen;
  }
  throw MalformedFile("its list of needed versions has no end");
}

void read_defined_versions(const ElfImage& image, uint64_t at, uint64_t names, ElfInfo& info) {
  while (info.defined_versions.size() < kMostVersions) {
    const auto definition = image.record<Elf64_Verdef>(at);
    info.defined_versions.push_back(image.text(names + image.record<Elf64_Verdaux>(at + definition.vd_aux).vda_name));
    if (definition.vd_next == 0) return;
    at += definition.vd_next;
  }
  throw MalformedFile("its list of defined versions has no end");
}

void read_dynamic(const ElfImage& image, const Elf64_Phdr& segment, ElfInfo& info) {
  std::map<int64_t, uint64_t> tags;
  std::vector<uint64_t> needed;
  for (const Elf64_Dyn& entry : image.records<Elf64_Dyn>(segment.p_offset, segment.p_filesz / sizeof(Elf64_Dyn))) {
    if (entry.d_tag == DT_NULL) break;
    if (entry.d_tag == DT_NEEDED) needed.push_back(entry.d_un.d_val);
    tags[entry.d_tag] = entry.d_un.d_val;
  }
  if (tags.count(DT_STRTAB) == 0) return;
  const uint64_t names = image.offset_of(tags[DT_STRTAB]);
  const auto text_of = [&](int64_t tag) { return tags.count(tag) == 0 ? "" : image.text(names + tags[tag]); };
  for (const uint64_t name : needed) info.needed.push_back(image.text(names + name));
  info.soname = text_of(DT_SONAME);
  info.rpath = split(text_of(DT_RPATH), ":");
  info.runpath = split(text_of(DT_RUNPATH), ":");
  info.has_runpath = tags.count(DT_RUNPATH) != 0;
  info.no_default_dirs = (tags[DT_FLAGS_1] & DF_1_NODEFLIB) != 0;
  if (tags.count(DT_VERNEED) != 0) read_needed_versions(image, image.offset_of(tags[DT_VERNEED]), names, info);
  if (tags.count(DT_VERDEF) != 0) read_defined_versions(image, image.offset_of(tags[DT_VERDEF]), names, info);
}

}  // namespace

ElfInfo read_elf(const std::string& path) {
  const FileReader file(path);
  ElfInfo info;
  if (is_archive(file)) {
    info.is_archive = true;
    for (const ElfImage& member : archive_members(file, 1)) info.machine = member.machine();
    return info;
  }
  const ElfImage image(file, 0, file.size());
  info.machine = image.machine();
  if (!image.is_supported()) return info;
  for (const Elf64_Phdr& segment : image.segments()) {
    if (segment.p_filesz == 0) continue;
    if (segment.p_offset > file.size() || segment.p_filesz > file.size() - segment.p_offset) {
      throw MalformedFile("it is cut short");
    }
    if (segment.p_type == PT_INTERP) info.interpreter = image.text(segment.p_offset);
    if (segment.p_type == PT_DYNAMIC) read_dynamic(image, segment, info);
  }
  return info;
}

std::string host_machine() {
#if defined(__x86_64__)
  return "x86-64";
#elif defined(__aarch64__)
  return "aarch64";
#else
  return "";
#endif
}

}  // namespace csc
