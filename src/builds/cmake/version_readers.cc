#include "builds/cmake/version_readers.h"

#include <string>
#include <vector>

#include "gather/installations/metadata.h"
#include "model/code.h"
#include "model/component.h"
#include "model/finding.h"
#include "model/macros.h"
#include "model/request.h"
#include "model/setting.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// The project's CMakeLists.txt, and its modules where projects keep them.
Strings own_cmake_files(const System& system, const std::string& source_dir) {
  Strings files = {path_join(source_dir, "CMakeLists.txt")};
  Strings dirs;
  for (const std::string& name : system.list_dir(source_dir)) {
    if (starts_with(lower(name), "cmake") && name != "CMakeFiles") dirs.push_back(path_join(source_dir, name));
  }
  for (const std::string& dir : Strings(dirs)) {
    for (const std::string& name : system.list_dir(dir)) dirs.push_back(path_join(dir, name));
  }
  for (const std::string& dir : dirs) {
    for (const std::string& name : system.list_dir(dir)) {
      if (ends_with(name, ".cmake")) files.push_back(path_join(dir, name));
    }
  }
  return files;
}

void judge_version_reader(const System& system, const std::string& file, const Component& component, const Place& dir,
                          Findings& findings) {
  const std::string script = join(system.read_lines(file), "\n");
  const std::string& macro = component.version_macros[0];
  if (!contains(script, "define " + macro)) return;
  const auto value_in = [&](const std::string& header) {
    return parse_macros(system.read_text(path_join(dir.path, header)).value_or(""))[macro];
  };
  Strings headers = {component.header};
  append(headers, component.version_headers);
  Strings read = headers;
  remove_where(read, [&](const std::string& header) { return !contains(script, header); });
  if (read.empty() || any(read, [&](const std::string& header) { return to_number(value_in(header)).has_value(); }))
    return;
  const std::string* home = first(headers, [&](const std::string& header) { return !value_in(header).empty(); });
  if (home == nullptr) return;

  const Version release = claimed_version(system, component, path_join(dir.path, component.header));
  Finding finding{Code::kSourceIncompatible,
                  Severity::kError,
                  {component.name},
                  "the project's CMake code cannot read the version of " + titled(component, release)};
  finding.evidence = {{"script", file + " looks for the number of " + macro + " in " + in_words(read)},
                      {"header", path_join(dir.path, *home) + " defines it as " + value_in(*home), dir.origin.text()}};
  const std::string remedy = has(read, *home) ? "follow " + value_in(*home) : "read " + *home;
  finding.fixes = {"make that script " + remedy + "; the project's sources may need porting too",
                   "use an older " + component.title + ", or switch off the project's use of it"};
  findings.push_back(finding);
}

}  // namespace

Findings find_stale_version_readers(const System& system, const std::string& source_dir, const Request& request) {
  const Strings files = own_cmake_files(system, source_dir);
  Findings findings;
  for (const Requirement& requirement : request.requirements) {
    const Component& component = *requirement.component;
    const std::vector<Place> dirs = request.hints_for(component).header_dirs;
    if (dirs.empty() || component.version_macros.empty()) continue;
    for (const std::string& file : files) judge_version_reader(system, file, component, dirs[0], findings);
  }
  return findings;
}

}  // namespace csc
