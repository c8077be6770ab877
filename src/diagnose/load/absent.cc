// Libraries that the loader would not find. Those that are absent for the same reason have one cure, and so share a
// finding.

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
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
#include "model/library_name.h"
#include "model/load_result.h"
#include "model/remedy.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

enum class WhyAbsent { kPreload, kInterpreter, kStaleCache, kOffPath, kOtherMachine, kNvidiaNowhere, kOtherNowhere };

WhyAbsent why_absent(const ProcessFacts& facts, const Absence& absence) {
  const LoadedObject& object = facts.loads.objects[absence.index];
  if (object.found_by != FoundBy::kNothing) return WhyAbsent::kPreload;
  if (object.name == facts.loads.objects[0].elf->interpreter) return WhyAbsent::kInterpreter;
  if (absence.copy) {
    const bool reads_cache = !facts.loads.objects[object.parent].elf->no_default_dirs;
    if (reads_cache && !absence.copy->conf_file.empty()) return WhyAbsent::kStaleCache;
    return WhyAbsent::kOffPath;
  }
  if (any(object.searched, [](const SearchStep& step) { return step.obstacle == Obstacle::kOtherMachine; })) {
    return WhyAbsent::kOtherMachine;
  }
  if (is_nvidia_library(object.name)) return WhyAbsent::kNvidiaNowhere;
  return WhyAbsent::kOtherNowhere;
}

class AbsenceWriter {
 public:
  AbsenceWriter(const ProcessFacts& facts, const std::vector<Absence>& members)
      : facts_(facts),
        members_(members),
        lead_(facts.loads.objects[members[0].index]),
        subject_(subject_of(facts, lead_.parent)),
        names_(names_of_absences(facts, members)) {
    finding_.code = Code::kLibraryNotFound;
    finding_.severity = severity_of(facts, members);
    finding_.grounds.cause = join(names_, " ");
    for (const Absence& absence : members) {
      cite_absence(facts, absence.index, finding_);
      add_all_once(finding_.components, components_of(facts, absence.index));
    }
  }

  Finding write(WhyAbsent reason) {
    switch (reason) {
      case WhyAbsent::kPreload:
        write_preload();
        break;
      case WhyAbsent::kInterpreter:
        write_interpreter();
        break;
      case WhyAbsent::kStaleCache:
        write_stale_cache();
        break;
      case WhyAbsent::kOffPath:
        write_off_path();
        break;
      case WhyAbsent::kOtherMachine:
        write_other_machine();
        break;
      case WhyAbsent::kNvidiaNowhere:
      case WhyAbsent::kOtherNowhere:
        write_nowhere(reason == WhyAbsent::kNvidiaNowhere);
        break;
    }
    return finding_;
  }

 private:
  [[nodiscard]] std::string is_or_are() const { return names_.size() == 1 ? "is" : "are"; }

  void write_preload() {
    const std::string list = found_by_name(lead_.found_by);
    finding_.summary = list + " names " + brief_list(names_) + ", which the loader would not find";
    finding_.evidence = {{"effect", "the loader complains, and goes on without it"}};
    finding_.fixes = {"correct the name in " + list + ", or remove it"};
    // The fault is in the list, so there is nothing to install.
    finding_.grounds.objects.clear();
  }

  void write_interpreter() {
    finding_.summary = subject_ + " names a loader that is not here: " + lead_.name;
    finding_.evidence.push_back({"effect", "starting it fails with 'No such file or directory'"});
    finding_.fixes = {
        other_way("install the C library that it was linked for, or pass --sysroot with the root that has it")};
  }

  void write_stale_cache() {
    finding_.summary =
        brief_list(names_) + " " + is_or_are() + " in a directory of ld.so.conf, but not yet in the loader's cache";
    finding_.grounds.cause = "a stale cache";
    for (const Absence& absence : members_) {
      if (absence.copy) add_row({"directory", dir_name(absence.copy->library), absence.copy->conf_file});
    }
    finding_.fixes = {facts_.sysroot.empty() ? "run ldconfig as root" : "run ldconfig in the sysroot"};
  }

  void write_off_path() {
    finding_.summary = subject_ + " needs " + brief_list(names_) + ", which " + is_or_are() +
                       " on this machine but off the loader's path";
    finding_.grounds.cause = "off the path: " + join(facts_.repair_path, ":");
    for (const Absence& absence : members_) {
      if (absence.copy) add_directory_of(*absence.copy);
    }
    // The mended path also replaces the libraries that are for another CUDA.
    for (const Clash& clash : facts_.clashes) {
      if (!clash.better) continue;
      if (!has(finding_.grounds.objects, clash.library)) cite_file("wrong copy", facts_, clash.library, finding_);
      add_directory_of(*clash.better);
      add_all_once(finding_.components, components_of(facts_, clash.library));
    }
    Strings hidden = facts_.unrepaired;
    remove_where(hidden, [&](const std::string& name) { return facts_.loads.find(name) != nullptr; });
    if (!hidden.empty()) {
      add_row({"then missing", in_words(hidden), "needed by what is in these directories, and not found anywhere"});
    }
    finding_.fixes = advise_cures(facts_);
    finding_.fixes.emplace_back(advise_library_path(facts_, facts_.repair_path));
    if (!facts_.target.has_host && facts_.target.package.empty()) {
      finding_.fixes.emplace_back("if its host has loaded them by then, say so with --preload");
    }
  }

  void write_other_machine() {
    finding_.code = Code::kWrongArchitecture;
    finding_.summary = subject_ + " needs " + brief_list(names_) + " for " + facts_.machine +
                       ", but the loader finds only a file for another architecture";
    finding_.fixes = {other_way("install the build for " + facts_.machine)};
  }

