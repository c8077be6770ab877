// All probes are first linked and run as one program, which is fastest and also shows clashes between components.
// Only if that fails is each tried alone, to see whose fault it is.

#include <csignal>
#include <memory>
#include <string>
#include <vector>

#include "components/names_in_logs.h"
#include "gather/installations/plan.h"
#include "gather/probes/link_groups.h"
#include "gather/probes/link_trace.h"
#include "gather/probes/machine_trouble.h"
#include "gather/probes/prediction.h"
#include "gather/probes/runner.h"
#include "gather/probes/stack.h"
#include "gather/toolchain/commands.h"
#include "model/command.h"
#include "model/facts/plan.h"
#include "model/facts/stack.h"
#include "model/facts/step.h"
#include "model/flags.h"
#include "model/library_name.h"
#include "model/load_result.h"
#include "model/request.h"
#include "model/setting.h"
#include "model/tool_output.h"
#include "platform/elf/elf_file.h"
#include "platform/glibc/search.h"
#include "platform/system.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

using Group = std::vector<ComponentFacts*>;
using Programs = std::vector<std::shared_ptr<Program>>;

class Linker {
 public:
  Linker(const System& system, Facts& facts, Runner& runner)
      : system_(system),
        facts_(facts),
        runner_(runner),
        setup_(facts.toolchain.native ? loader_setup(system, facts.toolchain.machine)
                                      : LoaderSetup{system, facts.toolchain.machine}) {}

  void run() {
    Group ready;
    for (ComponentFacts& subject : facts_.components) {
      if (subject.compile.passed()) ready.push_back(&subject);
    }
    const std::vector<Group> groups = link_groups(ready);
    build(groups);
    for (const Group& group : groups) {
      if (group.size() > 1 && group[0]->program->failed()) split(group);
    }
    read_headers(system_, facts_, runner_);
    for (const auto& program : programs_) {
      for (Shadow& shadow : program->shadows) {
        if (may_be_left_off_the_line(shadow)) link_indirectly(*program, shadow);
      }
    }
    const bool failed = any(facts_.components, [](const ComponentFacts& subject) { return subject.failed(); });
    if (failed) run_control();
    for (const auto& program : programs_) excuse_run(*program);
  }

 private:
  // If each passes alone, the clash is between them, and the joint program is what shows it.
  void split(const Group& all) {
    const std::shared_ptr<const Program> whole = all[0]->program;
    std::vector<Group> singles;
    for (ComponentFacts* subject : all) singles.push_back({subject});
    build(singles);
    Group sound = all;
    remove_where(sound, [](const ComponentFacts* subject) { return subject->program->failed(); });
    if (sound.size() == all.size()) {
      for (ComponentFacts* subject : all) subject->program = whole;
    } else if (sound.size() > 1) {
      build({sound});
    }
  }

  [[nodiscard]] Command link_command(const Strings& objects, const std::string& output) const {
    Command command = compiler_command(system_, facts_.request, build_language(facts_.request));
    append(command.argv, objects);
    append(command.argv, {"-o", runner_.path(output)});
    append(command.argv, link_flags(facts_.request, runner_.work_dir()));
    return command;
  }

  // A library on the linker's own path is passed by name, so that the linker makes the choice.
  [[nodiscard]] std::string library_argument(const std::string& library) const {
    const bool by_name = any(facts_.plan.parts, [&](const Planned& part) {
      const Place& place = part.placement.library;
      return place.path == library && (place.origin.is_flag() || place.origin.is_toolchain());
    });
    return by_name ? "-l" + link_name(library) : library;
  }

  [[nodiscard]] Strings added_link_flags(const Group& group) const {
    std::vector<const Planned*> parts;
    for (const ComponentFacts* subject : group) parts.push_back(&subject->part);
    const Strings libraries = combined_usage(system_, facts_.plan, parts).libraries;
    Strings flags;
    // A library that the build names may lie beside one of ours, whose directory has then supplied its headers too.
    if (any(parts, [](const Planned* part) { return part->placement.in_charge(); })) {
      for (const Planned& part : facts_.plan.parts) {
        const Strings& own = part.added.libraries;
        if (!own.empty() && library_argument(own[0]) == own[0]) add_once(flags, "-L" + dir_name(own[0]));
      }
    }
    for (const std::string& library : libraries) flags.push_back(library_argument(library));
    // Our archives come last on the line, after any library of the build's that they need.
    if (any(libraries, [](const std::string& library) { return ends_with(library, ".a"); })) {
      for (const Planned* user : parts) {
        for (const std::string& name : user->traits.needs) {
          const Planned* needed = facts_.plan.find(name);
          if (needed != nullptr && needed->placement.in_charge()) flags.push_back(needed->placement.named_by.flag);
        }
      }
    }
    for (const std::string& dir : run_path_for(system_, libraries, facts_.toolchain)) {
      // A cross linker does not look for a library's own needs on the RPATH.
      const std::string option = facts_.toolchain.native ? "-rpath" : "-rpath-link";
      if (contains(dir, ",")) {
        append(flags, {"-Xlinker", option, "-Xlinker", dir});  // -Wl would split it
      } else {
        flags.push_back(join({"-Wl", option, dir}, ","));
      }
    }
    return flags;
  }

