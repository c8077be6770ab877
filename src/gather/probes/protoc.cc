#include <string>
#include <vector>

#include "gather/installations/inventory.h"
#include "gather/installations/layouts.h"
#include "gather/probes/runner.h"
#include "gather/probes/stack.h"
#include "gather/processes/file_targets.h"
#include "gather/processes/inspect.h"
#include "gather/processes/launch.h"
#include "model/command.h"
#include "model/component.h"
#include "model/facts/stack.h"
#include "model/machine.h"
#include "model/request.h"
#include "model/setting.h"
#include "platform/elf/elf_file.h"
#include "platform/glibc/search.h"
#include "platform/system.h"
#include "util/error.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/version.h"

namespace csc {
namespace {

// A script may run anywhere; a root for another architecture holds a protoc that cannot.
bool runs_here(const System& system, const std::string& program) {
  if (system.find_program(program).empty()) return false;
  const auto elf = try_read_elf(system, program);
  return !elf || elf->machine == host_machine();
}

// What could keep it from starting. A script tells only by what it prints.
void examine_failed_protoc(const System& host, ProtocFacts& protoc) {
  const std::string program = protoc.place.path;
  const auto elf = try_read_elf(host, program);
  if (!elf) return;
  if (elf->machine != host_machine()) {
    protoc.foreign_machine = elf->machine;
  } else if (!elf->interpreter.empty() && !host.exists(elf->interpreter)) {
    protoc.absent_interpreter = elf->interpreter;
  } else if (elf->is_dynamic) {
    Inventory inventory(host, {}, {});
    const Launch launch = file_target(host, host.absolute_path(program), Host(host, {}));
    protoc.process = inspect_target(host, launch, loader_setup(host, elf->machine), inventory);
  }
}

// Some builds crash on --version and work otherwise, and a wrapper need not pass it on. Their output tells too.
Version release_of_protoc(const System& host, const ComponentFacts& protobuf, const Runner& runner) {
  const Component& component = protobuf.component();
  const ProtocFacts& protoc = protobuf.protoc;
  const Version told = leading_version(after(protoc.version_query.outcome.output, "libprotoc "));
  if (told.known() || !protoc.generation.passed()) return full_release_of(component, told);
  const std::string header = runner.path(protoc.generation.step.products[0]);
  return component.generator->release_in_header(host.read_text(header).value_or(""));
}

}  // namespace

Place choose_protoc(const System& system, const Facts& facts, const ComponentFacts& protobuf) {
  const Place& named = facts.request.build.protoc;
  if (!named.empty()) {
    const std::string path = system.find_program(named.path);
    if (path.empty())
      throw UserError(named.origin.setting.text() + " names '" + named.path + "', which is not a program");
    return {path, named.origin};
  }
  std::vector<Place> roots = {facts.request.hints_for(protobuf.component()).root};
  if (facts.request.build.protoc_unknown && !protobuf.header.empty()) {
    const Origin origin = Origin::by_search(Setting::neighbour_of("the headers"));
    const std::string path = protoc_installed_with(system, protobuf.header.path, facts.toolchain);
    return runs_here(system, path) ? Place{path, origin} : Place{};
  }
  if (facts.request.build_system.finds_programs_in_prefixes) append(roots, facts.request.search.prefixes);
  for (const Place& root : roots) {
    const std::string path = path_join(root.path, "bin/protoc");
    if (!root.empty() && runs_here(system, path)) return {path, root.origin};
  }
  return {system.find_program("protoc"), Origin::named_in(Setting::variable("PATH"))};
}

void generate_protobuf_code(const System& system, Facts& facts, Runner& runner) {
  ComponentFacts* protobuf =
      first(facts.components, [](const ComponentFacts& subject) { return !subject.protoc.place.empty(); });
  if (protobuf == nullptr || protobuf->header.empty()) return;
  ProtocFacts& protoc = protobuf->protoc;
  const std::string program = protoc.place.path;
  protoc.version_query.step = {"asking protoc for its version", {{program, "--version"}, {}}};
  protoc.generation.step = {
      "generating a message with protoc",
      {{program, "-I" + runner.work_dir(), "--cpp_out=" + runner.work_dir(), runner.path("csc_note.proto")}, {}},
      {{"csc_note.proto", protobuf->component().generator->probe_input}},
      {},
      {"csc_note.pb.h", "csc_note.pb.cc"}};
  runner.run({&protoc.version_query, &protoc.generation});
  protoc.version = release_of_protoc(system.host(), *protobuf, runner);
  if (protoc.generation.failed()) examine_failed_protoc(system.host(), protoc);
}

}  // namespace csc
