// Shared libraries that were not found by their SONAMEs, and DLLs.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "components/library_names.h"
#include "components/names_in_logs.h"
#include "components/python/package.h"
#include "components/python/registry.h"
#include "components/registry.h"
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
#include "util/shell.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// The libraries of one group have one cure, and so share a finding.
enum class LibraryGroup { kNvidia, kDriver, kZlibOfCudnn, kFramework, kOtherOfStack, kAddon, kOptional, kUnrelated };
using LostLibraries = std::vector<const LostLibrary*>;

LibraryGroup group_of_library(const LostLibrary& library) {
  const std::string soname = as_soname(library.name);
  const std::string link = link_name(soname);
  if (is_driver_library(soname)) return LibraryGroup::kDriver;
  // TensorFlow looks for TensorRT and CUPTI at each start, and NCCL for its plugins.
  const bool is_extra = is_addon_library(soname) || link == "cupti" || !is_nvidia_library(soname);
  if (starts_with(link, "nccl-") || (library.is_dispensable && is_extra)) return LibraryGroup::kOptional;
  if (is_addon_library(soname)) return LibraryGroup::kAddon;
  if (is_nvidia_library(soname)) return LibraryGroup::kNvidia;
  if (link == "zlibwapi" || (link == "z" && contains(library.user, "cudnn"))) return LibraryGroup::kZlibOfCudnn;
  // On Windows, torch names the DLL whose needs are not met.
  if (!is_dll(library.name) && !framework_of_library(soname).empty()) return LibraryGroup::kFramework;
  if (is_library_of_stack(soname) || is_nvidia_library(library.user)) return LibraryGroup::kOtherOfStack;
  return LibraryGroup::kUnrelated;
}

// The CUDA major that one of the names gives away.
Version cuda_of_lost_libraries(const LostLibraries& libraries) {
  Version cuda;
  for (const LostLibrary* library : libraries) {
    const std::vector<int> majors = cuda_majors_of(as_soname(library->name));
    if (majors.size() == 1) cuda = {majors};
  }
  return cuda;
}

// The component that asked for the library, unless the library is a part of it.
const Component* asking_component(const LostLibrary& library) {
  const Component* user = component_of_library(as_soname(base_name(library.user)));
  return user == component_of_library(as_soname(library.name)) ? nullptr : user;
}

std::string name_of_asker(const LostLibrary& library) {
  if (const Component* component = asking_component(library)) return component->title;
  if (!library.package.empty()) return library.package;
  return "the program";
}

// The releases of a Python package that are built for the CUDA at hand or, if that is unknown, for any other.
void advise_fitting_releases(const LogFacts& facts, const LostLibrary& library, const Version& lacking,
                             Finding& finding) {
  const PythonPackage* package = find_python_package(library.package);
  if (package == nullptr || asking_component(library) != nullptr) return;
  Version at_hand = facts.context.cuda.version;
  if (const LocalComponent* local = facts.local(cuda_component())) at_hand = local->copy.version;
  for (const PythonRelease& release : package->releases) {
    const bool is_first_for_its_cuda = fitting_release(*package, release.cuda, 0) == &release;
    if (!is_first_for_its_cuda || release.cuda == lacking.at(0) || contains(release.command, kInstalledDistribution))
      continue;
    if (at_hand.known() && release.cuda != at_hand.at(0)) continue;
    std::string stack = "CUDA " + std::to_string(release.cuda);
    if (release.cudnn != 0) stack += " and cuDNN " + std::to_string(release.cudnn);
    finding.fixes.emplace_back(release.command + "  # for " + stack);
  }
}

void advise_getting_libraries(const LogFacts& facts, const LostLibrary& library, const Version& cuda,
                              Finding& finding) {
  const Component* asker = asking_component(library);
  if (asker != nullptr && cuda.known()) {
    finding.fixes = {"install the build of " + asker->title + " for the CUDA that the program uses; if that is CUDA " +
                     cuda.text() + ", put the toolkit's library directory on LD_LIBRARY_PATH"};
    finding.remedies.wanted.clear();
    return;
  }
  if (is_dll(library.name)) {
    finding.fixes = {"install that very release and put its bin directory on PATH, or use a build of " +
                     name_of_asker(library) + " for the release that is there"};
    finding.remedies.wanted.clear();
  } else {
    finding.fixes = {"install that very release and put its directory on LD_LIBRARY_PATH, or use a build of " +
                     name_of_asker(library) +
                     " for the release that is there; a symlink to another major version does not work"};
  }
  if (contains(library.line.text, "Error code 126") && starts_with(library.name, "cudnn_")) {
    finding.fixes.emplace_back(
        "if that file is there, it lacks a DLL of its own; cuDNN 8.3 to 8.9.3 need zlibwapi.dll on PATH");
  }
  if (cuda.known()) advise_fitting_releases(facts, library, cuda, finding);
}

