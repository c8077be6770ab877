// Headers that the compiler did not find, and libraries that the linker did not.

#include <set>
#include <string>

#include "components/library_names.h"
#include "components/names_in_logs.h"
#include "diagnose/causes/causes.h"
#include "diagnose/log/rules.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/installed_copy.h"
#include "model/facts/log.h"
#include "model/finding.h"
#include "model/library_name.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

Finding header_of_other_protoc(const LostFile& file) {
  OtherProtoc mismatch{Witness::kBuildLog};
  mismatch.lacking_header = file.name;
  return other_protoc(mismatch);
}

std::string advise_linking_copy(const InstalledCopy& copy) {
  // -l finds no file with a version in its name, which is all that a wheel has.
  if (contains(base_name(copy.library), ".so.")) return "link that file by its path";
  return "add -L" + dir_name(copy.library) + " to the linker's flags";
}

Finding file_not_found(const LogFacts& facts, const LostFile& file) {
  const Component& component = *file.component;
  const std::string start = file.is_header ? "the compiler did not find " : "the linker did not find lib";
  Finding finding = error_finding(Code::kBuildFlagMissing, start + file.name + " of " + component.title);
  const LocalComponent* local = facts.local(component);
  if (local != nullptr && !file.is_header) {
    finding.evidence = {local_row(local->copy.library, local->copy)};
    finding.fixes = {advise_linking_copy(local->copy)};
  } else if (local != nullptr && !file.local_include_dir.empty()) {
    finding.evidence = {local_row(path_join(file.local_include_dir, file.name), local->copy)};
    finding.fixes = {"add -I" + file.local_include_dir + " to the compiler's flags"};
  } else {
    const std::string flag = file.is_header ? "-I" : "-L";
    finding.code = Code::kComponentNotFound;
    finding.fixes = {"install it with its development files, or name its directory with " + flag};
    finding.remedies.wanted = {{&component.package}};
  }
  if (!file.is_header && is_driver_library("lib" + file.name + ".so") && local == nullptr) {
    finding.fixes = {"add the toolkit's lib64/stubs directory to LIBRARY_PATH, or name it with -L"};
    finding.remedies.wanted.clear();
  }
  for (const SeparateHeaders& part : component.separate_headers) {
    if (!starts_with(file.name, part.prefix) || !file.local_include_dir.empty()) continue;
    finding.fixes = {part.advice};
    finding.remedies.wanted.clear();
  }
  return finding;
}

Finding removed_header(const Component& component, const RemovedApi& api) {
  // NVTX's own numbers do not tell when its headers moved.
  std::string release = "newer releases of " + component.title;
  if (api.release.known()) release = titled(component, api.release);
  Finding finding = error_finding(Code::kSourceIncompatible,
                                  "the compiler did not find " + api.name + ", which " + release + " removed");
  finding.fixes = {"include " + api.successor +
                   " in its place, or install an older release with its development files"};
  return finding;
}

Finding explain_file(const LogFacts& facts, const LostFile& file) {
  if (is_header_of_some_protocs(file.name)) return header_of_other_protoc(file);
  const RemovedApi* removed = removed_api(*file.component, file.name);
  if (removed != nullptr && file.local_include_dir.empty()) return removed_header(*file.component, *removed);
  return file_not_found(facts, file);
}

bool is_for_other_processor(const LostFile& file, const Findings& findings) {
  return !file.is_header && any(findings, [&](const Finding& finding) {
    return finding.code == Code::kWrongArchitecture && finding.grounds.log_line <= file.line.number &&
           contains(finding.grounds.cause, "lib" + file.name + ".");
  });
}

}  // namespace

Finding file_for_other_processor(const std::string& file) {
  Finding finding = error_finding(Code::kWrongArchitecture, file + " is for another architecture");
  finding.fixes = {"install the library for the architecture that you build for"};
  finding.grounds.cause = file;
  return finding;
}

void explain_skipped_libraries(const LogFacts& facts, Findings& findings) {
  for (const SkippedLibrary& skipped : facts.skipped_libraries) {
    // The linker skips such a file harmlessly, unless it then finds no other.
    const std::string name = link_name(skipped.path);
    if (!any(facts.files, [&](const LostFile& file) { return !file.is_header && file.name == name; })) continue;
    findings.push_back(file_for_other_processor(skipped.path));
    quote_log(skipped.line, findings.back());
  }
}

void explain_lost_files(const LogFacts& facts, Findings& findings) {
  std::set<const Component*> reported;
  for (const LostFile& file : facts.files) {
    if (file.component == nullptr || is_for_other_processor(file, findings)) continue;
    if (!reported.insert(file.component).second) continue;
    Finding finding = explain_file(facts, file);
    finding.components = {file.component->name};
    quote_log(file.line, finding);
    findings.push_back(finding);
  }
}

}  // namespace csc
