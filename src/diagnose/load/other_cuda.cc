// A file was built for another CUDA major. Either that CUDA's libraries are absent while the machine has another's, or
// a library such as cuDNN loads under the right name, and brings a second CUDA into the process.

#include <cstddef>
#include <string>
#include <vector>

#include "components/library_names.h"
#include "components/process_cuda.h"
#include "diagnose/causes/causes.h"
#include "diagnose/load/rules.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/installed_copy.h"
#include "model/facts/process.h"
#include "model/finding.h"
#include "model/load_result.h"
#include "model/remedy.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// The CUDA that an absent library belongs to, if this machine has others but not that one.
Version foreign_cuda(const ProcessFacts& facts, const Absence& absence) {
  const LoadedObject& object = facts.loads.objects[absence.index];
  const std::vector<int> majors = cuda_majors_of(object.name);
  if (majors.empty() || absence.copy || facts.cudas.empty() || is_opened_part(object.name)) return {};
  const Version users_cuda = cuda_needed_by(facts, object.parent);
  Version wanted = users_cuda;
  if (!has(majors, wanted.at(0))) wanted = {{majors.back()}};
  const bool is_installed = any(facts.cudas, [&](const InstalledCopy& cuda) {
    // Where the name fits two majors and nothing else tells, either will do.
    if (!users_cuda.known()) return has(majors, cuda.version.at(0));
    return compare(cuda.version, wanted) == 0;
  });
  if (is_installed) return {};
  return wanted;
}

// What else its users lack of NVIDIA's would have to be for that CUDA too. An add-on is a choice of its own.
bool belongs_to_cuda(const ProcessFacts& facts, const Absence& absence, const Version& cuda) {
  if (const Version own = foreign_cuda(facts, absence); own.known()) return own.parts == cuda.parts;
  const LoadedObject& object = facts.loads.objects[absence.index];
  return is_nvidia_library(object.name) && !is_addon_library(object.name) && !is_sublibrary(object.name) &&
         cuda_needed_by(facts, object.parent).parts == cuda.parts;
}

Finding user_of_other_cuda(const ProcessFacts& facts, size_t user, const Version& wanted) {
  OtherCudaBuild build;
  build.witness = Witness::kProcess;
  build.subject = subject_of(facts, user);
  build.component = facts.identities[user].component;
  build.product = facts.target.package.empty() ? file_name_of(facts, user) : facts.target.package;
  build.built_for = wanted;
  for (const InstalledCopy& cuda : facts.cudas) build.at_hand.push_back(cuda.version);
  Finding finding = other_cuda_build(build);
  // For a Python package, we may know which release that is.
  const std::string release = advise_release(facts, wanted);
  if (build.component == nullptr && !release.empty()) finding.fixes = {other_way(release)};
  return finding;
}

Finding built_for_absent_cuda(const ProcessFacts& facts, size_t user, const Version& wanted,
                              const std::vector<Absence>& members) {
  Finding finding = user_of_other_cuda(facts, user, wanted);
  finding.severity = severity_of(facts, members);
  finding.components = components_of(facts, user);
  finding.grounds.cause = "CUDA " + wanted.text();
  if (!facts.loads.objects[user].path.empty()) cite_file("file", facts, user, finding);
  for (const Absence& absence : members) cite_absence(facts, absence.index, finding);

  Strings to_install = names_of_absences(facts, members);
  for (const Clash& clash : facts.clashes) {
    if (compare(cuda_needed_by(facts, clash.user), wanted) != 0) continue;
    cite_file("wrong copy", facts, clash.library, finding);
    add_all_once(finding.components, components_of(facts, clash.library));
    to_install.push_back(facts.loads.objects[clash.library].name);
  }
  for (const InstalledCopy& cuda : facts.cudas) {
    finding.evidence.push_back({"CUDA " + cuda.version.text(), dir_name(cuda.library), cuda.prefix.origin.text()});
  }

  const std::string beside = "install CUDA " + wanted.text() + "'s libraries beside this machine's";
  if (const std::string wheels = advise_wheels(facts, to_install, wanted, finding); !wheels.empty()) {
    finding.fixes.push_back(install_command(beside + ": " + wheels));
  } else if (!any(finding.evidence, [](const Evidence& row) { return row.role == Evidence::Role::kConflict; })) {
    finding.fixes.push_back(other_way(beside + ", and add their directory to LD_LIBRARY_PATH"));
  }
  return finding;
}

Finding two_cudas(const ProcessFacts& facts, const Clash& clash) {
  const Identity& library = facts.identities[clash.library];
  const Version wanted = cuda_needed_by(facts, clash.user);
  Finding finding =
      error_finding(Code::kCudaMajorMismatch,
                    concat({subject_of(facts, clash.user), " was built for CUDA ", wanted.text(), ", but would load a ",
                            titled(*library.component, library.release), " for CUDA ", library.cuda.text()}));
  finding.severity = library.component->only_on_request ? Severity::kNote : Severity::kWarning;
  finding.components = components_of(facts, clash.library);
  finding.grounds.cause = facts.loads.objects[clash.library].path;
  cite_file("file", facts, clash.user, finding);
  cite_file("loads", facts, clash.library, finding);
  finding.evidence.push_back({"risk", "two CUDA releases in one process, and the driver must be new enough for both"});

  finding.fixes = advise_cures(facts);
  if (clash.better) {
    finding.evidence.push_back(installed_row("not used", *clash.better));
    append(finding.fixes, advise_better_copy(facts, clash.library, *clash.better));
    return finding;
  }
  if (const std::string wheels = advise_wheels(facts, {facts.loads.objects[clash.library].name}, wanted, finding);
      !wheels.empty()) {
    finding.fixes.push_back(install_command(wheels));
  } else {
    finding.fixes.push_back(
        other_way("use " + a_or_an(library.component->title) + " for CUDA " + wanted.first(1).text()));
  }
  if (const std::string release = advise_release(facts, wanted); !release.empty()) {
    finding.fixes.push_back(other_way(release));
  }
  return finding;
}

}  // namespace

void find_builds_for_other_cuda(const ProcessFacts& facts, std::vector<Absence>& absences, Findings& findings) {
  std::vector<std::vector<int>> reported_majors;
  const auto is_foreign = [&](const Absence& absence) { return foreign_cuda(facts, absence).known(); };
  while (const Absence* lead = first(absences, is_foreign)) {
    const Version wanted = foreign_cuda(facts, *lead);
    const size_t user = facts.loads.objects[lead->index].parent;
    std::vector<Absence> members = absences;
    remove_where(members, [&](const Absence& absence) { return !belongs_to_cuda(facts, absence, wanted); });
    remove_where(absences, [&](const Absence& absence) { return belongs_to_cuda(facts, absence, wanted); });
    findings.push_back(built_for_absent_cuda(facts, user, wanted, members));
    reported_majors.push_back(wanted.first(1).parts);
  }

  const bool path_gets_mended = any(absences, [](const Absence& absence) { return absence.copy.has_value(); });
  for (const Clash& clash : facts.clashes) {
    // A build that has to go anyway needs no second finding, nor does a library that the mended path replaces.
    const LoadedObject& library = facts.loads.objects[clash.library];
    const bool is_reported = has(reported_majors, facts.identities[clash.library].cuda.parts) ||
                             has(reported_majors, cuda_needed_by(facts, clash.user).first(1).parts);
    const bool gets_replaced = path_gets_mended && clash.better && library.found_by != FoundBy::kRpath;
    if (!is_reported && !gets_replaced && !is_impostor(library)) findings.push_back(two_cudas(facts, clash));
  }
}

}  // namespace csc
