#include <cstddef>
#include <map>
#include <string>

#include "components/library_names.h"
#include "diagnose/causes/causes.h"
#include "diagnose/stack/advice.h"
#include "diagnose/stack/rules.h"
#include "model/change.h"
#include "model/code.h"
#include "model/command.h"
#include "model/facts/stack.h"
#include "model/finding.h"
#include "model/load_result.h"
#include "model/run_path.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

// Libraries that are missing for one reason: they lie in one directory off the path, or (with no directory) nowhere.
struct Misses {
  Strings names;
  Strings components;
  std::string needed_by;
  bool late = true;
};

std::map<std::string, Misses> misses_by_directory(const Facts& facts, const Program& program, const LoadResult& loads,
                                                  const Findings& findings) {
  std::map<std::string, Misses> groups;
  for (size_t i = 1; i < loads.objects.size(); ++i) {
    const LoadedObject& object = loads.objects[i];
    if (!loads.find(object.name)->path.empty() || object.need == Need::kOptional || is_driver_library(object.name))
      continue;
    // The real loader has the last word.
    if (object.late ? program.link_failed() : program.run_today.passed()) continue;
    const Strings owners = owners_of(facts, program, loads, i);
    const LoadedObject* linked = program.as_linked.find(object.name);
    const bool nowhere = linked == nullptr || linked->path.empty() || base_name(dir_name(linked->path)) == "stubs";
    const bool of_other_cuda = has_finding(findings, owners[0], {Code::kCudaMajorMismatch, Code::kMixedReleases});
    if ((nowhere || of_other_cuda) && is_explained(findings, owners[0])) continue;
    Misses& group = groups[nowhere ? "" : dir_name(linked->path)];
    group.names.push_back(object.name);
    add_all_once(group.components, owners);
    if (group.needed_by.empty() && object.parent != 0) group.needed_by = loads.objects[object.parent].path;
    group.late = group.late && object.late;
  }
  return groups;
}

void add_miss_evidence(Finding& finding, const Facts& facts, const Program& program, const Misses& misses) {
  if (!misses.needed_by.empty() && misses.late) {
    finding.evidence.push_back({"opened by", misses.needed_by, "on first use; ldd does not show it"});
  } else if (!misses.needed_by.empty()) {
    finding.evidence.push_back({"needed by", misses.needed_by});
  }
  if (const std::string line = line_with(program.link_messages, {misses.names[0]}); !line.empty()) {
    finding.evidence.push_back(proof_line(facts, before(line, " (try using")));
  } else if (program.run_today.failed() && contains_any(program.run_today.outcome.output, misses.names)) {
    finding.evidence.push_back(proof_line(facts, failure_line(program.run_today.outcome)));
  }
}

Finding found_nowhere(const Facts& facts, const Program& program, const Misses& misses) {
  // What only a stub stands in for, or is opened on first use, may well be on the machine that runs the program.
  const bool certain = program.failed() || (!misses.late && !misses.needed_by.empty());
  Finding finding{Code::kLibraryNotFound, certain ? Severity::kError : Severity::kWarning, misses.components,
                  "found no " + brief_list(misses.names) + " on the loader's path or among the build's directories"};
  add_miss_evidence(finding, facts, program, misses);
  finding.fixes = {advise_installing(misses.names[0])};
  return finding;
}

Finding off_the_path(const Facts& facts, const Program& program, const std::string& directory, const Misses& misses) {
  Finding finding{Code::kLibraryNotFound, Severity::kWarning, misses.components,
                  "at run time the loader would not find " + brief_list(misses.names)};
  finding.evidence = {{"directory", directory, "not on the run-time path"}};
  add_miss_evidence(finding, facts, program, misses);
  // A RUNPATH serves only the program's own needs; an RPATH serves its libraries too.
  Strings words = {"-rpath", directory};
  if (!misses.needed_by.empty()) prepend(words, {"--disable-new-dtags"});
  propose(finding, {{Edit::Kind::kLinkLast, linker_flags(words)}});
  finding.fixes.emplace_back("add " + shell_quote(directory) + " to LD_LIBRARY_PATH when the program runs");
  return finding;
}

}  // namespace

void find_missing_libraries(const Facts& facts, Findings& findings) {
  for (const Program* program : facts.programs()) {
    if (!program->today() && !(program->link_failed() && contains(program->link_messages, ", not found"))) continue;
    const LoadResult& loads = program->today() ? *program->today() : program->as_linked;
    for (const auto& [directory, misses] : misses_by_directory(facts, *program, loads, findings)) {
      if (directory.empty()) {
        report(findings, found_nowhere(facts, *program, misses));
      } else {
        report(findings, off_the_path(facts, *program, directory, misses));
      }
    }
  }
}

}  // namespace csc
