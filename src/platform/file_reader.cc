#include "platform/file_reader.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>

#include "util/error.h"

namespace csc {

std::string FileReader::read(uint64_t offset, uint64_t count) const {
  if (count > size_) throw MalformedFile("it is truncated");
  std::string bytes(count, '\0');
  read_into(bytes.data(), offset, count);
  return bytes;
}

void FileReader::read_into(void* target, uint64_t offset, uint64_t count) const {
  constexpr uint64_t kPage = 4096;
  constexpr size_t kMostPages = 127;
  if (offset > size_ || count > size_ - offset) throw MalformedFile("it is truncated");
  // A read within one page goes through the cache, in which each page has one possible slot.
  const uint64_t start = offset - offset % kPage;
  if (offset + count > start + kPage) return read_from_disk(static_cast<char*>(target), offset, count);
  if (count == 0) return;
  pages_.resize(kMostPages);
  Page& page = pages_[start / kPage % kMostPages];
  if (page.start != start) {
    page.start = UINT64_MAX;  // in case the read throws
    page.bytes.resize(std::min(kPage, size_ - start));
    read_from_disk(page.bytes.data(), start, page.bytes.size());
    page.start = start;
  }
  std::memcpy(target, &page.bytes[offset - start], count);
}

void FileReader::read_from_disk(char* target, uint64_t offset, uint64_t count) const {
  for (size_t done = 0; done < count;) {
    const size_t got = file_->read_at(offset + done, target + done, count - done);
    if (got == 0) throw MalformedFile("it is truncated");
    done += got;
  }
}

}  // namespace csc
