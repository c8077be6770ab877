#pragma once

// How we read ELF files.
//
// A file describes itself twice. The loader goes by the program headers: the segments to map, and among them the
// dynamic segment, whose tables are given by address. The linker goes by the section headers, which a file can lose
// and still load. To predict one of them we read what it reads: dynamic.h and symbol_table.h follow the loader, and
// sections.cc follows the linker.
//
// NVIDIA's libraries run to hundreds of megabytes, of which we need a few pages, so nothing is read before it is asked
// for. And the files that people bring us are the broken ones: any offset, count or chain may be wrong. So each read
// is checked against the image, each loop over the file's data has a bound, and bytes are copied into structures,
// never cast. Whatever does not add up throws MalformedFile.

#include <elf.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "platform/file_reader.h"
#include "util/error.h"

namespace csc {

// One ELF image: a whole file, or a member of an archive. Offsets count from its own start.
class ElfImage {
 public:
  ElfImage(const FileReader& file, uint64_t start, uint64_t size);

  [[nodiscard]] const Elf64_Ehdr& header() const { return header_; }
  // Whether it is 64-bit and little-endian. Of any other image, only `machine` makes sense.
  [[nodiscard]] bool is_supported() const;
  [[nodiscard]] std::string machine() const;
  [[nodiscard]] uint64_t size() const { return size_; }
  [[nodiscard]] std::string bytes(uint64_t offset, uint64_t count) const;
  // The NUL-terminated string at `offset`.
  [[nodiscard]] std::string text(uint64_t offset) const;
  [[nodiscard]] std::vector<Elf64_Phdr> segments() const;
  [[nodiscard]] std::vector<Elf64_Shdr> sections() const;
  // Those of data or notes that have one of these names.
  [[nodiscard]] std::vector<Elf64_Shdr> sections_named(const std::vector<std::string>& wanted) const;
  // Where in the image the bytes are that the loader would map at this address.
  [[nodiscard]] uint64_t offset_of(uint64_t address) const;

  template <typename Record>
  [[nodiscard]] std::vector<Record> records(uint64_t offset, uint64_t count) const {
    if (count > size_ / sizeof(Record)) throw MalformedFile("it is truncated");
    check_range(offset, count * sizeof(Record));
    std::vector<Record> result(count);
    file_.read_into(result.data(), start_ + offset, count * sizeof(Record));
    return result;
  }

  template <typename Record>
  [[nodiscard]] Record record(uint64_t offset) const {
    check_range(offset, sizeof(Record));
    Record result{};
    file_.read_into(&result, start_ + offset, sizeof(Record));
    return result;
  }

 private:
  void check_range(uint64_t offset, uint64_t count) const;

  const FileReader& file_;
  uint64_t start_;
  uint64_t size_;
  Elf64_Ehdr header_{};
};

bool is_archive(const FileReader& file);
// The ELF members of an archive, at most `limit` of them. A thin archive, or one of bitcode, has none.
std::vector<ElfImage> archive_members(const FileReader& file, size_t limit);

}  // namespace csc
