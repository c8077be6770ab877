#include "commands/load/load.h"

#include <algorithm>
#include <cstddef>
#include <list>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "commands/load/request.h"
#include "commands/load/summary.h"
#include "components/process_cuda.h"
#include "components/python/environment.h"
#include "diagnose/load/diagnose_process.h"
#include "gather/destination/destination.h"
#include "gather/installations/inventory.h"
#include "gather/installations/search.h"
#include "gather/installations/system_inspector.h"
#include "gather/processes/file_targets.h"
#include "gather/processes/inspect.h"
#include "gather/processes/launch.h"
#include "gather/python/overlaps.h"
#include "gather/python/read_environment.h"
#include "gather/python/targets.h"
#include "model/binary.h"
#include "model/facts/destination.h"
#include "model/facts/process.h"
#include "model/finding.h"
#include "model/load_result.h"
#include "model/machine.h"
#include "model/report.h"
#include "model/request.h"
#include "model/setting.h"
#include "platform/elf/elf_file.h"
#include "platform/glibc/interpreter.h"
#include "platform/glibc/search.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

// The architecture whose loader the system has; where it has several or none, that of the file in question.
std::string machine_of(const System& system, const std::string& files_machine) {
  for (const std::string& machine : Strings{files_machine, host_machine(), "aarch64", "x86-64"}) {
    const std::string loader = standard_interpreter(machine);
    if (!loader.empty() && system.is_file(locate_interpreter(system, loader, machine))) return machine;
  }
  if (system.root().empty() || standard_interpreter(files_machine).empty()) return host_machine();
  return files_machine;
}

// How the files of a directory fared.
struct DirectoryTally {
  size_t checked = 0;
  size_t doubtful = 0;  // of those
  size_t skipped = 0;
  std::string absent_addon;  // which those only serve
  size_t passed_over = 0;
};

Status status_of_directory(const DirectoryTally& tally) {
  if (tally.checked == 0) return Status::kSkipped;
  return tally.doubtful == 0 ? Status::kPass : Status::kUnknown;
}

std::string tally_in_words(const DirectoryTally& tally, const std::string& machine) {
  Strings counts = {counted(tally.checked, "file") + " checked"};
  if (tally.checked == 0) counts = {"no program or library for " + machine};
  if (tally.doubtful != 0) {
    counts.push_back(std::to_string(tally.doubtful) +
                     " of them only in part, for lack of a host, the driver or readable GPU code");
  }
  if (tally.skipped != 0) {
    counts.push_back(std::to_string(tally.skipped) + " skipped, as " + tally.absent_addon + " is not installed");
  }
  if (tally.passed_over != 0) counts.push_back(counted(tally.passed_over, "other") + " skipped");
  return join(counts, ", ");
}

ComponentReport with_doubt(ComponentReport row, const std::string& doubt) {
  if (doubt.empty()) return row;
  row.status = Status::kUnknown;
  row.reason = doubt;
  return row;
}

bool is_linkers_input(const System& system, const std::string& path) {
  const std::optional<ElfInfo> elf = try_read_elf(system, system.resolve(path));
  return elf && !elf->is_loadable && (elf->is_archive || !standard_interpreter(elf->machine).empty());
}

class LoadRun {
 public:
  LoadRun(const System& system, const LoadRequest& load, const Request& request)
      : system_(system.rooted(request.build.sysroot)),
        load_(load),
        setup_(loader_setup(system_, "")),
        host_(system_, load.preloads),
        summary_(system_, request, load.tree),
        destinations_(system_, request.destination, load.lists_gpu_code),
        has_destination_(request.destination.is_named),
        warn_only_(request.policy.warn_only) {
    for (const auto& [name, hints] : request.search.hints) {
      if (!hints.root.empty()) roots_.push_back({system_.absolute_path(hints.root.path), hints.root.origin});
    }
  }

