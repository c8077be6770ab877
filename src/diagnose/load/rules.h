#pragma once

// The rules about a process, one a file, and the wording that they share.

#include <cstddef>
#include <string>
#include <vector>

#include "model/facts/installed_copy.h"
#include "model/facts/process.h"
#include "model/finding.h"
#include "model/load_result.h"
#include "model/remedy.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {

// Takes the absences that it explains out of the list.
void find_builds_for_other_cuda(const ProcessFacts& facts, std::vector<Absence>& absences, Findings& findings);
void find_absent_libraries(const ProcessFacts& facts, const std::vector<Absence>& absences, Findings& findings);
void find_absent_driver(const ProcessFacts& facts, Findings& findings);
void find_old_cudnn(const ProcessFacts& facts, Findings& findings);
void find_damaged_files(const ProcessFacts& facts, Findings& findings);
void find_refused_libraries(const ProcessFacts& facts, Findings& findings);
void find_impostors(const ProcessFacts& facts, Findings& findings);
void find_stubs(const ProcessFacts& facts, Findings& findings);
void find_mixed_releases(const ProcessFacts& facts, Findings& findings);
void find_lacking_libraries(const ProcessFacts& facts, Findings& findings);
void find_symbols_from_nowhere(const ProcessFacts& facts, Findings& findings);
void find_second_copies(const ProcessFacts& facts, Findings& findings);
void find_protos_registered_twice(const ProcessFacts& facts, Findings& findings);
// Takes the absences and shortfalls that it explains out of the facts.
void find_builds_for_other_framework(ProcessFacts& facts, Findings& findings);

// Gives the findings their changes to try, and what to install.
void add_remedies(const ProcessFacts& facts, Findings& findings);

// Which rule a shortfall belongs to. What none of these claims is a library that lacks something.
bool is_impostor(const LoadedObject& object);
bool is_within_one_library(const ProcessFacts& facts, const Shortfall& shortfall);
bool is_from_nowhere(const Shortfall& shortfall);

// Of all the versions of glibc, libstdc++ and libgcc_s that the object lacks, the one that says most; or "".
std::string lacking_system_version(const ProcessFacts& facts, size_t provider);

Severity severity_of(Need need);
Severity severity_of(const ProcessFacts& facts, const std::vector<Absence>& absences);
// Whether it is the library that the user asked about, or a preload.
bool is_named_by_user(const ProcessFacts& facts, const LoadedObject& object);
Strings names_of_absences(const ProcessFacts& facts, const std::vector<Absence>& absences);
// The name of the object's component, as a list of one or none.
Strings components_of(const ProcessFacts& facts, size_t index);
// "libcudnn_ops.so.9"; the target's name for a host without one.
std::string file_name_of(const ProcessFacts& facts, size_t index);
// Who needs something, as users think of it: "cuDNN 8.9.7", "torch 2.5.1", "app".
std::string subject_of(const ProcessFacts& facts, size_t index);

// Each of these adds rows of evidence, and notes in the finding's grounds which objects it is about.

// The object's path, with its release and how it was found.
void cite_file(const std::string& label, const ProcessFacts& facts, size_t index, Finding& finding);
// Likewise the file that needs or opens it, unless that is a host that we do not know.
void cite_parent(const ProcessFacts& facts, size_t index, Finding& finding);
// One row for the absent library, and one for each file that the loader passed over.
void cite_absence(const ProcessFacts& facts, size_t index, Finding& finding);

Evidence installed_row(const std::string& label, const InstalledCopy& installed);
// "undefined symbol: f, and 3 more", or the versions that are missing.
Evidence shortfall_row(const Shortfall& shortfall);

// As the system in the sysroot would spell it.
std::string inner_path(const ProcessFacts& facts, const std::string& path);
// A shell command that puts the directories in front.
std::string advise_library_path(const ProcessFacts& facts, const Strings& dirs);

// How to make `better` load in its place.
std::vector<Advice> advise_better_copy(const ProcessFacts& facts, size_t index, const InstalledCopy& better);
// What to do first in Python, after which nothing is wrong.
std::vector<Advice> advise_cures(const ProcessFacts& facts);
// The command that installs the wheels with these libraries, and harms no package of the environment; "" if there is
// none. Where another package's pin is in the way, that becomes evidence.
std::string advise_wheels(const ProcessFacts& facts, const Strings& sonames, const Version& cuda, Finding& finding);
// For a Python package, a release that fits a CUDA and cuDNN of this machine; else "".
std::string advise_release(const ProcessFacts& facts, const Version& built_for);

}  // namespace csc
