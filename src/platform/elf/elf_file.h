#pragma once

// Reads 64-bit little-endian ELF files and archives of them. The functions throw MalformedFile.

#include <cstdint>
#include <optional>
#include <string>

#include "model/binary.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

ElfInfo read_elf(const System& system, const std::string& path);

// A shared object's dynamic symbols, or the global symbols of an object file or of an archive's members.
ElfSymbols read_symbols(const System& system, const std::string& path);

// The same two, for callers that leave a damaged file for someone else to report.
std::optional<ElfInfo> try_read_elf(const System& system, const std::string& path);
std::optional<ElfSymbols> try_read_symbols(const System& system, const std::string& path);

// The strings in read-only data that contain one of `markers`, each from its marker on.
// A section larger than `size_limit` is passed over: those hold GPU code and tables.
Strings find_data_strings(const System& system, const std::string& path, const Strings& markers, uint64_t size_limit);

bool has_section(const System& system, const std::string& path, const std::string& name);
// A section's bytes, or "".
std::string read_section(const System& system, const std::string& path, const std::string& name);

}  // namespace csc