  Report run() {
    const PythonEnvironment* named = nullptr;
    if (!load_.python.empty()) named = &environment_of(locate_argument(system_, load_.python));
    // Every argument is read before any is judged, so that a bad one is refused at once.
    std::vector<Launch> files;
    Strings directories;
    Strings unlinked;
    for (const std::string& argument : load_.paths) {
      const std::string path = locate_argument(system_, argument);
      if (system_.is_dir(path)) {
        // It would otherwise pass as a directory with nothing to check.
        if (const std::string why = system_.why_unreadable(path); !why.empty())
          throw UserError("'" + argument + "' " + why);
        directories.push_back(system_.resolve(path));
      } else if (has_destination_ && is_linkers_input(system_, path)) {
        unlinked.push_back(path);
      } else {
        files.push_back(file_target(system_, argument, host_));
      }
    }
    std::string files_machine;
    std::vector<Place> near;
    if (named != nullptr) {
      files_machine = named->elf.machine;
      near = library_dirs_of(*named);
    }
    if (!files.empty()) files_machine = files[0].machine;
    setup_.machine = machine_of(system_, files_machine);
    Inventory inventory(system_, near, roots_);
    for (const Launch& file : files) judge_file(file, named, inventory);
    for (const std::string& path : unlinked) judge_unlinked(path);
    for (const std::string& dir : directories) judge_tree(dir, near);
    if (named != nullptr) judge_python(*named, "");

    Report report = summary_.finish();
    report.machine = setup_.machine;
    report.kind = ReportKind::kLoad;
    for (Finding& finding : report.findings) {
      if (warn_only_) finding.severity = std::max(finding.severity, Severity::kWarning);
    }
    return report;
  }

 private:
  void judge(const Launch& launch, Inventory& inventory) {
    const Target& target = launch.target;
    if (!target.skipped.empty()) return summary_.add_row(skipped_row(target, target.skipped));
    const ProcessFacts facts = inspect_target(system_, launch, setup_, inventory);
    if (lacks_addon(facts)) return summary_.add_row(skipped_row(target, target.addon->title + " is not installed"));
    summary_.add_process(facts, target.name);
    summary_.add_row(with_doubt(target_row(facts), judge_destination(facts, target.name)));
  }

  // Returns why its GPU code could not all be judged, or "".
  std::string judge_destination(const ProcessFacts& facts, const std::string& owner) {
    const std::optional<DestinationFacts> there = destinations_.survey(facts);
    return there ? summary_.add_destination(*there, owner) : "";
  }

  // An archive or an object is never loaded, but its GPU code can be judged.
  void judge_unlinked(const std::string& path) {
    const DestinationFacts facts = destinations_.survey_file(path);
    const bool has_code = facts.files[0].code.count() != 0;
    ComponentReport row =
        skipped_row({facts.subject, "", path}, has_code ? "only its GPU code was judged" : "it has no GPU code");
    if (has_code) row.status = Status::kPass;
    summary_.add_row(with_doubt(row, summary_.add_destination(facts, row.name)));
  }

  // Returns whether the target is for another architecture, in which case it has been reported.
  bool refuse_other_machine(const Target& target, const std::string& machine) {
    if (machine.empty() || machine == setup_.machine || !target.skipped.empty()) return false;
    ComponentReport row = skipped_row(target, "");
    row.status = Status::kUnknown;
    summary_.add_row(row);
    summary_.add_findings({diagnose_other_machine(target, machine, setup_.machine, system_.root())});
    return true;
  }

  const PythonEnvironment& environment_of(const std::string& interpreter) {
    PythonEnvironment python = read_python_environment(system_, inspector_, interpreter);
    const auto is_same = [&](const PythonEnvironment& known) { return known.sites == python.sites; };
    if (const PythonEnvironment* known = first(environments_, is_same)) return *known;
    return environments_.emplace_back(std::move(python));
  }

  // Null if the path is no part of one, or if the user has named another host.
  const PythonEnvironment* environment_around(const std::string& path) {
    const std::string interpreter = host_.has_program() ? "" : interpreter_around(system_, path);
    return interpreter.empty() ? nullptr : &environment_of(interpreter);
  }

  static std::vector<Place> library_dirs_of(const PythonEnvironment& python) {
    return with_origin(python_library_dirs(python), Origin::by_search(Setting::fixed("this Python environment")));
  }

  [[nodiscard]] Startup start_of(const PythonEnvironment& python) const {
    return [this, &python](const LoaderSetup& setup) { return host_.start_in(setup, python.executable, python.elf); };
  }

  // A cross build's own files lie outside its sysroot.
  void note_if_outside_root(const std::string& path) {
    if (system_.root().empty() || !starts_with(path, "/") || system_.is_inside(path)) return;
    summary_.add_findings({host_file_note(path, system_.root())});
  }

  void judge_file(const Launch& file, const PythonEnvironment* named, Inventory& inventory) {
    note_if_outside_root(file.target.path);
    if (refuse_other_machine(file.target, file.machine)) return;
    const PythonEnvironment* python = named != nullptr ? named : environment_around(file.target.path);
    std::optional<Launch> extension;
    if (python != nullptr && !file.machine.empty() && !file.target.has_host)
      extension = python_file_target(*python, start_of(*python), setup_, file.target.path);
    if (!extension) return judge(file, inventory);
    Inventory of_python(system_, library_dirs_of(*python), roots_);
    judge(*extension, of_python);
  }