  void prepare_link(StepResult& result, const Program& program, const std::string& output, const Strings& mode) {
    Step& step = result.step;
    step = {"linking with " + in_words(program.components), {}, {}, {}, {output}};
    Strings objects = mode;
    for (const std::string& name : program.components) {
      step.inputs.push_back(name + ".o");
      objects.push_back(runner_.path(name + ".o"));
    }
    step.command = link_command(objects, output);
    append(step.command.argv, program.added_flags);
    // GNU ld names an archive's members only at the second --trace.
    step.command.argv.emplace_back("-Wl,--trace,--trace,--no-demangle");
  }

  [[nodiscard]] Step run_step(const std::string& name) const {
    Step step{"running the probe", {{runner_.path(name)}}, {}, {name}};
    step.command.env = {{"ASAN_OPTIONS", "detect_leaks=0"},
                        {"GMON_OUT_PREFIX", runner_.path("gmon")},
                        {"GCOV_PREFIX", runner_.path("gcov")},
                        {"LLVM_PROFILE_FILE", runner_.path("profile")}};
    return step;
  }

  // A file in the linker's trace, as the user spelled it and with the reason that it was there.
  [[nodiscard]] Place place_of(const std::string& file) const {
    for (const Planned& part : facts_.plan.parts) {
      const Place& library = part.placement.library;
      if (base_name(library.path) == base_name(file) && system_.same_file(library.path, file)) return library;
    }
    for (const Place& named : libraries_in(facts_.request.build.ldflags)) {
      if (named.path == file) return named;
    }
    for (const Place& dir : facts_.toolchain.library_dirs) {
      if (system_.same_file(dir.path, dir_name(file))) return {path_join(dir.path, base_name(file)), dir.origin};
    }
    return {file, Origin::by_search(Setting::fixed("the link line"))};
  }

  void read_link(Program& program) const {
    const StepResult& decisive = program.shared_link.failed() ? program.shared_link : program.link;
    const LinkTrace trace = parse_link_trace(system_.host(), decisive.outcome.output);
    program.link_messages = trace.messages;
    program.used_archives = trace.used_archives;
    program.undefined = parse_undefined(trace.messages);
    for (const std::string& file : trace.files) {
      if (!link_name(file).empty()) program.inputs.push_back(place_of(file));
    }
    const std::string executable = program.link_failed() ? "" : runner_.path(program.link.step.products[0]);
    predict_loading(system_, program, executable, facts_, setup_);
  }

  [[nodiscard]] bool runs_here(const Program& program) const {
    return !program.link_failed() && program.not_run.empty() && facts_.toolchain.native &&
           try_read_elf(system_, runner_.path(program.link.step.products[0]));
  }

  // An archive with relocatable device code, such as cuFFT's, refers to functions that only nvcc's device link defines.
  // That step is the build's business, so the link is repeated with placeholders, with which the program cannot run.
  void stand_in_for_device_link(Program& program) {
    Strings placeholders;
    for (const UndefinedSymbol& symbol : parse_undefined(program.link.outcome.output)) {
      if (is_from_device_link(symbol.name)) add_once(placeholders, "-Wl,--defsym=" + symbol.name + "=main");
    }
    if (placeholders.empty()) return;
    program.not_run = "a static library needs a device link (nvcc -dlink), which your build must do";
    for (StepResult* link : {&program.link, &program.shared_link}) {
      if (!link->failed()) continue;
      append(link->step.command.argv, placeholders);
      runner_.run({link});
    }
  }

  Programs build(const std::vector<Group>& groups) {
    Programs programs;
    std::vector<StepResult*> links;
    for (const Group& group : groups) {
      const auto program = programs.emplace_back(std::make_shared<Program>());
      for (ComponentFacts* subject : group) {
        program->components.push_back(subject->name());
        subject->program = program;
      }
      const std::string name = join(program->components, "-");
      program->added_flags = added_link_flags(group);
      prepare_link(program->link, *program, name, {});
      links.push_back(&program->link);
      // Linking a shared library overlooks undefined symbols, so the program is linked too.
      if (!facts_.request.build.shared) continue;
      prepare_link(program->shared_link, *program, name + ".so", {"-shared", "-fPIC"});
      links.push_back(&program->shared_link);
    }
    runner_.run(links);
    for (const auto& program : programs) {
      stand_in_for_device_link(*program);
      if (!runs_here(*program)) continue;
      // It runs while we predict what it loads.
      program->run_today.step = run_step(program->link.step.products[0]);
      runner_.start({&program->run_today}, Runner::Start::kNow);
    }
    for (const auto& program : programs) read_link(*program);
    run_programs(programs);
    append(programs_, programs);
    return programs;
  }

