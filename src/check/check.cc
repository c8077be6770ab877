#include "check/check.h"

#include "check/summary.h"
#include "diagnose/diagnose.h"
#include "probe/gather.h"
#include "support/error.h"
#include "support/lists.h"

namespace csc {
namespace {

// Flags that a C++ library may silently require, because it was built with them.
Strings flags_to_try(const Facts& facts, const ComponentFacts& one) {
  Strings flags;
  if (!one.component().cxx || !one.failed() || one.header_query.failed()) return flags;
  if (!one.compile_failed()) flags.emplace_back(facts.toolchain.macros.count("NDEBUG") != 0 ? "-UNDEBUG" : "-DNDEBUG");
  for (const int standard : {17, 20}) {
    if (standard > facts.toolchain.standard) flags.push_back("-std=gnu++" + std::to_string(standard));
  }
  return flags;
}

// Probes a component that failed for no visible reason again, with one flag changed each time.
void try_flags(Facts& facts, ComponentFacts& one, const Progress& progress) {
  for (const std::string& flag : flags_to_try(facts, one)) {
    Request changed = facts.request;
    changed.requirements = {*one.requirement};
    changed.cxxflags.push_back({flag, "a trial"});
    try {
      if (gather_facts(changed, progress)->find(one.name())->failed()) continue;
    } catch (const UserError&) {
      continue;  // the compiler does not know that standard
    }
    one.cured_by = flag;
    return;
  }
}

bool lacks_a_cause(const Findings& findings, const std::string& name) {
  return any(findings, [&](const Finding& finding) {
    return finding.last_resort && finding.severity == Severity::kError && has(finding.components, name);
  });
}

Report check_configuration(const Request& request, const Progress& progress) {
  const std::unique_ptr<Facts> facts = gather_facts(request, progress);
  if (request.locate_only) return summarize(*facts, {});
  const Findings at_first = diagnose(*facts);
  for (ComponentFacts& one : facts->components) {
    if (lacks_a_cause(at_first, one.name())) try_flags(*facts, one, progress);
  }
  const Findings findings = diagnose(*facts);
  const bool has_error = any(findings, [](const Finding& one) { return one.severity == Severity::kError; });
  if (!has_error && facts->control_link.failed()) {
    throw UserError("the compiler '" + join(request.compiler, " ") +
                    "' cannot link an empty program with the build's flags: " +
                    demangle_all(replace_all(failure_line(facts->control_link.outcome), facts->work_dir + "/", "")));
  }
  return summarize(*facts, findings);
}

// Build types that differ only in optimisation and debug information share one check.
std::vector<Configuration> distinct_configurations(const Request& request) {
  const auto essence = [](const Configuration& configuration) {
    Strings flags;
    for (const Flag& flag : configuration.cxxflags) {
      if (!starts_with_any(flag.text, {"-O", "-g"})) flags.push_back(flag.text);
    }
    return flags;
  };
  std::vector<Configuration> distinct;
  for (const Configuration& configuration : request.configurations) {
    Configuration* same =
        first(distinct, [&](const Configuration& other) { return essence(other) == essence(configuration); });
    if (same == nullptr) {
      distinct.push_back(configuration);
    } else {
      same->name += ", " + configuration.name;
    }
  }
  return distinct.empty() ? std::vector<Configuration>(1) : distinct;
}

// Nobody has said yet which build type will be built, so a fault that spares one of them only warns.
Report check_configurations(const Request& request, const Progress& progress) {
  const std::vector<Configuration> configurations = distinct_configurations(request);
  std::vector<Report> reports;
  for (const Configuration& configuration : configurations) {
    Request one = request;
    append(one.cxxflags, configuration.cxxflags);
    reports.push_back(check_configuration(one, progress));
  }
  Report best = *std::min_element(reports.begin(), reports.end(), [](const Report& a, const Report& b) {
    return a.count(Severity::kError) < b.count(Severity::kError);
  });
  for (size_t i = 0; i < reports.size(); ++i) {
    for (Finding finding : reports[i].findings) {
      if (any(best.findings, [&](const Finding& known) {
            return known.code == finding.code && known.components == finding.components;
          }))
        continue;
      finding.severity = std::max(finding.severity, Severity::kWarning);
      finding.summary = "in " + configurations[i].name + ": " + finding.summary;
      best.findings.push_back(finding);
    }
  }
  return best;
}

void apply_policy(const Request& request, Report& report) {
  const auto is_required = [&](const std::string& name) {
    return !request.requirement(component_named(name))->optional;
  };
  apply_allowances(report.findings, request);
  for (ComponentReport& one : report.components) {
    const bool blamed = is_blamed(report.findings, one.name);
    if (one.status == Status::kFail && !blamed) {
      one.status = Status::kUnknown;
      one.reason = "its fault is allowed";
    }
    if (blamed) one.status = Status::kFail;
    one.optional = !is_required(one.name);
  }
  for (Finding& finding : report.findings) {
    if (request.warn_only || !any(finding.components, is_required))
      finding.severity = std::max(finding.severity, Severity::kWarning);
  }
  sort_by_severity(report.findings);
}

}  // namespace

Report run_check(const Request& request, const Progress& progress) {
  Report report = check_configurations(request, progress);
  apply_policy(request, report);
  return report;
}

}  // namespace csc