  // What is in site-packages loads only as Python loads it, so it is judged by its packages.
  void judge_tree(const std::string& dir, const std::vector<Place>& near) {
    note_if_outside_root(dir);
    const PythonEnvironment* python = environment_around(dir);
    if (python != nullptr && system_.has_same_file(python->sites, dir)) {
      judge_python(*python, "");
      return;
    }
    const bool is_in_site = python != nullptr && contains(dir, "-packages/");
    if (is_in_site && judge_python(*python, dir)) return;

    DirectoryContents contents = read_directory(system_, dir, host_, setup_);
    for (const std::string& interpreter : contents.interpreters) judge_python(environment_of(interpreter), "");
    // The libraries of a conda environment are there for its programs and packages, and many load only with those.
    if (python != nullptr && !is_in_site) {
      const size_t all = contents.targets.size();
      remove_where(contents.targets, [](const Launch& file) { return !file.target.has_host; });
      contents.passed_over += all - contents.targets.size();
    }
    judge_directory(dir, contents, near);
  }

  void judge_directory(const std::string& dir, const DirectoryContents& contents, std::vector<Place> near) {
    Inventory inventory(system_, std::move(near), roots_);
    inventory.add_dirs(contents.library_dirs, "in " + base_name(dir));
    ComponentReport row = skipped_row({base_name(dir) + "/", "", dir}, "");
    row.kind = RowKind::kDirectory;
    DirectoryTally tally;
    tally.passed_over = contents.passed_over;
    // A library that an earlier file loads has been judged with it, in the process that it is meant for.
    std::set<std::string> reached;
    for (const Launch& file : contents.targets) {
      if (reached.count(system_.status(file.target.path).identity) != 0) continue;
      const ProcessFacts facts = inspect_target(system_, file, setup_, inventory);
      if (lacks_addon(facts)) {
        tally.absent_addon = facts.target.addon->title;
        ++tally.skipped;
        continue;
      }
      for (const LoadedObject& object : facts.loads.objects) {
        if (object.need != Need::kOptional) reached.insert(object.identity);
      }
      const bool is_code_unread = !judge_destination(facts, row.name).empty();
      if (is_code_unread || !doubt_about_process(facts).empty()) ++tally.doubtful;
      if (!row.built_for_cuda.known()) row.built_for_cuda = cuda_of_process(facts);
      summary_.add_process(facts, row.name);
    }
    tally.checked = contents.targets.size() - tally.skipped;
    row.status = status_of_directory(tally);
    row.reason = tally_in_words(tally, setup_.machine);
    summary_.add_row(row);
  }

  // Judges the packages that lie in `dir` or hold it, or all if that is empty, each once. Returns whether there are
  // any.
  bool judge_python(const PythonEnvironment& python, const std::string& dir) {
    const Target whole{"python", load_.python.empty() ? python.executable : load_.python, python.executable};
    if (dir.empty() && !judged_.insert(python.executable).second) return true;
    if (refuse_other_machine(whole, python.elf.machine)) return true;
    std::vector<Launch> targets = python_targets(python, start_of(python), setup_);
    if (dir.empty()) {
      if (targets.empty()) summary_.add_row(skipped_row(whole, "none of its packages uses the stack"));
      summary_.add_findings(diagnose_overlaps(find_overlaps(system_, python)));
    } else {
      const std::string real = system_.real_path(dir);
      remove_where(targets, [&](const Launch& launch) {
        const std::string path = system_.real_path(launch.target.path);
        return !is_under(path, real) && !is_under(real, path);
      });
    }
    Inventory inventory(system_, library_dirs_of(python), roots_);
    for (const Launch& launch : targets) {
      if (judged_.insert(launch.target.title + "\n" + launch.target.path).second) judge(launch, inventory);
    }
    return !targets.empty();
  }

  System system_;
  SystemInspector inspector_{system_};
  const LoadRequest& load_;
  LoaderSetup setup_;
  Host host_;
  LoadSummary summary_;
  DestinationSurvey destinations_;
  bool has_destination_;
  bool warn_only_;
  std::vector<Place> roots_;
  std::list<PythonEnvironment> environments_;  // which launches refer to
  std::set<std::string> judged_;               // of those, and of their packages
};

}  // namespace

Report run_load(const System& system, const LoadRequest& load, const Request& request) {
  return LoadRun(system, load, request).run();
}

}  // namespace csc
