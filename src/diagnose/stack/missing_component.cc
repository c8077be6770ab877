#include <string>
#include <vector>

#include "components/registry.h"
#include "diagnose/stack/advice.h"
#include "diagnose/stack/diagnose.h"
#include "diagnose/stack/rules.h"
#include "model/change.h"
#include "model/code.h"
#include "model/component.h"
#include "model/facts/plan.h"
#include "model/facts/stack.h"
#include "model/finding.h"
#include "model/library_name.h"
#include "model/remedy.h"
#include "model/setting.h"
#include "model/tool_output.h"
#include "util/lists.h"
#include "util/paths.h"
#include "util/text.h"

namespace csc {
namespace {

Finding not_found(const Facts& facts, const ComponentFacts& subject) {
  const Component& component = subject.component();
  const Placement& placement = subject.part.placement;
  const Place& header = placement.in_charge() ? placement.offered_header : placement.header;
  const Place& library = placement.in_charge() ? placement.offered_library : placement.library;
  Finding finding{Code::kComponentNotFound, Severity::kError, affected_by(facts, subject),
                  component.title + " was not found"};
  if (!header.empty() && component.is_archive()) {
    finding.summary = titled(component, subject.part.traits.release) + " was found, but not its archive lib" +
                      component.libraries[0] + ".a";
    finding.evidence.push_back(evidence_of("headers", header));
  } else if (!header.empty() && !component.libraries.empty()) {
    finding.summary = component.title + "'s headers were found, but not its library lib" + component.libraries[0];
    finding.evidence.push_back(evidence_of("headers", header));
  } else if (!library.empty() && subject.requirement) {
    finding.summary = component.title + "'s library was found, but not its header " + component.header;
    finding.evidence.push_back(evidence_of("library", library));
  }
  if (!subject.requirement) finding.summary += ", and " + in_words(finding.components) + " cannot do without it";
  if (placement.bound_to.empty()) {
    finding.evidence.push_back({"searched", join(placement.searched, ", ")});
  } else {
    finding.evidence.push_back({"searched", placement.bound_to.path,
                                placement.bound_to.origin.setting.text() + ", which rules out other places"});
  }
  for (const PassedOver& file : placement.passed_over) {
    finding.evidence.push_back({"skipped", file.place.path,
                                file.machine.empty() ? "a symlink that leads nowhere" : "built for " + file.machine});
  }
  if (subject.compile_failed()) finding.evidence.push_back(proof_of(facts, subject));
  finding.fixes = {take_other_copy(component, placement.bound_to, "an installed " + component.title),
                   where_to_get("install " + component.package.where_to_get)};
  if (component.is_archive() && !header.empty()) {
    finding.fixes[0] = take_other_copy(component, header, a_or_an(component.title) + " that has its archive");
    finding.fixes.push_back(other_way("require " + component.base().name + ", which takes the shared library"));
  }
  for (const ComponentFacts* user : facts.users_of(subject)) {
    const std::string space = user->library.namespace_of(component);
    if (space.empty()) continue;
    const std::string& title = user->component().title;
    finding.fixes[1] = where_to_get("install " + component.title + " " + release_in_namespace(component, space) +
                                    ", which this " + title + " was built against, from where " + title + " came");
  }
  return finding;
}

// The build names a library that only older releases of the component have.
Finding library_left_behind(const Facts& facts, const ComponentFacts& subject) {
  const Component& component = subject.component();
  const Origin& flag = subject.part.placement.named_by;
  Finding finding{
      Code::kBuildFlagMissing, Severity::kError, affected_by(facts, subject),
      "the build links lib" + component.libraries[0] + ", but this " + component.title + " is only headers"};
  finding.evidence = {header_evidence(subject), {"build", flag.flag, flag.setting.text()}, proof_of(facts, subject)};
  // Not tried, since the sources may have to change too.
  finding.fixes = {Advice(Change{replace_flag(flag)}, "", ", and include <" + component.header + ">")};
  return finding;
}

// A -l needs only the directory, unless the file has nothing but a versioned name, as in pip's wheels.
Edit lead_linker_to(const std::string& library, const Origin& named_by) {
  const bool has_that_name = named_by.flag == "-l" + link_name(library) && !contains(base_name(library), ".so.");
  if (has_that_name) return {Edit::Kind::kLinkFirst, {"-L" + dir_name(library)}};
  return replace_flag(named_by, {library});
}

// The build names the library itself, so it must also lead the compiler and the linker to it.
Finding out_of_reach(const Facts& facts, const ComponentFacts& subject, bool header_missing) {
  const Placement& placement = subject.part.placement;
  const std::string half =
      header_missing ? "the compiler cannot find " + subject.component().header : "the linker cannot find it";
  Finding finding{
      Code::kBuildFlagMissing, Severity::kError, affected_by(facts, subject),
      "the build names " + subject.component().title + " itself (" + placement.named_by.text() + "), but " + half};
  Change change;
  if (header_missing) {
    finding.evidence.push_back(evidence_of("headers", placement.offered_header));
    change.push_back(
        {Edit::Kind::kCompileLast, {"-I" + include_dir_of(subject.component(), placement.offered_header.path)}});
  }
  if (subject.library.place.empty()) {
    finding.evidence.push_back(evidence_of("library", placement.offered_library));
    change.push_back(lead_linker_to(placement.offered_library.path, placement.named_by));
  }
  finding.fixes = {change};
  finding.evidence.push_back(proof_of(facts, subject));
  return finding;
}

const SeparateHeaders* packaged_apart(const std::string& header) {
  for (const Component& component : catalog()) {
    for (const SeparateHeaders& separate : component.separate_headers) {
      if (starts_with(header, separate.prefix)) return &separate;
    }
  }
  return nullptr;
}

// Its headers include one that the compiler cannot find: part of it, or of a component that it needs.
Finding incomplete(const Facts& facts, const ComponentFacts& subject, const std::string& header) {
  const std::vector<const ComponentFacts*> parts = facts.with_needs(subject);
  const auto* owner = first(parts, [&](const ComponentFacts* part) {
    return before(part->component().header, "/") == before(header, "/") ||
           (part->component().is_cuda_runtime() && part != &subject);
  });
  const ComponentFacts& source = owner == nullptr ? subject : **owner;
  const Placement& placement = source.part.placement;
  if (!placement.found()) return not_found(facts, source);
  Finding finding{Code::kComponentNotFound, Severity::kError, affected_by(facts, source),
                  source.component().title + "'s headers are incomplete: " + header + " is missing"};
  finding.evidence = {header_evidence(source), proof_of(facts, subject)};
  if (source.part.added.include_dirs.empty() && !source.part.offer.include_dirs.empty()) {
    finding.code = Code::kBuildFlagMissing;
    finding.summary = subject.component().title + " needs the headers of " + source.component().title +
                      ", which the build does not name";
    propose(finding, {{Edit::Kind::kCompileLast, {"-I" + source.part.offer.include_dirs[0]}}});
  } else if (const SeparateHeaders* separate = packaged_apart(header)) {
    finding.fixes = {other_way(separate->advice)};
  } else {
    finding.fixes = {where_to_get("install " + source.component().package.where_to_get)};
  }
  return finding;
}

void check_component(const Facts& facts, const ComponentFacts& subject, Findings& findings) {
  const Placement& placement = subject.part.placement;
  const std::string header = missing_header(subject.header_query.outcome.output + subject.compile.outcome.output);
  const bool header_missing = header == subject.component().header;
  if (!placement.in_charge() && !placement.found()) {
    report(findings, not_found(facts, subject));
  } else if (subject.component().header_only && placement.in_charge() && subject.link_failed() &&
             placement.offered_library.empty()) {
    report(findings, library_left_behind(facts, subject));
  } else if (placement.in_charge() && (header_missing || (subject.library.place.empty() && subject.failed()))) {
    const bool offered = !placement.offered_header.empty() && !placement.offered_library.empty();
    report(findings, offered ? out_of_reach(facts, subject, header_missing) : not_found(facts, subject));
  } else if (!header.empty()) {
    report(findings, incomplete(facts, subject, header));
  } else if (subject.failed() && !placement.in_charge()) {
    for (const ComponentFacts* needed : facts.with_needs(subject)) {
      const bool can_be_why = needed->part.placement.linked || subject.compile_failed();
      if (!needed->requirement && !needed->part.placement.found() && can_be_why)
        report(findings, not_found(facts, *needed));
    }
  }
}

}  // namespace

void find_missing_components(const Facts& facts, Findings& findings) {
  for (const ComponentFacts* subject : checked(facts)) {
    if (!is_blamed(findings, subject->name())) check_component(facts, *subject, findings);
  }
}

}  // namespace csc
