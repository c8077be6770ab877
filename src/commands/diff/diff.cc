#include "commands/diff/diff.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "components/registry.h"
#include "model/answer.h"
#include "model/component.h"
#include "model/finding.h"
#include "model/report.h"
#include "output/json_reader.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

// In the order in which they are shown, which is how likely they are to explain why only one machine works.
enum class DifferenceKind { kVersion, kBuiltFor, kAbi, kLoads, kTools, kFlags, kVariables, kOutcome, kPaths };

std::string difference_kind_name(DifferenceKind kind) {
  switch (kind) {
    case DifferenceKind::kVersion:
      return "version";
    case DifferenceKind::kBuiltFor:
      return "built for";
    case DifferenceKind::kAbi:
      return "ABI";
    case DifferenceKind::kLoads:
      return "loads";
    case DifferenceKind::kTools:
      return "tools";
    case DifferenceKind::kFlags:
      return "flags";
    case DifferenceKind::kVariables:
      return "variables";
    case DifferenceKind::kOutcome:
      return "outcome";
    case DifferenceKind::kPaths:
      break;
  }
  return "paths";
}

struct Difference {
  DifferenceKind kind;
  std::string what;
  std::string a;
  std::string b;
};

// A name may stand more than once, as under `load`; such entries are told apart by their order.
std::map<std::string, Variables> entries_by_name(const std::vector<Variables>& entries) {
  std::map<std::string, Variables> named;
  std::map<std::string, int> counts;
  for (const Variables& entry : entries) {
    std::string name = value_of(entry, "name");
    const int count = ++counts[name];
    if (count > 1) name += " (" + std::to_string(count) + ")";
    if (value_of(entry, "status") != status_name(Status::kSkipped)) named[name] = entry;
  }
  return named;
}

template <typename Map>
std::set<std::string> keys_of_both(const Map& a, const Map& b) {
  std::set<std::string> keys;
  for (const auto& entry : a) keys.insert(entry.first);
  for (const auto& entry : b) keys.insert(entry.first);
  return keys;
}

std::string prefixed_field(const std::string& prefix, const Variables& entry, const std::string& field) {
  const std::string value = value_of(entry, field);
  return value.empty() ? "" : prefix + value;
}

std::string presence_of_component(const Variables& component) {
  if (component.empty()) return "absent";
  return "present " + value_of(component, "version");
}

std::string state_of_library(const Variables& library) {
  if (library.empty()) return "not needed";
  const std::string path = value_of(library, "path");
  if (path.empty()) return "not found";
  return trim(value_of(library, "version") + " " + path + " (" + value_of(library, "found_by") + ")");
}

// The reason in these two rows names the host compiler and the GPUs.
bool describes_tools(const std::string& name, const Variables& row) {
  const Component* component = find_component(name);
  if (component != nullptr && component->is_cuda_compiler()) return true;
  return value_of(row, "kind") == row_kind_name(RowKind::kDriver);
}

Strings finding_names(const SavedReport& report) {
  Strings names;
  for (const Variables& finding : report.findings) {
    if (value_of(finding, "severity") == severity_name(Severity::kNote)) continue;
    add_once(names, value_of(finding, "code") + " (" + value_of(finding, "component") + ")");
  }
  std::sort(names.begin(), names.end());
  return names;
}

class Differ {
 public:
  std::vector<Difference> differences_between(const SavedReport& a, const SavedReport& b) {
    std::map<std::string, Variables> of_a = entries_by_name(a.components);
    std::map<std::string, Variables> of_b = entries_by_name(b.components);
    for (const std::string& name : keys_of_both(of_a, of_b)) compare_components(name, of_a[name], of_b[name]);
    of_a = entries_by_name(a.libraries);
    of_b = entries_by_name(b.libraries);
    for (const std::string& name : keys_of_both(of_a, of_b)) compare_libraries(name, of_a[name], of_b[name]);
    compare_builds(a.fields, b.fields);
    compare_variables(a.variables, b.variables);
    note_field(Kind::kOutcome, "verdict", "verdict", a.fields, b.fields);
    note_list(Kind::kOutcome, "findings", finding_names(a), finding_names(b), ", ");
    sort_by(differences_, [](const Difference& difference) { return difference.kind; });
    return differences_;
  }

 private:
  using Kind = DifferenceKind;

  void note(Kind kind, const std::string& what, const std::string& a, const std::string& b) {
    if (a != b) differences_.push_back({kind, what, a, b});
  }

  void note_field(Kind kind, const std::string& what, const std::string& field, const Variables& a,
                  const Variables& b) {
    note(kind, what, value_of(a, field), value_of(b, field));
  }

