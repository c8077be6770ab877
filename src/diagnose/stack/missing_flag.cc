#include <string>
#include <vector>

#include "components/library_names.h"
#include "diagnose/stack/advice.h"
#include "diagnose/stack/rules.h"
#include "model/change.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/stack.h"
#include "model/finding.h"
#include "model/library_name.h"
#include "model/remedy.h"
#include "model/request.h"
#include "model/setting.h"
#include "model/string_abi.h"
#include "model/tool_output.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/shell.h"
#include "util/text.h"

namespace csc {
namespace {

void check_definitions(const Facts& facts, const ComponentFacts& subject, Findings& findings) {
  if (!subject.part.placement.in_charge() || !subject.compile_failed()) return;
  Strings flags;
  for (const std::string& name : subject.part.traits.definitions) {
    if (facts.toolchain.macros.count(name) == 0) flags.push_back("-D" + name);
  }
  // The first is the one that its headers cannot do without.
  if (flags.empty() || flags[0] != "-D" + subject.part.traits.definitions[0]) return;
  Finding finding{
      Code::kBuildFlagMissing,
      Severity::kError,
      {subject.name()},
      titled(subject.component(), subject.version()) + " needs " + flags[0] + ", which the build does not define"};
  finding.evidence = {header_evidence(subject),
                      {"build", "names the library itself, so we add nothing", subject.part.placement.named_by.text()},
                      proof_of(facts, subject)};
  propose(finding, {{Edit::Kind::kCompileLast, flags}});
  report(findings, finding);
}

void check_ndebug(const Facts& facts, const ComponentFacts& subject, Findings& findings) {
  if (!ends_with(subject.cured_by, "NDEBUG")) return;
  const bool wanted = subject.cured_by == "-DNDEBUG";
  Finding finding{Code::kBuildFlagMissing,
                  Severity::kError,
                  {subject.name()},
                  "this " + titled(subject.component(), subject.version()) + " works only " +
                      (wanted ? "with" : "without") + " -DNDEBUG, as it was built"};
  finding.evidence = {header_evidence(subject),
                      library_evidence(subject),
                      proof_of(facts, subject),
                      {"tried", "with " + subject.cured_by + " the probe passes"}};
  if (facts.request.build_system.has_build_types)
    finding.fixes = {wanted ? "use the build type Release or RelWithDebInfo" : "use the build type Debug"};
  propose(finding, {{Edit::Kind::kCompileLast, {subject.cured_by}}});
  report(findings, finding);
}

// The flags that link the libraries which define what the link lacked.
Strings flags_for_providers(const Facts& facts, const Program& program, const Component* family) {
  Strings libraries;
  for (const Provider& provider : program.providers)
    libraries.push_back(link_name(provider.path) == "stdc++" ? "-lstdc++" : provider.path);
  // GNU ld names only the first library that it lacks.
  if (const ComponentFacts* all = family != nullptr ? facts.find(*family) : nullptr)
    add_all_once(libraries, all->part.offer.libraries);
  for (std::string& library : libraries) {
    const bool is_on_path =
        any(facts.toolchain.library_dirs, [&](const Place& dir) { return is_under(library, dir.path); });
    if (is_on_path && ends_with(library, ".so")) library = "-l" + link_name(library);
  }
  return libraries;
}

// A family has too many libraries to list, and the list changes with each release.
Advice link_family(const Facts& facts, const ComponentFacts& user, const Component& family) {
  if (facts.request.build_system.offers_targets) {
    return {Change{replace_flag(user.part.placement.named_by)}, "",
            ", and link CudaStack::" + user.name() + ", which carries " + family.title};
  }
  const std::string packages = shell_quote(dir_name(user.library.place.path) + "/pkgconfig");
  const std::string command = "PKG_CONFIG_PATH=" + packages + " pkg-config --libs " + user.component().pkg_config;
  Advice advice(Change{open_edit(Edit::Kind::kLinkLast, "the output of `" + command + "`")});
  advice.kind = Advice::Kind::kOtherWay;
  return advice;
}

void check_libraries(const Facts& facts, const ComponentFacts& subject, Findings& findings) {
  if (!subject.link_failed() || subject.program->providers.empty()) return;
  const Program& program = *subject.program;
  const Provider& provider = program.providers[0];
  if (link_name(provider.path) == "stdc++" && facts.toolchain.abi == StringAbi::kLibcxx &&
      is_explained(findings, subject.name()))
    return;
  // The runtime of this CUDA has the names, but not the versions, that a build for another CUDA needs.
  if (has_finding(findings, subject.name(), {Code::kCudaMajorMismatch})) return;
  std::vector<UndefinedSymbol> supplied = program.undefined;
  remove_where(supplied, [&](const UndefinedSymbol& symbol) {
    return !any(program.providers, [&](const Provider& other) { return has(other.symbols, symbol.name); });
  });
  const Component* family = family_of_library(provider.path);
  std::string what = "lib" + link_name(provider.path);
  if (family != nullptr) what = family->title + "'s libraries (lib" + family->family_prefix + "*)";
  Finding finding{Code::kBuildFlagMissing,
                  Severity::kError,
                  {subject.name()},
                  titled(subject.component(), subject.version_of_library()) + " needs " + what +
                      ", which the link line " + (provider.on_link_line ? "has too early" : "lacks")};
  finding.evidence = {library_evidence(subject), {"needs", provider.path}, proof_of(facts, supplied)};
  const Change change = {{Edit::Kind::kLinkLast, flags_for_providers(facts, program, family)}};
  if (family == nullptr) {
    propose(finding, change, ", at the end");
  } else {
    finding.remedies.changes = {change};
    finding.fixes = {link_family(facts, subject, *family)};
  }
  report(findings, finding);
}

// Nothing shows yet which target the project will link.
void check_stock_target(const Facts& facts, const ComponentFacts& subject, Findings& findings) {
  const Component& component = subject.component();
  const Request& request = facts.request;
  if (component.cmake_module.empty() || subject.failed() || !request.build_system.offers_targets) return;
  if (request.hints_for(component).library.empty()) return;
  for (const ComponentFacts* needed : facts.with_needs(subject)) {
    if (!needed->component().is_dependency() || !request.hints_for(needed->component()).library.empty()) continue;
    Finding finding{Code::kBuildFlagMissing,
                    Severity::kNote,
                    {subject.name()},
                    "this " + component.title + " needs " + needed->component().title +
                        ", which the target of CMake's Find" + component.cmake_module + " leaves out"};
    finding.evidence = {library_evidence(subject)};
    finding.fixes = {"link CudaStack::" + subject.name() + ", which was checked, or use find_package(" +
                     component.cmake_module + " CONFIG)"};
    report(findings, finding);
  }
}

}  // namespace

void find_missing_flags(const Facts& facts, Findings& findings) {
  for (const ComponentFacts* subject : checked(facts)) {
    if (has_finding(findings, subject->name(), {Code::kComponentNotFound, Code::kLibraryNotFound}) &&
        is_explained(findings, subject->name()))
      continue;
    check_definitions(facts, *subject, findings);
    check_ndebug(facts, *subject, findings);
    if (!has_error_of_kind(findings, subject->name(), {Code::kHeaderLibraryMismatch, Code::kMixedReleases}))
      check_libraries(facts, *subject, findings);
  }
  for (const ComponentFacts& subject : facts.components) check_stock_target(facts, subject, findings);
}

}  // namespace csc
