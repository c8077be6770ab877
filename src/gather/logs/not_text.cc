#include "gather/logs/not_text.h"

#include <cstddef>
#include <string>
#include <string_view>

#include "util/error.h"
#include "util/lists.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

struct PackedFormat {
  std::string_view magic;
  const char* description;
  const char* unpacker;  // writes the text to standard output
  size_t offset = 0;
};

constexpr PackedFormat kPackedFormats[] = {
    {"\x1F\x8B", "compressed with gzip", "gzip -dc"},
    {"\3757zXZ", "compressed with xz", "xz -dc"},
    {"\x28\xB5\x2F\xFD", "compressed with zstd", "zstd -dc"},
    {"1AY&SY", "compressed with bzip2", "bzip2 -dc", 4},
    {"\x04\x22\x4D\x18", "compressed with lz4", "lz4 -dc"},
    {"PK\x03\x04", "a zip archive", "unzip -p"},
    {"ustar", "a tar archive", "tar -xOf", 257},
};

// Terminals use the codes from the bell to the carriage return, and escape. UTF-16 has zero bytes.
bool is_foreign_to_text(char c) { return (c > 0 && c < '\a') || (c > '\r' && c < ' ' && c != '\033'); }

}  // namespace

void refuse_unless_text(const std::string& path, std::string_view start) {
  std::string name = "the log '" + path + "'";
  std::string operand = shell_quote(path);
  if (path == "-") {
    name = "standard input";
    operand = "FILE";
  }
  for (const PackedFormat& format : kPackedFormats) {
    if (start.size() < format.offset || !starts_with(start.substr(format.offset), format.magic)) continue;
    throw UserError(concat({name, " is ", format.description, "; run `", format.unpacker, " ", operand,
                            " | cuda-stack-check explain -`"}));
  }
  if (starts_with(start, "\177ELF")) {
    throw UserError(name + " is a program or a library, not text; run `cuda-stack-check load " + operand + "`");
  }
  // Random bytes have 9 such codes in 100.
  constexpr size_t kSample = 4096;
  constexpr size_t kFewStrayBytes = 8;
  const std::string_view sample = start.substr(0, kSample);
  const bool is_binary = count_where(sample, is_foreign_to_text) > kFewStrayBytes + sample.size() / 25;
  if (is_binary || starts_with_any(start, {"%PDF-", "\x89PNG", "\xFF\xD8\xFF", "GIF8", "!<arch>"})) {
    throw UserError(name + " is not text; save the output of the command that failed, as in `make >build.log 2>&1`");
  }
}

}  // namespace csc
