#pragma once

// What a source file's own text shows, before preprocessing. It only decides which files are worth preprocessing.

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "util/text.h"
#include "util/version.h"

namespace csc {

struct Include {
  std::string name;
  bool quoted = false;
};

// Lines under an #if, and the macros that it and the branches before it test.
struct Guard {
  int from = 0;
  int to = 0;
  Strings macros;
};

// In a macro that pastes names such as cublasSgemm together, this word stands for them.
constexpr const char* kPastedName = "##";

struct SourceFile {
  std::string path;
  std::vector<Include> includes;
  Strings tested_includes;                // by __has_include
  std::set<std::string> words;            // outside directives: NVIDIA's names, and what may be a macro
  std::map<std::string, Strings> macros;  // the same, of each macro's body
  std::vector<Guard> guards;
  Version protoc;  // that generated it
};

SourceFile read_source(const std::string& path, std::string_view text);

// "<cudnn.h>" or "\"a.h\"" at the start of the text; no name for anything else.
Include parse_include(std::string_view text);

}  // namespace csc