  // Shows only what one list has and the other lacks, unless the order is all that differs.
  void note_list(Kind kind, const std::string& what, const Strings& a, const Strings& b, const char* separator) {
    Strings only_a = a;
    Strings only_b = b;
    remove_where(only_a, [&](const std::string& item) { return has(b, item); });
    remove_where(only_b, [&](const std::string& item) { return has(a, item); });
    if (only_a.empty() && only_b.empty()) {
      note(kind, what + ", order", join(a, separator), join(b, separator));
    } else {
      note(kind, what, join(only_a, separator), join(only_b, separator));
    }
  }

  void compare_components(const std::string& name, const Variables& a, const Variables& b) {
    if (a.empty() || b.empty()) {
      note(Kind::kVersion, name, presence_of_component(a), presence_of_component(b));
      return;
    }
    note_field(Kind::kVersion, name, "version", a, b);
    for (const std::string part : {"header", "library", "protoc"}) {
      const std::string field = part + "_version";
      const bool says_more =
          value_of(a, field) != value_of(a, "version") || value_of(b, field) != value_of(b, "version");
      if (says_more) note_field(Kind::kVersion, name + " " + part, field, a, b);
      note_field(Kind::kPaths, name + " " + part, part, a, b);
    }
    note(Kind::kBuiltFor, name + " built for", prefixed_field("CUDA ", a, "built_for_cuda"),
         prefixed_field("CUDA ", b, "built_for_cuda"));
    note(Kind::kBuiltFor, name + " built for", prefixed_field("cuDNN ", a, "built_for_cudnn"),
         prefixed_field("cuDNN ", b, "built_for_cudnn"));
    note_field(Kind::kAbi, name + " string ABI", "string_abi", a, b);
    note_field(Kind::kOutcome, name + " status", "status", a, b);
    if (describes_tools(name, a)) note_field(Kind::kTools, name, "reason", a, b);
  }

  void compare_libraries(const std::string& name, const Variables& a, const Variables& b) {
    const std::string path_a = value_of(a, "path");
    const std::string path_b = value_of(b, "path");
    const bool load_alike = !path_a.empty() && !path_b.empty() && value_of(a, "version") == value_of(b, "version") &&
                            value_of(a, "found_by") == value_of(b, "found_by");
    if (!load_alike) {
      note(Kind::kLoads, name, state_of_library(a), state_of_library(b));
    } else if (moves_.emplace(dir_name(path_a), dir_name(path_b)).second) {
      // The libraries of one directory move together.
      note(Kind::kPaths, "the directory of " + name, dir_name(path_a), dir_name(path_b));
    }
  }

  void compare_builds(const Variables& a, const Variables& b) {
    note_field(Kind::kAbi, "the build's string ABI", "string_abi", a, b);
    for (const char* field : {"command", "machine", "compiler", "glibc"}) note_field(Kind::kTools, field, field, a, b);
    note_field(Kind::kTools, "C++ standard", "cxx_standard", a, b);
    for (const char* field : {"cxxflags", "ldflags"}) {
      note_list(Kind::kFlags, field, split(value_of(a, field), " "), split(value_of(b, field), " "), " ");
    }
  }

  void compare_variables(const Variables& a, const Variables& b) {
    for (const std::string& name : keys_of_both(a, b)) {
      // These are among the build's flags.
      if (name == "CXXFLAGS" || name == "LDFLAGS") continue;
      // PATH nearly always differs, and what it chose is compared by itself.
      const Kind kind = name == "PATH" ? Kind::kPaths : Kind::kVariables;
      note_list(kind, name, split(value_of(a, name), ":"), split(value_of(b, name), ":"), ":");
    }
  }

  std::vector<Difference> differences_;
  std::set<std::pair<std::string, std::string>> moves_;
};

std::string count_of_differences(const std::vector<Difference>& differences) {
  if (differences.empty()) return "no difference";
  std::string count = counted(differences.size(), "difference");
  if (every(differences, [](const Difference& difference) { return difference.kind == DifferenceKind::kPaths; })) {
    count += ", in paths only,";
  }
  return count;
}

}  // namespace

Answer diff_reports(const SavedReport& a, const SavedReport& b, const Strings& names) {
  const std::vector<Difference> differences = Differ().differences_between(a, b);
  Answer answer;
  answer.command = "diff";
  answer.list_name = "differences";
  answer.columns = {"kind", "what", "a", "b"};
  answer.headings = answer.columns;
  for (const Difference& difference : differences) {
    answer.rows.push_back({difference_kind_name(difference.kind), difference.what, difference.a, difference.b});
  }
  answer.closing = count_of_differences(differences) + " between a = " + names[0] + " and b = " + names[1];
  return answer;
}

}  // namespace csc
