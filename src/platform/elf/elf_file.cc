#include "platform/elf/elf_file.h"

#include <elf.h>

#include <optional>
#include <string>

#include "model/binary.h"
#include "platform/elf/demands.h"
#include "platform/elf/dynamic.h"
#include "platform/elf/image.h"
#include "platform/file_reader.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/text.h"

namespace csc {
namespace {

// An empty entry stands for the working directory, but an empty list has no entries.
Strings run_path_of(const std::string& text) {
  if (text.empty()) return {};
  return fields(text, ":");
}

void check_loadable(const ElfImage& image) {
  if (image.header().e_phentsize != sizeof(Elf64_Phdr) || image.header().e_phnum == 0) {
    throw MalformedFile("its program headers are damaged");
  }
  for (const Elf64_Phdr& segment : image.segments()) {
    if (segment.p_type != PT_LOAD || segment.p_filesz == 0) continue;
    if (segment.p_offset > image.size() || segment.p_filesz > image.size() - segment.p_offset) {
      throw MalformedFile("it is truncated");
    }
  }
}

void read_dynamic(const ElfImage& image, ElfInfo& info) {
  const DynamicSegment dynamic(image);
  info.is_dynamic = dynamic.has(DT_STRTAB);
  info.is_program = image.header().e_type == ET_EXEC || (dynamic.value(DT_FLAGS_1) & DF_1_PIE) != 0;
  if (!info.is_dynamic) return;
  info.demands = read_loader_demands(image, dynamic);
  info.needed = dynamic.needed();
  info.soname = dynamic.text(DT_SONAME);
  info.rpath = run_path_of(dynamic.text(DT_RPATH));
  info.runpath = run_path_of(dynamic.text(DT_RUNPATH));
  info.has_runpath = dynamic.has(DT_RUNPATH);
  info.no_default_dirs = (dynamic.value(DT_FLAGS_1) & DF_1_NODEFLIB) != 0;
  for (const SymbolVersion& version : dynamic.versions()) {
    if (version.library.empty()) {
      info.defined_versions.push_back(version.name);
    } else if (!version.weak) {
      info.needed_versions.push_back({version.library, version.name});
    }
  }
}

ElfInfo read_open_elf(const FileReader& file) {
  ElfInfo info;
  if (is_archive(file)) {
    info.is_archive = true;
    for (const ElfImage& member : archive_members(file, 1)) info.machine = member.machine();
    return info;
  }
  const ElfImage image(file, 0, file.size());
  info.machine = image.machine();
  info.is_loadable = image.is_supported() && (image.header().e_type == ET_DYN || image.header().e_type == ET_EXEC);
  if (!info.is_loadable) return info;
  check_loadable(image);
  for (const Elf64_Phdr& segment : image.segments()) {
    if (segment.p_type == PT_INTERP && segment.p_filesz != 0) info.interpreter = image.text(segment.p_offset);
  }
  read_dynamic(image, info);
  return info;
}

}  // namespace

ElfInfo read_elf(const System& system, const std::string& path) { return read_open_elf(FileReader(system, path)); }

std::optional<ElfInfo> try_read_elf(const System& system, const std::string& path) {
  try {
    const FileReader file(system, path);
    // Every link has linker scripts among its files, and a static program's first exception takes milliseconds.
    if (!is_archive(file) && file.read(0, SELFMAG) != ELFMAG) return std::nullopt;
    return read_open_elf(file);
  } catch (const MalformedFile&) {
    return std::nullopt;
  }
}

}  // namespace csc