  void write_nowhere(bool are_nvidias) {
    constexpr size_t kMostOthers = 2;
    const Version cuda = cuda_for(facts_, lead_.parent);
    finding_.summary = nowhere_headline(are_nvidias, cuda);
    if (are_nvidias) {
      // Processes that miss different parts of one CUDA have one cause.
      finding_.grounds.cause = "NVIDIA's libraries for CUDA " + cuda.text();
      if (is_addon_library(lead_.name)) finding_.grounds.cause += " and an add-on";
    }
    for (const Absence& absence : members_) {
      for (size_t i = 0; i < std::min(absence.others.size(), kMostOthers); ++i) {
        add_row(installed_row("not the same", absence.others[i]));
      }
    }
    if (finding_.severity != Severity::kError) add_row({"risk", "it fails once it uses what they provide"});

    const std::string wheels = advise_wheels(facts_, names_, cuda, finding_);
    finding_.fixes = advise_cures(facts_);
    if (wheels.empty() || facts_.target.package.empty()) finding_.fixes.push_back(general_advice());
    if (!wheels.empty()) finding_.fixes.push_back(install_command(wheels));
    if (!are_nvidias) return;
    if (const std::string release = advise_release(facts_, cuda); !release.empty()) {
      finding_.fixes.push_back(other_way(release));
    }
  }

  [[nodiscard]] std::string nowhere_headline(bool are_nvidias, const Version& cuda) const {
    if (const std::optional<std::string> headline = other_major_headline()) return *headline;
    if (is_named_by_user(facts_, lead_)) return brief_list(names_) + " " + is_or_are() + " not found anywhere";
    std::string subject = subject_;
    if (are_nvidias && cuda.known() && !is_part_of_its_user()) subject += ", built for CUDA " + cuda.text() + ",";
    return subject + " needs " + brief_list(names_) + ", which was not found anywhere";
  }

  // "app needs cuDNN 9; this machine has cuDNN 8.9.7", if that is all there is to say.
  [[nodiscard]] std::optional<std::string> other_major_headline() const {
    const Component* component = component_of_library(lead_.name);
    if (component == nullptr || !component->nvidia || is_toolkit_library(lead_.name) || lead_.late) return std::nullopt;
    if (any(names_, [&](const std::string& name) { return component_of_library(name) != component; }))
      return std::nullopt;
    const InstalledCopy* other =
        first(members_[0].others, [&](const InstalledCopy& copy) { return base_name(copy.library) != lead_.name; });
    if (other == nullptr) return std::nullopt;
    return subject_ + " needs " + titled(*component, name_version(lead_.name).first(1)) + "; this machine has " +
           titled(*component, other->version);
  }

  // Such as a sub-library of cuDNN.
  [[nodiscard]] bool is_part_of_its_user() const {
    return lead_.opened && facts_.identities[lead_.parent].component != nullptr &&
           components_of(facts_, lead_.parent) == components_of(facts_, members_[0].index);
  }

  [[nodiscard]] Advice general_advice() const {
    if (starts_with(names_[0], "libnvdla_compiler"))
      return install_command("apt install nvidia-l4t-dla-compiler  # on JetPack 6");
    if (is_driver_library(names_[0]))
      return other_way("install the driver's package that has " + names_[0] +
                       "; in a container, add it to NVIDIA_DRIVER_CAPABILITIES");
    if (!is_part_of_its_user()) return advise_installing(names_[0]);
    return other_way("install the whole of " + subject_ + ", and put its directory on the loader's path");
  }

  void add_directory_of(const InstalledCopy& copy) {
    add_row({"directory", dir_name(copy.library), copy.prefix.origin.text()});
  }

  void add_row(const Evidence& row) {
    const auto is_same = [&](const Evidence& known) { return known.label == row.label && known.text == row.text; };
    if (!any(finding_.evidence, is_same)) finding_.evidence.push_back(row);
  }

  const ProcessFacts& facts_;
  const std::vector<Absence>& members_;
  const LoadedObject& lead_;
  std::string subject_;
  Strings names_;
  Finding finding_;
};

}  // namespace

void find_absent_libraries(const ProcessFacts& facts, const std::vector<Absence>& absences, Findings& findings) {
  std::map<WhyAbsent, std::vector<Absence>> groups;
  for (const Absence& absence : absences) groups[why_absent(facts, absence)].push_back(absence);
  // Without its loader, a program's other needs say nothing new.
  const bool lacks_loader = groups.count(WhyAbsent::kInterpreter) != 0;
  for (const auto& [reason, members] : groups) {
    if (!lacks_loader || reason == WhyAbsent::kInterpreter) {
      findings.push_back(AbsenceWriter(facts, members).write(reason));
    }
  }
}

void find_absent_driver(const ProcessFacts& facts, Findings& findings) {
  Finding finding;
  finding.code = Code::kLibraryNotFound;
  finding.severity = Severity::kNote;
  finding.summary = "part of NVIDIA's driver is not here, which is normal without a GPU";
  for (const LoadedObject& object : facts.loads.objects) {
    if (!object.path.empty() || !is_excused_driver_part(facts, object.name)) continue;
    cite_absence(facts, facts.loads.index_of(object), finding);
    if (is_cuda_driver(object.name)) {
      finding.summary = "there is no NVIDIA driver here, which is normal without a GPU";
      finding.grounds.is_machine_wide = true;
    }
  }
  if (!finding.grounds.objects.empty()) findings.push_back(finding);
}

}  // namespace csc
