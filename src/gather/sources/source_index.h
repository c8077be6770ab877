#pragma once

// Which of the stack's headers and names each of a project's files uses, by following the #include lines of its text.
//
// A name is a suspect if the installed headers do not seem to have it, or if some release is known to have removed or
// changed it, or this one to have a defect in it. Only the compiler turns a suspect into a finding.

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "gather/sources/name_reader.h"
#include "gather/sources/source_file.h"
#include "gather/sources/templates.h"
#include "model/component.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/text.h"

namespace csc {

// Where one compile command looks for headers.
struct HeaderSearch {
  std::vector<Place> dirs;  // in order
  size_t own_dirs = 0;      // how many at the start are for the project's headers, as -I is and -isystem is not
  Strings forced;           // the headers of -include
};

enum class Suspicion {
  kNone,
  kUnknownMember,  // it may be of any type, also of one that is yet to be generated
  kLikely,
  kDefect,  // in this release, it compiles with some types and not with others
};

struct StackName {
  std::string name;  // as in FileNames, or a header's in angle brackets
  Suspicion suspicion = Suspicion::kNone;
  bool is_sure = false;                      // it is under no #if
  std::vector<TemplateName> templates = {};  // as in NamePlaces
};

// What one source file leads to.
struct SourceUse {
  size_t source = 0;                            // the file itself, by its number in the index
  std::map<const Component*, bool> components;  // and whether no #if is on the way to it
  std::vector<std::pair<size_t, bool>> files;   // of the project, likewise
  uint64_t bytes = 0;                           // of those
  bool has_generated_code = false;

  [[nodiscard]] bool uses(const Component& component) const { return components.count(&component) != 0; }
};

class SourceIndex {
 public:
  explicit SourceIndex(System system) : system_(std::move(system)) {}

  // Returns its number, which equal searches share.
  size_t add_search(const HeaderSearch& search);
  SourceUse add_source(const std::string& path, size_t search, bool is_kernel);
  // Reads the libraries' headers, once all sources are added.
  void finish();

  [[nodiscard]] const std::vector<StackName>& names_in(size_t file) const { return files_[file].stack_names; }
  // For each template's name, whether the source seems to instantiate it.
  [[nodiscard]] std::vector<bool> templates_used_by(const SourceUse& use) const;
  // The component's main header as this search finds it; empty if it does not.
  [[nodiscard]] Place header_of(const Component& component, size_t search) const;
  // Likewise, but in the subdirectory that some of its layouts have.
  [[nodiscard]] Place moved_header_of(const Component& component, size_t search) const;
  // The header that this search finds in the place of one that is yet to be made at this path; empty if there is none.
  [[nodiscard]] Place stand_in_for(const std::string& path, size_t search) const;
  // The component that a header, by any spelling of its path, was found to belong to; or null.
  [[nodiscard]] const Component* owner_of(const std::string& path) const;
  // Whether the file is one of the project's, and no library's.
  [[nodiscard]] bool is_projects(const std::string& path) const;
  // Whether the project seems to have a function of this name itself.
  [[nodiscard]] bool defines(const std::string& name) const { return defined_.count(name) != 0; }
  // The same, or a macro that renames it. Such a macro supplies nothing to the linker, and may be for another platform.
  [[nodiscard]] bool defines_or_aliases(const std::string& name) const {
    return defines(name) || aliased_.count(name) != 0;
  }

  // Whether the word occurs in the project's files.
  [[nodiscard]] bool may_declare(const std::string& word) const { return defines(word) || project_words_.has(word); }

 private:
  enum class Kind { kProject, kStack, kSystem };
  struct File {
    std::string path;
    Kind kind = Kind::kProject;
    const Component* component = nullptr;
    size_t search = 0;  // that first led to it
    bool is_read = false;
    uint64_t bytes = 0;
    FileNames text;
    std::vector<StackName> stack_names;
    FileTemplates templates;
  };
  struct Edge {
    std::optional<size_t> file;
    const Component* component = nullptr;
    bool is_sure = true;
    bool is_generated = false;
  };

  bool is_file(const std::string& path);
  size_t file_at(const std::string& path, Kind kind, const Component* component, size_t search);
  const Component* owner_in(const std::string& dir, const std::string& name);
  std::optional<size_t> resolve(const Include& include, size_t includer, size_t search);
  const std::vector<Edge>& edges_of(size_t file, size_t search);
  void read_headers(Kind kind);
  [[nodiscard]] bool has_defect_here(const std::string& name) const;
  [[nodiscard]] std::optional<Suspicion> suspicion_of(const std::string& name) const;

  System system_;
  std::vector<HeaderSearch> searches_;
  std::map<std::string, size_t> searches_by_key_;
  std::vector<File> files_;
  std::unordered_map<std::string, size_t> by_path_;
  std::unordered_map<std::string, bool> exists_;
  std::map<std::pair<size_t, std::string>, std::optional<size_t>> resolved_;
  std::map<std::pair<size_t, size_t>, std::vector<Edge>> edges_;

  std::set<std::string> defined_;
  std::set<std::string> aliased_;
  TemplateGraph templates_;
  WordSet stack_words_;
  WordSet project_words_;
  WordSet other_words_;  // of other libraries
  std::map<const Component*, WordSet> top_level_;
};

}  // namespace csc