Finding libraries_not_found(const LogFacts& facts, const LostLibraries& libraries) {
  Strings names;
  for (const LostLibrary* library : libraries) names.push_back(library->name);
  Finding finding = error_finding(Code::kLibraryNotFound, "the loader did not find " + brief_list(names));
  const LostLibrary& lead = *libraries[0];
  const Version cuda = cuda_of_lost_libraries(libraries);
  if (cuda.known()) finding.summary += "; " + name_of_asker(lead) + " was built for CUDA " + cuda.text();
  if (!lead.user.empty()) finding.evidence.push_back({"needed by", shortened(lead.user)});

  Strings dirs;
  const LostLibrary* absent = nullptr;
  for (const LostLibrary* library : libraries) {
    const Component* component = component_of_library(as_soname(library->name));
    const bool is_first_of_component = component != nullptr && !has(finding.components, component->name);
    if (is_first_of_component) finding.components.push_back(component->name);
    if (library->local_path.empty()) {
      if (absent == nullptr) absent = library;
      const std::optional<InstalledCopy>& other = library->local_other;
      if (is_first_of_component && other)
        finding.evidence.push_back(local_row(other->library + " is not the same", *other));
      add_wanted(wanted_for_library({library->name, cuda, other ? other->library : ""}), finding);
    } else if (!has(dirs, dir_name(library->local_path))) {
      dirs.push_back(dir_name(library->local_path));
      finding.evidence.push_back(local_row(library->local_path));
    }
  }

  // A directory that has only some of the libraries cures nothing.
  if (absent == nullptr) {
    finding.fixes = {shell_prepend("LD_LIBRARY_PATH", dirs)};
  } else {
    advise_getting_libraries(facts, *absent, cuda, finding);
  }
  return finding;
}

void adapt_to_group(LibraryGroup group, const LostLibrary& lead, Finding& finding) {
  switch (group) {
    case LibraryGroup::kDriver:
      finding.summary += ", which comes with NVIDIA's driver";
      finding.fixes = {
          "install the driver; start a container with --gpus all; to link without a GPU, use -L with the toolkit's "
          "stubs directory"};
      if (lead.name == "libcuda.so")
        finding.fixes.emplace_back(
            "if libcuda.so.1 is there, install the driver's development package, or link libcuda.so to it");
      break;
    case LibraryGroup::kZlibOfCudnn:
      finding.summary += ", which cuDNN 8 needs";
      finding.fixes = {"install zlib; on Windows, put the directory of the 64-bit zlibwapi.dll on PATH"};
      break;
    case LibraryGroup::kFramework: {
      const std::string framework = framework_of_library(lead.name);
      finding.summary +=
          "; what needs it was built for another release or build of " + framework + ", or was loaded before it";
      finding.fixes = {"install the extension's build for this " + framework + " and its CUDA, or build it again",
                       "import " + framework + " first, or put its library directory on LD_LIBRARY_PATH"};
      break;
    }
    case LibraryGroup::kOptional:
      finding.severity = Severity::kNote;
      finding.summary = "the program looked for the optional " + lead.name + ", and went on without it";
      finding.fixes = {"nothing needs to change, unless you want to use that library"};
      break;
    case LibraryGroup::kUnrelated:
      finding.severity = Severity::kWarning;
      finding.summary += ", which is not part of the CUDA stack";
      if (lead.local_path.empty())
        finding.fixes = {"install the package that has it, or put its directory on the loader's path"};
      break;
    case LibraryGroup::kNvidia:
    case LibraryGroup::kOtherOfStack:
    case LibraryGroup::kAddon:
      break;
  }
}

// TensorFlow tries CUDA's libraries on every machine. Without a driver, or with no more than the runtime tried, nothing
// shows that there is a GPU to use.
bool may_have_no_gpu(const LogFacts& facts, const LostLibraries& libraries) {
  if (!every(libraries, [](const LostLibrary* library) { return library->is_dispensable; })) return false;
  if (libraries.size() == 1 && link_name(as_soname(libraries[0]->name)) == "cudart") return true;
  return facts.context.lacks_driver ||
         any(facts.libraries, [](const LostLibrary& library) { return is_cuda_driver(as_soname(library.name)); });
}

}  // namespace

void explain_lost_libraries(const LogFacts& facts, Findings& findings) {
  std::map<LibraryGroup, LostLibraries> groups;
  for (const LostLibrary& library : facts.libraries) {
    if (link_name(as_soname(library.name)).empty()) continue;
    LostLibraries& group = groups[group_of_library(library)];
    const LostLibrary** same = first(group, [&](const LostLibrary* earlier) { return earlier->name == library.name; });
    if (same == nullptr) {
      group.push_back(&library);
    } else if ((*same)->line.was_survived && !library.line.was_survived) {
      *same = &library;
    }
  }
  for (auto& [group, libraries] : groups) {
    // What stopped the run comes first.
    sort_by(libraries, [](const LostLibrary* library) { return library->line.was_survived; });
    Finding finding = libraries_not_found(facts, libraries);
    if (may_have_no_gpu(facts, libraries)) finding.severity = Severity::kWarning;
    adapt_to_group(group, *libraries[0], finding);
    quote_log(libraries[0]->line, finding);
    findings.push_back(finding);
  }
}

bool follows_from_lost_library(const LogFacts& facts, const LostSymbol& symbol) {
  // cuDNN says "Invalid handle. Cannot load symbol" after a sub-library did not load.
  if (symbol.missed_by == LostSymbol::MissedBy::kDlsym) return !facts.libraries.empty();
  if (symbol.at_run_time() || symbol.component == nullptr) return false;
  // A linker that did not find a library misses all its symbols too.
  return any(facts.libraries, [&](const LostLibrary& library) {
    return library.by_linker && component_of_library(library.name) == symbol.component;
  });
}

}  // namespace csc