  // First as the user would. If the loader's search is what went wrong, again with the libraries that were linked.
  void run_programs(const Programs& programs) {
    std::vector<StepResult*> runs;
    for (const auto& program : programs) runs.push_back(&program->run_today);
    read_headers(system_, facts_, runner_);  // while the libraries start up
    runner_.finish(runs);
    runs.clear();
    for (const auto& program : programs) {
      if (!program->today() || !program->not_run.empty()) continue;
      if (program->shadows.empty() && (program->run_today.passed() || !search_went_wrong(system_, *program))) {
        program->run = program->run_today;
      } else if (const auto path = path_to_linked_libraries(system_, *program, facts_)) {
        program->run.step = program->run_today.step;
        program->run.step.activity += " with the libraries that it was linked with";
        program->run.step.command.env["LD_LIBRARY_PATH"] = *path;
        if (any(program->shadows,
                [](const Shadow& shadow) { return shadow.loaded.found_by == FoundBy::kPreloadVariable; }))
          program->run.step.command.env["LD_PRELOAD"] = "";
        runs.push_back(&program->run);
      } else {
        program->not_run = "not all of its libraries are on this machine";
      }
    }
    runner_.run(runs);
  }

  // Whether it is a library that we added only for another's sake, such as gflags for glog, and that the build lacks.
  [[nodiscard]] bool may_be_left_off_the_line(const Shadow& shadow) const {
    const Request& request = facts_.request;
    if (!request.build_system.has_only_its_flags || request.build.shared) return false;
    if (shadow.loaded.found_by != FoundBy::kLibraryPath || shadow.lost_symbols.empty()) return false;
    return any(facts_.components, [&](const ComponentFacts& needed) {
      return !needed.requirement && has(needed.part.added.libraries, shadow.linked.path);
    });
  }

  void link_indirectly(const Program& program, Shadow& shadow) {
    Program without;
    without.components = program.components;
    without.added_flags = program.added_flags;
    remove_where(without.added_flags,
                 [&](const std::string& flag) { return flag == library_argument(shadow.linked.path); });
    prepare_link(shadow.indirect_link, without, "indirect", {});
    runner_.run({&shadow.indirect_link});
    const auto path = path_to_linked_libraries(system_, program, facts_);
    if (!shadow.indirect_link.failed() || !path) return;
    shadow.indirect_control.step = shadow.indirect_link.step;
    shadow.indirect_control.step.command.env["LD_LIBRARY_PATH"] = *path;
    runner_.run({&shadow.indirect_control});
  }

  void run_control() {
    // In two steps, since a compiler that also links puts its side files into the working directory.
    const std::string source = facts_.request.build.c_only ? "empty.c" : "empty.cc";
    Command compile = compiler_command(system_, facts_.request, build_language(facts_.request));
    append(compile.argv, {"-c", runner_.path(source), "-o", runner_.path("empty.o")});
    facts_.control_compile.step = {"compiling an empty program", compile, {{source, "int main(void) { return 0; }\n"}}};
    runner_.run({&facts_.control_compile});
    if (!facts_.control_compile.passed()) return;
    facts_.control_link.step = {
        "linking an empty program", link_command({runner_.path("empty.o")}, "empty"), {}, {"empty.o"}};
    runner_.run({&facts_.control_link});
    if (!facts_.control_link.passed() || !facts_.toolchain.native) return;
    facts_.control_run.step = run_step("empty");
    runner_.run({&facts_.control_run});
  }

  // Code for a newer processor, a sanitizer that this kernel refuses, a TMPDIR mounted noexec: not the stack's fault.
  void excuse_run(Program& program) const {
    if (!program.run.failed()) return;
    const Outcome& outcome = program.run.outcome;
    const bool illegal = outcome.end == Outcome::End::kSignalled && outcome.number == SIGILL;
    program.not_run = trouble_with_probe(outcome, runner_.work_dir());
    if (program.not_run.empty() && (illegal || facts_.control_run.failed()))
      program.not_run = "programs built with these flags do not run here";
    if (!program.not_run.empty()) program.run = {};
  }

  const System& system_;
  Facts& facts_;
  Runner& runner_;
  const LoaderSetup setup_;
  Programs programs_;
};

}  // namespace

void link_probes(const System& system, Facts& facts, Runner& runner) { Linker(system, facts, runner).run(); }

}  // namespace csc
