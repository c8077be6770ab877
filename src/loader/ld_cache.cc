#include "loader/ld_cache.h"

#include <cstdint>
#include <cstring>

namespace csc {
namespace {

constexpr std::string_view kOldCacheMagic = "ld.so-1.7.0";
constexpr std::string_view kCacheMagic = "glibc-ld.so.cache1.1";
constexpr size_t kCacheHeaderSize = 48;

struct CacheRecord {
  int32_t flags;
  uint32_t name;
  uint32_t path;
  uint32_t unused;
  uint64_t features;
};

uint64_t count_at(std::string_view bytes, size_t offset) {
  uint32_t count = 0;
  if (offset + sizeof count <= bytes.size()) std::memcpy(&count, &bytes[offset], sizeof count);
  return count;
}

}  // namespace

LdCache parse_ld_cache(std::string_view bytes) {
  if (starts_with(bytes, kOldCacheMagic)) {
    const uint64_t old_end = 16 + 12 * count_at(bytes, 12);
    bytes.remove_prefix(std::min<uint64_t>((old_end + 7) / 8 * 8, bytes.size()));
  }
  LdCache cache;
  const uint64_t end = kCacheHeaderSize + sizeof(CacheRecord) * count_at(bytes, kCacheMagic.size());
  if (!starts_with(bytes, kCacheMagic) || end > bytes.size()) return cache;
  const auto text_at = [&](size_t offset) {
    return std::string(bytes.substr(offset, bytes.find('\0', offset) - offset));
  };
  for (size_t at = kCacheHeaderSize; at < end; at += sizeof(CacheRecord)) {
    CacheRecord record{};
    std::memcpy(&record, &bytes[at], sizeof record);
    if (record.features == 0 && record.name < bytes.size() && record.path < bytes.size()) {
      cache[text_at(record.name)].push_back(text_at(record.path));
    }
  }
  return cache;
}

}  // namespace csc
