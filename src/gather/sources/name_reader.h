#pragma once

// The names in a file's text that may be the stack's. No preprocessor has run, so all of this only says which files
// are worth compiling.

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "gather/sources/source_file.h"
#include "gather/sources/templates.h"
#include "util/text.h"

namespace csc {

struct IncludeLine {
  Include include;
  bool is_sure = true;  // it is under no #if
};

// Where a file has a name.
struct NamePlaces {
  bool is_sure = false;                 // one of them is under no #if
  std::vector<TemplateName> templates;  // that they are in; empty if one of them is in none
};

struct FileNames {
  std::vector<IncludeLine> includes;
  std::map<std::string, NamePlaces> names;  // as "cudaMalloc", "thrust::reduce" or ".clockRate"
  FileTemplates templates;
  Strings defined;  // NVIDIA's functions that the file seems to define for itself
  Strings aliased;  // those on either side of a macro that only renames, as in `#define cuInit hipInit`
};

// Words by their hashes, since the headers of a stack have a million.
class WordSet {
 public:
  void add(std::string_view word) { hashes_.insert(std::hash<std::string_view>()(word)); }
  [[nodiscard]] bool has(std::string_view word) const {
    return hashes_.count(std::hash<std::string_view>()(word)) != 0;
  }

 private:
  std::unordered_set<size_t> hashes_;
};

// For a file of the project. Adds the words that it may declare to `declared`, and its templates to `graph`.
FileNames read_project_names(std::string_view text, WordSet& declared, TemplateGraph& graph);

// For a library's header. Adds its words to `words`, and those outside any class or function to `top_level`.
std::vector<IncludeLine> read_header_words(std::string_view text, WordSet& words, WordSet* top_level);

}  // namespace csc
